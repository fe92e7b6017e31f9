import shutil

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH, files_of
from namesakes.disambig.methods.auto.encoders.substitutes import compare_substitutes
from namesakes.disambig.methods.auto.evidence.comparison import EVIDENCE
from namesakes.disambig.methods.auto.method import read_and_embed
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings

pytestmark = pytest.mark.download

TEXTS = [
    "Ann Lee scored twice in the football final.",
    "The striker Ann Lee joined a soccer club.",
    "Ann Lee composed a symphony for orchestra.",
]


def read(texts, **options):
    pile = Pile("Ann Lee", [Document(str(at), text) for at, text in enumerate(texts)])
    return read_and_embed(pile, Settings(language="en", options=options))


@pytest.mark.parametrize("view", EVIDENCE["meaning"])
def test_each_view_of_meaning_puts_one_subject_together(view):
    football, soccer, music = (reading.vectors[view] for reading in read(TEXTS))
    assert football @ soccer > max(football @ music, soccer @ music)


def test_the_first_model_stands_in_for_a_missing_second(tmp_path):
    shutil.copytree(files_of(ENGLISH, None), tmp_path, dirs_exist_ok=True)
    alone, both = read(TEXTS, embedding_folder=str(tmp_path))[0].vectors, read(TEXTS)[0].vectors
    assert np.array_equal(alone["second passage"], both["passage"])
    assert not np.allclose(both["second passage"], both["passage"])


@settings(max_examples=25)
@given(st.text(st.characters(exclude_categories=())))
@example("")
@example("sings \ud83d well \x00 [MASK]\x1c")
def test_any_text_gets_finite_vectors_and_substitutes(text):
    readings = read([text, f"{text} Ann Lee {text}"])
    assert all(np.isfinite(reading.vectors[view]).all() for reading in readings for view in EVIDENCE["meaning"])
    assert np.isfinite(compare_substitutes(readings, Settings())).all()
