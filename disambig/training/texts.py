"""The recipe of the shipped judges of texts."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.support.hashing import MIXER, among
from ..evaluation.corpora import LabelledName, read_corpus
from ..language.detection import languages_of
from ..methods.auto.cases import ENCODERS, text_clues
from ..methods.auto.evidence.features import Bag
from ..methods.auto.evidence.texts.clues import TextClues
from ..methods.auto.evidence.texts.reading import TextReading
from ..methods.auto.judge.judge import Judge
from ..methods.auto.judge.model import ENGLISH_TEXTS, OTHER_TEXTS, WORDS_ALONE
from ..pile import Pile
from ..readers import read_documents
from ..settings import Settings
from ..terms import unit_length
from .examples import Example, vary
from .fitting import PAIRS, fit_judge
from .sets.news import news_sets
from .sets.sketches import sketch_set, word_set
from .sets.web import from_many_sources, judged, web_sets
from .sets.wiki import WikiBearers, wiki_sets


class Portion(NamedTuple):
    """A set's share of the training pairs, and how many mixtures and small piles each of its names gives."""

    weight: float
    mixtures: int
    shapes: int


RECIPE = {
    "weps1-train": Portion(3.5, 2, 14),
    "weps1-stripped": Portion(3, 2, 4),
    "weps1-snippets": Portion(1, 2, 6),
    "ambient": Portion(2.5, 0, 10),
    "sketches": Portion(1.2, 12, 40),
    "words": Portion(0.8, 0, 30),
    "news": Portion(1, 0, 8),
    "news-sentences": Portion(0.4, 0, 5),
    "wiki-lives": Portion(0.4, 0, 6),
    "wiki-things": Portion(0.4, 0, 6),
    "wiki-paragraphs": Portion(0.6, 0, 6),
    "wiki-mentions": Portion(0.2, 0, 4),
    "wiki-extracts": Portion(0.5, 0, 5),
    "wiki-anchors": Portion(0.3, 0, 3),
    "wiki-senses": Portion(0.2, 0, 6),
    "many-sources": Portion(0.8, 0, 6),
}
_SHORT_VIEWS = ("passage", "passage as bearer", "statement", "statement as bearer")
MEANINGS = {
    ENGLISH_TEXTS: (*_SHORT_VIEWS, "keywords", "keywords as bearer", "named"),
    # The multilingual model is twice as deep.
    OTHER_TEXTS: (*_SHORT_VIEWS, "keywords"),
    WORDS_ALONE: (),
}
"""The views of meaning that each judge reads."""
LENS_SHARES = {ENGLISH_TEXTS: 1, OTHER_TEXTS: 0.4}
"""Of Wikipedia's bearers, on which the lens of each judge's encoder is trained."""

_WITH_BOILERPLATE = ("sketches", "news-sentences", "wiki-paragraphs", "wiki-things", "ambient")
_OF_SENTENCES = ("sketches", "words", "wiki-lives", "wiki-things", "wiki-mentions", "wiki-senses", "many-sources")
_FEW = 10
"""One bearer's few short texts share no word. From those, a judge of words alone would learn to merge strangers."""
_MODESTY = 0.75
"""Confidence is fitted to ratings of the training names. On other names, its log-odds hold only this far."""
_MIXED_PILES, _TRANSLATED = 0.3, 0.35
_LANGUAGE_SHIFT, _TRANSLATION_NOISE = 0.2, 0.35


def text_sets(data: Path, bearers: WikiBearers) -> dict[str, list[LabelledName]]:
    """`data` holds `weps`, `ambient` and `news`."""
    sets = {
        **web_sets(read_corpus(data / "weps" / "weps1-train.tar.xz")),
        "ambient": [judged(name) for name in read_corpus(data / "ambient" / "ambient.tar.xz")],
        "sketches": sketch_set(),
        "words": word_set(),
        **news_sets(read_documents(data / "news" / "bbc.jsonl.xz")),
        **wiki_sets(bearers),
    }
    rng = random.Random(0)
    return sets | {
        "many-sources": [from_many_sources(name, rng) for kind in _WITH_BOILERPLATE for name in sets[kind][:20]]
    }


def read_example(name: LabelledName, judge: str) -> Example:
    pile = Pile(name.name, name.documents)
    clues = text_clues(pile, languages_of(pile, Settings()), MEANINGS[judge], ENCODERS.get(judge), None)
    for reading in clues.readings:
        # Names are mixed as if they were one, so only what differs between namesakes may stay.
        written = reading.identity.name
        anonymous = replace(written, given=("john", *written.given[1:]), family="doe", second_surname="", particles="")
        reading.identity = reading.identity._replace(name=anonymous)
    return Example.of(name, clues)


def text_examples(read: Mapping[str, Sequence[Example]], judge: str) -> list[Example]:
    rng = np.random.default_rng(0)
    kinds = [kind for kind in read if read[kind] and (judge != WORDS_ALONE or kind not in _OF_SENTENCES)]
    examples = [example for kind in kinds for example in vary(read[kind], *RECIPE[kind])]
    if judge == WORDS_ALONE:
        return [one for one in examples if len(one.judged) > _FEW or not one.same.all()]
    if judge != OTHER_TEXTS:
        return examples
    return [_partly_translated(one, rng) if rng.random() < _MIXED_PILES else one for one in examples]


def fit_text_judge(sets: Mapping[str, Sequence[LabelledName]], judge: str, pairs: int = PAIRS) -> Judge:
    read = {kind: [read_example(name, judge) for name in names] for kind, names in sets.items()}
    return fit_on_texts(read, judge, pairs)


def fit_on_texts(read: Mapping[str, Sequence[Example]], judge: str, pairs: int = PAIRS) -> Judge:
    fitted = fit_judge(text_examples(read, judge), pairs)
    sure = fitted.confidence
    return replace(
        fitted, confidence=replace(sure, output=sure.output * _MODESTY, output_bias=sure.output_bias * _MODESTY)
    )


def _partly_translated(example: Example, rng: np.random.Generator) -> Example:
    """No labelled pile mixes languages. A translation keeps its names, loses its other words, and blurs its meaning."""
    vectors = example.clues.readings[0].vectors
    shifts = {view: unit_length(rng.standard_normal(len(vector), np.float32)) for view, vector in vectors.items()}

    def translated(reading: TextReading) -> TextReading:
        names = reading.bags["names"].terms
        bags = {}
        for view, (terms, weights) in reading.bags.items():
            foreign = np.where(among(terms, names), terms, terms * MIXER)
            bags[view] = Bag(np.sort(foreign), weights[np.argsort(foreign)])
        blurred = {}
        for view, vector in reading.vectors.items():
            noise = _TRANSLATION_NOISE * unit_length(rng.standard_normal(len(vector), np.float32))
            blurred[view] = unit_length(vector + _LANGUAGE_SHIFT * shifts[view] + noise) * vector.any()
        return replace(reading, bags=bags, vectors=blurred, language="")

    readings = [translated(one) if rng.random() < _TRANSLATED else one for one in example.clues.readings]
    return Example(TextClues(readings), example.entities, example.weight)
