"""The semantic network. Titles go in the query string, since they may hold slashes and dots."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from ....graph.network import exploring
from ....graph.network.neighbourhood import Link, Neighbourhood
from ....graph.network.network import Network, RelatedConcept, Relation
from ....graph.network.titles import Concept
from ..answers import Limit, Offset, Page, download, page
from ..bodies import Annotating, Strict
from ..state import service_of
from ..submissions import described, receive

router = APIRouter(tags=["Concepts"])
MOST_TITLES = 1000
_MOST_ANNOTATED = 10_000_000


class Titles(Strict):
    titles: list[str] = Field(min_length=1, max_length=MOST_TITLES)


class Drawing(Strict):
    name: str
    inlinks: list[tuple[str, int]] = Field(description="Each concept's title and number of inlinks.")
    links: list[Link]


@router.get("/relatedness", response_model=Relation)
async def relatedness(request: Request, a: str, b: str) -> Response:
    """How related two concepts are, from 0 to 1, with the counts of inlinks behind that."""
    return JSONResponse(vars(await service_of(request).relate(a, b)))


@router.get("/search")
def search(request: Request, q: str, limit: Limit = 10, offset: Offset = 0) -> Page[Concept]:
    """Concepts whose title or redirect starts with `q`, or that it is a surface form of."""
    return page(service_of(request).ask(lambda network: network.search(q, limit + 1, offset)), limit, offset)


@router.get("/suggest")
def suggest(request: Request, q: str, limit: Limit = 10) -> list[Concept]:
    """For a search box: the concept that `q` names, then as `search`, then those that it may be a mistake for."""
    return service_of(request).ask(lambda network: exploring.suggest(network, q, limit))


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


@router.post("/graphml")
def graphml(body: Drawing) -> Response:
    """These concepts and links as GraphML."""
    import networkx as nx

    from ....graph.runs.graphml import to_graphml

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((title, {"label": title, "inlinks": inlinks}) for title, inlinks in body.inlinks)
    graph.add_weighted_edges_from(
        ((link.source, link.target, link.relatedness) for link in body.links), type="LINKS_TO"
    )
    return download(to_graphml(graph), body.name, "graphml")


@router.get("/chain")
def chain(request: Request, a: str, b: str) -> dict[str, Any]:
    """As `path`, but if need be against some links. `forward` says of each link whether it points onwards."""
    titles, forward = service_of(request).ask(lambda network: exploring.chain(network, a, b)) or (None, None)
    return {"titles": titles, "forward": forward}


@router.get("/path")
def path(request: Request, a: str, b: str) -> dict[str, list[str] | None]:
    """`titles` is a shortest chain of links from `a` to `b`, or null if there is none."""
    return {"titles": service_of(request).ask(lambda network: network.shortest_path(a, b))}


@router.post("/annotate", openapi_extra=described(Annotating))
async def annotate(request: Request) -> Response:
    """Each document's weighted concepts. Mentions are places in the returned `text`, in code points."""
    submission, fields = await receive(request, Annotating)

    def answer(network: Network) -> Response:
        from ....disambig import annotation

        documents = submission.read(_MOST_ANNOTATED)
        choices = fields.model_dump(exclude={"documents", "columns"}, exclude_none=True)
        found = annotation.annotate(documents, network, **choices)
        return JSONResponse([{"id": d.id, "text": d.text, "concepts": [c.to_dict() for c in cs]} for d, cs in found])

    return await run_in_threadpool(service_of(request).ask, answer)
