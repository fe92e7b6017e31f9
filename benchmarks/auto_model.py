"""Rebuilds the shipped model: python benchmarks/auto_model.py ../shared/data"""

import argparse
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from auto_sets import training_sets

from namesakes.disambig.evaluation.corpora import LabelledName
from namesakes.disambig.methods.auto.encoders.catalogue import MULTILINGUAL
from namesakes.disambig.methods.auto.encoders.embedding import Embedder, embed_readings
from namesakes.disambig.methods.auto.judge.model import SHIPPED
from namesakes.disambig.settings import Settings
from namesakes.disambig.training.examples import Example, vary
from namesakes.disambig.training.fitting import fit_model, read_example

# Each kind's share of the training pairs, and how many mixtures of names each of its names gives.
RECIPE = {
    "weps1-train": (3, 2),
    "weps1-stripped": (3, 2),
    "weps1-snippets": (1, 2),
    "ambient": (1.5, 1),
    "conflation": (0.4, 0),
    "wiki-anchors": (0.5, 1),
    "wiki-sentences": (0.6, 1),
    "wiki-paragraphs": (0.7, 1),
    "wiki-articles": (1, 1),
}


def read_sets(sets: Mapping[str, list[LabelledName]]) -> dict[str, list[Example]]:
    return {kind: [read_example(name, Settings()) for name in names] for kind, names in sets.items()}


def examples_of(read: Mapping[str, list[Example]]) -> dict[str, list[Example]]:
    return {kind: vary(read[kind], *recipe) for kind, recipe in RECIPE.items()}


def as_multilingual(read: Mapping[str, list[Example]]) -> dict[str, list[Example]]:
    """Nearly all labels are of English texts, so the judge for other languages learns from those too."""
    embedder = Embedder(MULTILINGUAL)
    copies = {kind: [copied(name) for name in names] for kind, names in read.items()}
    for name in flat(copies):
        embed_readings(name.readings, embedder)
    return copies


def copied(name: Example) -> Example:
    return Example([replace(reading, vectors=dict(reading.vectors)) for reading in name.readings], name.entities)


def flat(examples: Mapping[str, list[Example]]) -> list[Example]:
    return [example for found in examples.values() for example in found]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with weps, ambient, conflation and enwiki-sample")
    read = read_sets(training_sets(parser.parse_args().data))
    fit_model(flat(examples_of(read)) + flat(examples_of(as_multilingual(read)))).save(SHIPPED)
