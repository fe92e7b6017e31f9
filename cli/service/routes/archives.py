"""Questions to a saved run's entities. An entity is given by its id, or by a name that only it has."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from ....graph.runs.everyone import Archive
from ..answers import Limit, Offset, Page, page
from ..state import service_of

router = APIRouter(prefix="/runs/{run_id}", tags=["Archives"])
Least = Annotated[int, Query(ge=1, le=1_000_000_000)]


@router.get("/entities")
def entities(
    request: Request,
    run_id: str,
    q: str = "",
    kind: str | None = None,
    min_documents: Least = 1,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[dict[str, Any]]:
    """Those in most documents first. Each word of `q` starts a word of a name or a label."""
    return page(_archive(request, run_id).entities(q, kind, min_documents, limit + 1, offset), limit, offset)


@router.get("/shared-names")
def shared_names(
    request: Request,
    run_id: str,
    surnames: bool = False,
    min_documents: Least = 1,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[dict[str, Any]]:
    """The names that have several bearers."""
    found = _archive(request, run_id).namesakes(surnames, min_documents, offset + limit + 1)
    return page([sharing._asdict() for sharing in found[offset:]], limit, offset)


@router.get("/appears-with")
def appears_with(
    request: Request, run_id: str, entity: str, kind: str | None = None, limit: Limit = 20, offset: Offset = 0
) -> Page[dict[str, Any]]:
    """Who is in the same documents, with passages that name both."""
    return page(_archive(request, run_id).company(entity, kind, limit + 1, offset), limit, offset)


@router.get("/chain")
def chain(request: Request, run_id: str, a: str, b: str) -> dict[str, Any]:
    """The `steps` of a shortest chain between two entities, through documents and Wikipedia, or null."""
    return {"steps": _archive(request, run_id).chain(a, b)}


def _archive(request: Request, run_id: str) -> Archive:
    return Archive(run_id, service_of(request).database)
