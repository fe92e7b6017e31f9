"""Matching: its job, its answers, and the user's decisions on them."""

import io
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from ....graph.errors import InputError, NotFoundError
from ...output.formats import write_csv
from ...output.matches import COLUMNS, verdict_rows
from .. import job_work
from ..answers import download
from ..bodies import Matching, Strict
from ..jobs import QueuedJob
from ..state import service_of
from ..submissions import Submission, described, receive_parts

router = APIRouter(tags=["Jobs"])


class Decision(Strict):
    subject: int = Field(ge=0, description="Its place among the answers, from 0.")
    document: str
    verdict: Literal["yes", "no"] | None = Field(description="Null takes a decision back.")


@router.post("/match", status_code=202, openapi_extra=described(Matching, "subjects", "like"))
async def match(request: Request) -> QueuedJob:
    """Starts a job that says which of the documents, or of a saved `run`'s, are about each subject."""
    service = service_of(request)
    service.jobs.check_room()
    submission, body, parts = await receive_parts(request, Matching, "subjects", "like")
    if bool(submission) == bool(body.run):
        raise InputError("Give either the documents to search or a saved run.")
    listed = Submission(parts["subjects"], body.subjects, body.subject_columns)
    if bool(listed) == bool(body.name or body.about or body.aliases or parts["like"]):
        raise InputError("Give either a list of subjects, or one subject's name with what is known of it.")
    if body.run:
        body.run = (await run_in_threadpool(service.store.part, body.run)).id
    work = partial(job_work.match, submission, listed, Submission(parts["like"]), body)
    return service.jobs.submit("match", body.name or "A list of subjects", work, body.run)


@router.get("/jobs/{job_id}/answers")
def answers(request: Request, job_id: str, format: Literal["json", "csv"] = "json") -> Response:
    """As `namesakes match` prints them, with each document's `title`, and what the user has `decided` of it."""
    jobs = service_of(request).jobs
    found = jobs.answers(job_id)
    if format == "json":
        return JSONResponse(found)
    write_csv(verdict_rows(found), stream := io.StringIO(), [*COLUMNS, "title", "decided"])
    return download(stream.getvalue(), f"{jobs.get(job_id).title} matches", format)


@router.post("/jobs/{job_id}/decisions")
def decide(request: Request, job_id: str, body: Decision) -> dict[str, Any]:
    """Notes the user's own verdict beside the engine's. It lasts as long as the job."""
    for answer in service_of(request).jobs.answers(job_id)[body.subject : body.subject + 1]:
        for found in answer["documents"]:
            if found["id"] == body.document:
                found["decided"] = body.verdict
                return dict(found)
    raise NotFoundError(f"Subject {body.subject} has no answer about {body.document!r}.")
