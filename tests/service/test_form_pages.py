"""The forms that start jobs, in Chromium."""

import os
import re

from pages import press
from playwright.sync_api import expect

from namesakes.cli.demo import DEMO_DOCUMENTS


def test_cluster_dropped_chosen_and_pasted_documents(page, visit, tmp_path):
    visit("cluster")
    page.get_by_label("Method").select_option("ws")
    press(page, "Cluster")
    expect(page.get_by_role("alert")).to_contain_text("Add some documents")
    page.locator("input[name=name]").fill("Michael Jordan")
    page.locator("input[type=file][multiple]").set_input_files(DEMO_DOCUMENTS)
    (folder := tmp_path / "pages" / "sport").mkdir(parents=True)
    (folder / "page.html").write_text("<title>Dropped</title><p>Michael Jordan of the Chicago Bulls")
    (folder / ".DS_Store").write_text("Not a document")
    (folder / "script.js").write_text("var jordan = 23;")
    zone, devtools = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send(
            "Input.dispatchDragEvent", {"type": step, "x": zone["x"] + 20, "y": zone["y"] + 20, "data": dragged}
        )
    expect(page.locator(".drop .chip")).to_have_text(
        ["documents.jsonl", "pages/sport/page.html", "pages/sport/script.js"]
    )
    page.get_by_label("Or paste texts").fill("Michael Jordan on statistics\n---\nMichael Jordan in a film")
    press(page, "Cluster")
    expect(page.locator("ul.notice")).to_contain_text("script.js")
    page.get_by_role("link", name="Open the result").click()
    expect(page.locator(".run-heading")).to_contain_text("15 documents")
    expect(page.get_by_role("button", name="Dropped")).to_be_attached()

    press(page, "Add documents")
    page.get_by_label("Or paste texts").fill("Michael Jordan in the NBA Finals")
    press(page, "Add")
    expect(page.locator(".run-heading")).to_contain_text("16 documents")
    expect(page.locator(".item")).to_have_text(re.compile("text-3.*New"))


def test_a_job_shows_its_progress_and_can_be_cancelled(page, visit, api, demo_documents):
    texts = [document.text * 30 for document in demo_documents]
    job = api.send_json("cluster", documents=texts, name="Jordan", method="lda", k=2, options={"sweeps": 10**6})
    visit("cluster")
    expect(page.locator(".ranking .badge").first).to_have_text("Running")
    listed, page = page, page.context.new_page()
    page.goto(f"{listed.url}/{job['id']}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.locator(".badge")).to_have_text("Cancelled")
    expect(listed.locator(".ranking .badge").first).to_have_text("Cancelled")


def test_a_table_with_headings_of_its_own(page, visit, api, tmp_path):
    (table := tmp_path / "cuttings.csv").write_text("Ref,Who,Story\n7,Ann Lee,Ann Lee sings.\n")
    visit("cluster")
    page.locator("input[type=file][multiple]").set_input_files(table)
    expect(page.get_by_role("cell")).to_have_text(["7", "Ann Lee", "Ann Lee sings."])
    table.write_text("Ref,Who,Story\n7,Ann Lee,Ann Lee sings.\n8,Bo Ray,Bo Ray rows.\n")
    os.utime(table, (0, 1e9))
    press(page, "Cluster")
    expect(page.get_by_role("alert")).to_contain_text("since it was chosen: cuttings.csv")
    page.locator("input[type=file][multiple]").set_input_files(table)
    expect(page.get_by_role("cell")).to_have_count(6)

    for heading, field in {"Ref": "id", "Who": "name", "Story": "text"}.items():
        page.get_by_label(f"The column {heading} holds").select_option(field)
    page.locator("input[name=name]").fill("Ann Lee")
    page.get_by_label("Method").select_option("bow")
    expect(page.locator("form .notice")).to_contain_text("the column “Who”")
    page.locator("input[name=name]").fill("")
    press(page, "Cluster")
    page.get_by_role("link", name="Bo Ray").click()
    page.locator(".tabs").get_by_text("Documents").click()
    expect(page.locator(".page h2")).to_have_text("8")


def test_a_folder_is_chosen_by_keyboard(page, visit, tmp_path):
    (folder := tmp_path / "pages").mkdir()
    (folder / "a.txt").write_text("Jordan")
    visit("cluster")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").press("Enter")
    chooser.value.set_files(folder)
    expect(page.locator(".drop .chip")).to_have_text(["pages/a.txt"])


def test_typed_text_lasts_until_its_own_job_is_done(page, visit, api):
    texts = page.get_by_label("Or paste texts")
    old = api.ended(api.send_json("cluster", documents=["Lee sings."], name="Lee", method="bow"))
    visit("cluster")
    page.locator("input[name=name]").fill("Ann Lee")
    page.get_by_label("Method").select_option("bow")
    texts.fill("Ann Lee sings.\n---\nAnn Lee rows.")
    visit(f"cluster/{old['id']}")
    expect(page.locator(".run-heading")).to_be_visible()
    visit("cluster")
    page.reload()
    expect(texts).to_have_value(re.compile("rows"))

    page.get_by_text("More settings").click()
    (k := page.get_by_label("Number of entities")).fill("0")
    page.get_by_text("More settings").click()
    press(page, "Cluster")
    expect(k).to_be_focused()
    k.fill("50")
    press(page, "Cluster")
    expect(page.locator("ul.notice")).to_contain_text("50")
    page.get_by_role("link", name="Open the result").click()
    expect(page.locator(".run-heading")).to_contain_text("50 entities asked for")
    visit("cluster")
    expect(texts).to_have_value("")


def test_documents_that_could_not_be_added_are_still_there(page, visit, run, tmp_path):
    (table := tmp_path / "odd.csv").write_text("Ref,Who\n1,2\n")
    visit(f"runs/{run.id}")
    press(page, "Add documents")
    page.locator("input[type=file][multiple]").set_input_files(table)
    page.get_by_label("Or paste texts").fill("Michael Jordan scores.")
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("no column holds the text")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    page.get_by_role("link", name="Go back and try again").click()
    expect(page.get_by_label("Or paste texts")).to_have_value("Michael Jordan scores.")
