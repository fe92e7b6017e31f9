"""Labelled names from short texts of the kind that users type. A model wrote them for this project."""

import random
from collections import defaultdict
from importlib.resources import files

from ...evaluation.corpora import LabelledName
from .inventing import PLACEHOLDER, as_one_name

_BEARERS_PER_NAME = 8


def sketch_set() -> list[LabelledName]:
    """Bearers of one field stay under one name."""
    fields: list[list[list[str]]] = []
    for line in _lines("sketches.txt"):
        fields += [] if line.startswith("+ ") else [[]]
        fields[-1].append(line.removeprefix("+ ").replace("@", PLACEHOLDER).split(" | "))
    random.Random(0).shuffle(fields)
    groups = (fields[start : start + _BEARERS_PER_NAME] for start in range(0, len(fields), _BEARERS_PER_NAME))
    return [as_one_name({texts[0]: texts for field in group for texts in field}) for group in groups]


def word_set() -> list[LabelledName]:
    meanings: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for line in _lines("words.txt"):
        name, _, texts = line.partition(": ")
        meanings[name][texts] = texts.replace("@", name).split(" | ")
    return [as_one_name(found, name) for name, found in meanings.items()]


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(f"data/{name}").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
