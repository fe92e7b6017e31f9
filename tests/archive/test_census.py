from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.disambig.archive.census import take_census
from namesakes.disambig.document import Document
from namesakes.disambig.indexing import index
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import InputError


def mentions(*texts):
    """For each pile, the mentions of each item."""
    census = take_census([Document(str(at), text) for at, text in enumerate(texts)], Settings())
    return {
        key: [[text[a:b] for a, b in bearer.spans] for text, bearer in zip(pile.texts, pile.bearers, strict=True)]
        for key, pile in census.piles.items()
    }


def test_the_mentions_within_a_document_are_joined():
    found = mentions(
        "Transport minister Harriet Okafor met Sir Denis Thwaite in Leeds on Monday. Ms Okafor said that the Northern "
        "Rail Authority (NRA) had failed. Sir Denis, who chairs the NRA, disagreed. Okafor's plan goes to Paris next."
    )
    assert found == {
        "okafor": [["Harriet Okafor", "Okafor", "Okafor"]],
        "thwaite": [["Denis Thwaite", "Denis"]],
        "northernrailauthority (organisation)": [["Northern Rail Authority", "NRA", "NRA"]],
        "leeds (place)": [["Leeds"]],
        "paris (place)": [["Paris"]],
    }


def test_two_people_with_one_surname_keep_their_own_mentions():
    found = mentions("John Pike and his wife Anna Pike run the mill. Mr Pike said that Mrs Pike keeps the books.")
    assert found["pike"] == [["John Pike", "Pike"], ["Anna Pike", "Pike"]]


def test_an_abbreviation_that_one_document_spells_out_holds_in_the_others():
    found = mentions("The International Monetary Fund (IMF) cut its forecast.", "Officials of the IMF said nothing.")
    assert len(found["internationalmonetaryfund (organisation)"]) == 2


def test_other_languages_get_people_with_known_given_names_and_a_warning(caplog):
    text = "Die Cellistin Anna Müller spielt am Freitag mit dem Orchester in Hamburg, und Frau Müller freut sich sehr."
    run = index([text], save=False, options={"embeddings": False})
    assert {(e.name, e.kind, len(e.mentions)) for e in run.entities} == {
        ("Anna Müller", "person", 2),
        ("Hamburg", "place", 1),
    }
    assert run.observations[0].flags == ["not-english"] and "de: 1" in caplog.text


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["harriet okafor met the mayor of leeds"], "capitals"),
        (["王伟是一名医生。他在北京工作。"], "capitals"),
        (["It rained all day. Nobody came."], "seem to name no"),
        ([Document("a", " ")], "No document has a text"),
    ],
)
def test_an_archive_without_names_is_refused_with_the_reason(texts, reason):
    with pytest.raises(InputError, match=reason):
        index(texts, save=False)


def test_the_authors_of_records_are_piled_by_initial_and_surname():
    lists = [["Lei Wang", "Okafor, H."], ["Wang, L.", "Bo Wang"]]
    records = [Document(str(at), "", title="On Upland Soil", fields={"authors": one}) for at, one in enumerate(lists)]
    piles = take_census(records, Settings()).piles
    assert {key: [one.author for one in pile.bearers] for key, pile in piles.items()} == {
        "l. wang": [0, 0],
        "h. okafor": [1],
        "b. wang": [1],
    }


PIECES = [
    "Mr",
    "Anna",
    "Pike",
    "PIKE",
    "J.",
    "Jr.",
    "of",
    "the",
    "Bank",
    "van",
    "'s",
    ",",
    "\n\n",
    "Ltd",
    "Leeds",
    "said",
    "É",
    "9",
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map(" ".join))
def test_no_word_is_in_two_mentions(text):
    piles = take_census([Document("a", text)], Settings(language="en")).piles.values()
    spans = sorted(span for pile in piles for bearer in pile.bearers for span in bearer.spans)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))


def test_a_caption_that_runs_into_a_sentence_names_two_people():
    found = mentions("Harriet Okafor speaks in Leeds. Photograph by Laura Quill Okafor said that fares would fall.")
    assert (found["okafor"], found["quill"]) == ([["Harriet Okafor", "Okafor"]], [["Laura Quill"]])


def test_a_hyphenated_given_name_keeps_its_small_syllable():
    found = mentions("President Moon Jae-in met Harriet Okafor in Seoul on Monday.")
    assert [["Moon Jae-in"]] in found.values()


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Naomi Campbell opens Paris show. The model walked on Monday in Paris.", "paris (place)"),
        ("Laura Quill sued Baker & McKenzie.", "bakermckenzie (organisation)"),
    ],
)
def test_a_name_that_the_tagger_takes_for_a_person_gets_its_kind_from_the_setting(text, key):
    assert key in mentions(text)


def test_a_companys_name_ends_at_its_legal_form():
    found = mentions("The referee told Quillnet Ltd. Football is its trade.", "Shares of Nippon Wool Co. Ltd. fell.")
    assert found["quillnet (organisation)"] == [["Quillnet Ltd"]]
    assert found["nipponwool (organisation)"] == [["Nippon Wool Co. Ltd"]] and len(found) == 2
