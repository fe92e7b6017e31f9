"""The learned part of the method, and its file."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .....graph.errors import InputError, check_format
from .....graph.support.arrays import Bools, Floats
from .....graph.support.files import replacing
from ..encoders.catalogue import ENGLISH, MULTILINGUAL
from ..evidence.comparison import Features, compare
from ..evidence.reading import Reading
from .lists import set_aside, several_bearers, without_glue
from .perceptron import Perceptron
from .second_look import with_company
from .stopping import STANDING

MODEL_FORMAT = 2
SHIPPED = Path(__file__).parent / "data" / "model.json"

_PAIRS_AT_ONCE = 8192


class Rating(NamedTuple):
    features: Features
    chances: Floats
    several_bearers: Bools


@dataclass(frozen=True)
class Judge:
    """Says how likely two documents are to mean one bearer, and how likely each is to be well placed."""

    first_look: Perceptron
    second_look: Perceptron
    confidence: Perceptron

    def __post_init__(self) -> None:
        if self.confidence.inputs != STANDING:
            raise ValueError("the confidence network has other inputs")

    def rate(self, readings: Sequence[Reading]) -> Rating:
        if len(readings) < 2:
            sure = np.ones((len(readings), len(readings)), np.float32)
            return Rating(Features(len(readings)), sure, several_bearers(readings, sure))
        return look_again(self.second_look, look(self.first_look, readings, compare(readings)), readings)


@dataclass(frozen=True)
class Model:
    with_embeddings: Judge
    with_multilingual_embeddings: Judge
    without_embeddings: Judge

    def judge(self, readings: Sequence[Reading]) -> Judge:
        judges = {ENGLISH: self.with_embeddings, MULTILINGUAL: self.with_multilingual_embeddings}
        embedded_by = readings[0].embedded_by if readings else None
        return judges[embedded_by] if embedded_by else self.without_embeddings

    def save(self, path: str | os.PathLike[str]) -> None:
        judges = {
            name: {part: network.to_dict() for part, network in vars(judge).items()}
            for name, judge in vars(self).items()
        }
        with replacing(Path(path)) as draft:
            draft.write_text(json.dumps({"format_version": MODEL_FORMAT, **judges}, separators=(",", ":")))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        try:
            data = json.loads(Path(path).expanduser().read_bytes())
            check_format("model", data["format_version"], MODEL_FORMAT)
            if data["format_version"] == 1:
                # What it learned from other languages than English, it learned without embeddings.
                data["with_multilingual_embeddings"] = data["without_embeddings"]
            return cls(
                *(
                    Judge(**{part: Perceptron.from_dict(network) for part, network in data[judge.name].items()})
                    for judge in fields(cls)
                )
            )
        except OSError as error:
            raise InputError(f"Cannot read the model {path}: {error.strerror}.") from error
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise InputError(f"{path} is damaged, or is no model from `namesakes train`.") from error


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED)


def look(network: Perceptron, readings: Sequence[Reading], features: Features) -> Rating:
    """Rates each pair by itself, and adds the features that the second look needs."""
    chances = _all_chances(network, features)
    several = several_bearers(readings, chances)
    return Rating(with_company(features, chances, set_aside(readings, several)), chances, several)


def look_again(network: Perceptron, first: Rating, readings: Sequence[Reading]) -> Rating:
    aside = set_aside(readings, first.several_bearers)
    return first._replace(chances=without_glue(_all_chances(network, first.features), aside))


def _all_chances(network: Perceptron, features: Features) -> Floats:
    """A symmetric matrix with 1 on its diagonal."""
    chances = np.eye(features.size, dtype=np.float32)
    firsts, seconds = np.triu_indices(features.size, 1)
    for start in range(0, len(firsts), _PAIRS_AT_ONCE):
        a, b = firsts[start : start + _PAIRS_AT_ONCE], seconds[start : start + _PAIRS_AT_ONCE]
        chances[a, b] = chances[b, a] = network.chances(features.gather(network.inputs, a, b))
    return chances
