"""Puts the service on a port."""

import os
import socket

import uvicorn

from ...graph.errors import InputError
from ...graph.server.database import Database
from ...graph.support.progress import log
from .app import create_app
from .guard import is_loopback

_SHORTEST_TOKEN = 16
_SECONDS_TO_FINISH = 5


def serve(
    host: str = "127.0.0.1", port: int = 8765, *, token: str | None = None, database: Database | None = None
) -> None:
    """Serves until it is interrupted. Any `host` but loopback needs a `token`. Port 0 is any free one."""
    _check_token(host, token)
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(database, token=token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        address = f"[{host}]" if ":" in host else host
        log.info("Namesakes is at http://%s:%d/ (Ctrl-C stops it).", address, listener.getsockname()[1])
        uvicorn.Server(config).run([listener])


def _check_token(host: str, token: str | None) -> None:
    advice = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
    if not token and not is_loopback(host):
        raise InputError(f"Other machines could reach {host!r}, so set NAMESAKES_TOKEN to a secret. {advice}")
    if token and not (len(token) >= _SHORTEST_TOKEN and all("!" <= character <= "~" for character in token)):
        raise InputError(f"The token needs {_SHORTEST_TOKEN} or more ASCII characters, without spaces. {advice}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from error
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
