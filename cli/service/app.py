"""The HTTP service: the API under /api, and the browser at /."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from ...graph.server.database import Database
from ..output.report import STATIC
from .errors import ErrorAnswer, answer_errors
from .guard import Guard
from .routes import archives, concepts, corrections, database, jobs, matches, reconciliation, runs
from .state import Service
from .tokens import token_for

# Not the system's table, which on Windows may call JavaScript plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


def create_app(source: Database | None = None, *, token: str | None = None) -> FastAPI:
    """Without a `token`, requests must carry the home's own."""
    service = Service(source or Database())
    files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service.start()
        yield
        await run_in_threadpool(service.close)

    async def static(request: Request) -> Response:
        if path := files.get(request.path_params.get("name", "index.html")):
            return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])
        raise HTTPException(404)

    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(
        title="Namesakes",
        version=version("namesakes"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"default": {"model": ErrorAnswer, "description": "A failure"}},
    )
    app.state.service, app.state.token = service, token_for(service.database.home, token)
    for module in (concepts, jobs, matches, runs, corrections, archives, database):
        app.include_router(module.router, prefix="/api")
    app.include_router(reconciliation.router)
    app.add_route("/", static, include_in_schema=False)
    app.add_route("/static/{name:path}", static, include_in_schema=False)
    app.add_middleware(Guard, token=app.state.token)
    answer_errors(app)
    return app
