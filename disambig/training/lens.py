"""Trains the lens: passages about one bearer are drawn together, and away from those about others."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from ...graph.support.arrays import Floats, offsets_of
from ...graph.text.tokens import tokenise
from ..methods.auto.encoders.encoder import Encoder
from ..methods.auto.encoders.lens import Lens
from ..methods.auto.evidence.texts.meaning import MOST_TOKENS
from ..methods.auto.judge.descent import descend
from .sets.inventing import PLACEHOLDER
from .sets.wiki import Occurrence, WikiBearers, is_for_lens

_HIDDEN, _WIDTH, _BEARERS_PER_BATCH, _EPOCHS = 512, 128, 384, 24
_TEMPERATURE, _NOISE, _RATE, _SCALE = 0.07, 0.4, 1e-3, 8
_REACH = 24


def lens_passages(found: WikiBearers, share: float = 1) -> list[list[str]]:
    """For each bearer, a few sentences and a longer passage, as bare words without the name."""
    rng, bearers = random.Random(0), []
    for contexts, most in ((found.lives, 12), (found.things, 5), (found.mentioned, 4)):
        for title in sorted(filter(is_for_lens, contexts)):
            if len(contexts[title]) > 2 and rng.random() < share:
                bearers.append(_passages(contexts[title], most, rng))
    return [passages for passages in bearers if len(passages) > 1]


def fit_lens(bearers: Sequence[Sequence[str]], encoder: Encoder) -> Lens:
    """By InfoNCE, on two passages each of many bearers at a time."""
    vectors = encoder.embed([passage for passages in bearers for passage in passages], MOST_TOKENS["passage"])
    centre, offsets = vectors.mean(axis=0), offsets_of([len(passages) for passages in bearers])
    points, counts, rng = (vectors - centre) * _SCALE, np.diff(offsets), np.random.default_rng(0)
    hidden = rng.standard_normal((points.shape[1], _HIDDEN), np.float32) * np.float32(0.05)
    output = rng.standard_normal((_HIDDEN, _WIDTH), np.float32) * np.float32(0.01)
    direct = np.linalg.eigh(points.T @ points)[1][:, -_WIDTH:] / 2
    size = min(_BEARERS_PER_BATCH, len(bearers))

    def gradients() -> list[Floats]:
        drawn = rng.choice(len(bearers), size, replace=False, p=counts / counts.sum())
        first = rng.integers(counts[drawn])
        second = (first + rng.integers(1, counts[drawn])) % counts[drawn]
        batch = points[np.concatenate([offsets[drawn] + first, offsets[drawn] + second])]
        batch += _NOISE * rng.standard_normal(batch.shape, np.float32)
        units = np.maximum(batch @ hidden, 0)
        seen = units @ output + batch @ direct
        lengths = np.linalg.norm(seen, axis=1, keepdims=True)
        seen /= lengths
        logits = seen[:size] @ seen[size:].T / _TEMPERATURE
        errors = softmax(logits, axis=0) + softmax(logits, axis=1) - 2 * np.eye(size, dtype=np.float32)
        pull = np.concatenate([errors @ seen[size:], errors.T @ seen[:size]])
        blame = (pull - seen * (pull * seen).sum(axis=1, keepdims=True)) / lengths
        return [batch.T @ (blame @ output.T * (units > 0)), units.T @ blame, batch.T @ blame]

    descend([hidden, output, direct], gradients, _EPOCHS * len(points) // (2 * size), _RATE)
    return Lens(centre, hidden, output, direct)


def _passages(contexts: Sequence[Occurrence], most: int, rng: random.Random) -> list[str]:
    *others, longer = rng.sample(contexts, len(contexts))
    sentences = [rng.choice(found) for context in others if (found := context.sentences())]
    return [_bare_words(text) for text in (*sentences[:most], longer.masked)]


def _bare_words(text: str) -> str:
    def spelt(part: str) -> list[str]:
        tokens = tokenise(part)
        return [part[start:end] for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)]

    before, _, after = text.partition(PLACEHOLDER)
    return " ".join([*spelt(before)[-_REACH:], *spelt(after.replace(PLACEHOLDER, ""))[:_REACH]])
