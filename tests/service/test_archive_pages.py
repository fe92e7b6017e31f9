"""Indexing and matching, from the form to the result, in Chromium."""

import csv

from pages import press, reaches_past_the_screen
from playwright.sync_api import expect

from namesakes.cli.demo import DEMO_DOCUMENTS
from namesakes.disambig.indexing import index
from namesakes.graph.runs.store import RunStore

NEWS = [
    "The senator John Smith Jr. met Maria Lopez in Boston on Monday. Lopez praised him.",
    "John Smith Jr., the senator, thanked Maria Lopez for her work in Boston.",
    "John Smith Sr., a retired farmer, sold his tractor to Peter Novak.",
]


def test_index_an_archive_and_browse_it(page, visit, api, report, database):
    visit("cluster?task=index")
    page.get_by_label("Or paste texts").fill("\n---\n".join(NEWS))
    press(page, "Index")
    expect(page.get_by_role("button", name="Maria Lopez")).to_be_visible()
    page.get_by_role("link", name="With namesakes").click()
    expect(page.locator(".item.entity")).to_have_count(2)
    page.get_by_label("Filter the entities").fill("smith jr")
    page.locator(".item.entity").click()
    expect(page.locator(".block", has_text="Namesakes")).to_contain_text("John Smith Sr.")
    expect(page.locator(".block", has_text="Appears with")).to_contain_text("Maria Lopez")
    press(page, "Link to…")
    page.get_by_role("radio", name="Maria Lopez").check()
    expect(page.locator("dialog blockquote")).to_contain_text("senator")
    press(page, "Close")
    page.get_by_role("checkbox").first.check()
    press(page, "Split 1 off")
    expect(page.locator(".member")).to_have_count(1)

    run = RunStore(database).get("last")
    [sharing] = api.ask(f"runs/{run.id}/shared-names")["items"]
    assert len(sharing["entities"]) == 3
    added = api.ended(api.send_json(f"runs/{run.id}/assign", documents=[{"id": "new", "text": "Peter Novak farms."}]))
    assert added["runs"][0]["documents"] == 4
    assert api.ask(f"runs/{run.id}/entities", q="nov")["items"][0]["name"] == "Peter Novak"
    assert api.ask(f"runs/{run.id}/appears-with", entity="Maria Lopez")["items"][0]["passages"]


def test_the_report_of_an_archive(page, report, database):
    page.goto(report(index(NEWS, database=database, save=False)))
    page.locator(".item.entity", has_text="Peter Novak").click()
    expect(page.locator(".block", has_text="Appears with")).to_contain_text("John Smith Sr.")
    expect(page.locator(".member strong")).to_have_text("Peter Novak")


def test_match_a_list_and_decide(page, visit, tmp_path):
    subjects = "Ref,Who,Notes\nA1,Michael Jordan,Chicago Bulls basketball player\nA2,Ann Lee,singer\n"
    (table := tmp_path / "watch.csv").write_text(subjects)
    page.set_viewport_size({"width": 390, "height": 800})
    visit("cluster?task=match")
    page.get_by_label("Look for").select_option("list")
    page.locator(".drop", has_text="table of subjects").locator("[multiple]").set_input_files(table)
    for heading, field in {"Ref": "entity", "Who": "name", "Notes": "text"}.items():
        page.get_by_label(f"The column {heading} holds").select_option(field)
    page.locator(".drop", has_text="Drop files").locator("[multiple]").set_input_files(DEMO_DOCUMENTS)
    press(page, "Match")
    expect(page.locator("li.card").first).to_contain_text("Michael Jordan (A1)")
    expect(page.locator("summary")).to_contain_text("1 subject")
    assert not reaches_past_the_screen(page)
    title, listed = page.locator("li.card h2").first.inner_text(), page.locator("li.card").count()
    press(page.locator("li.card").first, "No")
    expect(page.locator("li.card")).to_have_count(listed - 1)
    with page.expect_download() as download:
        press(page, "Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))
    assert len(rows) == 12
    assert [(row["title"], row["decided"]) for row in rows if row["decided"]] == [(title, "no")]


def test_match_one_subject_in_a_saved_run(page, visit, run):
    visit(f"runs/{run.id}")
    page.get_by_role("link", name="Match…").click()
    page.get_by_label("Name", exact=True).fill("Michael Jordan")
    page.get_by_label("What you know").fill("professor of machine learning and statistics at Berkeley")
    press(page, "Match")
    page.locator("li.card h2 a").first.click()
    expect(page.locator(".entity-link")).to_have_text(run.placements()["lecture"][0][0].label)


def test_an_archive_is_corrected_and_undone_without_a_new_download(page, visit, api, database):
    run = index(NEWS, database=database, save=True)
    smith = next(entity for entity in run.entities if entity.name == "John Smith Jr.")
    downloads = []
    page.on("response", lambda got: got.status == 200 and f"{run.id}?" in got.url and downloads.append(got.url))
    visit(f"runs/{run.id}?entity={smith.id}")
    listed = page.locator(".item.entity")
    expect(listed).to_have_count(len(run.entities))
    page.get_by_role("checkbox").first.check()
    press(page, "Split 1 off")
    expect(listed).to_have_count(len(run.entities) + 1)
    shown = listed.all_inner_texts()
    press(page, "Undo")
    expect(listed).to_have_count(len(run.entities))
    assert len(downloads) == 1

    api.send_json(f"runs/{run.id}/corrections", action="split", documents=[f"{smith.documents[0]}@{smith.id}"])
    page.get_by_role("link", name="Documents", exact=True).click()
    page.get_by_role("link", name="Entities", exact=True).click()
    expect(listed).to_have_count(len(run.entities) + 1)
    assert sorted(listed.all_inner_texts()) == sorted(shown)


def test_the_changes_of_corrections_add_up_to_the_whole_archive(api, database):
    run = index(NEWS, database=database, save=True)
    ids = {entity.name: entity.id for entity in run.entities}
    held = {entity["id"]: entity for entity in api.ask(f"runs/{run.id}")["entities"]}
    for change in (
        {"action": "merge", "entities": [ids["John Smith Jr."], ids["John Smith Sr."]]},
        {"action": "rename", "entity": ids["Maria Lopez"], "label": "The mayor"},
        {"action": "rename", "entity": ids["Maria Lopez"], "label": "The senator"},
        {"action": "forget", "number": 1},
    ):
        changes = api.send_json(f"runs/{run.id}/corrections", brief=True, **change)["changes"]
        held = {id: one for id, one in held.items() if id not in changes["gone"]}
        held |= {entity["id"]: entity for entity in changes["entities"]}
        whole = api.get(f"runs/{run.id}")
        assert held == {entity["id"]: entity for entity in whole.json()["entities"]}
        assert (changes["corrections"], changes["etags"][1]) == (whole.json()["corrections"], whole.headers["etag"])
