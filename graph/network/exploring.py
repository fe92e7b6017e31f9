"""What Explore asks of the network: concepts for a half-typed title, and chains of links."""

from ..errors import UnknownTitleError
from .network import Network
from .titles import Concept

_CHAIN_EITHER_WAY = """
MATCH (a:Concept:Namesakes {id: $a}) MATCH (b:Concept:Namesakes {id: $b})
MATCH path = shortestPath((a)-[:LINKS_TO*..12]-(b))
RETURN [concept IN nodes(path) | concept.title] AS titles,
  [step IN range(0, length(path) - 1) | startNode(relationships(path)[step]) = nodes(path)[step]] AS forward"""


def suggest(network: Network, text: str, limit: int) -> list[Concept]:
    """The concept that `text` names, those that start like it, and those that it may be a mistake for."""
    [named], found = network.find([text]), network.search(text, limit)
    if named:
        found.insert(0, named)
    elif len(found) < limit:
        try:
            network.concept(text)
        except UnknownTitleError as error:
            found += filter(None, network.find(error.suggestions))
    return list(dict.fromkeys(found))[:limit]


def chain(network: Network, a: str, b: str) -> tuple[list[str], list[bool]] | None:
    """The titles along a shortest chain, and whether each link points onwards. All do, if such a chain exists."""
    if titles := network.shortest_path(a, b):
        return titles, [True] * (len(titles) - 1)
    found = network.database.read(_CHAIN_EITHER_WAY, a=network.concept(a).id, b=network.concept(b).id)
    return (found[0]["titles"], found[0]["forward"]) if found else None
