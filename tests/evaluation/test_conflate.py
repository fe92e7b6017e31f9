import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.conflation import conflate
from namesakes.graph.errors import InputError

NAMES = ["Bill Clinton", "Tony Blair"]


def conflated(texts, names=NAMES, **choices):
    made = conflate([Document(str(at), text) for at, text in enumerate(texts)], names, **choices)
    return {document.text: min(made.gold[document.id]) for document in made.documents}


def test_every_form_is_hidden_and_mixed_or_repeated_texts_are_dropped():
    texts = [
        "Bill Clinton spoke. Mr CLINTON left!",
        "“Blair, Tony” voted",
        "Tony Blair voted",
        "Tony Blair met Clinton",
    ]
    assert conflated(texts, pseudo_name="X") == {"X spoke. Mr X left!": "Bill Clinton", "“X” voted": "Tony Blair"}


def test_windows_separate_names_in_one_document():
    found = conflated(["a b Bill Clinton c d e f Tony Blair g"], window=1)
    assert found == {"b Clinton_Blair c": "Bill Clinton", "f Clinton_Blair g": "Tony Blair"}


def test_other_spellings_and_ordinary_words():
    found = conflated(
        ["the EU, a union", "the European Union", "in Peru"], ["European Union|EU", "Peru"], pseudo_name="X"
    )
    assert found == {"the X, a union": "European Union", "the X": "European Union", "in X": "Peru"}


def test_a_shared_surname_goes_with_the_full_name():
    texts = ["Bill Clinton ran. Then Clinton won", "Hillary Clinton wrote. Then Clinton left"]
    found = conflated(texts, ["Bill Clinton", "Hillary Clinton"], pseudo_name="X")
    assert found == {"X ran. Then X won": "Bill Clinton", "X wrote. Then X left": "Hillary Clinton"}


def test_balance():
    texts = ["Tony Blair voted", *(f"Bill Clinton {number}" for number in range(5))]
    assert sorted(conflated(texts, balance=True).values()) == NAMES


@given(st.lists(st.sampled_from([*NAMES, "Blair", "Clinton", "and", "so", ",", "\n\n"])), st.none() | st.integers(1, 4))
def test_no_name_leaks(words, window):
    found = conflated(["Bill Clinton 1", "Tony Blair 2", " ".join(words)], pseudo_name="X", window=window)
    assert all("X" in text and "Clinton" not in text and "Blair" not in text for text in found)


@pytest.mark.parametrize("names", [["Tony Blair"], ["Tony Blair", "tony blair"], ["Tony Blair", "?"], NAMES])
def test_unusable_names(names):
    with pytest.raises(InputError):
        conflated(["Tony Blair voted"], names)


@pytest.mark.parametrize("ending", ["jsonl", "csv", "json"])
def test_the_set_can_be_evaluated(namesakes, tmp_path, ending):
    (tmp_path / "news.csv").write_text("text\nBill Clinton ran\nBill Clinton won\nTony Blair voted\n")
    made = tmp_path / f"set.{ending}"
    assert not namesakes("conflate", tmp_path / "news.csv", "--name", NAMES[0], "--name", NAMES[1], "-o", made).code
    found = namesakes("evaluate", made, "--method", "all-in-one", "--format", "json").json
    assert found["mean"]["accuracy"] == pytest.approx(2 / 3)
