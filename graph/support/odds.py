"""Probabilities and log-odds. Importing `scipy.special` for these would cost every command a fiftieth of a second."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def expit(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-log_odds, 80)))
    return chances


def logit(chances: ArrayLike, least: float) -> Floats:
    """No chance counts as nearer than `least` to 0 or 1."""
    safe = np.clip(chances, least, 1 - least)
    log_odds: Floats = np.log(safe / (1 - safe))
    return log_odds
