"""The W3C Reconciliation API 0.2. Its clients cannot send a token, so each address holds a key to itself alone."""

from collections.abc import Callable, Sequence
from html import escape
from importlib.metadata import version
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, Response

from ....graph.errors import NotFoundError
from .. import reconciling
from ..answers import Offset
from ..registers import ConceptRegister, Register, RunRegister
from ..state import service_of
from ..tokens import key_to

router = APIRouter(tags=["Reconciliation"])

_ENDPOINT = "/reconcile/{key}/{scope}"
_CONCEPTS = "concepts"
_SUGGESTED = 20
_QUERIES = TypeAdapter(dict[str, reconciling.NameQuery])


@router.get("/api/reconciliation")
def address(request: Request, run: str | None = None) -> dict[str, str]:
    """The `url` to give OpenRefine: for a run's entities, or else for the wiki's concepts."""
    service = service_of(request)
    scope = service.run(run).id if run else service.ask(lambda network: _CONCEPTS)
    return {"url": f"{request.base_url}reconcile/{key_to(scope, request.app.state.token)}/{quote(scope)}"}


@router.get(_ENDPOINT)
def ask(request: Request, key: str, scope: str, queries: str = "", extend: str = "") -> Response:
    """Answers `queries` or `extend`. Without either, it gives the manifest."""

    def answer(register: Register) -> dict[str, Any]:
        if queries:
            return reconciling.reconcile(register, _QUERIES.validate_json(queries))
        if extend:
            return reconciling.extend(register, reconciling.Extension.model_validate_json(extend))
        return _manifest(register, str(request.base_url), f"{request.base_url}reconcile/{key}/{quote(scope)}")

    return JSONResponse(_consult(request, scope, answer))


@router.post(_ENDPOINT)
async def ask_by_form(request: Request, key: str, scope: str) -> Response:
    """The same, from a form."""
    async with request.form(max_files=0) as form:
        given = [str(form.get(name) or request.query_params.get(name, "")) for name in ("queries", "extend")]
    return await run_in_threadpool(ask, request, key, scope, *given)


@router.get(f"{_ENDPOINT}/suggest/{{what}}")
def suggest(
    request: Request, scope: str, what: Literal["entity", "type", "property"], prefix: str = "", cursor: Offset = 0
) -> dict[str, Any]:
    def items(register: Register) -> Sequence[dict[str, Any]]:
        from ....disambig.readers.headings import EVIDENCE_HEADINGS

        if what == "entity":
            entries = register.entries(register.suggest(prefix, cursor + _SUGGESTED)).values()
            return [
                reconciling.entry_item(entry) | {"notable": [reconciling.type_item(entry.kind)]} for entry in entries
            ]
        properties = dict.fromkeys(["description", *EVIDENCE_HEADINGS, *register.properties])
        known = (
            map(reconciling.type_item, reconciling.TYPES)
            if what == "type"
            else map(reconciling.property_item, properties)
        )
        return [item for item in known if any(text.lower().startswith(prefix.lower()) for text in item.values())]

    return {"result": _consult(request, scope, items)[cursor : cursor + _SUGGESTED]}


@router.get(f"{_ENDPOINT}/properties")
def propose_properties(request: Request, scope: str, type: str = "any", limit: Offset = 0) -> dict[str, Any]:
    properties = _consult(request, scope, lambda register: register.properties)[: limit or None]
    return {"type": type, "properties": list(map(reconciling.property_item, properties))}


@router.get(f"{_ENDPOINT}/preview", response_class=HTMLResponse)
def preview(request: Request, scope: str, id: str) -> str:
    entry = _consult(request, scope, lambda register: register.entries([id])).get(id)
    if entry is None:
        raise NotFoundError(f"There is no entity {id!r}.")
    name, description = escape(entry.name), escape(entry.description)
    return f'<!doctype html><meta charset="utf-8"><title>{name}</title><b>{name}</b><br>{description}'


def _consult[T](request: Request, scope: str, question: Callable[[Register], T]) -> T:
    service = service_of(request)
    if scope == _CONCEPTS:
        return service.ask(lambda network: question(ConceptRegister(network)))
    return question(RunRegister(service.run(scope)))


def _manifest(register: Register, site: str, endpoint: str) -> dict[str, Any]:
    def at(path: str) -> dict[str, str]:
        return {"service_url": endpoint, "service_path": path}

    return {
        "versions": ["0.2"],
        "name": register.name,
        "serviceVersion": version("namesakes"),
        "identifierSpace": register.space,
        "schemaSpace": "https://schema.org/Thing",
        "defaultTypes": list(map(reconciling.type_item, reconciling.TYPES)),
        "batchSize": reconciling.BATCH_SIZE,
        "view": {"url": f"{site}{register.page}{{{{id}}}}"},
        "preview": {"url": f"{endpoint}/preview?id={{{{id}}}}", "width": 400, "height": 120},
        "suggest": {what: at(f"/suggest/{what}") for what in ("entity", "type", "property")},
        "extend": {"propose_properties": at("/properties"), "property_settings": []},
    }
