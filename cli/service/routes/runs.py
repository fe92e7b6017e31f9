"""Saved runs. Documents' ids go in the query string, since they may be paths."""

import io
from typing import Any, Literal

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from ....graph.runs.model import Run
from ....graph.runs.store import RunSummary
from ...output.report import write_report
from ...output.runs import documents_workbook
from ...output.views import document_view, entity_view, run_view
from ..answers import Limit, Offset, Page, download, page
from ..state import service_of

router = APIRouter(prefix="/runs", tags=["Runs"])


@router.get("")
def list_runs(request: Request, limit: Limit = 50, offset: Offset = 0, q: str = "") -> Page[RunSummary]:
    """Newest first. `q` is a part of the name or the id."""
    return page(service_of(request).store.summaries(limit + 1, offset, q), limit, offset)


@router.get("/{run_id}")
def run(request: Request, run_id: str) -> Response:
    """The `entities` with their profiles, the `documents` in brief, the `dendrogram` and the `corrections`."""
    service = service_of(request)
    version = service.version(run_id)
    headers = {"etag": f'"{version}"'} if version else {}
    if version and request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return JSONResponse(run_view(service.run(run_id)), headers=headers)


@router.delete("/{run_id}", status_code=204)
def delete(request: Request, run_id: str) -> None:
    service_of(request).store.delete(run_id)


@router.get("/{run_id}/documents")
def documents(request: Request, run_id: str, limit: Limit = 50, offset: Offset = 0) -> Page[dict[str, Any]]:
    """Whole documents, in the order in which they were given."""
    found = service_of(request).run(run_id)
    placements, observations = found.placements(), found.observations[offset : offset + limit + 1]
    return page([document_view(observation, placements[observation.id]) for observation in observations], limit, offset)


@router.get("/{run_id}/document")
def document(request: Request, run_id: str, id: str) -> Response:
    """One document's text and concepts. Mentions are places in `text`, in code points."""
    found = _part(request, run_id, documents=[id], texts=0)
    return JSONResponse(document_view(found.observations[found.position(id)], found.placements()[id]))


@router.get("/{run_id}/entity")
def entity(request: Request, run_id: str, id: str) -> Response:
    """One entity with its profile, and the passage that names it in each document."""
    found = _part(request, run_id, entities=[id])
    observations = {observation.id: observation for observation in found.observations}
    return JSONResponse(entity_view(found.entity(id), observations))


@router.get("/{run_id}/export")
def export(
    request: Request,
    run_id: str,
    format: Literal["json", "csv", "xlsx", "graphml", "weps", "html"] = "json",
    entity: str | None = None,
) -> Response:
    """As `namesakes runs export` writes it. With an `entity`, `html` and `json` are its dossier."""
    from ....disambig.results.dossier import narrowed
    from ...output.exports import write_run

    service = service_of(request)
    found, stream = service.run(run_id), io.StringIO()
    name = f"{found.entity(entity).label} {entity}" if entity else f"{found.name} {found.id}"
    if format == "xlsx":
        return download(documents_workbook([narrowed(found, entity) if entity else found]), name, format)
    if format == "html" and not entity:
        write_report([found], stream, database=service.database)
    else:
        write_run(found, format, stream, entity)
    return download(stream.getvalue(), name, format)


def _part(request: Request, run_id: str, **wanted: Any) -> Run:
    service = service_of(request)
    source = service.source(run_id)
    return service.store.part(source, **wanted) if isinstance(source, str) else source
