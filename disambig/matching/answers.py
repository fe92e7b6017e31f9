"""What `match` says of each subject."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

YES, MAYBE = 0.8, 0.15
"""The least probability of each verdict."""

Word = Literal["yes", "maybe", "no"]


@dataclass
class Verdict:
    id: str
    probability: float
    """That it is about the subject, and not another subject or somebody else. 0 is a contradiction."""
    verdict: Word
    passage: str
    reasons: list[dict[str, Any]]
    """Each has a `kind`, a `detail`, and a `weight` in log-odds: positive for, negative against."""
    entity: str | None = None
    """Where a run is searched, the bearer's entity."""


@dataclass
class Answer:
    subject: str
    name: str
    documents: list[Verdict] = field(default_factory=list)
    """Those that bear its name, likeliest first."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self, dict_factory=lambda items: {key: value for key, value in items if value is not None})


def verdict_on(probability: float) -> Word:
    return "yes" if probability >= YES else "maybe" if probability >= MAYBE else "no"
