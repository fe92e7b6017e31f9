"""The work for some names, in a form that can be sent to another process. The sender saves the runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...graph.errors import CancelledError, ConflictError, NamesakesError
from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.server.database import Database
from ...graph.support.progress import log
from ..document import Document
from ..methods.base import Method
from ..results.building import make_run
from ..settings import Settings

NamedDocuments = tuple[str, list[Document]]


@dataclass(frozen=True)
class Failure:
    name: str
    message: str


def attempt(pile: NamedDocuments, method: Method, settings: Settings, network: Network | None) -> Run | Failure:
    try:
        return make_run(*pile, method, settings, network)
    except CancelledError:
        raise
    except Exception as error:
        log.debug("Clustering %s failed", pile[0], exc_info=True)
        return Failure(pile[0], str(error) if isinstance(error, NamesakesError) else repr(error))


@dataclass(frozen=True)
class Whereabouts:
    """How a worker finds the sender's network. What is None here comes from the worker's own environment."""

    stamp: str
    home: str | None
    uri: str | None
    username: str
    password: str | None
    name: str | None


@dataclass(frozen=True)
class Job:
    method: Method
    settings: Settings
    whereabouts: Whereabouts | None

    def __call__(self, piles: Sequence[NamedDocuments]) -> list[Run | Failure]:
        network = _open(self.whereabouts) if self.whereabouts else None
        return [attempt(pile, self.method, self.settings, network) for pile in piles]


@lru_cache(maxsize=1)
def _open(place: Whereabouts) -> Network:
    password = place.password or Database().password
    database = Database(place.home, uri=place.uri, username=place.username, password=password, name=place.name)
    network = Network.open_if_loaded(database)
    if network is None or network.info.stamp != place.stamp:
        raise ConflictError(
            "A worker does not see the same network. Workers on other machines need a shared server: "
            "set NEO4J_URI here, and NEO4J_URI and NEO4J_PASSWORD there."
        )
    return network
