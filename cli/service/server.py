"""Puts the service on a port."""

import os
import socket
from urllib.parse import quote

import uvicorn

from ...graph.errors import InputError
from ...graph.server.database import Database
from ...graph.support.progress import log
from .app import create_app
from .tokens import token_file, token_for

_SECONDS_TO_FINISH = 5


def serve(
    host: str = "127.0.0.1", port: int = 8765, *, token: str | None = None, database: Database | None = None
) -> None:
    """Serves until it is interrupted. Without a `token`, the home's own is used. Port 0 is any free one."""
    database = database or Database()
    secret = token_for(database.home, token)
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(database, token=secret),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        # A token that the user chose stays out of the logs. A fragment is never sent, so it stays out of a proxy's.
        sign_in = "" if token else f"#token={quote(secret, safe='')}"
        address = f"[{host}]" if ":" in host else host
        log.info("Namesakes is at http://%s:%d/%s (Ctrl-C stops it).", address, listener.getsockname()[1], sign_in)
        if not token:
            log.info("That address signs you in. Scripts find the token in %s", token_file(database.home))
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from error
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
