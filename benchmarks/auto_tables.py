"""Prints the tables of docs/auto.md: python benchmarks/auto_tables.py ../shared/data

`ws` uses the wiki that is loaded. Every training set is scored by cross-validation over names, and weps2-dev
by the shipped model.
"""

import argparse
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from auto_conflated import conflated_sets
from auto_model import RECIPE, as_multilingual, copied, examples_of, flat, read_sets
from auto_sets import training_sets

from namesakes.disambig.evaluation.corpora import LabelledName, read_corpus
from namesakes.disambig.evaluation.scores import Scorer, Scores
from namesakes.disambig.methods import get_method
from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH
from namesakes.disambig.methods.auto.encoders.embedding import embed_again
from namesakes.disambig.methods.auto.evidence.comparison import EVIDENCE
from namesakes.disambig.methods.auto.grouping import whole_split
from namesakes.disambig.methods.auto.grouping.blocks import group
from namesakes.disambig.methods.auto.judge.model import Judge, Model, shipped_model
from namesakes.disambig.methods.base import Grouping
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.disambig.training.examples import Example
from namesakes.disambig.training.fitting import PAIRS, fit_judge, fit_model, well_placed
from namesakes.graph.network.network import Network
from namesakes.graph.server.database import Database

FOLDS = 3
ENGLISH_FOLDS = 10
"""More folds come closer to the shipped model, which has all the names. Comparisons of models make do with fewer."""
QUICK_PAIRS = 250_000
MAIN_SETS = ("weps2-dev", "weps1-train", "ambient")
ABLATED_SETS = ("weps1-train", "weps1-snippets", "ambient", "wiki-sentences", "wiki-articles")
CONFLATED_SETS = ("wiki-conflated-en", "wiki-conflated-it")
MEANING_WEIGHTS = (0.25, 0.5, 1, 2)
BINS = (0, 0.5, 0.7, 0.9, 1.001)

Read = Mapping[str, list[Example]]
ModelFor = Callable[[str, int], Model]
"""The model that may judge a set's name at some position."""


def main(sets: Mapping[str, list[LabelledName]], read: Read) -> None:
    multilingual = as_multilingual({kind: read[kind] for kind in RECIPE})
    folds = [outside(fold, read) for fold in range(FOLDS)]
    models = [fit_model(examples + outside(fold, multilingual), QUICK_PAIRS) for fold, examples in enumerate(folds)]
    english = [english_judge(outside(fold, read, ENGLISH_FOLDS), PAIRS) for fold in range(ENGLISH_FOLDS)]

    def in_three_folds(kind: str, at: int) -> Model:
        return models[at % FOLDS] if kind in RECIPE else shipped_model()

    def held_out(kind: str, at: int) -> Model:
        model = in_three_folds(kind, at)
        return replace(model, with_embeddings=english[at % ENGLISH_FOLDS]) if kind in RECIPE else model

    headline(sets, read, held_out)
    conflated_in_wikipedia(read)
    embeddings(read, multilingual, in_three_folds)
    small_piles(read, held_out)
    extreme_piles(read, held_out)
    flags(read, held_out)
    calibration(read, held_out)
    unseen_kinds(read, held_out)
    ablation(read, folds)


def outside(fold: int, read: Read, folds: int = FOLDS) -> list[Example]:
    """A web name's three views have one position, so they are held out together."""
    return flat(examples_of({kind: [n for at, n in enumerate(read[kind]) if at % folds != fold] for kind in RECIPE}))


def headline(sets: Mapping[str, list[LabelledName]], read: Read, model_for: ModelFor) -> None:
    network = Network.open_if_loaded(Database())
    heading("Set", "Measure", "`auto`", "`ws`", "`bow`")
    for kind in (*MAIN_SETS, "conflation"):
        settings, measure = (Settings(k=2), "accuracy") if kind == "conflation" else (Settings(), "b3_f")
        found = [(weight_left_out if settings.k else all_scores)(read, kind, model_for, settings)]
        for method in map(get_method, ("ws", "bow")):
            piles = (Pile(name.name, name.documents, network) for name in sets[kind])
            found.append([n.score(method.cluster(p, settings).labels) for n, p in zip(sets[kind], piles, strict=True)])
        row(kind, measure, *(mean(getattr(one, measure) for one in column) for column in found))
    heading("Conflation set", "`auto`")
    for name, one in zip(sets["conflation"], found[0], strict=True):
        row(name.name, one.accuracy)


def weight_left_out(read: Read, kind: str, model_for: ModelFor, settings: Settings) -> list[Scores]:
    """Scores each name with the weight of meaning that is best on the other names."""
    trials = []
    for weight in MEANING_WEIGHTS:
        with patch.object(whole_split, "MEANING_WEIGHT", weight):
            trials.append(all_scores(read, kind, model_for, settings))
    accuracies = np.array([[one.accuracy for one in trial] for trial in trials])
    best = (accuracies.sum(axis=1, keepdims=True) - accuracies).argmax(axis=0)
    return [trials[trial][at] for at, trial in enumerate(best)]


def conflated_in_wikipedia(read: Read) -> None:
    heading("Set", "Even sizes", "Uneven sizes")
    for kind in CONFLATED_SETS:
        row(kind, *(mean(map(accuracy_with_k, names)) for names in (read[kind], map(uneven, read[kind]))))
    row("wiki-namesakes", "", mean(map(accuracy_with_k, read["wiki-namesakes"])))


def uneven(name: Example) -> Example:
    kept = [at for at, entities in enumerate(name.entities) if entities == name.entities[0] or at % 4 == 0]
    return name.part(kept)


def accuracy_with_k(name: Example) -> float:
    found = group(name.readings, shipped_model().judge(name.readings), Settings(k=len(set(name.entities))))
    return scores(name, found.labels).accuracy


def embeddings(read: Read, multilingual: Read, model_for: ModelFor) -> None:
    def without(kind: str, at: int) -> Model:
        return Model(*[model_for(kind, at).without_embeddings] * 3)

    first_only = {kind: [copied(name) for name in read[kind]] for kind in ABLATED_SETS}
    for name in flat(first_only):
        embed_again(name.readings, None)
    heading("Set", "English models", "Without E5", "Multilingual model", "No embeddings")
    for kind in ABLATED_SETS:
        embedded = (b_cubed(one, kind, model_for) for one in (read, first_only, multilingual))
        row(kind, *embedded, b_cubed(read, kind, without))
    italian = CONFLATED_SETS[1]
    row(italian, "", "", b_cubed(read, italian, model_for), b_cubed(read, italian, without))


def flags(read: Read, model_for: ModelFor) -> None:
    heading("Bearers on the page", "Pages", "Flagged `several-bearers`")
    pages = [
        (min(len(entities), 3), "several-bearers" in one.flags.get(at, ()))
        for name, one in run(read, "weps1-train", model_for, Settings())
        for at, entities in enumerate(name.entities)
    ]
    for bearers, label in enumerate(("1", "2", "3 or more"), 1):
        row(label, str(pages.count((bearers, False)) + pages.count((bearers, True))), str(pages.count((bearers, True))))


def small_piles(read: Read, model_for: ModelFor) -> None:
    heading("Set", "Documents", "`auto`", "`all-in-one`", "`one-in-one`")
    rng = np.random.default_rng(1)
    for kind in MAIN_SETS:
        for size in (5, 10, 20):
            found = []
            for at, name in enumerate(read[kind]):
                judged = name.part(name.judged)
                for _ in range(10 if len(judged.readings) > size else 0):
                    few = judged.sample(size, rng)
                    ours = group(few.readings, model_for(kind, at).judge(few.readings), Settings()).labels
                    found.append([scores(few, one).b3_f for one in (ours, np.zeros(size, int), np.arange(size))])
            row(kind, str(size), *np.mean(found, axis=0))


def extreme_piles(read: Read, model_for: ModelFor) -> None:
    heading("Set", "Four documents of one bearer", "One document each of four")
    for kind in ABLATED_SETS:
        found: list[list[float]] = [[], []]
        for at, name in enumerate(read[kind]):
            bearers = dict.fromkeys(entities for entities in name.entities if len(entities) == 1)
            places = [[i for i, entities in enumerate(name.entities) if entities == bearer] for bearer in bearers]
            for column, chosen in zip(
                found, (max(places, key=len, default=[]), [own[0] for own in places]), strict=True
            ):
                if len(chosen) >= 4:
                    few = name.part(chosen[:4])
                    labels = group(few.readings, model_for(kind, at).judge(few.readings), Settings()).labels
                    column.append(scores(few, labels).b3_f)
        row(kind, *map(mean, found))


def calibration(read: Read, model_for: ModelFor) -> None:
    heading("Set", "Confidence", "Documents", "Mean confidence", "Well placed")
    for kind in MAIN_SETS:
        results = run(read, kind, model_for, Settings())
        said = np.concatenate([one.confidence[name.judged] for name, one in results])
        right = np.concatenate([well_placed(name.same, one.labels[name.judged]) for name, one in results])
        bins = np.digitize(said, BINS)
        for at in np.unique(bins):
            span = f"{BINS[at - 1]:.2f} to {BINS[at]:.2f}"
            row(kind, span, str((bins == at).sum()), said[bins == at].mean(), right[bins == at].mean())


def unseen_kinds(read: Read, model_for: ModelFor) -> None:
    heading("Set", "Trained on other names of its source", "Trained without its source")
    examples = examples_of(read)
    for source in ("weps1", "ambient", "wiki"):
        others = flat({kind: found for kind, found in examples.items() if not kind.startswith(source)})
        model = english_model(others, ())
        for kind in (kind for kind in RECIPE if kind.startswith(source)):
            row(kind, b_cubed(read, kind, model_for), b_cubed(read, kind, lambda *_, model=model: model))


def ablation(read: Read, folds: Sequence[list[Example]]) -> None:
    heading("Without", *ABLATED_SETS, "Mean")
    minor = EVIDENCE["phrases"] + EVIDENCE["title and address"] + EVIDENCE["middle initials"]
    for label, views in {
        "nothing": (),
        **{kind: EVIDENCE[kind] for kind in ("words", "words near the name", "meaning")},
        "traits": ("traits",),
        "phrases, title and initials": minor,
        "all but meaning and traits": minor + EVIDENCE["words"] + EVIDENCE["words near the name"],
    }.items():
        models = [english_model(examples, views) for examples in folds]
        found = [b_cubed(read, kind, lambda _, at, models=models: models[at % FOLDS]) for kind in ABLATED_SETS]
        row(label, *found, mean(found))


def english_model(examples: list[Example], without: Collection[str]) -> Model:
    """A quicker model, from fewer pairs."""
    judge = english_judge(examples, QUICK_PAIRS, without)
    return Model(judge, judge, judge)


def english_judge(examples: list[Example], pairs: int, without: Collection[str] = ()) -> Judge:
    return fit_judge([one for one in examples if one.readings[0].embedded_by == ENGLISH], pairs, without)


def run(read: Read, kind: str, model_for: ModelFor, settings: Settings) -> list[tuple[Example, Grouping]]:
    return [
        (name, group(name.readings, model_for(kind, at).judge(name.readings), settings))
        for at, name in enumerate(read[kind])
    ]


def b_cubed(read: Read, kind: str, model_for: ModelFor) -> float:
    return mean(one.b3_f for one in all_scores(read, kind, model_for, Settings()))


def all_scores(read: Read, kind: str, model_for: ModelFor, settings: Settings) -> list[Scores]:
    return [scores(name, one.labels) for name, one in run(read, kind, model_for, settings)]


def scores(name: Example, labels: np.ndarray) -> Scores:
    gold = {str(at): entities for at, entities in enumerate(name.entities)}
    return Scorer(gold, list(gold))(labels)


def mean(values: Iterable[float]) -> float:
    return float(np.mean(list(values)))


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: str | float) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:.3f}" for cell in cells), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with weps, ambient, conflation and enwiki-sample")
    data = parser.parse_args().data
    sets = training_sets(data) | conflated_sets(data) | {"weps2-dev": read_corpus(data / "weps" / "weps2-dev.tar.xz")}
    main(sets, read_sets(sets))
