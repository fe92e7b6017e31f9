"""Neighbourhoods, runs and answers to queries as networkx graphs, and as GraphML for Gephi, Cytoscape and the like."""

import json
import re
from typing import Any

import networkx as nx

from ..cypher.user_query import QueryResult
from ..errors import InputError
from ..network.neighbourhood import Neighbourhood
from .model import Run

type Source = Neighbourhood | Run | QueryResult | nx.DiGraph[str]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CAPTIONS = ("label", "title", "name", "text", "id")


def to_networkx(source: Source) -> nx.DiGraph[str]:
    """Of a query, the nodes and relationships in its rows, by element id and in a `MultiDiGraph`."""
    match source:
        case Run():
            return _run_graph(source)
        case Neighbourhood():
            return _neighbourhood_graph(source)
        case QueryResult():
            return _query_graph(source)
        case nx.DiGraph():
            return source
    raise InputError(f"A graph is made of a neighbourhood, a run or a query's result, not of {type(source).__name__}.")


def to_graphml(source: Source) -> str:
    given = to_networkx(source)
    graph = type(given)()
    graph.add_nodes_from((_spelt(node), _attributes(data)) for node, data in given.nodes(data=True))
    graph.add_edges_from((_spelt(a), _spelt(b), _attributes(data)) for a, b, data in given.edges(data=True))
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""])


def _spelt(text: str) -> str:
    """XML cannot hold some characters even as references. They are spelt out, so that two ids stay two."""
    return _NOT_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _attributes(data: dict[str, Any]) -> dict[str, Any]:
    plain = {k: json.dumps(v, ensure_ascii=False) if isinstance(v, list | dict) else v for k, v in data.items()}
    return {_spelt(k): _spelt(v) if isinstance(v, str) else v for k, v in plain.items() if v is not None}


def _query_graph(result: QueryResult) -> nx.DiGraph[str]:
    if result.rows and not (result.nodes or result.relationships):
        raise InputError(
            "The query's rows hold no nodes or relationships. Return these, and not only their properties."
        )
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for id, node in result.nodes.items():
        properties = node["properties"]
        caption = next((str(properties[key]) for key in _CAPTIONS if properties.get(key)), id)
        graph.add_nodes_from([(id, properties | {"labels": node["labels"], "label": caption})])
    for id, link in result.relationships.items():
        graph.add_edges_from([(link["source"], link["target"], id, link["properties"] | {"type": link["type"]})])
    return graph


def _neighbourhood_graph(around: Neighbourhood) -> nx.DiGraph[str]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node(around.title, label=around.title, inlinks=around.inlinks, relatedness=1.0)
    for other in around.neighbours:
        graph.add_node(other.title, label=other.title, inlinks=other.inlinks, relatedness=other.relatedness)
    for link in around.links:
        graph.add_edge(link.source, link.target, type="LINKS_TO", weight=link.relatedness)
    return graph


def _run_graph(run: Run) -> nx.DiGraph[str]:
    graph: nx.DiGraph[str] = nx.DiGraph()

    def node(kind: str, key: str, label: str, **more: Any) -> str:
        graph.add_node(f"{kind}:{key}", kind=kind, label=label, **{k: v for k, v in more.items() if v})
        return f"{kind}:{key}"

    entities = [node("Entity", e.id, e.label, name=e.name, entity_kind=e.kind) for e in run.entities]
    for entity, source in zip(run.entities, entities, strict=True):
        if entity.article:
            target = node("Concept", entity.article, entity.article)
            graph.add_edge(source, target, type="SAME_AS", weight=float(entity.article_probability or 1))
    placements = run.placements()
    for observation in run.observations:
        source = node(
            "Observation",
            observation.id,
            observation.title or observation.id,
            url=observation.url,
            set_aside=observation.set_aside,
        )
        for entity, tie in placements[observation.id]:
            graph.add_edge(source, f"Entity:{entity.id}", type="REFERS_TO", weight=float(tie.confidence))
        for concept in observation.concepts:
            target = node("Concept", concept.title, concept.title)
            graph.add_edge(source, target, type="MENTIONS", weight=float(concept.weight))
    return graph
