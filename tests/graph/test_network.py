from pathlib import Path

import pytest
from wikis import write_dump

from namesakes.disambig import cluster
from namesakes.disambig.indexing import index
from namesakes.graph.cypher.recipes import RECIPES
from namesakes.graph.cypher.user_query import query
from namesakes.graph.errors import NoNetworkError, UnknownTitleError
from namesakes.graph.network.articles import Article, read_articles
from namesakes.graph.network.network import Network
from namesakes.loader.loading import load


@pytest.mark.parametrize("typed", ["NBA", "nba", " national_basketball  ASSOCIATION"])
def test_titles_resolve_through_redirects_and_case(typed, network):
    assert network.concept(typed).title == "National Basketball Association"


def test_the_closest_spelling_wins_and_punctuation_counts(existing, tmp_path):
    pages = {"Red meat": "A food.", "Red Meat": "A comic. [[C]]", "C": "A letter. [[Red Meat]]", "C++": "Code."}
    load(write_dump(tmp_path / "wiki.xml", pages), existing)
    found = Network.open(existing).find(["red meat", "red Meat", "c++", "c", "C#", "", "' OR 1=1 //"])
    assert [concept and concept.title for concept in found] == ["Red meat", "Red Meat", "C++", "C", None, None, None]


@pytest.mark.parametrize(
    ("typed", "cause", "suggestion"),
    [
        ("Machine lerning", "no article", "Machine learning"),
        ("Creed", "no article", "Creed (film)"),
        ("Jordan", "disambiguation page", "Michael I. Jordan"),
    ],
)
def test_unknown_titles_get_suggestions(typed, cause, suggestion, network):
    with pytest.raises(UnknownTitleError, match=cause) as error:
        network.concept(typed)
    assert suggestion in error.value.suggestions


def test_any_one_mistake_leads_to_the_article(existing, tmp_path):
    long = "List of the ten most linked articles in this wiki"
    pages = dict.fromkeys(("Jesus", "Jesus (film)", "Jesus!", "Москва", "Washington, D.C.", long), "Text.")
    load(write_dump(tmp_path / "wiki.xml", pages | {"A": "[[Jesus]]", "B": "[[Jesus]]"}), existing)
    network = Network.open(existing)
    typed = {
        "Jesus": ["Jesuz", "eJsus", "esus", "xJesus", "Jesuss", "Je sus"],
        "Москва": ["Масква", "Мсква"],
        "Washington, D.C.": ["Washingtonx D.C.", "Washington, DC."],
        long: [long.replace("most", "msot"), long.replace("ten ", "ten")],
    }
    for title, mistakes in typed.items():
        assert [network.search(mistake)[0].title for mistake in mistakes] == [title] * len(mistakes)
    with pytest.raises(UnknownTitleError, match=r"Try: Jesus(;|$)"):
        network.concept("Jesusse")


def test_articles_are_known_with_and_without_openings(existing, tmp_path):
    text = "Ada Ek (born 1950) is a chemist. She lives in Hull. [[Category:1950 births]]"
    load(write_dump(tmp_path / "wiki.xml", {"Ada Ek": text, "Stub": ""}), existing)
    summary, opening = "Ada Ek is a chemist.", "Ada Ek (born 1950) is a chemist. She lives in Hull."
    ada, stub = Article(7, "Ada Ek", summary, ["1950 births"], opening, "person", 1950), Article(14, "Stub", "", [])
    assert read_articles(existing, [7, 14]) == {7: ada, 14: stub}
    existing.write("MATCH (c:Concept) REMOVE c.opening, c.kind, c.born")
    assert read_articles(existing, [7, 14]) == {7: ada._replace(opening=summary), 14: stub}


def test_details_search_and_paths(network):
    details = network.details("UC Berkeley")
    assert details["categories"] == ["Universities"]
    assert details["redirects"] == ["UC Berkeley"]
    assert "berkeley" in [form["text"] for form in details["surface_forms"]]
    assert [concept.title for concept in network.search("chica")] == ["Chicago Bulls", "Chicago"]
    assert network.shortest_path("Chicago", "Phil Jackson") == ["Chicago", "Chicago Bulls", "Phil Jackson"]
    assert network.shortest_path("1998", "Chicago") is None


def test_without_a_wiki_nothing_starts(tmp_path):
    with pytest.raises(NoNetworkError, match="namesakes load"):
        Network.open()
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.title)
def test_each_recipe_is_documented_and_finds_something(recipe, database, demo_documents):
    if "latest index" in recipe.title:
        index(demo_documents)
    else:
        cluster(demo_documents, method="ws")
    assert query(recipe.cypher, recipe.parameters, confined=True).rows
    assert recipe.cypher in (Path(__file__).parents[2] / "docs" / "graph.md").read_text("utf-8")


def test_the_relatedness_recipe_agrees_with_the_product(network):
    recipe = RECIPES[2]
    [row] = query(recipe.cypher, recipe.parameters).rows
    assert row["relatedness"] == pytest.approx(network.relatedness(**recipe.parameters))


def test_only_what_needs_no_query_is_related_at_once(network, database):
    opened = Network.open(database)
    assert opened.relate_at_once("NBA", "Basketball") is None
    assert network.cache
    relation = opened.relate("NBA", "Basketball")
    assert opened.relate_at_once("NBA", "Basketball") == relation
    assert opened.relate_at_once("NBA", "Statistics") is None
    database.write("CREATE (note:Note) DELETE note")
    assert opened.relate_at_once("NBA", "Basketball") is None
