from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from ..graph.errors import InputError

LINKAGES = ("average", "single", "complete")

_KINDS: dict[str, Any] = {
    "k": Integral | None,
    "threshold": Real | None,
    "linkage": str,
    "window": Integral | None,
    "language": str | None,
    "seed": Integral,
    "options": dict,
}


@dataclass(frozen=True)
class Settings:
    """A user's choices for one clustering. `None` leaves the choice to the method."""

    k: int | None = None
    """The number of entities, where it is known."""
    threshold: float | None = None
    """Merging stops below this similarity."""
    linkage: str = "average"
    window: int | None = None
    """Read only this many words on each side of the name."""
    language: str | None = None
    seed: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    """Settings of one method, as JSON values; see `Method.options`."""

    def __post_init__(self) -> None:
        for setting, kind in _KINDS.items():
            if not isinstance(value := getattr(self, setting), kind):
                raise InputError(f"The setting {setting} cannot be {value!r}.")
        if self.k is not None and self.threshold is not None:
            raise InputError("Give either k or a threshold, not both.")
        if self.k is not None and self.k < 1:
            raise InputError(f"k must be at least 1, not {self.k}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold must be between 0 and 1, not {self.threshold}.")
        if self.window is not None and self.window < 1:
            raise InputError(f"The window must be at least 1 word, not {self.window}.")
        if self.seed < 0:
            raise InputError(f"The seed cannot be negative, and is {self.seed}.")
        if self.linkage not in LINKAGES:
            raise InputError(f"Unknown linkage {self.linkage!r}. Choose from {', '.join(LINKAGES)}.")
