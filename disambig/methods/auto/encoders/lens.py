"""Turns a passage's vector, which tells its topic, into one that tells what sort of bearer it is about."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .....graph.support.arrays import Floats
from ....terms import unit_length
from .catalogue import EmbeddingModel

SHIPPED_LENSES = Path(__file__).parent / "data"


class Lens(NamedTuple):
    """A hidden layer beside a linear map, trained to bring together passages about one bearer."""

    centre: Floats
    hidden: Floats
    output: Floats
    direct: Floats

    def __call__(self, vectors: Floats) -> Floats:
        centred = (vectors - self.centre) * vectors.any(axis=1, keepdims=True)
        return unit_length(np.maximum(centred @ self.hidden, 0) @ self.output + centred @ self.direct)

    def save(self, model: EmbeddingModel, folder: Path) -> None:
        np.savez(_path(model, folder), *(array.astype(np.float16) for array in self))


@cache
def shipped_lens(model: EmbeddingModel) -> Lens:
    with np.load(_path(model, SHIPPED_LENSES)) as stored:
        return Lens(*(array.astype(np.float32) for array in stored.values()))


def _path(model: EmbeddingModel, folder: Path) -> Path:
    return folder / f"lens-{model.subfolder or 'english'}.npz"
