"""A run: documents, and the entities that they refer to. Plain data that survives a trip through JSON."""

import secrets
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal

from ..errors import InputError, NotFoundError, check_format
from .damage import check_whole
from .display import counted, entity_table
from .format_1 import upgraded
from .vectors import Vectors

RUN_FORMAT = 2

Kind = Literal["person", "organisation", "place"]
Reason = Literal["name-absent", "another-name", "empty", "unreadable"]
Action = Literal["same", "different", "merge", "split", "move", "rename", "confirm", "restore", "article", "cut"]

_BEFORE_BEARER = "\x1f"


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
    """The lowest of its ties', and 0 without any."""
    flags: list[str] = field(default_factory=list)
    """Why the document needs a look, such as `name-absent` or `several-bearers`."""
    concepts: list[WeightedConcept] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    """Every column of the input that is not the text, under the user's own heading."""
    set_aside: Reason | None = None
    """Why it refers to no entity."""
    name: str | None = None
    """The name that its row gave it."""
    batch: int = 0
    """Which `assign` added it, counted from 1."""


@dataclass
class Mention:
    """Start and end in the document's `text`, in code points."""

    document: str
    start: int
    end: int


@dataclass
class Tie:
    """One bearer in one document: what is grouped, and what a correction moves."""

    document: str
    confidence: float = 1.0
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Its mentions in the document's `text`."""
    bearer: int = 0
    """Tells it from the document's other ties."""
    reviewed: bool = False
    """Whether the user vouches for it."""

    @property
    def key(self) -> str:
        """How dendrograms and corrections name it."""
        return f"{self.document}{_BEFORE_BEARER}{self.bearer}" if self.bearer else self.document


def document_of(key: str) -> str:
    document, mark, bearer = key.rpartition(_BEFORE_BEARER)
    return document if mark and bearer.isdecimal() else key


@dataclass
class Entity:
    id: str
    label: str
    ties: list[Tie]
    """In the order of the run's documents."""
    article: str | None = None
    """The title of the entity's own Wikipedia article."""
    profile: dict[str, Any] = field(default_factory=dict)
    kind: Kind | None = None
    name: str | None = None
    """The fullest form found."""
    aliases: list[str] = field(default_factory=list)
    external_id: str | None = None
    article_probability: float | None = None
    chosen_label: str | None = None
    """The user's."""
    article_chosen: bool = False
    """Whether the user set or removed `article`."""
    pile: str | None = None
    """In a run of everyone, the name under which it was told from its namesakes."""

    def __repr__(self) -> str:
        return f"<Entity {self.id} {self.label!r}: {counted(len(self.documents), 'document')}>"

    @property
    def documents(self) -> list[str]:
        return list(dict.fromkeys(tie.document for tie in self.ties))

    @property
    def mentions(self) -> list[Mention]:
        return [Mention(tie.document, start, end) for tie in self.ties for start, end in tie.spans]

    def to_dict(self) -> dict[str, Any]:
        """As `cluster` prints it."""
        shown = ("article", "profile", "kind", "name", "aliases", "external_id", "article_probability")
        described = {key: getattr(self, key) for key in shown}
        mentions = list(map(vars, self.mentions))
        return {"id": self.id, "label": self.label, "documents": self.documents, **described, "mentions": mentions}


@dataclass
class Cut:
    """Where merging stops."""

    threshold: float | None = None
    k: int | None = None
    chosen: bool = False
    """Whether the threshold is the user's, and not the method's."""


@dataclass
class Before:
    """What a correction changed, as it was."""

    entities: list[Entity] = field(default_factory=list)
    """Each with only those of its ties that changed."""
    checksums: dict[str, int] = field(default_factory=dict)
    """Of the keys of all their ties, to tell whether a description still fits."""
    opened: list[str] = field(default_factory=list)
    """The ids that no entity had."""
    set_aside: dict[str, Reason] = field(default_factory=dict)
    cut: Cut | None = None


@dataclass
class Correction:
    """One action of the user's: what it named, what it states, and what it takes to undo it."""

    kind: Action
    documents: list[str] = field(default_factory=list)
    label: str | None = None
    """The label of a `rename`, the title of an `article`."""
    entities: list[str] = field(default_factory=list)
    threshold: float | None = None
    """Of a `cut`. None stands for the first cut."""
    placed: list[str] = field(default_factory=list)
    """The keys of the ties that it named."""
    together: list[list[str]] = field(default_factory=list)
    """The ties of each list are one entity."""
    apart: list[list[str]] = field(default_factory=list)
    """The first tie of each list is none of the others."""
    before: Before | None = None
    """Format 1 did not record it."""
    id: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)


@dataclass
class Details:
    """How the method came to its answer."""

    threshold: float | None = None
    evidence: list[str] = field(default_factory=list)
    model: str | None = None
    """Which trained model judged, where one did."""
    wiki: str | None = None
    leaves: list[str] = field(default_factory=list)
    """The keys of the ties that were grouped at first, in the order of the dendrogram's nodes."""
    merges: list[list[float]] | None = None
    refused: list[list[float]] = field(default_factory=list)
    """Row and measured similarity of each merge that reached the threshold, but that the method put under it."""
    first_cut: Cut = field(default_factory=Cut)
    first_entities: list[str] = field(default_factory=list)
    """Where the method put each of `leaves`."""
    state: dict[str, Any] = field(default_factory=dict)
    """The method's own, for `assign`."""
    searched: bool = False
    """Whether the name was typed, and not that of every row."""
    everyone: bool = False
    """Whether it holds everyone in its documents, and not the bearers of one name."""
    batches: int = 0
    """How often documents were added."""


def surviving(merged: dict[str, str], entity: str) -> str:
    while entity in merged:
        entity = merged[entity]
    return entity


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
    aliases: list[str] = field(default_factory=list)
    """The other names that were searched for."""
    merged: dict[str, str] = field(default_factory=dict)
    """From the id of each entity that was merged away to that of the one that took it in."""
    last_entity: int = 0
    """The highest number that an entity's id has had."""
    stored: Any = field(default=None, compare=False, repr=False)
    """The store's note of what it holds, by which it writes only what changes."""
    vectors: Any = field(default_factory=Vectors, compare=False, repr=False)

    def __post_init__(self) -> None:
        numbers = (int(entity.id[1:]) for entity in self.entities if entity.id[1:].isdecimal())
        self.last_entity = self.last_entity or max(numbers, default=0)

    def __repr__(self) -> str:
        return f"<Run {self.id} {self.name!r} by {self.method}: {self.contents}>"

    def _repr_html_(self) -> str:
        return entity_table(
            f"{self.name}: {self.contents}", [(e.id, e.label, e.article, e.documents) for e in self.entities]
        )

    @property
    def contents(self) -> str:
        aside = sum(bool(observation.set_aside) for observation in self.observations)
        sizes = f"{counted(len(self.observations), 'document')}, {counted(len(self.entities), 'entity')}"
        return sizes + f", {aside:,} set aside" * bool(aside)

    def new_entity_id(self) -> str:
        self.last_entity += 1
        return f"e{self.last_entity}"

    def entity(self, id: str) -> Entity:
        """The id of an entity that was merged away leads to the survivor."""
        wanted = surviving(self.merged, id)
        for entity in self.entities:
            if entity.id == wanted:
                return entity
        raise NotFoundError(f"Run {self.id} has no entity {id!r}. `namesakes runs show {self.id}` lists its entities.")

    def position(self, document: str) -> int:
        for position, observation in enumerate(self.observations):
            if observation.id == document:
                return position
        raise NotFoundError(f"Run {self.id} has no document {document!r}.")

    def placements(self) -> dict[str, list[tuple[Entity, Tie]]]:
        """For each document, in order, the entities that it refers to."""
        found: dict[str, list[tuple[Entity, Tie]]] = {observation.id: [] for observation in self.observations}
        for entity in self.entities:
            for tie in entity.ties:
                found.setdefault(tie.document, []).append((entity, tie))
        return found

    def settle(self) -> None:
        """Brings the observations' confidence into line with their ties'."""
        lowest = {d: min((tie.confidence for _, tie in ties), default=0.0) for d, ties in self.placements().items()}
        self.observations = [
            o if o.confidence == lowest[o.id] else replace(o, confidence=lowest[o.id]) for o in self.observations
        ]

    def to_dict(self) -> dict[str, Any]:
        data = {"format_version": RUN_FORMAT, **asdict(replace(self, stored=None, vectors=None))}
        del data["stored"], data["vectors"]
        for exported, entity in zip(data["entities"], self.entities, strict=True):
            exported["documents"] = entity.documents
        return data

    @classmethod
    def from_dict(cls, data: Any) -> Run:
        """The inverse of `to_dict`, with every field checked."""
        import pydantic

        if not isinstance(data, dict) or not isinstance(data.get("format_version"), int):
            raise InputError("This is not an exported run: it has no format_version.")
        check_format("run", data["format_version"], RUN_FORMAT)
        adapter = pydantic.TypeAdapter(cls)
        try:
            data = upgraded(data) if data["format_version"] == 1 else data
            run = adapter.validate_python(data | {"stored": None, "vectors": Vectors()})
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"The run is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
        keys = [tie.key for entity in run.entities for tie in entity.ties]
        listed = [entity.get("documents") for entity in data["entities"]]
        check_whole(adapter.dump_python(run, exclude={"vectors"}), keys, listed)
        run.settle()
        return run
