"""From a run and more documents to a larger run."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b

from ...graph.network.network import Network
from ...graph.runs.display import counted, listing
from ...graph.runs.model import Observation, Run
from ...graph.support.progress import log
from ..document import Document
from ..methods.base import Method
from ..pile import gather
from .building import Builder, check_size
from .reopening import as_document, settings_of

_ENTITIES_TOLD = 10


def extend_run(run: Run, documents: Sequence[Document], method: Method, network: Network | None) -> Run:
    """A copy of `run` that also holds those of `documents` that are new. The earlier ones stay where they are."""
    if not (documents := newcomers(documents, run.observations)):
        return run
    placed = [observation for observation in run.observations if not observation.set_aside]
    is_nameless = bool(placed) and all("name-absent" in observation.flags for observation in placed)
    gathered = gather(run.name, documents, run.aliases, network, settings_of(run).window, keep_if_absent=is_nameless)
    check_size(run.name, len(placed) + len(gathered.pile))
    builder = Builder(run, method)
    builder.add_gathered(documents, gathered)
    larger = builder.finish()
    tell_arrivals(larger, run.last_entity)
    return larger


def tell_arrivals(run: Run, last_earlier: int) -> None:
    """Says where the latest batch went. Entities with a number above `last_earlier` are new."""
    added = {o.id: o for o in run.observations if o.batch == run.details.batches}
    grown = [(entity, new) for entity in run.entities if (new := [d for d in entity.documents if d in added])]
    opened = {f"e{number}" for number in range(last_earlier + 1, run.last_entity + 1)}
    log.info("Placed %s.", counted(len(added), "new document"))
    for entity, new in sorted(grown, key=lambda pair: -len(pair[1]))[:_ENTITIES_TOLD]:
        log.info("  %s%s (%s): %s", entity.id, ", new" * (entity.id in opened), entity.label, listing(new))
    if len(grown) > _ENTITIES_TOLD:
        log.info("  and %d more entities. %d of all these are new.", len(grown) - _ENTITIES_TOLD, len(opened))
    if aside := [f"{o.id} ({o.set_aside})" for o in added.values() if o.set_aside]:
        log.info("  set aside: %s", listing(aside))


def newcomers(documents: Sequence[Document], observations: Iterable[Observation]) -> list[Document]:
    """Without those that the run has. One whose id the run has for something else is given another id."""
    held = {observation.id: as_document(observation) for observation in observations}
    rest = [
        one for one in documents if one.id not in held or not (_are_alike(held[one.id], one) or version_id(one) in held)
    ]
    if any(one.id in held for one in rest):
        # Rows without ids are numbered, so a row that is put in moves all those after it.
        rest = _without(rest, [held[id] for id in held.keys() - ({d.id for d in documents} - {d.id for d in rest})])
    if skipped := len(documents) - len(rest):
        log.info("Skipped %s that the run already has.", counted(skipped, "document"))
    if renamed := [f"{one.id} as {version_id(one)}" for one in rest if one.id in held]:
        log.warning("Changed since the run read them, so added beside the earlier versions: %s.", listing(renamed))
    return [replace(one, id=version_id(one)) if one.id in held else one for one in rest]


def version_id(document: Document) -> str:
    """The id that it gets if its own is taken. It depends on the content, so the same change is added only once."""
    return f"{document.id} ({blake2b(repr(_fingerprint(document)).encode(), digest_size=3).hexdigest()})"


def _without(documents: list[Document], held: list[Document]) -> list[Document]:
    spare = Counter(map(_fingerprint, held))
    kept = []
    for document in documents:
        spare[_fingerprint(document)] -= 1
        if spare[_fingerprint(document)] < 0:
            kept.append(document)
    return kept


def _are_alike(held: Document, given: Document) -> bool:
    return _fingerprint(held) == _fingerprint(given)


def _fingerprint(document: Document) -> tuple[str, str]:
    """A text stands for its document. A record without one is known by its fields too."""
    stated = sorted((heading, repr(value)) for heading, value in document.fields.items() if value is not None)
    return document.content, "" if document.text else repr(stated)
