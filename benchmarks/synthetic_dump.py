"""Writes a synthetic multistream dump, `scale` times the size of the sample wiki.

    python benchmarks/synthetic_dump.py ../shared/data/enwiki-sample OUT --scale 10

Every page is copied `scale` times. Each copy but the first adds a made-up word to its titles and anchors, so
pages, links and distinct surface forms all grow with the scale. The skew is kept as it grows: a link to a
much-linked page still leads to the original, while a rare one leads to some copy. Each of the sample's empty
pages gets one link, to a hub drawn from a power law, which gives the top hub a million inlinks at scale 10.
"""

import argparse
import bz2
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from namesakes.graph.support.files import replacing
from namesakes.graph.support.threads import streamed, thread_count
from namesakes.loader.sources.dumps import read_pieces
from namesakes.loader.sources.finding import find_dumps

WORKERS = thread_count()
PAGES_PER_STREAM = 100
HUBS = 1000
HUB_EXPONENT = 1.5
# Half of the links to a page with this many inlinks stay on the original.
HALF_WAY_INLINKS = 50

# XML forbids these bytes, so they can mark the places that differ between copies.
NUMBER, OWN_WORD = b"\x01", b"\x02"
OTHER_WORDS = [bytes([marker]) for marker in range(3, 9)]

LINK = re.compile(rb"\[\[((?:Category:)?[^\[\]|#:\n]+)(#[^\[\]|\n]*)?(\|[^\[\]]*)?\]\]")
EMPTY_TEXT = b'<text xml:space="preserve" />'


def word_of(copy: int) -> bytes:
    return b" zq" + str(copy).encode().translate(bytes.maketrans(b"0123456789", b"aeioubdkmt")) if copy else b""


def pieces_of(dump: Path) -> Iterator[bytes]:
    return (xml for xml, _ in read_pieces(dump, 8 << 20, WORKERS))


class Copier:
    def __init__(self, sample: list[Path], scale: int, seed: int) -> None:
        self.scale = scale
        self.random = random.Random(seed)
        self.inlinks = Counter(link[0] for dump in sample for xml in pieces_of(dump) for link in LINK.findall(xml))
        self.hubs = [title for title, _ in self.inlinks.most_common(HUBS) if b":" not in title]
        self.hub_weights = list(accumulate(rank**-HUB_EXPONENT for rank in range(1, len(self.hubs) + 1)))

    def streams(self, dump: Path) -> Iterator[bytes]:
        for index, xml in enumerate(pieces_of(dump)):
            header, *pages = xml.split(b"<page>")
            if index == 0:
                yield header
            for first in range(0, len(pages), PAGES_PER_STREAM):
                marked = b"".join(map(self.mark_page, pages[first : first + PAGES_PER_STREAM]))
                for copy in range(self.scale):
                    stream = marked.replace(NUMBER, b"%d" % (copy + 1)).replace(OWN_WORD, word_of(copy))
                    for marker in OTHER_WORDS:
                        stream = stream.replace(marker, word_of(self.random.randrange(self.scale)))
                    yield stream
        yield b"</mediawiki>\n"

    def mark_page(self, page: bytes) -> bytes:
        page = LINK.sub(self.mark_link, page).replace(b"</title>", OWN_WORD + b"</title>", 1)
        page = re.sub(rb'<redirect title="[^"]*', lambda found: found[0] + OWN_WORD, page, count=1)
        page = re.sub(rb"<id>(\d+)", lambda found: b"<id>" + NUMBER + found[1].zfill(7), page, count=1)
        if EMPTY_TEXT in page:
            (hub,) = self.random.choices(self.hubs, cum_weights=self.hub_weights)
            page = page.replace(EMPTY_TEXT, b'<text xml:space="preserve">See [[%s]].</text>' % hub)
        return b"<page>" + page

    def mark_link(self, link: re.Match[bytes]) -> bytes:
        target, fragment, anchor = link.groups(b"")
        inlinks = self.inlinks[target]
        if self.random.random() < inlinks / (inlinks + HALF_WAY_INLINKS):
            return b"[[%s%s%s]]" % (target, fragment, anchor and anchor + OWN_WORD)
        # A target that the sample links once keeps one link in each copy, and with it its anchor.
        word = OWN_WORD if inlinks == 1 else self.random.choice(OTHER_WORDS)
        return b"[[%s%s%s%s]]" % (target, word, fragment, anchor and anchor + OWN_WORD)


def generate(sample: Path, folder: Path, scale: int, seed: int = 0) -> list[Path]:
    """Writes one part into `folder` for each part of the sample."""
    parts = find_dumps([sample])
    copier = Copier(parts, scale, seed)
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"synthetic-pages-articles-multistream{n}.xml.bz2" for n in range(1, len(parts) + 1)]
    for part, path in zip(parts, paths, strict=True):
        with replacing(path) as draft, draft.open("wb") as file:
            file.writelines(streamed(bz2.compress, copier.streams(part), WORKERS))
    return paths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sample", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.scale < 1:
        parser.error("--scale must be at least 1")
    print(*generate(arguments.sample, arguments.folder, arguments.scale, arguments.seed), sep="\n")
