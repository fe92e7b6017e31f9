"""Saved runs. Documents' ids go in the query string, since they may be paths."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import JSONResponse, Response

from ....graph.errors import ConflictError
from ....graph.runs.store import RunSummary
from ...output.exports import write_run
from ...output.report import write_report
from ...output.views import document_view, run_view
from ..answers import Limit, Offset, Page, download, page
from ..state import service_of
from ..submissions import Strict

router = APIRouter(prefix="/runs", tags=["Runs"])


class Change(Strict):
    """After these two, a subclass's fields are the arguments of the function in `disambig.corrections`."""

    action: str
    revision: int | None = Field(None, description="The change is refused unless the run still has this revision.")


class OfDocuments(Change):
    action: Literal["same", "different", "split"]
    documents: list[str]


class Merge(Change):
    action: Literal["merge"]
    entities: list[str]


class Move(Change):
    action: Literal["move"]
    document: str
    entity: str


class Rename(Change):
    action: Literal["rename"]
    entity: str
    label: str = Field(max_length=500, description="If blank, the label is automatic again.")


class Recut(Change):
    action: Literal["recut"]
    threshold: float


class Forget(Change):
    action: Literal["forget"]
    number: int = Field(description="A correction's place in the run's list, from 1.")


AnyChange = Annotated[OfDocuments | Merge | Move | Rename | Recut | Forget, Field(discriminator="action")]


@router.get("")
def list_runs(request: Request, limit: Limit = 50, offset: Offset = 0) -> Page[RunSummary]:
    """Newest first."""
    return page(service_of(request).store.summaries(limit + 1, offset), limit, offset)


@router.get("/{run_id}")
def run(request: Request, run_id: str) -> Response:
    """The `entities` with their profiles, the `documents` in brief, the `dendrogram` and the `corrections`."""
    return JSONResponse(run_view(service_of(request).run(run_id)))


@router.delete("/{run_id}", status_code=204)
def delete(request: Request, run_id: str) -> None:
    service_of(request).store.delete(run_id)


@router.get("/{run_id}/documents")
def documents(request: Request, run_id: str, limit: Limit = 50, offset: Offset = 0) -> Page[dict[str, Any]]:
    """Whole documents, in the order in which they were given."""
    observations = service_of(request).run(run_id).observations[offset : offset + limit + 1]
    return page(list(map(document_view, observations)), limit, offset)


@router.get("/{run_id}/document")
def document(request: Request, run_id: str, id: str) -> Response:
    """One document's text and concepts. Mentions are places in `text`, in code points."""
    found = service_of(request).run(run_id)
    return JSONResponse(document_view(found.observations[found.position(id)]))


@router.get("/{run_id}/explain")
def explain(request: Request, run_id: str, a: str, b: str) -> Response:
    """Why two documents are together or apart."""
    from ....disambig.review import explanation

    service = service_of(request)
    return JSONResponse(explanation.explain(service.run(run_id), a, b, database=service.database))


@router.post("/{run_id}/corrections")
def correct(request: Request, run_id: str, change: AnyChange) -> Response:
    """Corrects a run and saves it. The answer has the new `run`, and `notes` on what else had to change."""
    from ....disambig.review import corrections

    service = service_of(request)
    before = service.run(run_id)
    if change.revision not in (None, before.revision):
        raise ConflictError("This run was changed elsewhere meanwhile. Reload it, and try again.")
    arguments = change.model_dump(exclude={"action", "revision"}).values()
    after = corrections.correct(before, getattr(corrections, change.action), *arguments, database=service.database)
    return JSONResponse({"run": run_view(after.run), "notes": after.notes})


@router.get("/{run_id}/export")
def export(
    request: Request, run_id: str, format: Literal["json", "csv", "graphml", "weps", "html"] = "json"
) -> Response:
    """As `namesakes runs export` writes it."""
    service = service_of(request)
    found, stream = service.run(run_id), io.StringIO()
    if format == "html":
        write_report([found], stream, database=service.database)
    else:
        write_run(found, format, stream)
    return download(stream.getvalue(), f"{found.name} {found.id}", format)
