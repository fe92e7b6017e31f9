"""A dump's articles as a reader sees them, for making labelled examples from their links."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ..graph.network.articles import Anchor, ArticleText, Paragraph
from .sources.dumps import read_pieces, read_site
from .sources.site import ARTICLES, CATEGORIES, Site
from .stages.pieces import are_redirects, namespaces_of
from .wikitext.markup import Syntax
from .wikitext.pages import find_pages
from .wikitext.parser import CATEGORY, LINK, parse
from .wikitext.spans import as_bytes, buffers_of, unescaped
from .wikitext.summaries import PARAGRAPH
from .wikitext.titles import page_titles, title_of, titles_of

_PIECE_BYTES = 4 << 20
_LINE = re.compile(PARAGRAPH.encode() + rb".*")


def read_article_texts(dumps: Iterable[Path]) -> Iterator[ArticleText]:
    """Every main-namespace page that has a paragraph, without its lists, tables, headings and references."""
    for dump in dumps:
        site = read_site(dump)
        syntax = Syntax.of(site)
        for xml, _ in read_pieces(dump, _PIECE_BYTES, threads=1):
            yield from _articles(xml, site, syntax)


def _articles(data: bytes, site: Site, syntax: Syntax) -> Iterator[ArticleText]:
    xml = as_bytes(data)
    pages = find_pages(xml)
    titles = page_titles(unescaped(xml, pages.titles)).fill_null("")
    texts = unescaped(xml, pages.texts)
    wanted = (namespaces_of(pages, titles, site) == ARTICLES) & ~are_redirects(pages, texts, site)
    parsed = parse(texts.filter(wanted), syntax)
    prose, bounds = buffers_of(parsed.prose)
    text = prose.tobytes()

    targets = titles_of(parsed.names, site)
    shown = (parsed.kinds == LINK) & (parsed.places >= 0) & np.asarray(targets.is_valid())
    starts = parsed.places[shown].astype(np.int64)
    ends = starts + np.diff(buffers_of(parsed.anchors)[1])[shown]
    links = list(map(Anchor, starts.tolist(), ends.tolist(), targets.filter(shown).to_pylist(), strict=True))
    categories: list[list[str]] = [[] for _ in parsed.prose]
    listed = parsed.kinds == CATEGORY
    for row, name in zip(parsed.rows[listed], parsed.names.filter(listed).to_pylist(), strict=True):
        categories[row] += filter(None, [title_of(name, site, CATEGORIES)])

    for row, (page, title) in enumerate(
        zip(pages.ids[wanted].tolist(), titles.filter(wanted).to_pylist(), strict=True)
    ):
        first = int(bounds[row])
        lines = [(first + line.start(), line[0]) for line in _LINE.finditer(text[first : bounds[row + 1]])]
        paragraphs = [
            _paragraph(at, line, links[slice(*starts.searchsorted([at, at + len(line)]))]) for at, line in lines
        ]
        if paragraphs:
            start, end = parsed.bold[row].tolist()
            bold = _paragraph(*lines[0], [Anchor(start, end, title)]).links
            yield ArticleText(page, title, categories[row], paragraphs, next(iter(bold), None))


def _paragraph(at: int, line: bytes, links: list[Anchor]) -> Paragraph:
    """`at` and the links count bytes of the whole prose. The result counts characters of the line."""
    at += len(line) - len(line.lstrip())
    line = line.strip()

    def place(byte: int) -> int:
        return len(line[: byte - at].decode())

    inside = [link for link in links if at <= link.start < link.end <= at + len(line)]
    return Paragraph(line.decode(), [Anchor(place(start), place(end), target) for start, end, target in inside])
