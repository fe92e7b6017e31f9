"""A neural network with one hidden layer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .....graph.support.arrays import Bools, Floats
from .....graph.support.odds import expit
from .descent import descend

_MEMBERS, _UNITS, _EPOCHS, _FEWEST_STEPS = 6, 24, 5, 600
_BATCH, _PENALTY, _RATE, _ADAPTING_RATE = 1024, 1e-3, 6e-3, 1e-3


@dataclass(frozen=True)
class Perceptron:
    inputs: list[str]
    means: Floats
    scales: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def logits(self, rows: Floats) -> Floats:
        weights = self.hidden / self.scales[:, None]
        units = rows @ weights
        units += self.hidden_bias - self.means @ weights
        logits: Floats = np.maximum(units, 0, out=units) @ self.output + self.output_bias
        return logits

    def chances(self, rows: Floats) -> Floats:
        return expit(self.logits(rows))

    def to_dict(self) -> dict[str, Any]:
        arrays = {key: value for key, value in vars(self).items() if key != "inputs"}
        return {"inputs": self.inputs} | {key: a.astype(float).round(4).tolist() for key, a in arrays.items()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Perceptron:
        """Raises ValueError, TypeError or KeyError for anything that `to_dict` cannot have given."""
        inputs = [str(name) for name in data["inputs"]]
        width, units = len(inputs), len(data["output"])
        shapes = {
            "means": (width,),
            "scales": (width,),
            "hidden": (width, units),
            "hidden_bias": (units,),
            "output": (units,),
            "output_bias": (1,),
        }
        arrays = {key: np.array(data[key], np.float32).reshape(shape) for key, shape in shapes.items()}
        if not (all(np.isfinite(array).all() for array in arrays.values()) and arrays["scales"].all()):
            raise ValueError("a weight is out of range")
        return cls(inputs, **arrays)


def fit_perceptron(inputs: list[str], rows: Floats, answers: Bools, noise: float = 0) -> Perceptron:
    """Several small networks side by side, whose logits are averaged. `noise` is in standard deviations."""
    means, scales = rows.mean(axis=0), rows.std(axis=0) + np.float32(0.05)
    rng, (_, width) = np.random.default_rng(0), rows.shape
    hidden = rng.standard_normal((width, _MEMBERS * _UNITS), np.float32) / np.float32(width**0.5)
    output = rng.standard_normal((_MEMBERS, _UNITS), np.float32) / np.float32(_UNITS**0.5)
    hidden_bias, output_bias = np.zeros(_MEMBERS * _UNITS, np.float32), np.zeros(_MEMBERS, np.float32)
    _learn([hidden, hidden_bias, output, output_bias], (rows - means) / scales, answers, _RATE, noise)
    return Perceptron(inputs, means, scales, hidden, hidden_bias, output.ravel() / _MEMBERS, output_bias.mean()[None])


def adapt_perceptron(start: Perceptron, rows: Floats, answers: Bools) -> Perceptron:
    """Small steps from `start`, so that a few labels shift what it knows and do not replace it."""
    weights = [array.copy() for array in (start.hidden, start.hidden_bias, start.output[None], start.output_bias)]
    _learn(weights, (rows - start.means) / start.scales, answers, _ADAPTING_RATE)
    hidden, hidden_bias, output, output_bias = weights
    return Perceptron(start.inputs, start.means, start.scales, hidden, hidden_bias, output[0], output_bias)


def _learn(weights: list[Floats], rows: Floats, answers: Bools, rate: float, noise: float = 0) -> None:
    """Each row of the output layer is a network with hidden units of its own, and a logistic loss of its own."""
    hidden, hidden_bias, output, output_bias = weights
    rng, size = np.random.default_rng(0), min(_BATCH, len(rows) // 100 + 1)
    blurs = rng.standard_normal((16 * size, rows.shape[1]), np.float32) * rows.std(axis=0) * np.float32(noise)

    def gradients() -> list[Floats]:
        drawn, blur = rng.integers(len(rows), size=size), rng.integers(15 * size)
        batch = (rows[drawn] + blurs[blur : blur + size]).astype(np.float32, copy=False)
        units = np.maximum(batch @ hidden + hidden_bias, 0).reshape(size, *output.shape)
        errors = (expit(np.einsum("bmu,mu->bm", units, output) + output_bias) - answers[drawn, None]) / size
        blame = (errors[:, :, None] * output * (units > 0)).reshape(size, -1)
        return [
            batch.T @ blame + _PENALTY * hidden,
            blame.sum(axis=0),
            np.einsum("bm,bmu->mu", errors, units) + _PENALTY * output,
            errors.sum(axis=0),
        ]

    descend(weights, gradients, max(_EPOCHS * len(rows) // size, _FEWEST_STEPS), rate)
