"""The semantic network. Titles go in the query string, since they may hold slashes and dots."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from ....graph.network.neighbourhood import Neighbourhood
from ....graph.network.network import Network, RelatedConcept, Relation
from ....graph.network.titles import Concept
from ..answers import Limit, Offset, Page, download, page
from ..state import service_of
from ..submissions import Annotation, Strict, described, receive

router = APIRouter(tags=["Concepts"])
MOST_TITLES = 1000
_MOST_ANNOTATED = 10_000_000


class Titles(Strict):
    titles: list[str] = Field(min_length=1, max_length=MOST_TITLES)


@router.get("/relatedness", response_model=Relation)
def relatedness(request: Request, a: str, b: str) -> Response:
    """How related two concepts are, from 0 to 1, with the counts of inlinks behind that."""
    # A ready response spares the busiest route a second trip to the thread pool.
    return JSONResponse(vars(service_of(request).ask(lambda network: network.relate(a, b))))


@router.get("/search")
def search(request: Request, q: str, limit: Limit = 10, offset: Offset = 0) -> Page[Concept]:
    """Concepts whose title or redirect starts with `q`, or that it is a surface form of."""
    return page(service_of(request).ask(lambda network: network.search(q, limit + 1, offset)), limit, offset)


@router.post("/relatedness")
def matrix(request: Request, body: Titles) -> Response:
    """The relatedness of every pair of titles, as `{titles, matrix}`."""
    values = service_of(request).ask(lambda network: network.matrix(body.titles))
    return JSONResponse({"titles": body.titles, "matrix": values.astype(float).round(6).tolist()})


@router.get("/shared-inlinks")
def shared_inlinks(request: Request, a: str, b: str, limit: Limit = 50, offset: Offset = 0) -> Page[str]:
    """The articles that link to both concepts, the most linked first."""
    return page(service_of(request).ask(lambda network: network.shared_inlinks(a, b, limit + 1, offset)), limit, offset)


@router.get("/concept")
def concept(request: Request, title: str, limit: Limit = 50) -> dict[str, Any]:
    """A concept with its summary, and up to `limit` each of its categories, redirects and surface forms."""
    return service_of(request).ask(lambda network: network.details(title, limit))


@router.get("/related")
def related(request: Request, title: str, limit: Limit = 20, offset: Offset = 0) -> Page[RelatedConcept]:
    """The most related concepts."""
    best = service_of(request).ask(lambda network: network.related(title, offset + limit + 1))
    return page(best[offset:], limit, offset)


@router.get("/neighbours", response_model=Neighbourhood)
def neighbours(
    request: Request,
    title: str,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    format: Literal["json", "graphml"] = "json",
) -> Neighbourhood | Response:
    """The most related of a concept's neighbours, with every link among them."""
    around = service_of(request).ask(lambda network: network.neighbours(title, limit))
    if format == "json":
        return around
    from ....graph.runs.graphml import to_graphml

    return download(to_graphml(around), around.title, format)


@router.get("/path")
def path(request: Request, a: str, b: str) -> dict[str, list[str] | None]:
    """`titles` is a shortest chain of links from `a` to `b`, or null if there is none."""
    return {"titles": service_of(request).ask(lambda network: network.shortest_path(a, b))}


@router.post("/annotate", openapi_extra=described(Annotation))
async def annotate(request: Request) -> Response:
    """Each document's weighted concepts. Mentions are places in the returned `text`, in code points."""
    submission, fields = await receive(request, Annotation)

    def answer(network: Network) -> Response:
        from ....disambig import annotation

        documents = submission.read(_MOST_ANNOTATED)
        found = annotation.annotate(documents, network, name=fields.name, min_weight=fields.min_weight)
        return JSONResponse([{"id": d.id, "text": d.text, "concepts": [c.to_dict() for c in cs]} for d, cs in found])

    return await run_in_threadpool(service_of(request).ask, answer)
