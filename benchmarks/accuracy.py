"""Prints the default method's tables of docs/accuracy.md: python benchmarks/accuracy.py [--judges FOLDER]

A set that the model is trained on is scored by cross-validation over names, and the others by the shipped model.
"""

import argparse
import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import DATA, SAMPLE
from untidy import with_copies, with_footers, with_strangers

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.disambig import Auto, LabelledName, Model, Pile, Scores, Settings, read_corpus, read_documents
from namesakes.disambig.methods.auto.judge.model import ENGLISH_TEXTS
from namesakes.disambig.pile import gather
from namesakes.disambig.training.examples import in_shape
from namesakes.disambig.training.fitting import well_placed
from namesakes.disambig.training.sets.wiki import find_bearers
from namesakes.disambig.training.texts import fit_on_texts, read_example, text_sets
from namesakes.loader import find_dumps
from namesakes.loader.paragraphs import read_article_texts

FOLDS, PILES, SURE = 4, 60, 0.9
SHAPES = {"2+2": [2, 2], "3+3": [3, 3], "1+5": [1, 5], "2+2+2": [2, 2, 2], "One bearer": [5], "All different": [1] * 5}
SMALL = ("sketches", "wiki-lives", "news-sentences", "ambient", "weps1-train", "weps2-dev", "news")
WHOLE = ("weps2-dev", "weps1-train", "ambient", "news", "sketches")


class Judged(Auto):
    def __init__(self, model: Model) -> None:
        self._model = model

    def model(self, settings: Settings) -> Model:
        return self._model


class Trial(NamedTuple):
    name: LabelledName
    method: Auto


class Result(NamedTuple):
    scores: Scores
    confidence: np.ndarray
    well_placed: np.ndarray


def attempt(trial: Trial, k: int | None = None) -> Result:
    """A labelled document is vouched for. Scores are those of `evaluate`."""
    name = trial.name
    documents = [one if one.id.startswith("stranger") else replace(one, name=name.name) for one in name.documents]
    pile = gather(name.name, documents).pile
    grouping = trial.method.cluster(pile, Settings(k=k))
    places = {document.id: at for at, document in reversed(list(enumerate(pile.documents)))}
    found: dict[str, set[object]] = {document.id: set() for document in documents}
    for document, label in zip(pile.documents, grouping.labels.tolist(), strict=True):
        found[document.id].add(label)
    rated = [one for one in name.gold if one in places]
    same = np.array([[not name.gold[a].isdisjoint(name.gold[b]) for b in rated] for a in rated], bool)
    at = [places[one] for one in rated]
    placed = well_placed(same.reshape(len(at), len(at)), grouping.labels[at])
    return Result(
        name.score.overlapping({one: found[one] or {one} for one in name.gold}), grouping.confidence[at], placed
    )


def small_piles(trials: Sequence[Trial], sizes: Sequence[int]) -> Iterator[Trial]:
    rng, drawn = np.random.default_rng(0), 0
    for name, method in list(trials) * PILES:
        places = in_shape([name.gold.get(one.id, frozenset()) for one in name.documents], sizes, rng)
        if places and drawn < PILES:
            documents, drawn = [name.documents[at] for at in places], drawn + 1
            yield Trial(LabelledName(name.name, documents, {one.id: name.gold[one.id] for one in documents}), method)


def shapes_table(sets: dict[str, list[Trial]]) -> None:
    heading("Set", *SHAPES, "Mean", "Sure", "Of those, well placed")
    for kind in SMALL:
        columns = [list(map(attempt, small_piles(sets[kind], sizes))) for sizes in SHAPES.values()]
        everything = [result for column in columns for result in column]
        row(kind, *map(b_cubed, columns), float(np.mean([b_cubed(one) for one in columns])), *sure(everything))


def untidy_table(sets: dict[str, list[Trial]]) -> None:
    archive, rng = read_documents(DATA / "news" / "bbc.jsonl.xz"), random.Random(0)
    changes = (lambda name, _: name, with_footers, with_copies, lambda name, rng: with_strangers(name, archive, rng))
    heading("Set", "Clean", "Footers", "Copies", "Strangers", "Sure and well placed, in that order")
    small = {f"{kind}, 3+3": list(small_piles(sets[kind], [3, 3])) for kind in ("ambient", "news")}
    for kind, trials in ({kind: sets[kind] for kind in WHOLE} | small).items():
        columns: list[list[Result]] = [[] for _ in changes]
        for (name, method), (column, change) in product(trials, zip(columns, changes, strict=True)):
            column.append(attempt(Trial(change(name, rng), method)))
        row(kind, *map(b_cubed, columns), ", ".join(f"{sure(column)[1]:.2f}" for column in columns))


def conflation_table() -> None:
    heading("Conflation set", "Accuracy with `--k 2`")
    found = {one.name: attempt(Trial(one, Auto()), 2).scores.accuracy for one in read_corpus(DATA / "conflation")}
    for name, accuracy in (found | {"Mean": float(np.mean(list(found.values())))}).items():
        row(name, accuracy)


def demo_piles() -> None:
    pile = Pile("Michael Jordan", read_documents(DEMO_DOCUMENTS))
    pairs = [list(combinations(range(bearer, 12, 3), 2)) for bearer in range(3)]
    piles = [a + b for ours, theirs in combinations(pairs, 2) for a, b in product(ours, theirs)]
    answers = (Auto().cluster(pile.subset(places), Settings()).labels for places in piles)
    print(f"\nThe demo's two-plus-two piles: {sum(a == b != c == d for a, b, c, d in answers)} of {len(piles)}")


def cross_validated(folder: Path) -> dict[str, list[Trial]]:
    """A name's several forms have one position, so they are held out together."""
    sets = text_sets(DATA, find_bearers(read_article_texts(find_dumps([SAMPLE]))))
    paths = [folder / f"fold-{fold}.json" for fold in range(FOLDS)]
    if not all(path.exists() for path in paths):
        read = {kind: [read_example(name, ENGLISH_TEXTS) for name in names] for kind, names in sets.items()}
        for fold, path in enumerate(paths):
            others = {kind: [n for at, n in enumerate(names) if at % FOLDS != fold] for kind, names in read.items()}
            Model({ENGLISH_TEXTS: fit_on_texts(others, ENGLISH_TEXTS)}).save(path)
    methods = [Judged(Model.load(path)) for path in paths]
    return {kind: [Trial(n, methods[at % FOLDS]) for at, n in enumerate(names)] for kind, names in sets.items()}


def b_cubed(results: Iterable[Result]) -> float:
    return float(np.mean([result.scores.b3_f for result in results]))


def sure(results: Sequence[Result]) -> tuple[float, float]:
    """The share of documents with a confidence of `SURE` or more, and the share of those that are well placed."""
    is_sure = np.concatenate([result.confidence >= SURE for result in results])
    return float(is_sure.mean()), float(np.concatenate([result.well_placed for result in results])[is_sure].mean())


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def main(folder: Path) -> None:
    sets = cross_validated(folder)
    sets["weps2-dev"] = [Trial(name, Auto()) for name in read_corpus(DATA / "weps" / "weps2-dev.tar.xz")]
    shapes_table(sets)
    untidy_table(sets)
    conflation_table()
    demo_piles()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judges", type=Path, help="a folder that keeps the folds' judges for the next time")
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().judges or Path(scratch))
