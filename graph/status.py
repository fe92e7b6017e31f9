"""What a server holds, and how to reach it."""

from typing import Any

from .network.info import network_info
from .runs.store import RunStore
from .server.database import Database
from .server.home import bolt_uri

_VERSION = "CALL dbms.components() YIELD versions, edition RETURN versions[0] + ' ' + edition AS version LIMIT 1"


def server_status(database: Database | None = None) -> dict[str, Any]:
    """It starts no server, and holds no password: `password_file` says where that is."""
    database = database or Database()
    process = database.home.running() if database.managed else None
    running = not database.managed or process is not None
    network = network_info(database) if running else None
    return {
        "managed": database.managed,
        "running": running,
        "home": str(database.home.folder),
        "uri": bolt_uri(process[1]) if process else database.uri,
        "username": database.username,
        "password_file": None if database.is_empty() or database.uri else str(database.home.password_file),
        "pid": process[0] if process else None,
        "neo4j": database.read(_VERSION)[0]["version"] if running else None,
        **{key: getattr(network, key, None) for key in ("wiki", "concepts", "links")},
        "runs": RunStore(database).count() if running else None,
    }
