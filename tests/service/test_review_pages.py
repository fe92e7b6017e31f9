"""The review of a run, in Chromium."""

from pages import press
from playwright.sync_api import expect

from namesakes.disambig.clustering import cluster
from namesakes.disambig.review.queue import questions
from namesakes.graph.runs.store import RunStore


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

    assert sorted(len(entity.documents) for entity in RunStore(database).get(run.id).entities) == [4, 8]
    page.locator(".tabs").get_by_text("Corrections").click()
    undo = page.locator(".members").get_by_role("button", name="Undo")
    expect(undo).to_have_count(4)
    undo.first.hover()
    page.mouse.down(), page.mouse.up()
    expect(heading).to_contain_text("in 3 entities")
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    page.reload()
    expect(undo).to_have_count(3)

    press(page, "Delete")
    press(dialog, "Delete the run")
    expect(dialog).to_have_count(0)
    assert run.id not in {summary.id for summary in RunStore(database).summaries()}


def test_the_cut_is_previewed_and_applied(page, visit, api, run):
    visit(f"runs/{run.id}/dendrogram")
    expect(page.locator(".controls")).to_contain_text(": 3 entities")
    expect(page.get_by_role("button", name="Apply this cut")).to_be_disabled()
    assert float(page.get_by_role("slider").input_value()) > 0
    page.get_by_role("slider").press("End")
    expect(page.locator(".controls")).to_contain_text(": 12 entities")
    page.get_by_role("slider").press("Home")
    page.reload()
    expect(page.locator(".controls")).to_contain_text(": 1 entity")
    press(page, "Apply this cut")
    expect(page.locator(".moves li")).to_have_count(8)
    press(page, "Go ahead")
    expect(page.locator(".run-heading")).to_contain_text("in 1 entity")
    press(page, "Restore the first cut")
    press(page, "Go ahead")
    expect(page.locator(".run-heading")).to_contain_text("in 3 entities")

    api.send_json(f"runs/{run.id}/corrections", action="split", documents=["finals"])
    page.reload()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".controls")).to_contain_text("with your corrections: 2 entities")


def test_what_would_move_is_shown_first_and_can_be_undone(page, visit, run):
    heading = page.locator(".run-heading")
    visit(f"runs/{run.id}/compare?a={run.entities[0].documents[0]}&b={run.entities[1].documents[0]}")
    press(page, "They are the same")
    expect(page.locator(".moves li")).to_have_count(4)
    press(page, "Cancel")
    page.reload()
    expect(heading).to_contain_text("in 3 entities")
    press(page, "They are the same")
    press(page, "Go ahead")
    expect(heading).to_contain_text("in 2 entities")
    press(page.locator(".toast"), "Undo")
    expect(heading).to_contain_text("in 3 entities")


def test_the_queue_empties(page, visit, database, demo_documents):
    [run] = cluster(demo_documents[:4], method="bow", threshold=0, database=database)
    assert questions(run, database=database)
    visit(f"runs/{run.id}/review")
    answered = 0
    while page.locator(".stage h2, .empty h2").inner_text() != "Nothing is left to review":
        expect(page.locator(".pair .name").last).to_be_in_viewport()
        press(page, "The same")
        page.locator("dialog .primary").or_(page.locator(".tabs a", has_text=f"Corrections{answered + 1}")).click()
        answered += 1
        expect(page.locator(".tabs")).to_contain_text(f"Corrections{answered}")
        visit(f"runs/{run.id}/review")
        page.reload()
    assert 0 < answered < 6
    assert len(RunStore(database).get(run.id).corrections) == answered


def test_a_document_that_was_set_aside_is_brought_back(page, visit, database):
    documents = [{"id": "named", "text": "Ann Lee sings."}, {"id": "nameless", "text": "She sings on."}]
    [run] = cluster(documents, "Ann Lee", "bow", database=database)
    visit(f"runs/{run.id}")
    page.get_by_role("link", name="1 set aside").click()
    expect(page.locator(".page")).to_contain_text("does not bear the name")
    press(page, "Bring back…")
    page.get_by_role("radio").last.check()
    press(page, "Bring back")
    expect(page.locator(".run-heading")).to_contain_text("2 documents in 1 entity")


def test_an_article_is_chosen_and_removed_and_the_dossier_downloaded(page, visit, run):
    visit(f"runs/{run.id}?entity=e1")
    page.locator(".article").get_by_role("button", name="Choose").click()
    page.get_by_role("combobox").fill("scottie")
    page.get_by_role("option").first.click()
    press(page, "Choose")
    expect(page.locator(".article")).to_contain_text("Scottie PippenConfirmed")
    press(page, "Remove it")
    expect(page.locator(".article")).to_contain_text("has no Wikipedia article")
    with page.expect_download() as download:
        press(page, "Download dossier")
    dossier, titles = download.value.path().read_text("utf-8"), {o.id: o.title for o in run.observations}
    assert [titles[entity.documents[0]] in dossier for entity in run.entities] == [True, False, False]


def test_a_long_document_opens_at_the_name_of_each_of_its_bearers(page, visit, database):
    menus = "Home | News | Sport\n" * 200
    text = f"{menus}John Smith Jr. rows for Leeds.\n{menus}His father, John Smith Sr., was a judge."
    [run] = cluster([text, "John Smith Jr. rows."], "John Smith", "one-in-one", database=database)
    placed = run.placements()["0"]
    assert len(placed) == 2
    for entity, tie in placed:
        visit(f"runs/{run.id}/documents?id=0&entity={entity.id}")
        start, end = tie.spans[0]
        expect(page.locator("strong.name", has_text=text[start:end])).to_be_in_viewport()
