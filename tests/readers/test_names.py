import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.names.mentions import NameFinder, name_words
from namesakes.graph.text.tokens import tokenise


def mentions(name, text):
    """Full mentions as written, and the others in brackets."""
    tokens = tokenise(text)
    found = NameFinder(name).find(tokens)
    spelt = [text[tokens.starts[a] : tokens.ends[b - 1]] for a, b in zip(found.firsts, found.ends, strict=True)]
    return [words if full else f"[{words}]" for words, full in zip(spelt, found.full, strict=True)]


@pytest.mark.parametrize(
    "name",
    [
        "Michael Jordan",
        "  MICHAEL   jórdan ",
        "Michael_Jordan",
        "Jordan, Michael",
        "Jordan, Michael, 1963-",
        "Jordan Jr., Michael",
        "Michael Jordan, Jr.",
        "Dr. Michael Jordan, PhD",
        "Michael Jordan (footballer, born 1986)",
    ],
)
def test_a_name_may_be_typed_in_many_ways(name):
    assert name_words(name) == ["michael", "jordan"]


def test_words_that_are_all_there_is_stay():
    assert name_words("Dr Pepper") == ["dr", "pepper"]
    assert name_words("(Hed)") == ["hed"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *(
            ("Michael Jordan", written)
            for written in [
                "Michael Jordan",
                "MICHAEL JORDAN",
                "michael jordan",
                "Michael\nJordan",
                "Michael I. Jordan",
                "Michael Jeffrey Jordan",
                "M. Jordan",
                "M. I. Jordan",
                "Jordan, Michael",
                "JORDAN Michael",
                "Jordan, M",
            ]
        ),
        ("José García", "Jose Garcia"),
        ("Jose Garcia", "Jose\u0301 GARCÍA"),
        ("John F. Kennedy", "John Kennedy"),
        ("Ludwig van Beethoven", "L. van Beethoven"),
        ("Tim Berners-Lee", "T. Berners-Lee"),
        ("Иван Вазов", "И. ВАЗОВ"),
        ("姚明", "姚明"),
    ],
)
def test_the_name_is_found_as_people_write_it(name, written):
    assert mentions(name, f"said of {written} in 1999") == [written]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Michael Jordan", "then JORDAN scored", ["[JORDAN]"]),
        ("Michael Jordan", "Michael went to Jordan", ["[Jordan]"]),
        ("Michael Jordan", "Michael Smith, Peter Jordan", ["[Jordan]"]),
        ("Michael Jordan", "Peter Jordan, Michael Smith", ["[Jordan]"]),
        ("Michael Jordan", "Jordan\n\nMichael", ["[Jordan]"]),
        ("Michael Jordan", "Jordan, Michael Jordan", ["[Jordan]", "Michael Jordan"]),
        ("Michael Jordan", "Michael Jordan Jordan", ["Michael Jordan", "[Jordan]"]),
        ("Michael Jordan", "Jordanian Michaels", []),
        ("Sam Smith", "Smith's book", ["[Smith]"]),
        ("Adam Smith", "Smith, a Scot. Ask Smith. A man", ["[Smith]", "[Smith]"]),
        ("Adam Smith", "Smith, A. wrote", ["Smith, A"]),
        ("Jaguar", "J. Jaguar Jaguar", ["Jaguar", "Jaguar"]),
        ("?", "anything?", []),
    ],
)
def test_neighbouring_words_are_not_taken_for_the_name(name, text, expected):
    assert mentions(name, text) == expected


WORDS = st.lists(st.sampled_from(["Michael", "Jordan", "jordan", "M.", "van", "Smith,", "\n\n"]), max_size=12)


@given(st.one_of(st.text(max_size=12), WORDS.map(lambda words: " ".join(words[:3]))), WORDS)
def test_mentions_are_in_order_and_never_overlap(name, words):
    tokens = tokenise(" ".join([*words, name]))
    found = NameFinder(name).find(tokens)
    assert (found.firsts < found.ends).all()
    assert (found.ends[:-1] <= found.firsts[1:]).all()
    assert (found.ends <= len(tokens.hashes)).all()
    assert len(found.firsts) or not name_words(name)
