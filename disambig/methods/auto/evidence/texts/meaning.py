"""Gives readings the vectors that a judge asks for."""

from collections.abc import Collection, Sequence

import numpy as np

from ...encoders.catalogue import SECOND_ENGLISH
from ...encoders.embedder import Embedder
from ...encoders.encoder import encoder_of
from ...encoders.lens import shipped_lens
from ...encoders.topics import WordVectors
from .reading import TOPICS, TextReading

MOST_TOKENS = {"passage": 72, "statement": 40, "named": 80, "keywords": 72, "surroundings": 200}
"""Of each passage."""
_THROUGH_LENS = {f"{view} as bearer": view for view in ("passage", "statement", "keywords")}
MEANING_VIEWS = (*MOST_TOKENS, *_THROUGH_LENS, "second passage", *TOPICS)
"""Only users' trained models of formats 1 and 2 read the surroundings, the second passage and the topics."""


def passages_for(views: Collection[str]) -> set[str]:
    return {_THROUGH_LENS.get(view, view) for view in views} & MOST_TOKENS.keys()


def add_meaning(readings: Sequence[TextReading], embedder: Embedder, views: Collection[str]) -> None:
    """An empty passage gets zeros."""
    model, folder, _ = embedder
    found = {
        view: embedder.embed([reading.passages[view] for reading in readings], MOST_TOKENS[view])
        for view in sorted(passages_for(views))
    }
    found |= {view: shipped_lens(model)(found[source]) for view, source in _THROUGH_LENS.items() if view in views}
    if "second passage" in views:
        passages = [reading.passages["passage"] for reading in readings]
        found["second passage"] = encoder_of(SECOND_ENGLISH, folder).embed_queries(passages, MOST_TOKENS["passage"])
    if topics := [view for view in TOPICS if view in views]:
        words = WordVectors(encoder_of(model, folder))
        means = [words.means(one.topic_words.split(), [one.topic_weights[view] for view in topics]) for one in readings]
        found |= dict(zip(topics, np.swapaxes(means, 0, 1), strict=True))
    for at, reading in enumerate(readings):
        reading.vectors = {view: found[view][at] for view in MEANING_VIEWS if view in views}
