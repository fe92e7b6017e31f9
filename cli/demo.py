"""The demo: a miniature wiki and a dozen documents, through the real loader, Neo4j and method."""

from pathlib import Path

from ..disambig.clustering import cluster
from ..graph.network.network import Network
from ..graph.runs.model import Run
from ..graph.server.database import Database
from ..graph.support.files import default_home
from ..loader.loading import load

DEMO_WIKI = Path(__file__).parent / "data" / "demo" / "wiki.xml"
DEMO_DOCUMENTS = DEMO_WIKI.with_name("documents.jsonl")


def demo_database() -> Database:
    """In a home of its own, so that the demo touches neither the user's wiki nor `NEO4J_URI`."""
    user = Database(default_home())
    user.home.make_private_folder()
    return Database(user.home.folder / "demo")


def run_demo(database: Database, method: str = "auto") -> Run:
    if Network.open_if_loaded(database) is None:
        load(DEMO_WIKI, database)
    return cluster(DEMO_DOCUMENTS, method=method, database=database)[0]
