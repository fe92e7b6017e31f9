from dataclasses import fields as fields_of
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from ....disambig.settings import Settings
from ....graph.errors import InputError
from .. import job_work
from ..answers import Limit, Offset, Page, page
from ..bodies import Clustering, Documents, Indexing
from ..jobs import QueuedJob
from ..state import service_of
from ..submissions import described, receive

router = APIRouter(tags=["Jobs"])


@router.post("/cluster", status_code=202, openapi_extra=described(Clustering))
async def cluster(request: Request) -> QueuedJob:
    """Starts a job that makes and saves one run for each name."""
    jobs = service_of(request).jobs
    jobs.check_room()
    submission, fields = await receive(request, Clustering)
    settings = Settings(**fields.model_dump(exclude={"documents", "columns", "name", "aliases", "method"}))
    choices = {"name": fields.name, "aliases": fields.aliases, "method": fields.method, **vars(settings)}
    return jobs.submit("cluster", fields.name or "Each document's name", partial(job_work.cluster, submission, choices))


@router.post("/index", status_code=202, openapi_extra=described(Indexing))
async def index(request: Request) -> QueuedJob:
    """Starts a job that makes and saves one run of everyone in the documents."""
    jobs = service_of(request).jobs
    jobs.check_room()
    submission, fields = await receive(request, Indexing)
    choices = fields.model_dump(exclude={"documents", "columns"})
    return jobs.submit("index", fields.title or "Everyone", partial(job_work.index, submission, choices))


@router.post("/runs/{run_id}/assign", status_code=202, openapi_extra=described(Documents))
async def assign(request: Request, run_id: str) -> QueuedJob:
    """Starts a job that places new documents in a run's entities, or in new ones."""
    service = service_of(request)
    service.jobs.check_room()
    run = await run_in_threadpool(service.store.part, run_id)
    submission, _ = await receive(request, Documents)
    return service.jobs.submit("assign", run.name, partial(job_work.assign, submission, run.id))


@router.post("/preview", openapi_extra=described(Documents))
async def preview(request: Request) -> dict[str, Any] | None:
    """A table's `headings`, its first `rows`, and the heading `chosen` for each of `fields`. Null for no table."""
    submission, _ = await receive(request, Documents)
    if len(submission.files) != 1:
        raise InputError("Send one file, as `files` in a multipart form.")

    def look() -> dict[str, Any] | None:
        from ....disambig.readers import Columns, preview_table

        found = preview_table(*submission.files[0])
        return None if found is None else vars(found) | {"fields": [field.name for field in fields_of(Columns)]}

    return await run_in_threadpool(look)


@router.get("/jobs")
async def list_jobs(request: Request, limit: Limit = 50, offset: Offset = 0) -> Page[QueuedJob]:
    """Newest first."""
    return page(service_of(request).jobs.newest_first()[offset:], limit, offset)


@router.get("/jobs/{job_id}")
async def job(request: Request, job_id: str) -> QueuedJob:
    return service_of(request).jobs.get(job_id)


@router.delete("/jobs/{job_id}")
async def cancel(request: Request, job_id: str) -> QueuedJob:
    """Cancels a job. One that has ended is left as it is."""
    return service_of(request).jobs.cancel(job_id)
