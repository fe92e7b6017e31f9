"""What names are reconciled with: a run's entities, or the wiki's concepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol
from urllib.parse import quote

from ...graph.network import exploring
from ...graph.network.articles import read_articles
from ...graph.network.network import Network
from ...graph.runs.model import Run, surviving
from ...graph.text.folding import fold

if TYPE_CHECKING:
    from ...disambig.matching.subjects import Subject

_FORMS = 1000
_NEARLY_ALWAYS = 0.9


@dataclass(frozen=True)
class RegisterEntry:
    id: str
    name: str
    description: str
    kind: str | None
    values: dict[str, Sequence[str | int | None]]
    """Of the properties that a table can be extended with."""


class Proposal(NamedTuple):
    id: str
    probability: float
    is_match: bool


class Register(Protocol):
    name: str
    space: str
    """The URI that its ids are under."""
    page: str
    """The browser's address of an entry, up to its id."""
    properties: tuple[str, ...]

    def propose(self, subjects: Sequence[Subject]) -> list[list[Proposal]]: ...
    def suggest(self, prefix: str, limit: int) -> list[str]: ...
    def entries(self, ids: Sequence[str]) -> dict[str, RegisterEntry]:
        """Those that exist."""


class RunRegister:
    def __init__(self, run: Run) -> None:
        self._run, self._entities = run, {entity.id: entity for entity in run.entities}
        self.name = f"Namesakes: {run.name}"
        self.space = f"urn:namesakes:run:{quote(run.id)}:"
        self.page = f"#/runs/{quote(run.id)}?entity="
        facts = {fact["kind"] for entity in run.entities for fact in entity.profile.get("facts", ())}
        self.properties: tuple[str, ...] = ("name", "aliases", "article", "external_id", "documents", *sorted(facts))

    def propose(self, subjects: Sequence[Subject]) -> list[list[Proposal]]:
        from ...disambig.matching.search import match_entities

        answers = match_entities(self._run, subjects)
        return [[Proposal(v.id, v.probability, v.verdict == "yes") for v in answer.documents] for answer in answers]

    def suggest(self, prefix: str, limit: int) -> list[str]:
        wanted = f" {fold(prefix)}"
        entities = sorted(self._run.entities, key=lambda entity: (entity.id != prefix, -len(entity.ties)))
        names = ((e.id, " ".join([e.id, e.label, e.name or self._run.name, *e.aliases])) for e in entities)
        return [id for id, words in names if wanted in f" {fold(words)}"][:limit]

    def entries(self, ids: Sequence[str]) -> dict[str, RegisterEntry]:
        found = {}
        for id in ids:
            if entity := self._entities.get(surviving(self._run.merged, id)):
                facts: dict[str, list[str]] = {}
                for fact in entity.profile.get("facts", ()):
                    facts.setdefault(fact["kind"], []).append(fact["value"])
                documents = entity.documents
                size = f"{len(documents):,} document{'s' * (len(documents) != 1)}"
                description = "; ".join([*(values[0] for values in facts.values()), size])
                own = {key: [getattr(entity, key)] for key in ("name", "article", "external_id")}
                values = {**facts, **own, "aliases": entity.aliases, "documents": documents}
                found[id] = RegisterEntry(entity.id, entity.label, description, entity.kind, {**values})
        return found


class ConceptRegister:
    """A concept's id is its title."""

    page = "#/explore?title="
    properties: tuple[str, ...] = ("summary", "born", "died", "wikidata", "categories")

    def __init__(self, network: Network) -> None:
        self._network = network
        self.name = f"Namesakes: {network.info.wiki}"
        self.space = f"urn:namesakes:wiki:{quote(network.info.wiki)}:"

    def propose(self, subjects: Sequence[Subject]) -> list[list[Proposal]]:
        return list(map(self._proposals, subjects))

    def _proposals(self, subject: Subject) -> list[Proposal]:
        from ...disambig.articles.same_as import LEAST_PROBABILITY
        from ...disambig.profiles.describe import likely_articles

        rated = likely_articles(subject.name, next(iter(subject.known), None), self._network)
        found = {title: Proposal(title, chance, chance >= LEAST_PROBABILITY) for title, chance in rated}
        if not any(proposal.is_match for proposal in found.values()) and (usual := self._usual_meaning(subject)):
            found[usual.id] = usual
        return sorted(found.values(), key=lambda proposal: -proposal.probability)

    def _usual_meaning(self, subject: Subject) -> Proposal | None:
        """A topic's title means it as often as the wiki's links say. So does a bare name, unless it is a person's."""
        entry = self.entries([subject.name]).get(subject.name)
        if entry is None or entry.kind == "person" or (entry.kind and subject.known):
            return None
        forms = self._network.details(entry.id, _FORMS)["surface_forms"]
        share = next((form["commonness"] for form in forms if form["text"] == fold(subject.name)), 1.0)
        return Proposal(entry.id, share, share >= _NEARLY_ALWAYS)

    def suggest(self, prefix: str, limit: int) -> list[str]:
        return [concept.title for concept in exploring.suggest(self._network, prefix, limit)]

    def entries(self, ids: Sequence[str]) -> dict[str, RegisterEntry]:
        concepts = {id: concept for id, concept in zip(ids, self._network.find(ids), strict=True) if concept}
        articles = read_articles(self._network.database, [concept.id for concept in concepts.values()])
        found = {}
        for id, concept in concepts.items():
            article = articles[concept.id]
            values = {key: [getattr(article, key)] for key in self.properties} | {"categories": article.categories}
            found[id] = RegisterEntry(article.title, article.title, article.summary, article.kind, {**values})
        return found
