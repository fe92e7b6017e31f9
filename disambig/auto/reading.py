"""What one document says about the name's bearer. A reading does not depend on the other documents."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ...graph.arrays import Bools, Floats, Hashes, Ints
from ...graph.text import fold, words
from ...graph.tokens import AFTER_PUNCTUATION, CAPITALISED, Tokens, tokenise
from ..document import Document
from ..names import Mentions, name_words
from ..pile import Pile
from ..terms import among, hashes_of
from .background import rarity
from .embedding_models import EmbeddingModel
from .qualifiers import listed_bearers

_MOST_WORDS = 4000
_NEAR, _AROUND = 8, 60
_STEM = 5
_PASSAGE_WORDS, _TITLE_WORDS, _PASSAGE_MENTIONS, _KEYWORDS = 48, 10, 3, 32
_EACH_SIDE = 25
_FAR = 10_000
_CONTENT_WORD = 0.15
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_ENTRIES, _LISTED_SHARE = 30, 0.6
_ENTRY_END = re.compile(r"\n|(?<=[\w)]{2})[.;!?]\s")
_HOST = re.compile(r"(?:\w+://)?(?:www\d*\.)?([^/:?#]*)([^?#]*)")


class Bag(NamedTuple):
    terms: Hashes
    weights: Floats


@dataclass
class Reading:
    key: tuple[bytes, str]
    """Sorts documents by what they say."""
    bags: dict[str, Bag]
    passages: dict[str, str]
    """Short texts to embed, without the name."""
    between_mentions: list[str]
    """The text around its middle mention, in pieces that the name stood between."""
    traits: dict[str, float]
    initials: frozenset[str]
    """Of the middle names that its mentions have."""
    mentions: int
    listed_bearers: int
    entries: list[Bag]
    """If it looks like a list, each line or sentence that has the full name."""
    vectors: dict[str, Floats] = field(default_factory=dict)
    embedded_by: EmbeddingModel | None = None


def read_pile(pile: Pile, language: str) -> list[Reading]:
    return [
        _read(document, _Words(text, tokens, mentions, document, pile.name, language))
        for document, text, tokens, mentions in zip(pile.documents, pile.texts, pile.tokens, pile.mentions, strict=True)
    ]


class _Words:
    """A document's words without the name, and how far each is from a mention."""

    def __init__(
        self, text: str, tokens: Tokens, mentions: Mentions, document: Document, name: str, language: str
    ) -> None:
        self.text, self.tokens, self.mentions, self.language = text, tokens, mentions, language
        self.name = name_words(name)
        self.own = hashes_of(self.name)
        title_end = len(document.text) + (len(document.title) + 2 if document.title else 0)
        fields = np.searchsorted([len(document.text), title_end], tokens.starts, "right")
        # No word is near a mention in another field.
        line = np.arange(len(fields)) + _FAR * fields
        full = mentions.full if mentions.full.any() else np.ones(len(mentions.full), bool)
        firsts, lasts = line[mentions.firsts[full]], line[mentions.ends[full] - 1]
        distance = _distances(line, firsts, lasts)
        kept = np.flatnonzero(~among(tokens.hashes, self.own))
        if len(kept) > _MOST_WORDS:
            kept = kept[_smallest(distance[kept], _MOST_WORDS)]
        self.places, self.hashes, self.fields = kept, tokens.hashes[kept], fields[kept]
        self.flags, self.distance = tokens.flags[kept], distance[kept]
        leading = (np.arange(len(firsts)) < _PASSAGE_MENTIONS) | (firsts >= 2 * _FAR + (fields == 0).sum())
        self.lead_distance = _distances(line[kept], firsts[leading], lasts[leading])
        self.rarity = rarity(self.hashes, language)

    def spelt(self, chosen: Ints | Bools) -> list[str]:
        return self.spelt_at(self.places[chosen])

    def spelt_at(self, places: Ints) -> list[str]:
        spans = zip(self.tokens.starts[places].tolist(), self.tokens.ends[places].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def _read(document: Document, said: _Words) -> Reading:
    content = np.flatnonzero(said.rarity > _CONTENT_WORD)
    hashes, rare, distance = said.hashes[content], said.rarity[content], said.distance[content]
    around = (0.1 + np.exp(-distance / _AROUND)).astype(np.float32)
    pairs = hashes[:-1] * _MIXER + hashes[1:]
    pair_rarity = (rare[:-1] + rare[1:]) / 2
    capital = said.flags[content] & CAPITALISED > 0
    near = _smallest(distance, 150)
    stems = tokenise(" ".join(word[:_STEM] for word in said.spelt(content[near]))).hashes
    nearness = np.exp(-np.minimum(distance[near], 40) / _NEAR)
    digest = blake2b(f"{document.url} {said.text}".encode(errors="replace"), digest_size=8).digest()
    bags = {
        "page": _bag(hashes, rare),
        "rare": _bag(hashes, rare**3, around),
        "around": _bag(hashes, rare, around**2),
        "near": _bag(hashes[near], rare[near], nearness),
        "stems": _bag(stems, rare[near], nearness**0.25),
        "beside": _beside(said, digest),
        "phrases": _bag(pairs, pair_rarity),
        "names": _bag(hashes[capital], rare[capital], around[capital]),
        **_address_bags(document, said),
    }
    mentions = said.mentions
    traits = {
        "length": np.log1p(len(content)) / 4,
        "full mentions": np.log1p(mentions.full.sum()),
        "short mentions": np.log1p((~mentions.full).sum()) / 2,
        "name in title": bool(said.name) and said.name[-1] in words(document.title or ""),
        "among names": (capital & (distance <= 20)).sum() / max((distance <= 20).sum(), 1),
    }
    return Reading(
        (digest, document.id),
        bags,
        {"passage": _passage(said), "keywords": _keywords(said, content, bags["around"])},
        _between_mentions(said),
        traits,
        _initials(said),
        len(mentions.firsts),
        listed_bearers(document.text, said.tokens, mentions),
        _entries(said, content, len(document.text)),
    )


def _distances(line: Ints, firsts: Ints, lasts: Ints) -> Ints:
    """Without a mention, the start of the document stands in for one."""
    from_start: Ints = np.minimum(line, _FAR) + 2 * _AROUND * bool(len(firsts))
    if not len(firsts):
        return from_start + 3
    following = np.searchsorted(firsts, line)
    ahead = np.abs(firsts[np.minimum(following, len(firsts) - 1)] - line)
    behind = np.abs(line - lasts[np.maximum(following - 1, 0)])
    distances: Ints = np.minimum(np.minimum(ahead, behind), np.where(line < _FAR, from_start, _FAR))
    return distances


def _smallest(values: Ints | Floats, count: int) -> Ints:
    """Their positions, ascending."""
    return np.sort(np.argsort(values, kind="stable")[:count])


def _bag(terms: Hashes, rarities: Floats, closeness: Floats | None = None) -> Bag:
    """A term weighs its rarity, times the closeness of its closest use, and a little more for each other."""
    distinct, which = np.unique(terms, return_inverse=True)
    closeness = np.ones(len(terms)) if closeness is None else closeness.astype(np.float64)
    closest, rarest = np.full(len(distinct), 1e-9), np.zeros(len(distinct))
    np.maximum.at(closest, which, closeness)
    rarest[which] = rarities
    uses = np.bincount(which, closeness, len(distinct)) / closest
    return Bag(distinct, (rarest * closest * (1 + np.log(np.maximum(uses, 1)))).astype(np.float32))


def _beside(said: _Words, digest: bytes) -> Bag:
    """A term of the document's own keeps a shared "is a" from being a perfect match."""
    close = said.distance <= 2
    bag = _bag(said.hashes[close], said.rarity[close] + 0.1, 1 / (1 + said.distance[close]))
    return Bag(np.append(bag.terms, np.frombuffer(digest, "<u8")), np.append(bag.weights, np.float32(0.25)))


def _address_bags(document: Document, said: _Words) -> dict[str, Bag]:
    address = _HOST.match((document.url or "").lower())
    host, path = (address[1], address[2]) if address else ("", "")
    heading = tokenise(f"{document.title or ''} {host.rpartition('.')[0]} {path.rsplit('.', 1)[0]}").hashes
    heading = heading[~among(heading, said.own) & (rarity(heading, said.language) > 0)]
    labels = host.split(".")
    domain = labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 and len(labels[-1]) == 2 else labels[-2:]
    places = (domain, [host, "host"], [host, *path.split("/")[1:-1][:1], "folder"]) if host else ()
    site = tokenise(" ".join(fold("".join(place)).replace(" ", "") for place in places)).hashes
    return {"heading": _bag(heading, rarity(heading, said.language)), "site": _bag(site, np.ones(len(site)))}


def _passage(said: _Words) -> str:
    title = np.flatnonzero(said.fields == 1)[:_TITLE_WORDS]
    rest = np.flatnonzero(said.fields != 1)
    chosen = rest[_smallest(said.lead_distance[rest], _PASSAGE_WORDS - len(title))]
    chosen = chosen[np.argsort(-said.fields[chosen], kind="stable")]
    places = said.places[np.concatenate([title, chosen])]
    # Words that touch, as in Chinese, get no space between them.
    spaced = np.append(False, said.tokens.starts[places[1:]] != said.tokens.ends[places[:-1]]).tolist()
    return "".join(" " * space + word for space, word in zip(spaced, said.spelt_at(places), strict=False))


def _between_mentions(said: _Words) -> list[str]:
    (firsts, ends, _), tokens = said.mentions, said.tokens
    if not len(firsts):
        return []
    middle = np.abs(firsts - len(tokens.starts) // 2).argmin()
    first, last = max(firsts[middle] - _EACH_SIDE, 0), min(ends[middle] + _EACH_SIDE, len(tokens.starts)) - 1
    within = (ends > first) & (firsts <= last)
    starts = [tokens.starts[first], *tokens.ends[ends[within] - 1]]
    stops = [*tokens.starts[firsts[within]], tokens.ends[last] + 1]
    return [said.text[start:stop] for start, stop in zip(starts, stops, strict=True)]


def _keywords(said: _Words, content: Ints, bag: Bag) -> str:
    _, firsts = np.unique(said.hashes[content], return_index=True)
    rare = said.rarity[content[firsts]]
    # The rarest words are mostly other people's names, which tell an embedding little.
    weights = bag.weights / rare * np.where(rare < 0.9, np.minimum(rare, 0.5), 0.25)
    best = np.lexsort((firsts, -weights))[:_KEYWORDS]
    return " ".join(said.spelt(content[np.sort(firsts[best])]))


def _entries(said: _Words, content: Ints, length: int) -> list[Bag]:
    starts = said.tokens.starts[said.mentions.firsts[said.mentions.full]]
    starts = starts[starts < length]
    if len(starts) < 2:
        return []
    ends = np.array([found.end() for found in _ENTRY_END.finditer(said.text, 0, length)] + [length])
    named = np.unique(np.searchsorted(ends, starts, "right"))
    content = content[said.fields[content] == 0]
    entry_of = np.searchsorted(ends, said.tokens.starts[said.places[content]], "right")
    opens_line = sum(said.text[start - 1] == "\n" for start in starts.tolist())
    is_list = 2 * opens_line > len(starts) > 3 or np.isin(entry_of, named).sum() > _LISTED_SHARE * len(content)
    if len(named) < 2 or not is_list:
        return []
    entries = [content[entry_of == entry] for entry in named[:_MOST_ENTRIES]]
    return [_bag(said.hashes[entry], said.rarity[entry]) for entry in entries if len(entry) > 1]


def _initials(said: _Words) -> frozenset[str]:
    mentions, tokens = said.mentions, said.tokens
    longer = mentions.firsts[mentions.ends - mentions.firsts == len(said.name) + 1]
    longer = longer[among(tokens.hashes[longer], said.own) & (tokens.flags[longer + 1] & AFTER_PUNCTUATION == 0)]
    return frozenset(fold(word)[:1] for word in said.spelt_at(longer + 1))
