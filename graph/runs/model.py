"""A run: one name's documents, grouped into entities. Plain data that survives a trip through JSON."""

import secrets
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from ..errors import InputError, NotFoundError, check_format

RUN_FORMAT = 1

Kind = Literal["person", "organisation", "place"]
Reason = Literal["name-absent", "another-name", "empty", "unreadable"]


@dataclass
class WeightedConcept:
    title: str
    weight: float
    text: str
    """How the document first spells it."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Start and end in the document's `text`, in code points."""

    def to_dict(self) -> dict[str, Any]:
        """As `annotate` prints it."""
        mentions = [{"start": start, "end": end} for start, end in self.spans]
        return {"title": self.title, "weight": self.weight, "text": self.text, "mentions": mentions}


@dataclass
class Observation:
    id: str
    text: str
    title: str | None = None
    url: str | None = None
    snippet: str | None = None
    confidence: float = 1.0
    flags: list[str] = field(default_factory=list)
    """Why the document needs a look: `unreadable`, `empty`, `name-absent`, `several-bearers`."""
    concepts: list[WeightedConcept] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    """Every column of the input that is not the text, under the user's own heading."""
    set_aside: Reason | None = None
    """Why it refers to no entity."""


@dataclass
class Mention:
    """Start and end in the document's `text`, in code points."""

    document: str
    start: int
    end: int


@dataclass
class Entity:
    id: str
    label: str
    documents: list[str]
    article: str | None = None
    """The title of the entity's own Wikipedia article."""
    profile: dict[str, Any] = field(default_factory=dict)
    kind: Kind | None = None
    name: str | None = None
    """The fullest form found."""
    aliases: list[str] = field(default_factory=list)
    external_id: str | None = None
    article_probability: float | None = None
    mentions: list[Mention] = field(default_factory=list)


@dataclass
class Correction:
    """`same`: all of `documents` are one entity. `different`: the first is none of the others.

    `rename` gives `label` to the entity of its one document.
    """

    kind: Literal["same", "different", "rename"]
    documents: list[str]
    label: str | None = None


@dataclass
class Details:
    """How the method came to its answer."""

    threshold: float | None = None
    evidence: list[str] = field(default_factory=list)
    model: str | None = None
    """Which trained model judged, where one did."""
    wiki: str | None = None
    leaves: list[str] = field(default_factory=list)
    """The documents of the dendrogram."""
    merges: list[list[float]] | None = None
    state: dict[str, Any] = field(default_factory=dict)
    """The method's own, for `assign`."""


@dataclass
class Run:
    name: str
    method: str
    entities: list[Entity]
    observations: list[Observation]
    settings: dict[str, Any] = field(default_factory=dict)
    details: Details = field(default_factory=Details)
    corrections: list[Correction] = field(default_factory=list)
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    created: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))
    revision: int = 0
    """How often it has been saved. A save from an outdated copy is refused."""

    def position(self, document: str) -> int:
        for position, observation in enumerate(self.observations):
            if observation.id == document:
                return position
        raise NotFoundError(f"Run {self.id} has no document {document!r}.")

    def entity_positions(self) -> list[int]:
        """For each observation, its entity's place in `entities`."""
        places = {document: at for at, entity in enumerate(self.entities) for document in entity.documents}
        return [places[observation.id] for observation in self.observations]

    def to_dict(self) -> dict[str, Any]:
        return {"format_version": RUN_FORMAT, **asdict(self)}

    @classmethod
    def from_dict(cls, data: Any) -> "Run":
        """The inverse of `to_dict`, with every field checked."""
        import pydantic

        if not isinstance(data, dict) or not isinstance(data.get("format_version"), int):
            raise InputError("This is not an exported run: it has no format_version.")
        check_format("run", data["format_version"], RUN_FORMAT)
        try:
            run = pydantic.TypeAdapter(cls).validate_python(data)
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"The run is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
        ids = sorted(observation.id for observation in run.observations)
        if len(set(ids)) < len(ids) or ids != sorted(d for entity in run.entities for d in entity.documents):
            raise InputError("The run is damaged: each document must be in exactly one entity.")
        named = [correction.documents for correction in run.corrections] + [run.details.leaves or ids]
        if not all(map(set(ids).issuperset, named)) or not all(entity.documents for entity in run.entities):
            raise InputError("The run is damaged: it refers to documents that it does not have.")
        return run
