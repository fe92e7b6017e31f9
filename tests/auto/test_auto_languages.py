import shutil
from pathlib import Path

import numpy as np
import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH, MULTILINGUAL, files_of
from namesakes.disambig.methods.auto.encoders.embedding import Embedder
from namesakes.disambig.methods.auto.method import Auto, read_and_embed
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import InputError
from namesakes.graph.support.progress import log

TEXTS = [
    "El delantero Juan Pérez marcó dos goles en la final de la copa.",
    "Los hinchas aplaudieron en el estadio a Juan Pérez, el mejor futbolista del partido.",
    "Una lesión dejará a Juan Pérez fuera del campeonato de fútbol, según su entrenador.",
    "La orquesta estrenó anoche una sinfonía que Juan Pérez escribió de joven.",
    "El compositor Juan Pérez tocará el piano en un concierto de música clásica.",
    "Juan Pérez dirigió al coro y a los violines en su nueva ópera.",
]
SPANISH = Pile("Juan Pérez", [Document(str(at), text) for at, text in enumerate(TEXTS)])


@pytest.mark.download
def test_spanish_texts_with_no_word_in_common_are_grouped_by_meaning():
    found = Auto().cluster(SPANISH, Settings(k=2))
    assert "meaning" in found.evidence
    assert len(set(found.labels[:3])) == len(set(found.labels[3:])) == 1


@pytest.mark.download
def test_the_quantised_model_puts_translations_together():
    english, german, bulgarian, other = Embedder(MULTILINGUAL)(
        ["The dog sleeps in the garden", "Der Hund schläft im Garten", "Кучето спи в градината", "Taxes will rise"], 72
    )
    assert min(english @ german, english @ bulgarian) > 0.9
    assert english @ other < 0.2


@pytest.mark.download
def test_a_folder_prepared_for_english_serves_other_languages_without_embeddings(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(log, "propagate", True)
    shutil.copytree(files_of(ENGLISH, None), tmp_path, dirs_exist_ok=True)
    assert "meaning" not in Auto().cluster(SPANISH, Settings(options={"embedding_folder": str(tmp_path)})).evidence
    assert str(tmp_path / "multilingual") in caplog.text


def test_damaged_weights_in_a_folder_are_refused_and_kept(tmp_path):
    (tmp_path / "multilingual").mkdir()
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / "multilingual" / name).write_text("half a file")
    with pytest.raises(InputError, match="damaged"):
        Auto().cluster(SPANISH, Settings(options={"embedding_folder": str(tmp_path)}))
    assert (tmp_path / "multilingual" / "model.safetensors").exists()


def test_a_language_that_no_model_knows_goes_without():
    assert not read_and_embed(SPANISH, Settings(language="sw"))[0].vectors


def test_a_chinese_passage_keeps_its_words_whole():
    pile = Pile("乔丹", [Document("1", "篮球运动员乔丹效力于 NBA 公牛队")])
    (reading,) = read_and_embed(pile, Settings(options={"embeddings": False}))
    assert reading.passages["passage"] == "篮球运动员 效力于 NBA 公牛队"


@pytest.mark.download
def test_a_model_of_format_1_rates_other_languages_as_it_always_did():
    options = {"model": str(Path(__file__).with_name("model-format-1.json"))}
    now, then = (Auto().cluster(SPANISH, Settings(options=options | {"embeddings": on})) for on in (True, False))
    assert np.array_equal(now.similarity, then.similarity)
    assert now.evidence == then.evidence
