"""The texts that the tagger of `index` learns from, and the recipe that rebuilds it."""

import json
import lzma
import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ...graph.network.articles import ArticleText
from ..archive.tagger import TAGGER_FILE
from ..evaluation.corpora import read_corpus
from .name_tagger import fit_tagger
from .name_teacher import Teacher

_PARAGRAPHS, _PAGES, _PAGE_LENGTH, _TITLES = 3500, 500, 1200, 30_000
_EACH_SIDE = 8


def news(data: Path, part: int) -> list[dict[str, str]]:
    """The tagger learns from part 1 of the BBC archive, and is measured on part 0."""
    with lzma.open(data / "news" / "bbc.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file][part::2]


def _from_wikipedia(
    articles: Iterable[ArticleText], rng: random.Random
) -> tuple[list[str], list[tuple[str, str, str]]]:
    """Some paragraphs, and the most linked names, each between the words around one link."""
    paragraphs: list[str] = []
    links: Counter[str] = Counter()
    uses: dict[str, tuple[str, str, str]] = {}
    for article in articles:
        prose = [one for one in article.paragraphs if 200 < len(one.text) < 900]
        paragraphs += [one.text for one in prose[:1] + rng.sample(prose, min(len(prose), 1))]
        linked = {one.text[link.start : link.end]: (one.text, link) for one in article.paragraphs for link in one.links}
        links.update(linked.keys())
        for name, (text, link) in linked.items():
            if links[name] > 1 and name not in uses and len(text) > 100 and _looks_named(name):
                before, after = text[: link.start].split(" ")[-_EACH_SIDE:], text[link.end :].split(" ")[:_EACH_SIDE]
                uses[name] = " ".join(before), name, " ".join(after)
    names = sorted(uses, key=lambda name: (-links[name], name))[:_TITLES]
    return rng.sample(paragraphs, _PARAGRAPHS), [uses[name] for name in names]


def _looks_named(text: str) -> bool:
    words = text.split()
    return 0 < len(words) < 6 and words[0][0].isupper() and words[-1][0].isupper()


def _from_the_web(data: Path, rng: random.Random) -> list[str]:
    pages = [one.text for name in read_corpus(data / "weps" / "weps1-train.tar.xz") for one in name.documents]
    chosen = rng.sample([page for page in pages if len(page) > _PAGE_LENGTH], _PAGES)
    return [page[(start := rng.randrange(len(page) - _PAGE_LENGTH)) : start + _PAGE_LENGTH] for page in chosen]


def rebuild_tagger(data: Path, articles: Iterable[ArticleText]) -> None:
    """The teacher takes about seven minutes of one core."""
    rng, teacher = random.Random(0), Teacher()
    paragraphs, names = _from_wikipedia(articles, rng)
    stories = [f"{one['text']}\n\n{one['title']}" for one in news(data, 1)]
    texts = [(text, teacher.names(text)) for text in stories + paragraphs + _from_the_web(data, rng)]
    kinds = [
        (name, kind)
        for before, name, after in names
        for start, end, kind in teacher.names(before + name + after)
        if (start, end) == (len(before), len(before + name))
    ]
    fit_tagger(texts, kinds).save(TAGGER_FILE)
