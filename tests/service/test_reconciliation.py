import json

import httpx
import pandas as pd
import pytest
from reconciler import reconcile
from serving import PATIENCE, refused, succeeded

PLAYER, PROFESSOR = (
    "Chicago Bulls basketball player who won the NBA Finals",
    "professor of machine learning at Berkeley",
)


@pytest.fixture
def stranger():
    """As OpenRefine's pages ask: from another origin, and without the token."""
    headers = {"origin": "http://localhost:3333", "sec-fetch-site": "cross-site"}
    with httpx.Client(headers=headers, timeout=PATIENCE, trust_env=False) as client:
        yield client


def best(url, name, description):
    table = pd.DataFrame({"name": [name], "description": [description]})
    return reconcile(table["name"], property_mapping={"description": table["description"]}, reconciliation_endpoint=url)


@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_an_existing_client_tells_namesakes_apart(api, run):
    entities, concepts = (api.ask("reconciliation", **scope)["url"] for scope in ({"run": run.id}, {}))
    placements = run.placements()
    for description, document, title in [
        (PLAYER, "finals", "Michael Jordan"),
        (PROFESSOR, "lecture", "Michael I. Jordan"),
    ]:
        assert best(entities, "Michael Jordan", description)["id"].tolist() == [placements[document][0][0].id]
        assert best(concepts, "Michael Jordan", description)["id"].tolist() == [title]


def test_a_bare_name_of_several_bearers_matches_none(api, run, stranger):
    url = api.ask("reconciliation", run=run.id)["url"]
    queries = {"bare": {"query": "Michael Jordan"}, "absent": {"query": "Ann Lee"}, "blank": {"query": " "}}
    found = succeeded(stranger.get(url, params={"queries": json.dumps(queries)}))
    assert [candidate["match"] for candidate in found["bare"]["result"]] == [False] * 3
    assert found["absent"] == found["blank"] == {"result": []}
    refused(stranger.post(url, data={"queries": "[1]"}), 400)
    refused(stranger.post(url, data={"queries": json.dumps(dict.fromkeys(range(101), queries["bare"]))}), 413)


def test_a_bare_title_matches_a_topic_or_a_place_but_no_person(api, stranger):
    queries = {name: {"query": name} for name in ("basketball", "Chicago", "Scottie Pippen")}
    found = succeeded(stranger.post(api.ask("reconciliation")["url"], data={"queries": json.dumps(queries)}))
    firsts = [(answer["result"][0]["id"], answer["result"][0]["match"]) for answer in found.values()]
    assert firsts == [("Basketball", True), ("Chicago", True), ("Scottie Pippen", False)]


def test_each_service_of_the_manifest_answers(api, stranger):
    url = api.ask("reconciliation")["url"]
    manifest = succeeded(stranger.get(url))

    def ask(service, **query):
        return succeeded(stranger.get(service["service_url"] + service["service_path"], params=query))

    for what, prefix, id in [
        ("entity", "scottie", "Scottie Pippen"),
        ("type", "per", "person"),
        ("property", "bo", "born"),
    ]:
        assert ask(manifest["suggest"][what], prefix=prefix)["result"][0]["id"] == id
    assert "Pippen" in stranger.get(manifest["preview"]["url"].replace("{{id}}", "Scottie%20Pippen")).text
    properties = ask(manifest["extend"]["propose_properties"], type="person")["properties"]
    extension = json.dumps({"ids": ["Scottie Pippen", "Nobody"], "properties": properties})
    rows = succeeded(stranger.post(url, data={"extend": extension}))["rows"]
    assert "basketball" in rows["Scottie Pippen"]["summary"][0]["str"] and rows["Nobody"]["summary"] == []


def test_a_key_opens_its_own_endpoint_and_nothing_else(api, run, stranger):
    url = api.ask("reconciliation", run=run.id)["url"]
    key = url.split("/")[-2]
    assert api.token not in url
    for answer in (stranger.get(url), stranger.options(url)):
        assert answer.is_success and answer.headers["access-control-allow-origin"] == "*"
    for other in (url.replace(run.id, "last"), url.replace(run.id, "concepts"), url.replace(key, "0" * 32)):
        refused(answer := stranger.get(other), 403)
        assert "access-control-allow-origin" not in answer.headers
        refused(api.get(other, headers={"authorization": ""}), 401)
    refused(stranger.get(f"{url}/%2E%2E/%2E%2E/%2E%2E/api/runs"), 404)
    refused(api.get("runs", headers={"authorization": f"Bearer {key}"}), 401)
