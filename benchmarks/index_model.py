"""Rebuilds the tagger of `index`: python benchmarks/index_model.py ../shared/data labels.json

The teacher's labels take about ten minutes, and are kept in the second file.
"""

import argparse
import json
import lzma
import random
from collections import Counter
from pathlib import Path

from namesakes.disambig.archive.tagger import TAGGER_FILE
from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.training.name_tagger import fit_tagger
from namesakes.disambig.training.name_teacher import Teacher
from namesakes.loader.paragraphs import read_article_texts

PARAGRAPHS, PAGES, PAGE_LENGTH, TITLES = 3500, 500, 1200, 30_000
EACH_SIDE = 8


def news(data: Path, part: int) -> list[dict[str, str]]:
    """The tagger learns from part 1 of the BBC archive, and is measured on part 0."""
    with lzma.open(data / "news" / "bbc.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file][part::2]


def from_wikipedia(data: Path, rng: random.Random) -> tuple[list[str], list[tuple[str, str, str]]]:
    """Some paragraphs, and the names that most articles link to, each between the words around one link."""
    paragraphs, links, uses = [], Counter(), {}
    for article in read_article_texts(sorted((data / "enwiki-sample").glob("*stream[1-7].xml.bz2"))):
        prose = [one for one in article.paragraphs if 200 < len(one.text) < 900]
        paragraphs += [one.text for one in prose[:1] + rng.sample(prose, min(len(prose), 1))]
        linked = {one.text[link.start : link.end]: (one.text, link) for one in article.paragraphs for link in one.links}
        links.update(linked.keys())
        for name, (text, link) in linked.items():
            if links[name] > 1 and name not in uses and len(text) > 100 and looks_named(name):
                before, after = text[: link.start].split(" ")[-EACH_SIDE:], text[link.end :].split(" ")[:EACH_SIDE]
                uses[name] = " ".join(before), name, " ".join(after)
    names = sorted(uses, key=lambda name: (-links[name], name))[:TITLES]
    return rng.sample(paragraphs, PARAGRAPHS), [uses[name] for name in names]


def looks_named(text: str) -> bool:
    words = text.split()
    return 0 < len(words) < 6 and words[0][0].isupper() and words[-1][0].isupper()


def from_the_web(data: Path, rng: random.Random) -> list[str]:
    pages = [one.text for name in read_corpus(data / "weps" / "weps1-train.tar.xz") for one in name.documents]
    chosen = rng.sample([page for page in pages if len(page) > PAGE_LENGTH], PAGES)
    return [page[(start := rng.randrange(len(page) - PAGE_LENGTH)) : start + PAGE_LENGTH] for page in chosen]


def teachers_labels(data: Path) -> dict[str, list]:
    rng, teacher = random.Random(0), Teacher()
    paragraphs, names = from_wikipedia(data, rng)
    articles = [f"{one['text']}\n\n{one['title']}" for one in news(data, 1)]
    texts = [(text, teacher.names(text)) for text in articles + paragraphs + from_the_web(data, rng)]
    kinds = [
        (name, kind)
        for before, name, after in names
        for start, end, kind in teacher.names(before + name + after)
        if (start, end) == (len(before), len(before + name))
    ]
    return {"texts": texts, "kinds": kinds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with news, weps and enwiki-sample")
    parser.add_argument("labels", type=Path)
    arguments = parser.parse_args()
    if not arguments.labels.exists():
        arguments.labels.write_text(json.dumps(teachers_labels(arguments.data)), "utf-8")
    labels = json.loads(arguments.labels.read_text("utf-8"))
    fit_tagger(labels["texts"], labels["kinds"]).save(TAGGER_FILE)
