"""Labelled names drawn from Wikipedia's links, to train the default method on.

`anchors` are real ambiguous link texts. The other kinds give several people one placeholder name, and show
each mention in its sentence, its paragraph or a long stretch of its article.
"""

import bz2
import gzip
import html
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

PLACEHOLDER = "John Doe"
NAMES_PER_KIND = 60

_PAGE = re.compile(r"<title>([^<]*)</title>.*?<text[^>]*>([^<]*)<", re.DOTALL)
_NOT_PROSE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->|\{\{[^{}]*\}\}|\[http[^\]]*\]", re.DOTALL)
_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_BOLD = re.compile(r"'''(.+?)'''")
_MARKUP = re.compile(r"''+|<[^>]*>|\{\{|\}\}")
_PERSON = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. )?([A-Z]\w+)(?: \(.*\))?")
_BIRTHS = re.compile(r"Category:\d+ births")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"]{2}[.!?]) (?=[A-Z])")

Row = dict[str, str]


class Article(NamedTuple):
    title: str
    lines: list[str]
    """Its paragraphs as wikitext."""
    paragraphs: list[str]
    biography: bool


class Link(NamedTuple):
    paragraphs: list[str]
    at: int
    anchor: str


def draw_names(articles: Iterable[Article]) -> dict[str, list[list[Row]]]:
    """For each kind, names as lists of {name, text, entity}."""
    links, first_names = read_links(articles)
    rng = random.Random(0)
    people = [title for title in links if _PERSON.fullmatch(title) and first_names[title.partition(" ")[0]] >= 3]
    rng.shuffle(people)
    people.sort(key=lambda title: len(links[title]))
    kinds = {"anchors": _anchors(links, rng)}
    for kind in ("sentences", "paragraphs", "articles"):
        kinds[kind] = [_namesakes(kind, people, links, rng) for _ in range(NAMES_PER_KIND)]
    return kinds


def read_articles(parts: Iterable[Path]) -> Iterator[Article]:
    for part in parts:
        with (gzip.open if part.suffix == ".gz" else bz2.open)(part, "rt", encoding="utf-8") as file:
            pages = _PAGE.findall(file.read())
        for title, escaped in pages:
            source = _NOT_PROSE.sub("", _NOT_PROSE.sub("", html.unescape(escaped)))
            lines = [line for line in source.split("\n") if len(line) > 120 and line[0] not in "|!{*#:<= "]
            lines = [line for line in lines if not line.startswith(("[[File:", "[[Image:", "[[Immagine:"))]
            paragraphs = [_MARKUP.sub("", _LINK.sub(lambda link: link[2] or link[1], line)) for line in lines]
            yield Article(title, lines, paragraphs, bool(_BIRTHS.search(source)))


def read_links(articles: Iterable[Article]) -> tuple[dict[str, list[Link]], dict[str, int]]:
    """One link per article and target. A biography's first bold phrase counts as a link to itself."""
    links: dict[str, list[Link]] = defaultdict(list)
    first_names: dict[str, int] = defaultdict(int)
    for title, lines, paragraphs, biography in articles:
        found: dict[str, Link] = {}
        if lines and biography and (bold := _BOLD.search(lines[0])):
            first_names[title.partition(" ")[0]] += 1
            found[title] = Link(paragraphs, 0, bold[1])
        for at, line in enumerate(lines):
            for target, anchor in _LINK.findall(line):
                found.setdefault(target.replace("_", " "), Link(paragraphs, at, anchor or target))
        for target, link in found.items():
            if link.anchor in paragraphs[link.at]:
                links[target].append(link)
    return links, first_names


def _anchors(links: dict[str, list[Link]], rng: random.Random) -> list[list[Row]]:
    """Only targets such as "Georgia (country)" count: other spellings may be redirects to one of them."""
    meanings: dict[str, list[Row]] = defaultdict(list)
    for target, found in links.items():
        name = re.split(r" \(|, ", target)[0]
        if name != target and name[:1].isupper() and "#" not in target:
            meanings[name] += [
                {"name": name, "text": link.paragraphs[link.at], "entity": target.lower()}
                for link in found
                if link.anchor == name
            ]
    ambiguous = [rows for rows in meanings.values() if len(rows) > 15 and len({r["entity"] for r in rows}) > 2]
    return [rng.sample(rows, min(len(rows), 80)) for rows in rng.sample(ambiguous, NAMES_PER_KIND)]


def _namesakes(kind: str, people: list[str], links: dict[str, list[Link]], rng: random.Random) -> list[Row]:
    """Sizes fall off by a power law, as those of real namesakes do. Takes its people out of `people`."""
    largest, steepness = rng.uniform(6, 50), rng.uniform(0.6, 2.2)
    rows = []
    for rank in range(1, rng.choice([2, 3, 4, 6, 10, 15, 25, 40]) + 1):
        size = max(round(largest / rank**steepness), 1)
        enough = [at for at, title in enumerate(people) if size <= len(links[title]) <= 2 * size + 2]
        title = people.pop(rng.choice(enough) if enough else -1)
        surname = re.compile(rf"\b{title.partition(' (')[0].split()[-1]}\b")
        for link in rng.sample(links[title], min(size, len(links[title]))):
            text = surname.sub(PLACEHOLDER.split()[-1], _context(kind, link, rng))
            rows.append({"name": PLACEHOLDER, "text": text, "entity": title})
    return rows


def _context(kind: str, link: Link, rng: random.Random) -> str:
    paragraph = link.paragraphs[link.at].replace(link.anchor, PLACEHOLDER)
    if kind == "sentences":
        return next(sentence for sentence in _SENTENCE_END.split(paragraph) if PLACEHOLDER in sentence)
    if kind == "paragraphs":
        return paragraph
    before = link.paragraphs[max(link.at - rng.randrange(7), 0) : link.at]
    return "\n\n".join([*before, paragraph, *link.paragraphs[link.at + 1 : link.at + rng.randrange(3, 9)]])
