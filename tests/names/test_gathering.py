import json

import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.names.forms import fullest_name, kind_of
from namesakes.disambig.names.identity import contradictions
from namesakes.disambig.pile import Pile, gather, restored_pile, spans_in_text


def documents(**texts):
    return [Document(id, text) for id, text in texts.items()]


def ids(pile):
    return [document.id for document in pile.documents]


def test_a_search_sets_aside_documents_without_the_name():
    found = gather(
        "Edith Fowler",
        [
            *documents(
                full="Edith Fowler sings.",
                initial="A song by E. Fowler.",
                other="Hugh Fowler sings. Mr Fowler is tall.",
                word="The fowler shot a duck.",
                titled="Dr Fowler is in.",
                blank=" ",
            ),
            Document("broken", "", problem="it is damaged"),
            Document("vouched", "She sings.", name="Fowler, Edith"),
        ],
    )
    assert ids(found.pile) == ["full", "initial", "vouched"]
    assert found.flags == {"vouched": ["name-absent"]}
    assert found.set_aside == {
        "other": "another-name",
        "word": "name-absent",
        "titled": "name-absent",
        "blank": "empty",
        "broken": "unreadable",
    }


def test_a_title_and_surname_will_do_where_nobody_else_has_the_surname():
    found = gather("Edith Fowler", documents(full="Edith Fowler sings.", titled="Dear Dr Fowler", bare="Fowler Road"))
    assert (ids(found.pile), found.flags) == (["full", "titled"], {"titled": ["surname-only"]})


def test_all_stay_if_none_has_the_name():
    found = gather("Edith Fowler", documents(a="Rain.", b="Hugh Fowler sings."))
    assert (ids(found.pile), found.found, found.set_aside) == (["a", "b"], False, {})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Tom Pike", "Tom A. Pike met his uncle, Tom B. Pike."),
        ("Tom Pike", "Tom Pike Sr. left the farm to Tom Pike Jr. in May."),
        ("Tom Pike", "Tom Pike (1801-1870), a poet\nTom Pike (born 1975), a boxer"),
        ("Pike", "Anna Pike met Hugh Pike."),
        ("T. Pike", "Tom Pike met Tessa Pike."),
    ],
)
def test_a_document_with_two_bearers_is_two_items_and_can_be_restored(name, text):
    pile, _, flags, _ = gather(name, documents(both=text))
    assert (ids(pile), flags) == (["both", "both"], {"both": ["several-bearers"]})
    assert contradictions(pile.identities)[0, 1]
    items = [(one, spans_in_text(bearer, one)) for one, bearer in zip(pile.documents, pile.bearers, strict=True)]
    assert restored_pile(name, items[::-1]).identities == pile.identities[::-1]
    assert len(Pile(name, documents(both=text)).mentions[0].firsts) == 2


def test_a_restored_pile_keeps_mentions_that_a_search_would_not_find():
    (document,) = documents(a="Tom J. Pike, born 1950, is known as Pikey.")
    pile = restored_pile("Tom Pike", [(document, [(0, 11), (36, 41)])])
    assert pile.bearers[0].spans == [(0, 11), (36, 41)]
    assert (pile.identities[0].name.given, pile.identities[0].born) == (("tom", "j"), 1950)


def test_words_before_a_name_that_is_no_persons_do_not_part_it():
    pile = gather("Jaguar", documents(a="Used Jaguar and New Jaguar", b="The Atari Jaguar", c="a jaguar hunts")).pile
    assert ids(pile) == ["a", "b", "c"] and not contradictions(pile.identities).any()
    assert kind_of(pile.bearers, "Jaguar") is None


def test_a_record_bears_the_name_of_its_author():
    lists = {"a": ["Kim, A.", "Lee, Jae, 1950-"], "b": ["Jin Lee"], "c": ["Bo Lee"]}
    found = gather("J. Lee", [Document(id, "", title="Soil", fields={"authors": each}) for id, each in lists.items()])
    assert [(one.author, one.identity.born) for one in found.pile.bearers] == [(1, 1950), (0, None)]
    assert contradictions(found.pile.identities)[0, 1] and found.set_aside == {"c": "another-name"}


def test_a_window_keeps_the_mentions_in_their_places():
    pile = Pile("Tom Pike", documents(a="a b c Tom Pike d e f g Pike h i"), window=1)
    assert (len(pile.tokens[0].hashes), pile.mentions[0].firsts.tolist()) == (7, [1, 5])


def test_the_fullest_form_names_the_bearer():
    pile = gather("Tom Pike", documents(a="TOM PIKE", b="Tom Pike", c="Thomas J. Pike Jr. won", d="T. Pike")).pile
    assert fullest_name(pile.bearers, "Tom Pike") == ("Thomas J. Pike Jr.", ["Tom Pike", "T. Pike"])
    assert kind_of(pile.bearers, "Tom Pike") == "person"


def hard_case(shared, path):
    return [Document(**json.loads(line)) for line in (shared / "hard-cases" / path).read_text("utf-8").splitlines()]


def test_the_hard_spellings_are_found(shared):
    for document in hard_case(shared, "name-spellings/docs.jsonl"):
        assert gather(document.name, [document]).found != document.id.startswith("NOT-THERE"), document.id


def test_the_hard_given_names_are_told_apart(shared):
    assert ids(gather("Alan Carver", hard_case(shared, "given-names/docs.jsonl")).pile) == [
        "press1",
        "press2",
        "press3",
    ]
