"""Neighbourhoods and runs as networkx graphs, and as GraphML for Gephi, Cytoscape and the like."""

import re
from typing import Any

import networkx as nx

from ..network.neighbourhood import Neighbourhood
from .model import Run

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(source: Neighbourhood | Run) -> "nx.DiGraph[str]":
    return _run_graph(source) if isinstance(source, Run) else _neighbourhood_graph(source)


def to_graphml(source: Neighbourhood | Run) -> str:
    lines = ['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(to_networkx(source)), ""]
    return _NOT_XML.sub(" ", "\n".join(lines))


def _neighbourhood_graph(around: Neighbourhood) -> "nx.DiGraph[str]":
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node(around.title, label=around.title, inlinks=around.inlinks, relatedness=1.0)
    for other in around.neighbours:
        graph.add_node(other.title, label=other.title, inlinks=other.inlinks, relatedness=other.relatedness)
    for link in around.links:
        graph.add_edge(link.source, link.target, type="LINKS_TO", weight=link.relatedness)
    return graph


def _run_graph(run: Run) -> "nx.DiGraph[str]":
    graph: nx.DiGraph[str] = nx.DiGraph()

    def node(kind: str, key: str, label: str, **more: Any) -> str:
        graph.add_node(f"{kind}:{key}", kind=kind, label=label, **{k: v for k, v in more.items() if v})
        return f"{kind}:{key}"

    entities = [node("Entity", entity.id, entity.label) for entity in run.entities]
    for entity, source in zip(run.entities, entities, strict=True):
        if entity.article:
            graph.add_edge(source, node("Concept", entity.article, entity.article), type="SAME_AS", weight=1.0)
    placements = run.placements()
    for observation in run.observations:
        source = node("Observation", observation.id, observation.title or observation.id, url=observation.url)
        for entity, tie in placements[observation.id]:
            graph.add_edge(source, f"Entity:{entity.id}", type="REFERS_TO", weight=float(tie.confidence))
        for concept in observation.concepts:
            target = node("Concept", concept.title, concept.title)
            graph.add_edge(source, target, type="MENTIONS", weight=float(concept.weight))
    return graph
