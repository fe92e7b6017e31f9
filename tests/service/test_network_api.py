import io
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest
from serving import refused, succeeded


def test_health_names_the_network(api, network):
    assert api.ask("health")["network"]["concepts"] == network.info.concepts


def test_openapi_describes_the_routes_and_their_errors(api):
    paths = succeeded(api.get(f"{api.address}openapi.json"))["paths"]
    assert {"/api/search", "/api/cluster", "/api/cypher", "/api/runs/{run_id}/corrections"} <= set(paths)
    assert set(paths["/api/cluster"]["post"]["requestBody"]["content"]) == {"application/json", "multipart/form-data"}
    assert all("default" in route["responses"] for path in paths.values() for route in path.values())


@pytest.mark.parametrize(
    ("path", "query"),
    [("search", {"q": "m"}), ("related", {"title": "Film"}), ("shared-inlinks", {"a": "Film", "b": "Actor"})],
)
def test_pages_add_up_to_the_whole_list(api, path, query):
    items, offset = [], 0
    while offset is not None:
        page = api.ask(path, **query, limit=2, offset=offset)
        items, offset = items + page["items"], page["next"]
    assert len(items) > 2
    assert items == api.ask(path, **query, limit=1000)["items"]


def test_relatedness_agrees_with_neo4j(api, network):
    titles = ["NBA", "Basketball", "Statistics"]
    expected = [[network.relatedness(a, b, cache=False) for b in titles] for a in titles]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda a: [api.ask("relatedness", a=a, b=b)["relatedness"] for b in titles], titles))
    assert 0 < expected[0][1] < 1
    for answer in (found, api.send_json("relatedness", titles=titles)["matrix"]):
        assert answer == [pytest.approx(row, abs=1e-5) for row in expected]


def test_details_and_path(api):
    assert api.ask("concept", title="nba")["title"] == "National Basketball Association"
    chain = api.ask("path", a="Scottie Pippen", b="Chicago")["titles"]
    assert (chain[0], chain[-1]) == ("Scottie Pippen", "Chicago")


def test_a_chain_goes_against_links_where_it_must(api, database):
    one_way = "MATCH (b:Concept)-[:LINKS_TO]->(a) WHERE shortestPath((a)-[:LINKS_TO*]->(b)) IS NULL"
    [lonely] = database.read(f"{one_way} RETURN a.title AS a, b.title AS b LIMIT 1")
    assert api.ask("path", **lonely)["titles"] is None
    assert api.ask("chain", **lonely) == {"titles": [lonely["a"], lonely["b"]], "forward": [False]}


def test_neighbours_as_json_and_graphml(api):
    around = api.ask("neighbours", title="Basketball", limit=5)
    exported = api.get("neighbours", params={"title": "Basketball", "limit": 5, "format": "graphml"})
    assert set(nx.read_graphml(io.BytesIO(exported.content))) == {"Basketball"} | {
        neighbour["title"] for neighbour in around["neighbours"]
    }
    assert around["total"] > len(around["neighbours"]) == 5


def test_annotate_counts_code_points(api):
    text = "🏀🏀 The Chicago Bulls reached the NBA Finals."
    [from_json] = api.send_json("annotate", documents=[text])
    [from_file] = succeeded(api.post("annotate", files={"files": ("game.txt", text.encode("utf-16"))}))
    assert from_json["concepts"] == from_file["concepts"]
    [mention] = next(c["mentions"] for c in from_json["concepts"] if c["title"] == "Chicago Bulls")
    assert text[mention["start"] : mention["end"]] == "Chicago Bulls"


def test_errors_have_one_shape(api):
    assert "Basketball" in refused(api.get("concept?title=Basketbal"), 404)["suggestions"]
    assert "limit" in refused(api.get("search?q=a&limit=0"), 400)["message"]
    assert "title" in refused(api.get("concept"), 400)["message"]
    refused(api.get("nothing"), 404)
    refused(api.put("search"), 405)
    refused(api.get("runs/none"), 404)
    refused(api.get(f"{api.address}static/..%2Fapp.py"), 404)


@pytest.mark.parametrize("path", ["relatedness", "annotate", "cluster", "cypher"])
@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"cypher": "RETURN \\ud800"}'], ids=len)
def test_a_damaged_body_is_bad_input(api, path, body):
    refused(api.post(path, content=body, headers={"content-type": "application/json"}), 400)
