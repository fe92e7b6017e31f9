"""A user's corrections. Each function returns a new run that keeps the correction, and leaves its argument alone.

With a `network`, the entities that change get their categories and articles too. `method` is needed only for a
user's own. A document that is in several entities is named with the one that is meant, as `DOC@e3`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from ...graph.errors import InputError, LimitError, NoNetworkError, NotFoundError
from ...graph.network.network import Network
from ...graph.runs.model import Action, Correction, Run, document_of
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ..methods.base import Method
from ..results.reopening import settings_of
from .actions import act
from .draft import DraftRun
from .finishing import Corrected as Corrected
from .finishing import finished
from .history import wording
from .naming import TEXTS_TO_DESCRIBE, TEXTS_TO_DIVIDE, excerpt, keys_named, titles_in
from .ratings import Rater
from .undoing import entangled, undo

LONGEST_LABEL = 300
MOST_DIFFERENT = 500


class Means(TypedDict, total=False):
    network: Network | None
    method: str | Method | None


def correct(
    run: Run | str,
    action: Callable[..., Corrected],
    *arguments: Any,
    database: Database | None = None,
    save: bool | None = None,
    method: str | Method | None = None,
) -> Corrected:
    """Applies one of this module's functions, and saves the result if the run was saved, unless `save` says.

    Given the id of a run from `index`, it reads and returns only the entities that are concerned.
    """
    database = database or Database()
    store = RunStore(database)
    earlier = concerned(store, run, action, arguments) if isinstance(run, str) else run
    corrected = action(earlier, *arguments, network=Network.open_if_loaded(database), method=method)
    if earlier.revision > 0 if save is None else save:
        store.save(corrected.run)
    return corrected


def same(run: Run, documents: Sequence[str], **means: Unpack[Means]) -> Corrected:
    """Joins the documents' entities, apart from what other corrections keep out."""
    return _made(run, _naming(run, "same", documents, least=2), means)


def different(run: Run, documents: Sequence[str], **means: Unpack[Means]) -> Corrected:
    """No two of them are one entity. The less typical leaves, with those that are clearly nearer to it."""
    if len(documents) > MOST_DIFFERENT:
        raise LimitError(f"At most {MOST_DIFFERENT} documents can be declared different at once.")
    return _made(run, _naming(run, "different", documents, least=2), means)


def merge(run: Run, entities: Sequence[str], **means: Unpack[Means]) -> Corrected:
    """Makes one entity of all the documents of these."""
    ids = list(dict.fromkeys(run.entity(entity).id for entity in _listed(entities)))
    if len(ids) < 2:
        raise InputError("Name at least two different entities to merge.")
    return _made(run, Correction("merge", entities=ids), means)


def split(run: Run, documents: Sequence[str], **means: Unpack[Means]) -> Corrected:
    """Takes exactly these documents out of their entities, into one new entity."""
    return _made(run, _naming(run, "split", documents), means)


def move(run: Run, document: str, entity: str, **means: Unpack[Means]) -> Corrected:
    """Moves one document and no other."""
    return _made(run, replace(_naming(run, "move", [document]), entities=[run.entity(entity).id]), means)


def confirm(run: Run, documents: Sequence[str], **means: Unpack[Means]) -> Corrected:
    """They are where they belong, be that alone."""
    return _made(run, _naming(run, "confirm", documents), means)


def restore(run: Run, document: str, entity: str | None = None, **means: Unpack[Means]) -> Corrected:
    """Brings back a document that was set aside: into `entity`, or else where the evidence puts it."""
    if not run.observations[run.position(document)].set_aside:
        raise InputError(f"Document {document!r} is not set aside.")
    entities = [run.entity(entity).id] if entity else []
    return _made(run, Correction("restore", [document], entities=entities, placed=[document]), means)


def rename(run: Run, entity: str, label: str, **means: Unpack[Means]) -> Corrected:
    """A blank label brings the automatic one back."""
    label = " ".join(label.split())
    if len(label) > LONGEST_LABEL:
        raise LimitError(f"A label has at most {LONGEST_LABEL} characters, and this one has {len(label):,}.")
    if any("\ud800" <= character <= "\udfff" for character in label):
        raise InputError("The label is not valid Unicode text.")
    return _made(run, Correction("rename", label=label or None, entities=[run.entity(entity).id]), means)


def article(run: Run, entity: str, title: str | None, **means: Unpack[Means]) -> Corrected:
    """Sets or confirms an entity's Wikipedia article. Without a title, it has none."""
    chosen, title = run.entity(entity), (title or "").strip() or None
    if title and title != chosen.article:
        if (network := means.get("network")) is None:
            raise NoNetworkError(
                "Setting an article needs a wiki, and none is loaded. Run `namesakes load simplewiki`."
            )
        title = network.concept(title).title
    return _made(run, Correction("article", label=title, entities=[chosen.id]), means)


def recut(run: Run, threshold: float | None = None, **means: Unpack[Means]) -> Corrected:
    """Cuts the dendrogram at a threshold, which `assign` then uses too, or else as the method did at first.

    Every correction still holds. Documents that were added later follow the most alike of their entity's earlier ones.
    """
    replace(settings_of(run), k=None, threshold=threshold)
    has_dendrogram = run.details.merges is not None and run.details.leaves
    if not (has_dendrogram or (threshold is None and run.details.first_entities)):
        raise InputError(f"Run {run.id} has no dendrogram to cut: the method {run.method} kept none.")
    return _made(run, Correction("cut", threshold=threshold), means)


def forget(run: Run, number: int | str, **means: Unpack[Means]) -> Corrected:
    """Undoes a correction, given by its id or its number from 1. Later ones stay, unless they were about its result."""
    place, titles = _place_of(run, number), titles_in(run)
    draft, rater = DraftRun(run), Rater(run, means.get("network"), means.get("method"))
    draft.notes.append(f"Undone: {wording(run.corrections[place], titles)}.")
    for lost in undo(draft, place, rater):
        draft.notes.append(f"Undone too, because it built on that: {wording(lost, titles)}.")
    return finished(draft, rater)


def _made(run: Run, correction: Correction, means: Means) -> Corrected:
    draft, rater = DraftRun(run), Rater(run, means.get("network"), means.get("method"))
    act(draft, correction, rater)
    correction.documents = correction.documents or list(map(document_of, correction.placed))
    draft.run.corrections.append(correction)
    return finished(draft, rater)


def _naming(run: Run, kind: Action, documents: Sequence[str], least: int = 1) -> Correction:
    keys = keys_named(run, _listed(documents))
    if len(keys) < least:
        raise InputError("Name at least two different documents." if least > 1 else "Name at least one document.")
    return Correction(kind, placed=keys)


def _listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _place_of(run: Run, number: int | str) -> int:
    for place, correction in enumerate(run.corrections):
        if number in (place + 1, correction.id):
            return place
    raise NotFoundError(f"Run {run.id} has no correction {number}: it has {len(run.corrections)}.")


def concerned(store: RunStore, run_id: str, action: Callable[..., Corrected], arguments: Sequence[Any]) -> Run:
    """As much of a saved run as the action needs."""
    if not store.holds_everyone(run_id):
        return store.get(run_id)
    if action is forget:
        head = store.part(run_id)
        places, entities = entangled(head.corrections, _place_of(head, *arguments))
        named = [document for place in places for document in head.corrections[place].documents]
        return store.part(
            head.id, list(entities), texts=TEXTS_TO_DIVIDE if places[1:] else TEXTS_TO_DESCRIBE, also=named
        )
    words = [word for argument in arguments if isinstance(argument, str | list | tuple) for word in _listed(argument)]
    return excerpt(store, run_id, words, TEXTS_TO_DIVIDE if action is different else TEXTS_TO_DESCRIBE)
