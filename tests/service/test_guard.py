import socket
from http.client import HTTPConnection

import pytest
from serving import refused


@pytest.mark.parametrize("host", ["localhost", "example.org", "[", ""])
def test_by_default_nothing_is_read_or_deleted_without_the_token(api, run, host):
    headers = {"host": host, "authorization": ""}
    for path in ("health", f"runs/{run.id}/documents", f"runs?token={api.token}", f"{api.address}openapi.json"):
        refused(api.get(path, headers=headers), 401)
    refused(api.delete(f"runs/{run.id}", headers=headers), 401)


def test_the_owner_alone_can_read_the_token_from_the_home(api, database, namesakes, monkeypatch):
    monkeypatch.delenv("NAMESAKES_TOKEN", raising=False)
    file = database.home.folder / "token"
    assert file.read_text() == namesakes("serve", "--show-token").out == f"{api.token}\n"
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "[::1]:8765"])
def test_loopback_by_any_name_or_through_a_tunnel(api, host):
    assert api.get("health", headers={"host": host, "origin": f"http://{host}"}).is_success


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://example.org"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_website_can_neither_read_nor_change(api, run, headers):
    refused(api.get("runs", headers=headers), 403)
    refused(api.delete(f"runs/{run.id}", headers=headers), 403)
    assert api.ask(f"runs/{run.id}")["id"] == run.id


def test_a_chosen_token(locked_api, token):
    assert locked_api.token is None, "It is not printed."
    for wrong in ({}, {"authorization": f"Bearer {token[:-1]}"}, {"authorization": "Bearer é".encode()}):
        refused(locked_api.get("runs", headers=wrong), 401)
    right = {"authorization": f"Bearer {token}", "host": "namesakes.example.org"}
    assert locked_api.get("relatedness?a=NBA&b=Basketball", headers=right).json()["relatedness"] > 0
    refused(locked_api.get("runs", headers=right | {"origin": "https://example.org"}), 403)


def test_an_oversized_request_is_refused_before_it_is_sent(api):
    connection = HTTPConnection(api.base_url.host, api.base_url.port)
    connection.request("POST", "/api/cluster", headers={**api.headers, "content-length": str(10**9)})
    assert connection.getresponse().status == 413
    connection.close()


def test_an_oversized_request_of_unstated_length(api):
    chunks = (b" " * 100_000 for _ in range(11))
    assert "1 MB" in refused(api.post("cypher", content=chunks), 413)["message"]


def test_a_weak_token_is_refused(namesakes, monkeypatch):
    monkeypatch.setenv("NAMESAKES_TOKEN", "short")
    assert "16 or more" in namesakes("serve").err


def test_a_taken_port(namesakes):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = namesakes("serve", "--port", taken.getsockname()[1])
    assert finished.code == 1
    assert "--port" in finished.err
