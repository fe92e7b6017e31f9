from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import JSONResponse, Response

from ....disambig.methods import METHODS
from ....graph.cypher.recipes import RECIPES
from ....graph.cypher.user_query import QueryResult
from ....graph.network.info import network_info
from ..bodies import Strict
from ..cypher import MOST_ROWS, MOST_SECONDS
from ..state import service_of

router = APIRouter(tags=["Database"])


class CypherRequest(Strict):
    cypher: str = Field(min_length=1, max_length=100_000)
    parameters: dict[str, Any] = Field({})
    limit: int = Field(1000, ge=1, le=MOST_ROWS, description="The most rows.")
    timeout: float = Field(MOST_SECONDS, ge=0.1, le=MOST_SECONDS, description="In seconds.")
    references: bool = Field(False, description='Rows name nodes and relationships as `{"$element": id}`.')


@router.get("/health")
def health(request: Request) -> dict[str, Any]:
    """The loaded `network` or null, the number of `runs`, and the `methods`. 503 if Neo4j is out of reach."""
    service = service_of(request)
    info = network_info(service.database)
    network = info and {key: getattr(info, key) for key in ("id", "wiki", "language", "concepts", "links")}
    return {"status": "ok", "network": network, "runs": service.store.count(), "methods": list(METHODS)}


@router.post("/cypher", response_model=QueryResult)
def cypher(request: Request, body: CypherRequest) -> Response:
    """Runs Cypher that only reads the graph. `truncated` says that rows were left out."""
    runner = service_of(request).cypher
    result = runner.run(body.cypher, body.parameters, body.timeout, max_rows=body.limit, references=body.references)
    return JSONResponse(vars(result))


@router.get("/recipes")
async def recipes() -> list[dict[str, Any]]:
    """The documented Cypher recipes."""
    return [recipe._asdict() for recipe in RECIPES]
