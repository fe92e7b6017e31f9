from serving import refused, serving

from namesakes.cli.demo import DEMO_WIKI
from namesakes.graph.server.database import Database
from namesakes.graph.status import server_status
from namesakes.loader.loading import load

PAIR = {"a": "Basketball", "b": "Chicago Bulls"}


def test_from_no_wiki_through_a_restart_to_another_wiki(tmp_path):
    without_links = (
        DEMO_WIKI.read_text("utf-8").replace("[[Chicago Bulls]]", "Bulls").replace("Utah Jazz", "Utah Stars")
    )
    (changed := tmp_path / "changed.xml").write_text(without_links, "utf-8")
    with Database(tmp_path / "home") as database, serving(tmp_path) as api:
        assert api.ask("health")["network"] is None
        assert api.ask("runs")["items"] == []
        assert refused(api.get("relatedness", params=PAIR), 409)["code"] == "no_network"
        assert refused(api.post("cypher", json={"cypher": "RETURN 1"}), 409)["code"] == "no_network"
        assert database.is_empty()
        run = api.clustered(documents=["Jordan plays.", "Jordan teaches."], name="Jordan", method="bow")

        load(DEMO_WIKI, database)
        before = api.ask("relatedness", **PAIR)
        assert api.ask("concept", title="Utah Jazz")
        api.send_json("cypher", cypher="RETURN 1")

        login = {"NEO4J_URI": server_status(database)["uri"], "NEO4J_PASSWORD": database.home.password()}
        (elsewhere := tmp_path / "elsewhere").mkdir()
        with serving(elsewhere, NAMESAKES_HOME=str(elsewhere), **login) as guest:
            guest.send_json("cypher", cypher="RETURN 1")
            assert database.home.stop()
            assert "NEO4J_URI" in refused(guest.get("health"), 503)["message"]
            # The managed server's own service starts it again.
            for service in (api, guest):
                assert service.ask("search", q="utah")["items"][0]["title"] == "Utah Jazz"
                assert service.ask("relatedness", **PAIR) == before
                assert service.send_json("cypher", cypher="RETURN 1")["rows"]

        load(changed, database, replace=True)
        assert api.ask("relatedness", **PAIR)["inlinks_b"] < before["inlinks_b"]
        refused(api.get("concept?title=Utah Jazz"), 404)
        assert api.send_json("cypher", cypher="MATCH (c:Concept {title: 'Utah Stars'}) RETURN c")["rows"]
        assert len(api.ask(f"runs/{run}")["documents"]) == 2
        later = api.clustered(documents=["Jordan beat the Utah Stars at basketball."], name="Jordan", method="ws")
        assert "Utah Stars" in api.ask(f"runs/{later}")["documents"][0]["concepts"]
