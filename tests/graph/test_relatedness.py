import itertools
import math
import shutil
import subprocess
import sys
from contextlib import nullcontext

import networkx as nx
import numpy as np
import pytest
from wikis import pages_of, write_dump

from namesakes.cli.demo import DEMO_WIKI
from namesakes.disambig import cluster
from namesakes.graph import Database, reporting_to
from namesakes.graph.cypher.user_query import query
from namesakes.graph.errors import ConflictError
from namesakes.graph.network.bulk_relatedness import ConceptColumns
from namesakes.graph.network.network import Network
from namesakes.loader.loading import load

GRAPHS = {
    "sparse": nx.gnp_random_graph(30, 0.08, seed=1, directed=True),
    "dense": nx.gnp_random_graph(20, 0.7, seed=2, directed=True),
    "hubs": nx.DiGraph(nx.scale_free_graph(70, seed=3)),
}


def oracle(graph, a, b):
    into_a, into_b = (set(graph.predecessors(node)) - {node} for node in (a, b))
    if a == b or not into_a & into_b:
        return float(a == b)
    few, many = sorted((len(into_a), len(into_b)))
    return max(1 - math.log(many / len(into_a & into_b)) / math.log(len(graph) / few), 0)


def load_graph(graph, database, folder):
    load(write_dump(folder / "wiki.xml", pages_of(graph)), database, replace=True)
    return Network.open(database)


@pytest.mark.parametrize("kind", GRAPHS)
def test_every_way_of_computing_agrees_with_networkx(kind, existing, tmp_path):
    graph = GRAPHS[kind]
    network = load_graph(graph, existing, tmp_path)
    titles = [f"Topic {node}" for node in graph]
    expected = np.array([[oracle(graph, a, b) for b in graph] for a in graph])
    pairs = list(itertools.product(titles, titles))
    assert np.count_nonzero(expected) - len(graph) > 0
    assert network.relate_pairs(pairs, cache=False) == pytest.approx(expected.ravel())
    assert network.relate_pairs(pairs, cache=True) == pytest.approx(expected.ravel())
    assert network.matrix(titles) == pytest.approx(expected, abs=1e-5)

    rows = np.arange(len(graph))
    sums = ConceptColumns(network.cache, rows).sums(rows, rows % 2, np.array([0, 5, len(rows)]), rows)
    assert sums == pytest.approx(np.where(rows % 2, expected[:, 5:].sum(1), expected[:, :5].sum(1)), abs=1e-4)

    best = sorted((value for value in expected[0, 1:] if value > 0), reverse=True)[:5]
    assert [concept.relatedness for concept in network.related(titles[0], 5)] == pytest.approx(best)

    around = network.neighbours(titles[0], 1000)
    inside = graph.subgraph([0, *nx.all_neighbors(graph, 0)])
    assert {(link.source, link.target): link.relatedness for link in around.links} == pytest.approx(
        {(f"Topic {a}", f"Topic {b}"): oracle(graph, a, b) for a, b in inside.edges if a != b}
    )
    assert network.shared_inlinks(*titles[:2], cache=False) == network.shared_inlinks(*titles[:2])


def test_a_cache_never_answers_for_another_network(existing, tmp_path):
    pair = ("Topic 0", "Topic 1")
    first = load_graph(GRAPHS["dense"], existing, tmp_path)
    before = first.relate(*pair)
    second = load_graph(GRAPHS["hubs"], existing, tmp_path)
    assert second.relate(*pair) == second.relate(*pair, cache=False) != before
    with pytest.raises(ConflictError):
        first.relate(*pair)
    assert first.current().relate(*pair) == second.relate(*pair)

    query("MATCH (:Concept {title: 'Topic 0'})<-[link:LINKS_TO]-() DELETE link", database=existing, write=True)
    assert second.current().related("Topic 0") == []


MOVE_A_LINK = """
MATCH (a:Concept {title: $source})-[link:LINKS_TO]->(:Concept {title: $old}) MATCH (new:Concept {title: $new})
DELETE link CREATE (a)-[:LINKS_TO]->(new)"""


@pytest.mark.parametrize("server", ["database", "existing"])
def test_a_link_that_another_client_moves_is_noticed(server, request, demo_documents):
    database = request.getfixturevalue(server)
    if server == "existing":
        load(DEMO_WIKI, database)
    pair = ("Chicago Bulls", "Basketball")
    held = Network.open(database)
    assert len(held.cache)
    before = held.relate(*pair)
    tasks = []
    with reporting_to(lambda description, *_: tasks.append(description) or nullcontext(abs)):
        cluster(demo_documents, method="ws", database=database)
        assert held.is_current()
        assert "Checking the links" not in tasks
        database.write("MATCH (c:Concept {title: 'Film'}) SET c.note = 1 REMOVE c.note")
        assert held.is_current()
    source = held.shared_inlinks(*pair)[0]
    database.write(MOVE_A_LINK, source=source, old="Basketball", new="1998")
    try:
        for network in (held.current(), Network.open(database)):
            assert len(network.cache)
            assert network.relate(*pair) == network.relate(*pair, cache=False) != before
    finally:
        database.write(MOVE_A_LINK, source=source, old="1998", new="Basketball")
    assert Network.open(database).relate(*pair) == before


def test_a_write_of_ours_that_is_under_way_makes_no_reader_check_the_links(network, database):
    assert len(network.cache) and network.is_current()
    tasks = []
    with reporting_to(lambda description, *_: tasks.append(description) or nullcontext(abs)):
        with Database(database.home.folder) as writer, writer.writing():
            writer.write("MATCH (c:Concept {title: 'Film'}) SET c.note = 1 REMOVE c.note")
            assert network.is_current()
        assert Network.open(database).info == network.info
    assert tasks == []


def test_the_tables_and_neo4j_give_the_same_cache(existing, tmp_path):
    odd = {
        "ﬁn": "Ada (born 1900) is one. [[𐐀𐐁]] [[Topic 3|zoë]] [[Topic 1|zoe]] [[1984|zoe]] [[Gone|zoe]] [[東京]]",
        "𐐀𐐁": "It is a town. [[Topic 9|ｚ]] [[Topic 2|힣]] [[ﬁn|ﾝ]] [[Old]]",
        "東京": "",
        "1984": "[[Topic 1]]",
        "Old": ("redirect", "Topic 5"),
    }
    load(write_dump(tmp_path / "wiki.xml", odd | pages_of(GRAPHS["hubs"])), existing)
    from_tables = {name: np.array(array) for name, array in vars(Network.open(existing).cache).items()}
    shutil.rmtree(existing.cache_folder)
    for name, array in vars(Network.open(existing).cache).items():
        np.testing.assert_array_equal(from_tables[name], array, name, strict=True)
    assert set(from_tables["kinds"]) == {0, 1, 3}


def test_a_cache_that_is_cut_short_while_in_use_is_filled_again(database):
    program = """
from namesakes.graph import Network
network = Network.open()
before = network.related("Machine learning")
for path in network.database.cache_folder.glob("*/*.npy"):
    path.write_bytes(b"")
assert network.related("Machine learning") == before"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("damage", ["truncate", "overwrite", "delete"])
def test_a_damaged_cache_is_filled_again(damage, network, database):
    expected = network.related("Machine learning")
    [path] = database.home.folder.glob("cache/*/*/outlinks.npy")
    data = path.read_bytes()
    path.unlink()
    if damage != "delete":
        path.write_bytes(data[:200] if damage == "truncate" else data[:200].ljust(len(data), b"\x7f"))
    assert Network.open(database).related("Machine learning") == expected
