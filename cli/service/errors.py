"""Every failure as `{"error": {"code", "message", "suggestions"}}`."""

import re
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from ...graph import errors


class BusyError(errors.NamesakesError):
    """Too much work is waiting already."""


class Problem(BaseModel):
    code: str
    message: str
    suggestions: list[str] = []


class ErrorAnswer(BaseModel):
    error: Problem


UNEXPECTED = "Namesakes failed unexpectedly. The terminal that runs `namesakes serve` has the details."

_KINDS: dict[type, tuple[int, str]] = {
    errors.InputError: (400, "bad_input"),
    errors.QueryError: (400, "bad_query"),
    errors.LimitError: (413, "too_large"),
    errors.NotFoundError: (404, "not_found"),
    errors.NoNetworkError: (409, "no_network"),
    errors.NamesakesError: (409, "conflict"),
    BusyError: (429, "busy"),
    errors.ServerError: (503, "unavailable"),
    errors.DownloadError: (503, "download_failed"),
}
_CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 413: "too_large"}
_SENTENCE_END = re.compile(r"(?<=\.)(?=\s)")
_OPTION = re.compile(r"[ `(]--[a-z]")


def without_options(message: str) -> str:
    """The engine also speaks to the command line, whose options are of no use here."""
    kept = (part for part in _SENTENCE_END.split(message) if "`namesakes " in part or not _OPTION.search(part))
    return "".join(kept).strip() or message


def problem_of(error: BaseException) -> tuple[int, Problem]:
    if isinstance(error, HTTPException):
        return error.status_code, Problem(code=_CODES.get(error.status_code, "bad_input"), message=error.detail)
    if isinstance(error, RequestValidationError | ValidationError):
        return 400, Problem(code="bad_input", message=" ".join(map(_invalid, error.errors()[:5])))
    if isinstance(error, ClientDisconnect | UnicodeEncodeError):
        return 400, Problem(code="bad_input", message="The request is cut short, or its text is not valid Unicode.")
    for kind in type(error).__mro__:
        if kind in _KINDS:
            status, code = _KINDS[kind]
            message = str(error).encode(errors="replace").decode()
            message = message if isinstance(error, errors.QueryError) else without_options(message)
            return status, Problem(code=code, message=message, suggestions=getattr(error, "suggestions", []))
    return 500, Problem(code="internal", message=UNEXPECTED)


def refusal(error: BaseException) -> Response:
    status, problem = problem_of(error)
    headers = {"retry-after": "5"} if status in (429, 503) else getattr(error, "headers", None)
    return Response(ErrorAnswer(error=problem).model_dump_json(), status, headers, "application/json")


def answer_errors(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        return refusal(error)

    expected = (HTTPException, RequestValidationError, ValidationError, ClientDisconnect, UnicodeEncodeError)
    for kind in (errors.NamesakesError, *expected, Exception):
        app.add_exception_handler(kind, answer)


def _invalid(error: Any) -> str:
    place = ".".join(str(part) for part in error["loc"] if part not in ("body", "query", "path"))
    return f"{place or 'The request'}: {error['msg']}."
