"""The graph model's labels, relationships and indexes, and the table that fills each.

Every node that Namesakes writes also has the label `Namesakes`, which keeps it apart from a user's own
`:Category` or `:Entity` on a shared server. For the same reason there are indexes but no constraints.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .database import Database, rows_of

NETWORK_FORMAT = 1
OURS = "Namesakes"


class NodeKind(NamedTuple):
    label: str
    table: str
    id_space: str
    properties: dict[str, str]
    """With their types, as Neo4j's importer names them."""


class RelationshipKind(NamedTuple):
    type: str
    table: str
    source_space: str
    target_space: str
    properties: dict[str, str]
    source_column: str = "source"


_TITLED = {"title": "string", "folded": "string"}
_DESCRIBED = {"inlinks": "long", "summary": "string", "excluded": "string"}
_SUBJECT = {"opening": "string", "kind": "string", "born": "long", "died": "long", "wikidata": "string"}
NODES = (
    NodeKind("Concept", "concepts", "Page", {"id": "long", **_TITLED, **_DESCRIBED, **_SUBJECT}),
    NodeKind("Redirect", "redirects", "Page", _TITLED),
    NodeKind("Disambiguation", "disambiguations", "Page", _TITLED),
    NodeKind("Category", "categories", "Category", {"title": "string"}),
    NodeKind("SurfaceForm", "surface_forms", "Form", {"text": "string", "links": "long", "keyphraseness": "double"}),
)
RELATIONSHIPS = (
    RelationshipKind("LINKS_TO", "links", "Page", "Page", {}),
    RelationshipKind("REDIRECTS_TO", "redirects", "Page", "Page", {}, source_column="id"),
    RelationshipKind("MAY_REFER_TO", "may_refer_to", "Page", "Page", {}),
    RelationshipKind("IN_CATEGORY", "in_category", "Page", "Category", {}),
    RelationshipKind("MEANS", "means", "Form", "Page", {"count": "long", "commonness": "double"}),
)
RUN_RELATIONSHIPS = ("FOUND", "REFERS_TO", "MENTIONS", "SAME_AS")

REGISTER = f"MERGE (network:Network:{OURS}) SET network = $network"

RUN_INDEXES = (("Run", "id"), ("Observation", "run"))
NETWORK_INDEXES = (
    ("Concept", "id"),
    *((label, key) for label in ("Concept", "Redirect", "Disambiguation") for key in _TITLED),
    ("Category", "title"),
    ("SurfaceForm", "text"),
)
_SECONDS_TO_INDEX = 24 * 3600


def create_indexes(database: Database, indexes: Iterable[tuple[str, str]]) -> None:
    """In one transaction, so that Neo4j fills them all in one pass over the store."""
    statements = [
        f"CREATE INDEX namesakes_{label.lower()}_{key} IF NOT EXISTS FOR (n:{label}) ON (n.{key})"
        for label, key in indexes
    ]
    database.transaction(lambda tx: [rows_of(tx, statement, {}) for statement in statements], write=True)
    database.read("CALL db.awaitIndexes($seconds)", seconds=_SECONDS_TO_INDEX)
