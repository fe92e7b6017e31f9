import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wikis import as_existing_server, write_dump

from namesakes.disambig import Document, annotate
from namesakes.disambig.articles.candidates import title_head
from namesakes.disambig.concepts.choice import best_of, load_chooser, probabilities
from namesakes.disambig.concepts.coherence import lead_over_rivals
from namesakes.disambig.concepts.senses import forms_of
from namesakes.disambig.profiles.describe import likely_articles
from namesakes.disambig.training.held_out import hold_out, is_held_out
from namesakes.disambig.training.same_as import cases_of
from namesakes.disambig.training.wiki_weights import rebuild_wiki_weights
from namesakes.graph import Network
from namesakes.graph.errors import InputError
from namesakes.loader import load
from namesakes.loader.paragraphs import read_article_texts

FILLER = " Nothing more is known of it, although many have asked about it over the years and some still do today."
PAGES = {
    "Al Marsh (cellist)": "'''Al Marsh''' (born 1950) is a cellist of the [[Norhaven Orchestra]].",
    "Al Marsh (footballer)": "'''Al Marsh''' (born 1981) is a footballer at [[Wexcombe Rovers]].",
    "Michael Jordan": "'''Michael Jordan''' is a basketball player. [[Category:1963 births]]",
    **dict.fromkeys(["Norhaven Orchestra", "Wexcombe Rovers", "Jordan", "Islam in Ruritania", "2007 Awards"], "Text."),
    **dict.fromkeys(["World Cello Union", "United States"], "Text."),
}
for n in range(24):
    PAGES[f"Concert {n}"] = "The cellist [[Al Marsh (cellist)|Al Marsh]] led the [[Norhaven Orchestra]]." + FILLER
    PAGES[f"Match {n}"] = "The footballer [[Al Marsh (footballer)|Al Marsh]] scored for [[Wexcombe Rovers]]." + FILLER
    PAGES[f"Trip {n}"] = "From [[Jordan]] to [[Ruritania]] and the [[United States|U.S.]] in [[2007 Awards|2007]]."
    PAGES[f"Game {n}"] = "[[Michael Jordan]] met the [[World Cello Union]] in the [[United States|USA]]."
PAGES["Mosque"] = "It is in [[Islam in Ruritania|Ruritania]]."


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    return write_dump(tmp_path_factory.mktemp("wiki") / "wiki.xml", PAGES)


@pytest.fixture(scope="module")
def wiki(second_server, dump):
    with as_existing_server(second_server, dump.parent / "home") as database:
        database.write("MATCH (n) DETACH DELETE n")
        load(dump, database)
        yield Network.open(database)


def links_in(text, wiki):
    places = sorted((span, one.title) for one in annotate([text], wiki)[0][1] for span in one.spans)
    return [(text[start:end], title) for (start, end), title in places]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She went from Jordan to Ruritania in 2007.", [("Jordan", "Jordan")]),
        ("Trade with the U.S. grew.", [("U.S", "United States")]),
        ("Trade with the USA grew.", [("USA", "United States")]),
        ("Michael Jordan left. Jordan said no.", [("Michael Jordan", "Michael Jordan"), ("Jordan", "Michael Jordan")]),
        ("Peter Jordan left. Mr Jordan said no.", []),
        (
            "The World Cello Union met. The WCU agreed.",
            [(x, "World Cello Union") for x in ("World Cello Union", "WCU")],
        ),
        ("The Union Street Association met. The USA agreed.", []),
        ("", []),
        ("!!! 1 2 3", []),
    ],
)
def test_links_what_a_reader_would(text, expected, wiki):
    assert links_in(text, wiki) == expected


def test_a_link_has_a_probability_and_on_request_its_rivals(wiki):
    text = "Al Marsh played for Wexcombe Rovers."
    [marsh] = [one for one in annotate([text], wiki, candidates=3)[0][1] if one.text == "Al Marsh"]
    [(rival, chance)] = marsh.candidates
    assert (marsh.title, rival) == ("Al Marsh (footballer)", "Al Marsh (cellist)")
    assert marsh.probability > 20 * chance and marsh.probability + chance <= 1
    assert "candidates" not in annotate([text], wiki)[0][1][0].to_dict()
    assert annotate([text], wiki, min_probability=1)[0][1] == []
    with pytest.raises(InputError, match="between 0 and 1"):
        annotate([text], wiki, min_probability=2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cellist Al Marsh joined the Norhaven Orchestra.", "Al Marsh (cellist)"),
        ("The cellist Al Marsh (born 1920) joined the Norhaven Orchestra.", None),
        ("Al Marsh is a dentist who keeps bees.", None),
    ],
)
def test_somebody_else_is_always_among_the_answers(text, expected, wiki):
    rated = likely_articles("Al Marsh", Document("d", text), wiki)
    assert len(rated) == 2 and sum(chance for _, chance in rated) <= 1
    assert next((title for title, chance in rated if chance >= 0.5), None) == expected


def test_no_title_is_all_qualifier():
    assert [*map(title_head, ["Provo, Utah", "Creed (film)", ", Utah"])] == ["Provo", "Creed", ", Utah"]


def test_held_out_links_leave_the_network(wiki, dump):
    held = hold_out(wiki, read_article_texts([dump]))
    taken = sum(article.title.startswith(("Concert", "Match")) for article in held.articles)
    [form] = forms_of(wiki.cache, ["Al Marsh"])
    assert taken and held.cache.form_links[form] == wiki.cache.form_links[form] - taken
    assert not any(is_held_out(page, 4) for page in held.cache.ids[held.cache.inlinks].tolist())


def test_the_recipe_learns_from_a_tiny_wiki(wiki, dump, tmp_path):
    story = {"text": "He is in Jordan.", "mentions": [{"start": 9, "end": 15, "title": "Jordan"}]}
    assert cases_of(hold_out(wiki, read_article_texts([dump])), for_fitting=True)
    rebuild_wiki_weights(wiki, read_article_texts([dump]), [story], tmp_path)
    for file in ("linker.json", "same_as.json"):
        chooser = load_chooser(tmp_path / file)
        usual = {name: [mean, mean] for name, mean in zip(chooser.inputs, chooser.means, strict=True)}
        low, high = chooser.scores(usual | {"mean relatedness": [0, 1], "closest clues": [0, 1]})
        assert high > low


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 9)), max_size=12))
def test_candidates_are_compared_within_their_question(pairs):
    questions, values = np.array(pairs, np.int64).reshape(-1, 2).T
    rivals = [
        [v for at, (q, v) in enumerate(pairs) if q == question and at != own] for own, question in enumerate(questions)
    ]
    assert lead_over_rivals(values, questions).tolist() == [
        v - max(r, default=0) for v, r in zip(values, rivals, strict=True)
    ]
    assert values[best_of(values, questions)].tolist() == [values[questions == q].max() for q in np.unique(questions)]
    assert (np.bincount(questions, probabilities(values.astype(float), questions)) < 1).all()
