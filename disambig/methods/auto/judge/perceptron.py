"""A neural network with one hidden layer. Only fitting it needs scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .....graph.support.arrays import Bools, Floats

_MEMBERS, _UNITS, _EPOCHS, _AVERAGED_EPOCHS = 6, 24, 6, 3
_BATCH, _PENALTY, _RATE, _ADAPTING_RATE = 1024, 1.0, 4e-3, 5e-4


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
        return 0.5 + 0.5 * np.tanh(self.logits(rows) / 2)

    def to_dict(self) -> dict[str, Any]:
        arrays = {key: value for key, value in vars(self).items() if key != "inputs"}
        return {"inputs": self.inputs} | {key: a.astype(float).round(4).tolist() for key, a in arrays.items()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Perceptron":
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
    scaled = (rows - means) / scales
    spread = scaled.std(axis=0) * np.float32(noise)
    members = []
    for seed in range(_MEMBERS):
        blurred = np.random.default_rng(seed).standard_normal(rows.shape, np.float32) * spread + scaled
        members.append(_descend(blurred, answers, _UNITS, _RATE, seed))
    hidden, output, hidden_bias, output_bias = zip(*members, strict=True)
    return Perceptron(
        inputs,
        means,
        scales,
        np.hstack(hidden),
        np.hstack(hidden_bias),
        np.vstack(output)[:, 0] / _MEMBERS,
        np.mean(output_bias, axis=0),
    )


def adapt_perceptron(start: Perceptron, rows: Floats, answers: Bools) -> Perceptron:
    """Small steps from `start`, so that a few labels shift what it knows and do not replace it."""
    weights = [start.hidden, start.output[:, None], start.hidden_bias, start.output_bias]
    scaled = (rows - start.means) / start.scales
    hidden, output, *biases = _descend(scaled, answers, len(start.output), _ADAPTING_RATE, 0, weights)
    return Perceptron(start.inputs, start.means, start.scales, hidden, biases[0], output[:, 0], biases[1])


def _descend(
    rows: Floats, answers: Bools, units: int, rate: float, seed: int, start: list[Floats] | None = None
) -> list[Floats]:
    """Both layers' weights and then their biases, averaged over the last epochs."""
    from sklearn.neural_network import MLPClassifier

    batch = min(_BATCH, len(rows) // 100 + 1)
    network = MLPClassifier(
        (units,),
        alpha=_PENALTY * batch / _BATCH,  # scikit-learn divides it by the batch size.
        batch_size=batch,
        learning_rate_init=rate,
        random_state=np.random.RandomState(seed),
    )
    if start is not None:
        # The first call allocates the weights, which are then overwritten.
        network.partial_fit(rows[:batch], answers[:batch], classes=[False, True])
        for weights, given in zip(network.coefs_ + network.intercepts_, start, strict=True):
            weights[:] = given
    history = []
    for _ in range(_EPOCHS):
        network.partial_fit(rows, answers, classes=[False, True])
        history.append([weights.copy() for weights in network.coefs_ + network.intercepts_])
    return [np.mean(weights, axis=0) for weights in zip(*history[-_AVERAGED_EPOCHS:], strict=True)]
