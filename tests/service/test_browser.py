"""Each flow of the browser and of the report, in Chromium."""

import csv
import json
from dataclasses import replace

import pytest
from pages import downloaded, press, reaches_past_the_screen
from playwright.sync_api import expect

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.disambig.clustering import cluster
from namesakes.disambig.review.explanation import explain
from namesakes.graph.runs.model import Entity, Observation, Run, Tie
from namesakes.graph.status import server_status


def test_inspect_a_run(page, visit, run):
    visit("runs")
    page.get_by_label("Search the runs").fill(run.id.upper())
    expect(page.locator("tbody tr")).to_have_count(1)
    page.locator("tbody a").click()
    expect(page.locator(".item.entity strong")).to_have_text([entity.label for entity in run.entities])
    expect(page.locator(".node:not(.concept)")).to_have_count(12)
    expect(page.locator(".node.concept").first).to_be_attached()
    page.locator(".item.entity").first.press("Enter")
    expect(page.locator(".member")).to_have_count(len(run.entities[0].documents))
    expect(page.locator(".item.entity").first).to_be_focused()
    expect(page.locator(".profile")).to_contain_text(run.entities[0].profile["concepts"][0]["title"])

    page.locator(".tabs").get_by_text("Documents").click()
    opened = run.observations[run.position(page.locator(".page .code").inner_text())]
    assert opened.confidence == min(observation.confidence for observation in run.observations)
    expect(page.locator(".prose")).to_have_text(opened.text)
    spans = sorted(span for concept in opened.concepts for span in concept.spans)
    expect(page.locator("mark")).to_have_text([opened.text[start:end] for start, end in spans])

    following = page.locator(".item strong").nth(1).inner_text()
    press(page, "Confirm")
    expect(page.locator(".page h2")).to_have_text(following)

    assert json.loads(downloaded(page, "JSON"))["id"] == run.id
    assert len(list(csv.DictReader(downloaded(page, "CSV").splitlines()))) == 12


@pytest.mark.parametrize("offline", [False, True])
def test_aligned_concepts(page, api, signed_in, report, run, database, offline):
    page.goto(f"{report(run) if offline else api.address}#/runs/{run.id}/compare?a=finals&b=shoes")
    expected = explain(run, "finals", "shoes", database=database)
    expect(page.locator("h2")).to_have_text("Together")
    expect(page.locator(".stage")).to_contain_text(expected["reason"].partition(". ")[0].partition(" ")[2][1:])
    for tab, direction in zip(("Left to right", "Right to left"), expected["alignment"]["directions"], strict=True):
        (button := page.get_by_role("button", name=tab)).click()
        assert float(button.inner_text().split()[-1]) == pytest.approx(direction["SR"], abs=0.002)
        drawn = {title.partition(":")[0] for title in page.locator(".alignment title").all_text_contents()}
        assert drawn == {f"{pair['concept']} to {pair['aligned']}" for pair in direction["pairs"] if pair["sr"]}
    page.get_by_role("button", name="Change…").last.click()
    page.get_by_role("radio", name="Lecture announcement").check()
    press(page, "Compare")
    expect(page.get_by_role("heading", name="Apart", exact=True)).to_be_visible()


def test_every_page_fits_a_phone(page, visit, run):
    page.set_viewport_size({"width": 390, "height": 800})
    views = {
        "": ".node",
        "?entity=e1": ".member",
        "/documents": ".prose",
        "/compare": ".aligned",
        "/dendrogram": ".leaves",
    }
    others = {"runs": "td", "cluster": ".drop", "explore?title=Basketball": ".node", "cypher?recipe=0": ".node"}
    for place, awaited in ({f"runs/{run.id}{view}": awaited for view, awaited in views.items()} | others).items():
        visit(place)
        expect(page.locator(f"main:not([aria-busy]) {awaited}").first).to_be_attached()
        assert not reaches_past_the_screen(page), place


def test_the_printed_address_signs_in_for_every_tab(page, api):
    page.goto(api.address)
    expect(page.get_by_label("Token")).to_be_visible()
    page.goto(f"{api.address}#token={api.token}")
    expect(page.locator(".status")).to_contain_text("concepts")
    assert api.token not in page.url
    (other := page.context.new_page()).goto(f"{api.address}#/explore")
    expect(other.locator("h1")).to_have_text("Explore the network")


def test_the_token_is_asked_for(page, locked_api, token):
    page.goto(f"{locked_api.address}#/explore")
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Explore the network")


def test_errors_say_what_to_do(page, visit):
    visit("runs/none")
    expect(page.locator(".empty")).to_contain_text("no saved run")
    page.context.set_offline(True)
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".empty")).to_contain_text("does not answer")
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.locator("h1")).to_have_text("Explore the network")


@pytest.mark.parametrize("offline", [False, True])
def test_markup_in_documents_stays_text(page, api, signed_in, report, database, other_site, offline):
    markup = f'</script><!--<img src="{other_site.address}"><script>document.title="ran"</script>'
    text = f"🏀🏀 {markup} The Chicago Bulls play basketball."
    documents = [
        {"id": f"../{markup}?a=b#c%", "title": markup, "text": text, "url": "javascript:alert(1)"},
        {"id": "__proto__", "text": text, "url": other_site.address},
    ]
    [run] = cluster(documents, markup, "ws", database=database)
    address = f"{report(run) if offline else api.address}#/runs/{run.id}"
    for view, awaited in [("", ".node"), ("?entity=e1", ".member"), ("/dendrogram", ".leaves"), ("/compare", "mark")]:
        page.goto(address + view)
        expect(page.locator(awaited).first).to_be_attached()
        expect(page.locator("main img, main script")).to_have_count(0)
    page.goto(f"{address}/documents")
    page.locator(".item").filter(has=page.locator("strong", has_text=markup)).click()
    expect(page.locator(".page h2")).to_have_text(markup)
    expect(page.locator(".prose")).to_have_text(text)
    expect(page.locator("mark", has_text="Bulls")).to_have_text("Chicago Bulls")
    expect(page.locator("span.url")).to_have_text("javascript:alert(1)")
    assert page.title().startswith(markup)
    assert not other_site.requested


def test_a_page_of_another_site_changes_nothing(chromium, api, other_site):
    jobs = api.ask("jobs")
    with chromium.new_page() as page:
        page.goto(other_site.address)
        request = {"method": "POST", "mode": "no-cors", "body": json.dumps({"documents": ["A text"], "name": "Jordan"})}
        attempt = "([url, request]) => fetch(url, request).then(() => 'answered', () => 'failed')"
        assert page.evaluate(attempt, [f"{api.address}api/cluster", request]) == "failed"
    assert api.ask("jobs") == jobs


def test_the_report_of_the_command_opens_offline(page, namesakes, tmp_path):
    documents = [json.loads(line) for line in DEMO_DOCUMENTS.read_text("utf-8").splitlines()]
    two_names = [*documents, documents[0] | {"name": "Phil Jackson"}]
    (source := tmp_path / "documents.json").write_text(json.dumps(two_names))
    assert namesakes("cluster", source, "--method", "bow", "--report", tmp_path / "report.html").code == 0
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    page.get_by_role("link", name="Michael Jordan").click()
    expect(page.locator(".node")).to_have_count(12)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    assert len(list(csv.DictReader(downloaded(page, "CSV").splitlines()))) == 12
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".prose")).to_have_count(2)


def test_a_large_run_is_drawn_a_part_at_a_time(page, report):
    ids = [f"d{number}" for number in range(12_000)]
    chain = [[0 if step == 1 else len(ids) + step - 2, step, 1 - step / len(ids)] for step in range(1, len(ids))]
    entities = [
        Entity("e1", "Most", list(map(Tie, ids[:9000]))),
        *(Entity(f"e{n}", ids[n], [Tie(ids[n])]) for n in range(9000, len(ids))),
    ]
    run = Run("Many", "bow", entities, [Observation(id, "A text") for id in ids])
    address = report(replace(run, details=replace(run.details, leaves=ids, merges=chain, threshold=0.25)))
    for view, awaited in [("", ".node"), ("?entity=e1", ".member"), ("/documents", ".prose"), ("/dendrogram", ".cut")]:
        page.goto(f"{address}#/runs/{run.id}{view}")
        expect(page.locator(awaited).first).to_be_attached()
        assert page.locator("main *").count() < 5000


def test_the_managed_server_speaks_bolt_over_a_websocket_as_neo4j_browser_needs(chromium, other_site, database):
    greet = """(address) => new Promise((resolve, reject) => {
        const socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer", onerror: reject });
        socket.onopen = () => socket.send(new Uint8Array([0x60, 0x60, 0xb0, 0x17, 0, 0, 4, 5, ...Array(12).fill(0)]));
        socket.onmessage = ({ data }) => resolve([...new Uint8Array(data)]);
    })"""
    with chromium.new_page() as page:
        page.goto(other_site.address)
        assert page.evaluate(greet, server_status(database)["uri"].replace("bolt:", "ws:")) == [0, 0, 4, 5]
