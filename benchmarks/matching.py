"""Measures `match`: python benchmarks/matching.py ../shared/data

Half of each name's people are subjects, each known by one document or one line. The networks of `match` are
cross-validated over names, and so is the judge of records. Nothing is fitted on `weps2-dev`.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from records import FOLDS, held_out_judges, read_sets

from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.matching.answers import MAYBE, YES
from namesakes.disambig.matching.odds import probabilities, shipped_odds
from namesakes.disambig.methods.auto.judge.perceptron import Perceptron
from namesakes.disambig.training.matching import WEIGHTS, SearchTrial, Trials, fit_odds, matching_sets, trials_of
from namesakes.disambig.training.records import AUTHOR_SETS, record_sets
from namesakes.disambig.training.sets.web import judged

UNSEEN = "weps2-dev"
AIM = 0.75


def row(trials: Sequence[tuple[SearchTrial, Perceptron]]) -> str:
    chances = np.concatenate([probabilities(network, trial.claims).ravel() for trial, network in trials])
    right = np.concatenate([trial.right.ravel() for trial, _ in trials])
    yes, maybe, true = chances >= YES, chances >= MAYBE, right.sum()
    found = right[np.argsort(-chances, kind="stable")].cumsum()
    needed = np.searchsorted(found, AIM * true)
    figures = [right[yes].mean(), right[yes].sum() / true, right[maybe].sum() / true, maybe.sum() / true]
    return f"{true:,} | " + " | ".join(f"{one:.2f}" for one in (*figures, found[needed] / (needed + 1)))


def report(trials: Trials, whole: bool = True) -> None:
    headings = ("Set", "Known by", "True", "Yes: precision", "Yes: recall", "With maybe: recall", "Answers per true")
    print(f"| {' | '.join(headings)} | Precision at recall {AIM} |")
    print("|---" * 8 + "|")
    networks: dict[str, list[Perceptron]] = {UNSEEN: [shipped_odds("texts")] * FOLDS}
    for kind, sources in WEIGHTS.items():
        folds = [fit_odds(_outside(trials, sources, fold), kind) for fold in range(FOLDS)]
        networks |= dict.fromkeys(sources, folds)
    for described in (False, True):
        for source, names in trials.items():
            chosen = [
                (trial, networks[source][at % FOLDS])
                for at, name in enumerate(names)
                for trial in name
                if (trial.described, trial.whole) == (described, whole)
            ]
            print(f"| `{source}` | {'a line' if described else 'a document'} | {row(chosen)} |")


def _outside(trials: Trials, sources: Mapping[str, float], fold: int) -> Trials:
    return {source: [name for at, name in enumerate(trials[source]) if at % FOLDS != fold] for source in sources}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with weps, news, authors and enwiki-sample")
    data = parser.parse_args().data
    records = read_sets(record_sets(data))
    judges = list(held_out_judges(records))
    found = {UNSEEN: trials_of([judged(name) for name in read_corpus(data / "weps" / f"{UNSEEN}.tar.xz")])}
    for source, names in matching_sets(data).items():
        is_authors = source in AUTHOR_SETS
        found[source] = trials_of([name for name, _ in records[source]], judges) if is_authors else trials_of(names)
    report(found)
