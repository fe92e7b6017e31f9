from pathlib import Path

import pytest
from wikis import write_dump

from namesakes.disambig import cluster
from namesakes.graph.cypher.recipes import RECIPES
from namesakes.graph.cypher.user_query import query
from namesakes.graph.errors import NoNetworkError, UnknownTitleError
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
    cluster(demo_documents, method="ws")
    assert query(recipe.cypher, recipe.parameters, confined=True).rows
    assert recipe.cypher in (Path(__file__).parents[2] / "docs" / "graph.md").read_text("utf-8")


def test_the_relatedness_recipe_agrees_with_the_product(network):
    recipe = RECIPES[2]
    [row] = query(recipe.cypher, recipe.parameters).rows
    assert row["relatedness"] == pytest.approx(network.relatedness(**recipe.parameters))
