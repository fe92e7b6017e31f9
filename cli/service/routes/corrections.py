"""The review of a saved run."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field, model_validator
from starlette.responses import JSONResponse, Response

from ....graph.errors import ConflictError
from ....graph.runs.model import Run
from ...output.views import changes_view, run_view
from ..answers import Limit
from ..bodies import Strict
from ..state import Service, service_of

router = APIRouter(prefix="/runs/{run_id}", tags=["Review"])


class Change(Strict):
    """A subclass's own fields are the arguments of the function in `disambig.corrections`."""

    action: str
    revision: int | None = Field(None, description="The change is refused unless the run still has this revision.")
    preview: bool = Field(False, description="Only say what would happen.")
    brief: bool = Field(False, description="Answer with the `changes`, and not with the whole `run`.")

    def arguments(self) -> list[Any]:
        return list(self.model_dump(exclude=set(Change.model_fields)).values())


class OfDocuments(Change):
    action: Literal["same", "different", "split", "confirm"]
    documents: list[str] = Field(description="One that is in several entities is written `DOC@e3`.")


class Merge(Change):
    action: Literal["merge"]
    entities: list[str]


class Move(Change):
    action: Literal["move"]
    document: str
    entity: str


class Restore(Change):
    action: Literal["restore"]
    document: str
    entity: str | None = Field(None, description="Default: where the evidence puts it.")


class Rename(Change):
    action: Literal["rename"]
    entity: str
    label: str = Field(max_length=500, description="If blank, the label is automatic again.")


class SetArticle(Change):
    action: Literal["article"]
    entity: str
    title: str | None = Field(description="Null says that it has none.")


class Recut(Change):
    action: Literal["recut"]
    threshold: float | None = Field(description="Null restores the first cut.")


class Forget(Change):
    action: Literal["forget"]
    id: str | None = Field(None, description="A correction's lasting id.")
    number: int | None = Field(None, description="Or its place in the run's list, from 1.")

    @model_validator(mode="after")
    def _name_one(self) -> Forget:
        if (self.id is None) == (self.number is None):
            raise ValueError("give either an id or a number")
        return self

    def arguments(self) -> list[Any]:
        return [self.number if self.id is None else self.id]


AnyChange = Annotated[
    OfDocuments | Merge | Move | Restore | Rename | SetArticle | Recut | Forget, Field(discriminator="action")
]


@router.get("/explain")
def explain(request: Request, run_id: str, a: str, b: str) -> Response:
    """Why two documents are together or apart."""
    from ....disambig.review import explanation

    service = service_of(request)
    return JSONResponse(explanation.explain(service.source(run_id), a, b, database=service.database))


@router.get("/questions")
def questions(request: Request, run_id: str, limit: Limit = 1000) -> Response:
    """What to review, the question that settles most first. `same`, `different` or `confirm` answers each."""
    from ....disambig.review import queue

    service = service_of(request)
    return JSONResponse(queue.questions(service.source(run_id), limit, database=service.database))


@router.post("/corrections")
def correct(request: Request, run_id: str, change: AnyChange) -> Response:
    """Corrects a run and saves it. The answer has the new `run`, the documents that `moved`, and `notes`."""
    from ....disambig.review import corrections

    service, action, save = service_of(request), getattr(corrections, change.action), not change.preview
    with service.turn_at(run_id := service.store.resolved(run_id)):
        earlier, before = service.version(run_id), (service.source if change.brief else service.run)(run_id)
        if isinstance(before, str):
            before = corrections.concerned(service.store, before, action, change.arguments())
        if change.revision not in (None, before.revision):
            raise ConflictError("This run was changed elsewhere meanwhile. Reload it, and try again.")
        after = corrections.correct(before, action, *change.arguments(), database=service.database, save=save)
        if save and not (change.brief and before.details.everyone):
            service.hold(after.run)
        changes = _changes(service, before, after.run, earlier) if change.brief and save else None
    shown = {"changes": changes} if change.brief else {"run": run_view(after.run)}
    return JSONResponse(shown | {"moved": after.moved, "notes": after.notes})


def _changes(service: Service, before: Run, after: Run, earlier: str | None) -> dict[str, Any]:
    """`etags` lets a client that holds the earlier run take the changed one for current."""
    from ....disambig.review.history import with_history

    later, known = service.version(after.id), with_history(service.store, after)
    etags = [f'"{earlier}"', f'"{later}"'] if known.revision == after.revision else None
    return changes_view(before, after, known) | {"etags": etags}
