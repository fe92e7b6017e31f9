"""From documents to everyone in them, as a new run or as more of an earlier one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ...graph.runs.model import Run
from ...graph.support.processes import mapped
from ...graph.support.progress import log, task
from ...graph.support.threads import thread_count
from ..document import Document
from ..methods.base import Grouping
from ..names.forms import fullest_name
from ..parallel.workers import batches
from ..pile import Pile
from ..results.building import Builder, is_well_known
from ..results.reopening import settings_of
from ..settings import Settings
from .archivist import Archivist, needs_no_judge
from .census import Census
from .keys import is_of_people
from .prior import BY_NAME

SOUGHT = "sought"
"""The key in a run's `details.state` of the piles whose names its documents were collected for."""

_FEW_ITEMS = 3000
"""Starting worker processes costs more than this many items gain from them."""


def add_census(
    run: Run, documents: Sequence[Document], census: Census, workers: int | None = None, scheduler: str | None = None
) -> Run:
    """A copy of `run` with the documents. It must hold the entities that it has in the census's piles."""
    method = Archivist(run.details.state.get(SOUGHT, ()))
    builder = Builder(run, method)
    builder.add_documents(documents, census.set_aside, census.flags)
    earlier = {entity.pile for entity in run.entities}
    doubtful = [pile for key, pile in census.piles.items() if key not in earlier and not needs_no_judge(pile)]
    judged = dict(_judged(doubtful, _Job(method, settings_of(run)), workers, scheduler))
    for key, pile in census.piles.items():
        known = builder.entities_of(key)
        if len(known) == 1 and not is_of_people(key) and is_well_known(known[0], len(pile)):
            builder.add_to(known[0], pile, BY_NAME)
            continue
        for entity, whole, items in builder.add_pile(pile, key, judged.get(key)):
            entity.kind = entity.kind or census.kinds[key]
            if not entity.name:
                bearers = [whole.bearers[at] for at in items]
                entity.name, entity.aliases = fullest_name(bearers, key, entity.kind)
    _tell_of_languages(census)
    return builder.finish()


@dataclass(frozen=True)
class _Job:
    method: Archivist
    settings: Settings

    def __call__(self, piles: Sequence[Pile]) -> list[tuple[str, Grouping]]:
        return [(pile.name, self.method.cluster(pile, self.settings)) for pile in piles]


def _judged(piles: list[Pile], job: _Job, workers: int | None, scheduler: str | None) -> Iterator[tuple[str, Grouping]]:
    work = batches(map(_without_network, piles), len)
    is_shared = scheduler or ((workers or thread_count()) > 1 and sum(map(len, piles)) > _FEW_ITEMS)
    with task("Telling namesakes apart", sum(map(len, piles))) as advance:
        for answer in mapped(job, work, workers, scheduler) if is_shared else chain.from_iterable(map(job, work)):
            advance(len(answer[1].labels))
            yield answer


def _without_network(pile: Pile) -> Pile:
    copy = pile.subset(range(len(pile)))
    copy.network = None
    return copy


def _tell_of_languages(census: Census) -> None:
    if others := {language: count for language, count in census.languages.most_common() if language != "en"}:
        log.warning(
            "Some documents are not in English (%s). In those, only people with a common given name or a form of "
            "address are found, and the places and organisations that English spells alike.",
            ", ".join(f"{language}: {count:,}" for language, count in others.items()),
        )
