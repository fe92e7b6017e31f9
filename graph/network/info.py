"""Which network a database holds."""

from dataclasses import dataclass

from ..errors import check_format
from ..server.database import Database
from ..server.schema import NETWORK_FORMAT
from .outside_edits import outside_edits
from .swapping import NetworkSwap

# These counts come from Neo4j's count store, without a scan.
_INFO = """
MATCH (network:Network:Namesakes)
CALL { MATCH (:Namesakes)-[r:LINKS_TO]->() RETURN count(r) AS links }
CALL { MATCH (:Namesakes)-[r:MEANS]->() RETURN count(r) AS meanings }
RETURN properties(network) AS network, links, meanings"""

_SWAPPING = "MATCH (load:NamesakesLoad) WHERE load.phase IS NOT NULL RETURN load.id"


@dataclass(frozen=True)
class NetworkInfo:
    id: str
    wiki: str
    language: str
    concepts: int
    links: int
    stamp: str
    """Changes with the id, with each `query --write`, and when any client changes links."""


def network_info(database: Database) -> NetworkInfo | None:
    """Starts no server where no wiki is loaded. Finishes a load that died while swapping networks."""
    if database.managed and not ((state := database.home.state()) and state.has_network):
        return None
    for row in database.read(_INFO):
        stored = row["network"]
        check_format("network", stored["format_version"], NETWORK_FORMAT)
        edits = stored.get("edits", 0), outside_edits(database, stored["id"], row["links"])
        stamp = f"{stored['id']} {edits} {row['links']} {row['meanings']}"
        return NetworkInfo(stored["id"], stored["wiki"], stored["language"], stored["concepts"], stored["links"], stamp)
    if database.managed or not database.read(_SWAPPING):
        return None
    with database.home.loading(), NetworkSwap(database) as interrupted:
        interrupted.finish()
    return network_info(database)
