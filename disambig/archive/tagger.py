"""Finds the names in English text, with a linear model of each capitalised word and its surroundings.

`training/name_tagger.py` teaches it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...graph.errors import check_format
from ...graph.support.arrays import Bools, Floats, Ints
from ...graph.support.compiled import kernel
from ...graph.text.tokens import Tokens
from .features import Describer

TAGGER_FILE = Path(__file__).with_name("data") / "tagger.npz"
TAGGER_FORMAT = 1
KINDS = ("person", "organisation", "place", "other")
"""`other` is for capitalised words that name none of these, such as "French" and "Oscars"."""
TAGS = 1 + 2 * len(KINDS)
"""0 is outside any name. Then each kind has one tag for a name's first word, and one for the others."""


class Tagged(NamedTuple):
    first: int
    end: int
    kind: str


class Tagger:
    def __init__(self, weights: Floats, transitions: Floats, names: list[str], kinds: Ints) -> None:
        self.weights, self.transitions, self.names, self.kinds = weights, transitions, names, kinds
        self.describer = Describer(names, kinds)
        self.places = {names[at] for at in np.flatnonzero(kinds == KINDS.index("place"))}

    def tag(self, text: str, tokens: Tokens) -> list[Tagged]:
        places, slots, continues = self.describer.candidates(text, tokens)
        tags = best_tags(self.weights, self.transitions, slots, continues)
        spans: list[Tagged] = []
        for place, tag in zip(places.tolist(), tags.tolist(), strict=True):
            if tag % 2:
                spans.append(Tagged(place, place + 1, KINDS[tag // 2]))
            elif tag:
                spans[-1] = spans[-1]._replace(end=place + 1)
        return spans

    def save(self, path: Path) -> None:
        scale = 127 / np.abs(self.weights).max()
        weights = np.rint(self.weights * scale).astype(np.int8)
        names = np.frombuffer("\n".join(self.names).encode(), np.uint8)
        np.savez_compressed(
            path, format=TAGGER_FORMAT, weights=weights, transitions=self.transitions * scale, names=names,
            kinds=self.kinds.astype(np.int8),
        )  # fmt: skip


@cache
def shipped_tagger() -> Tagger:
    with np.load(TAGGER_FILE) as arrays:
        check_format("tagger", int(arrays["format"]), TAGGER_FORMAT)
        weights, transitions = (arrays[name].astype(np.float32) for name in ("weights", "transitions"))
        return Tagger(weights, transitions, arrays["names"].tobytes().decode().split("\n"), arrays["kinds"])


@kernel
def best_tags(weights: Floats, transitions: Floats, slots: Ints, continues: Bools) -> Ints:
    """Viterbi's path, in which a name goes on only with a word of its own kind."""
    count = len(slots)
    scores, origins = np.zeros((count + 1, TAGS), np.float32), np.zeros((count, TAGS), np.int64)
    for at in range(count):
        for tag in range(TAGS):
            best = np.float32(-1e30)
            for before in range(TAGS):
                goes_on = tag > 0 and tag % 2 == 0
                if goes_on and not (continues[at] and tag - 1 <= before <= tag):
                    continue
                score = scores[at, before] + transitions[before if continues[at] else 0, tag]
                if score > best:
                    best, origins[at, tag] = score, before
            scores[at + 1, tag] = best
        for slot in slots[at]:
            for tag in range(TAGS):
                scores[at + 1, tag] += weights[slot, tag]
        scores[at + 1] -= scores[at + 1].max()
    tags, tag = np.zeros(count, np.int64), int(scores[count].argmax())
    for at in range(count - 1, -1, -1):
        tags[at] = tag
        tag = origins[at, tag]
    return tags
