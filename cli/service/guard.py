"""What every request passes first: who may ask, and how much they may send. Pure ASGI, for speed."""

import secrets

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .errors import refusal
from .tokens import key_to

MB = 1_000_000
MOST_BYTES = 1 * MB
MOST_BYTES_BY_ENDING = dict.fromkeys(("/cluster", "/assign", "/index", "/match", "/preview"), 200 * MB) | {
    "/annotate": 5 * MB
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    *_ALWAYS,
]
# OpenRefine's pages have another origin, and show previews in a frame.
_HEADERS_WITH_KEY = [
    (b"content-security-policy", b"default-src 'none'; sandbox"),
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-headers", b"*"),
    *_ALWAYS,
]


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        has_key = self._has_key(scope["path"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *(_HEADERS_WITH_KEY if has_key else _HEADERS)]
            await send(message)

        most = MOST_BYTES_BY_ENDING.get(scope["path"][scope["path"].rfind("/") :], MOST_BYTES)
        try:
            if not has_key:
                self._check_caller(scope)
            if int(Headers(scope=scope).get("content-length", 0)) > most:
                raise _too_large(most)
        except HTTPException as error:
            return await refusal(error)(scope, receive, send_with_headers)
        app = Response(status_code=204) if has_key and scope["method"] == "OPTIONS" else self._app
        await app(scope, _counted(receive, most), send_with_headers)

    def _has_key(self, path: str) -> bool:
        _, first, key, scope, *_ = [*path.split("/"), "", "", ""]
        return first == "reconcile" and secrets.compare_digest(key.encode(), key_to(scope, self._token).encode())

    def _check_caller(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        if scope["path"] == "/" or scope["path"].startswith("/static/"):
            return
        foreign_origin = "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")
        if foreign_origin or headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise HTTPException(403, "Other websites may not use this service.")
        if not self._is_token(headers.get("authorization", "")):
            message = "Send the token as `Authorization: Bearer TOKEN`. `namesakes serve --show-token` prints it."
            raise HTTPException(401, message, {"www-authenticate": "Bearer"})

    def _is_token(self, authorization: str) -> bool:
        scheme, _, given = authorization.partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self._token.encode())


def _counted(receive: Receive, most: int) -> Receive:
    """A chunked request does not say its length beforehand."""
    size = 0

    async def receive_within_limit() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > most:
            raise _too_large(most)
        return message

    return receive_within_limit


def _too_large(most: int) -> HTTPException:
    return HTTPException(413, f"The limit for this request is {most // MB} MB. The command line takes larger input.")
