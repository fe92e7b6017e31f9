"""From a run back to what its method was given."""

from collections.abc import Sequence

from ...graph.errors import InputError
from ...graph.network.network import Network
from ...graph.runs.model import Cut, Entity, Observation, Run, Tie
from ..document import Document
from ..methods import METHODS, get_method
from ..methods.base import Method
from ..pile import Pile, restored_pile
from ..settings import Settings

CLEARLY_CLOSER = 1.2
"""How much closer to those that a correction took out of an entity a document must be, to go with them."""


def method_of(run: Run, method: str | Method | None = None) -> Method:
    """A stored run never decides what is imported, so a user's own method must be named again."""
    if method is None and run.method not in METHODS:
        raise InputError(f"Run {run.id} was made by your own method {run.method!r}. Add --method module:Class.")
    chosen = get_method(method or run.method)
    if chosen.name != run.method:
        raise InputError(f"Run {run.id} was made by {run.method}, not by {chosen.name}.")
    return chosen


def settings_of(run: Run) -> Settings:
    if unknown := run.settings.keys() - vars(Settings()).keys():
        raise InputError(f"Run {run.id} has the unknown setting {min(unknown)!r}.")
    return Settings(**run.settings)


def check_settings(run: Run) -> None:
    """For a run from elsewhere."""
    settings = settings_of(run)
    if run.method in METHODS:
        method_of(run).check_options(settings)


def cut_of(run: Run) -> Cut:
    return Cut(run.details.threshold, run.settings.get("k"), run.settings.get("threshold") is not None)


def as_document(observation: Observation) -> Document:
    shared = ("id", "text", "name", "title", "url", "snippet", "fields")
    return Document(**{key: getattr(observation, key) for key in shared})


def readable_documents(run: Run) -> set[str]:
    """Those that are at hand and have something to be judged by."""
    return {observation.id for observation in run.observations if {"empty", "unreadable"}.isdisjoint(observation.flags)}


def readable(run: Run, ties: Sequence[Tie]) -> list[Tie]:
    documents = readable_documents(run)
    return [tie for tie in ties if tie.document in documents]


def pile_of(run: Run, ties: Sequence[Tie], network: Network | None, bearer: Entity | None = None) -> Pile:
    """One item for each of some `readable` ties. A run of everyone has no name, so `bearer` lends it one."""
    wanted = {tie.document for tie in ties}
    documents = {o.id: as_document(o) for o in run.observations if o.id in wanted}
    name, aliases = run.name, run.aliases
    if bearer and run.details.everyone:
        name, aliases = bearer.pile or bearer.name or name, []
    items = [(documents[tie.document], tie.spans) for tie in ties]
    pile = restored_pile(name, items, aliases, network, settings_of(run).window)
    pile.vectors = run.vectors
    return pile
