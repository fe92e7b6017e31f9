"""Explore and the Cypher box, in Chromium."""

import re

import networkx as nx
import pytest
from pages import press
from playwright.sync_api import expect


def test_explore_by_keyboard(page, visit):
    visit("explore")
    expect(page.get_by_role("combobox")).to_be_focused()
    page.keyboard.type("basketb")
    expect(page.get_by_role("option").first).to_contain_text("Basketball")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Basketball")
    page.locator(".node.centre").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".node.centre")).to_have_count(2)
    page.reload()
    expect(page.locator(".node.centre")).to_have_count(2)
    page.get_by_title("See why").first.click()
    page.get_by_role("link", name="Back to the graph").click()
    expect(page.locator(".node.centre")).to_have_count(2)

    with page.expect_download() as download:
        press(page, "Download GraphML")
    graph = nx.read_graphml(download.value.path())
    assert set(graph) == {node.get_attribute("aria-label") for node in page.locator(".node").all()}
    assert len(graph.edges) == page.locator(".edge[d*='M'][d*='L']").count()
    for _ in range(3):
        page.go_back()
    expect(page.locator(".node.centre")).to_have_count(1)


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


@pytest.mark.parametrize(("typed", "meant"), [("Baskteball", "Basketball"), ("nba", "National Basketball Association")])
def test_enter_takes_the_suggestion_even_before_it_shows(page, visit, typed, meant):
    visit("explore")
    page.get_by_role("combobox").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(meant)


def test_a_mistake_in_the_second_concept_keeps_the_first(page, visit):
    visit("explore?title=Basketball&with=Machine+lerning")
    expect(page.locator("h1")).to_have_text("Basketball")
    page.get_by_role("alert").get_by_role("link", name="Machine learning").click()
    expect(page.locator(".chain .chip").last).to_have_text("Machine learning")


def test_on_a_phone_two_fingers_zoom_the_graph_in_place_and_one_scrolls_the_page(page, visit):
    page.set_viewport_size({"width": 390, "height": 700})
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    visit("explore?title=Basketball")
    centre, other = page.locator(".node.centre .shape"), page.locator(".node.plain").first
    expect(other).to_have_attribute("transform", re.compile("translate"))
    before, place = centre.bounding_box(), other.get_attribute("transform")
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2

    def touch(*steps):
        for kind, points in zip(["touchStart", *["touchMove"] * (len(steps) - 1)], steps, strict=True):
            fingers = [{"x": x + dx, "y": y + dy} for dx, dy in points]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(*([(-span, 0), (span, 0)] for span in (20, 40, 60)))
    expect(other).not_to_have_attribute("transform", place)
    assert centre.bounding_box() == pytest.approx(before, abs=3)
    touch(*([(0, -rise)] for rise in (0, 40, 80, 120)))
    expect(page.locator("main")).not_to_have_js_property("scrollTop", 0)


def test_the_table_rounds_and_hides_nothing(page, visit):
    visit("cypher")
    page.get_by_label("Cypher").fill("MATCH ({title: 'NBA Finals'})-[link:LINKS_TO]->(c {title: 'Utah Jazz'})")
    page.get_by_role("link", name="Runs").click()
    expect(page.get_by_label("Cypher")).to_have_count(0)
    page.get_by_role("link", name="Cypher").click()
    page.get_by_label("Cypher").press("Control+End")
    page.keyboard.insert_text(" RETURN 1234567.891, 9007199254740993, link, c")
    press(page, "Run")
    press(page, "Table")
    expected = ["1234567.891", "9007199254740993", "[:LINKS_TO]", "(:Concept) Utah Jazz"]
    expect(page.get_by_role("cell")).to_have_text(expected)
    page.get_by_text("(:Concept) Utah Jazz").click()
    expect(page.get_by_role("cell").last).to_contain_text("inlinks")


def test_an_empty_result_is_blamed_on_spelling_only_where_that_is_the_cause(page, visit):
    visit("cypher")
    for cypher, advice in [
        ("MATCH (c:Concept {title: 'basketball'}) RETURN c", "under the title “Basketball”."),
        ("MATCH (c:Concept {title: 'Basketball'}) WHERE c.inlinks < 0 RETURN c", "and nothing matched."),
    ]:
        page.get_by_label("Cypher").fill(cypher)
        press(page, "Run")
        expect(page.locator(".result p")).to_have_text(re.compile(f"{advice}$"))
