"""The social-network baseline (after Malin & Airoldi): random walks among the named entities.

Each document's use of the name is a node, linked to the entities that the document names. Two entities
co-occur where a document links them, so a page that lists a thousand people costs a thousand edges.
"""

import networkx as nx
import numpy as np
from scipy.sparse import csr_array, diags_array

from ...graph.support.arrays import Floats
from ...graph.support.progress import task
from ..language.detection import language_of
from ..pile import Pile
from ..settings import Settings
from ..terms import count_terms, named_entities
from .base import SimilarityMethod

_STEPS = 3
_GOING_ON = 0.5
_BLOCK = 128


class SocialNetwork(SimilarityMethod):
    name = "social"
    default_threshold = 0.007

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        names = count_terms(named_entities(pile, language_of(pile, settings)))
        return walk_similarity(social_network(names.counts), len(pile))


def social_network(counts: csr_array) -> nx.Graph[int]:
    """Nodes are the documents' positions, then the entities."""
    size = counts.shape[0]
    documents, entities = counts.nonzero()
    network: nx.Graph[int] = nx.empty_graph(size)
    network.add_edges_from(zip(documents.tolist(), (entities + size).tolist(), strict=True))
    return network


def walk_similarity(network: nx.Graph[int], size: int) -> Floats:
    """√(P(a→b) P(b→a) / P(a→a) P(b→b)) for the first `size` nodes.

    A step goes from a document by way of an entity to a document. After each, half of the walks end.
    """
    if not network.number_of_edges():
        return np.zeros((size, size), np.float32)
    entities = [node for node in network if node >= size]
    links = nx.bipartite.biadjacency_matrix(network, range(size), entities, dtype=np.float32)
    by_document, by_entity = (diags_array(np.maximum(links.sum(axis=axis), 1) ** -0.5) for axis in (1, 0))
    # Scaled on both sides, the matrix of steps is symmetric, and holds the geometric mean of the two ways.
    half = (by_document @ links @ by_entity).tocsr()
    back = half.T.tocsr()
    reach = np.zeros((size, size), np.float32)
    with task("Walking the social network", size) as advance:
        for start in range(0, size, _BLOCK):
            walkers = np.eye(size, min(_BLOCK, size - start), -start, np.float32)
            for step in range(_STEPS):
                walkers = half @ (back @ walkers)
                reach[start : start + _BLOCK] += _GOING_ON**step * walkers.T
            advance(walkers.shape[1])
    returning = np.sqrt(np.maximum(reach.diagonal(), 1e-30))
    reach /= returning
    reach /= returning[:, np.newaxis]
    return np.clip(reach, 0, 1, out=reach)
