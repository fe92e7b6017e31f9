"""Each flow of the browser and of the report, in Chromium."""

import csv
import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.cli.output.report import write_report
from namesakes.disambig.clustering import cluster
from namesakes.disambig.review.explanation import explain
from namesakes.graph.runs.model import Entity, Observation, Run
from namesakes.graph.runs.store import RunStore
from namesakes.graph.status import server_status


@pytest.fixture
def signed_in(page, api):
    script = f"if (location.protocol === 'http:') localStorage['namesakes-token'] = '{api.token}'"
    page.add_init_script(script)


@pytest.fixture
def visit(page, api, signed_in):
    return lambda place: page.goto(f"{api.address}#/{place}")


@pytest.fixture
def report(tmp_path, database):
    def write(*runs):
        with (path := tmp_path / "report.html").open("w", encoding="utf-8") as stream:
            write_report(runs, stream)
        return path.as_uri()

    return write


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def downloaded(page, format):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        press(page, format)
    return download.value.path().read_text("utf-8")


def test_explore_by_keyboard(page, visit):
    visit("explore")
    expect(page.get_by_role("combobox")).to_be_focused()
    page.keyboard.type("basketb")
    expect(page.get_by_role("option").first).to_contain_text("Basketball")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Basketball")
    page.locator(".node.centre").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".node.centre")).to_have_count(2)
    page.reload()
    expect(page.locator(".node.centre")).to_have_count(2)


def test_the_graph_pans_zooms_and_expands(page, visit):
    visit("explore?title=Scottie+Pippen")
    node = page.get_by_role("button", name="Chicago Bulls")
    for gesture in (
        lambda: (page.mouse.move(30, 300), page.mouse.down(), page.mouse.move(60, 320), page.mouse.up()),
        lambda: page.mouse.wheel(0, 100),
    ):
        expect(node).to_have_attribute("transform", re.compile("translate"))
        before = node.get_attribute("transform")
        gesture()
        expect(node).not_to_have_attribute("transform", before)
    shown = page.locator(".node").count()
    node.locator(".shape").click()
    expect(page.locator(".node").nth(shown)).to_be_attached()


def test_two_concepts(page, visit, network):
    visit("explore?title=Basketbal")
    page.get_by_role("link", name="Basketball", exact=True).click()
    page.get_by_label("Relate it to another").fill("NBA")
    page.keyboard.press("Enter")
    expect(page.locator(".score strong")).to_have_text(f"{network.relatedness('Basketball', 'NBA'):.3f}")
    expect(page.locator(".block").first.locator(".chip")).to_have_text(network.shared_inlinks("Basketball", "NBA", 60))


def test_cluster_dropped_chosen_and_pasted_documents(page, visit, tmp_path):
    visit("cluster")
    page.get_by_label("Method").select_option("ws")
    press(page, "Cluster")
    expect(page.get_by_role("alert")).to_contain_text("Add some documents")
    page.locator("input[name=name]").fill("Michael Jordan")
    page.locator("input[type=file]").set_input_files(DEMO_DOCUMENTS)
    (folder := tmp_path / "pages" / "sport").mkdir(parents=True)
    (folder / "page.html").write_text("<title>Dropped</title><p>Michael Jordan of the Chicago Bulls")
    (folder / ".DS_Store").write_text("Not a document")
    zone, devtools = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send(
            "Input.dispatchDragEvent", {"type": step, "x": zone["x"] + 20, "y": zone["y"] + 20, "data": dragged}
        )
    expect(page.locator(".drop .chip")).to_have_text(["documents.jsonl", "sport/page.html"])
    page.get_by_label("Or paste texts").fill("Michael Jordan on statistics\n---\nMichael Jordan in a film")
    press(page, "Cluster")
    expect(page.locator(".run-heading")).to_contain_text("15 documents")
    expect(page.get_by_role("button", name="Dropped")).to_be_attached()

    press(page, "Add documents")
    page.get_by_label("Or paste texts").fill("Michael Jordan in the NBA Finals")
    press(page, "Add")
    expect(page.locator(".run-heading")).to_contain_text("16 documents")


def test_a_job_shows_its_progress_and_can_be_cancelled(page, visit, api, demo_documents):
    texts = [document.text for document in demo_documents]
    job = api.send_json("cluster", documents=texts, name="Jordan", method="lda", k=2, options={"sweeps": 10**6})
    visit(f"cluster/{job['id']}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.locator(".badge")).to_have_text("Cancelled")


def test_inspect_a_run(page, visit, run):
    visit("runs")
    page.get_by_role("row").filter(has_text=run.id).get_by_role("link").click()
    expect(page.locator(".item.entity strong")).to_have_text([entity.label for entity in run.entities])
    expect(page.locator(".node:not(.concept)")).to_have_count(12)
    expect(page.locator(".node.concept").first).to_be_attached()
    page.locator(".item.entity").first.press("Enter")
    expect(page.locator(".member")).to_have_count(len(run.entities[0].documents))
    expect(page.locator(".item.entity").first).to_be_focused()
    expect(page.locator(".profile")).to_contain_text(run.entities[0].profile["concepts"][0]["title"])

    page.locator(".tabs").get_by_text("Documents").click()
    doubtful = min(run.observations, key=lambda observation: (not observation.flags, observation.confidence))
    expect(page.locator(".prose")).to_have_text(doubtful.text)
    spans = sorted(span for concept in doubtful.concepts for span in concept.spans)
    expect(page.locator("mark")).to_have_text([doubtful.text[start:end] for start, end in spans])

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
    expect(page.locator(".figures")).to_contain_text(f"meet at{expected['merged_at']:.3f}")
    for tab, direction in zip(("Left to right", "Right to left"), expected["alignment"]["directions"], strict=True):
        (button := page.get_by_role("button", name=tab)).click()
        assert float(button.inner_text().split()[-1]) == pytest.approx(direction["SR"], abs=0.002)
        drawn = {title.partition(":")[0] for title in page.locator(".alignment title").all_text_contents()}
        assert drawn == {f"{pair['concept']} to {pair['aligned']}" for pair in direction["pairs"] if pair["sr"]}
    page.get_by_role("button", name="Change…").last.click()
    page.get_by_role("radio", name="Lecture announcement").check()
    press(page, "Compare")
    expect(page.get_by_role("heading", name="Apart", exact=True)).to_be_visible()


def test_corrections(page, visit, run, database):
    heading, dialog = page.locator(".run-heading"), page.get_by_role("dialog")
    visit(f"runs/{run.id}?entity=e1")
    press(page, "Rename")
    page.get_by_label("Label").fill("The first")
    page.keyboard.press("Enter")
    expect(page.locator(".page h2")).to_have_text("The first")
    page.get_by_role("checkbox").first.check()
    press(page, "Split 1 off")
    expect(heading).to_contain_text("in 4 entities")
    press(page, "Move…")
    dialog.get_by_role("radio").first.check()
    press(dialog, "Move")
    expect(heading).to_contain_text("in 3 entities")
    press(page, "Merge with…")
    dialog.get_by_role("checkbox", name="The first").check()
    press(dialog, "Merge")
    expect(heading).to_contain_text("in 2 entities")

    saved = RunStore(database).get(run.id)
    assert sorted(len(entity.documents) for entity in saved.entities) == [4, 8]
    page.locator(".tabs").get_by_text("Corrections").click()
    expect(page.get_by_role("button", name="Forget")).to_have_count(len(saved.corrections))
    page.get_by_role("button", name="Forget").last.click()
    expect(page.get_by_role("button", name="Forget")).to_have_count(len(saved.corrections) - 1)

    press(page, "Delete")
    press(dialog, "Delete the run")
    expect(dialog).to_have_count(0)
    assert run.id not in {summary.id for summary in RunStore(database).summaries()}


def test_the_cut_is_previewed_and_applied(page, visit, run):
    visit(f"runs/{run.id}/dendrogram")
    expect(page.locator(".controls")).to_contain_text(": 3 entities")
    page.get_by_role("slider").press("End")
    expect(page.locator(".controls")).to_contain_text(": 12 entities")
    page.get_by_role("slider").press("Home")
    page.reload()
    expect(page.locator(".controls")).to_contain_text(": 1 entity")
    press(page, "Apply this cut")
    expect(page.locator(".run-heading")).to_contain_text("in 1 entity")


def test_cypher(page, visit):
    visit("cypher")
    page.get_by_role("link", name="What a concept links to").click()
    expect(page.get_by_role("button", name="Machine learning")).to_be_visible()
    press(page, "Table")
    expect(page.get_by_role("columnheader")).to_have_text(["concept", "link", "other"])
    page.get_by_label("Cypher").fill("CREATE (:Note)")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Only reading")
    page.reload()
    expect(page.get_by_label("Cypher")).to_have_value("CREATE (:Note)")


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
    entities = [Entity("e1", "Most", ids[:9000]), *(Entity(f"e{n}", ids[n], [ids[n]]) for n in range(9000, len(ids)))]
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
