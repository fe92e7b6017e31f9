import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.language.detection import languages_of
from namesakes.disambig.methods.auto.evidence.texts.reading import read_texts
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import InputError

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


@pytest.mark.parametrize(
    ("texts", "languages"),
    [
        (["Marie Martin est médecin à Lyon.", "Marie Martin joue au football."], ["fr", "fr"]),
        (["篮球运动员乔丹效力于 NBA 公牛队", "乔丹是伯克利的教授"], ["zh", "zh"]),
        (["Ann Lee sequenced Drosophila genomes", "Ann Lee, Xu Wei, Zhang Qi"], ["en", "en"]),
        ([TEXTS[0], "The striker scored twice.", "Der Stürmer schoss im Endspiel zwei Tore."], ["es", "en", "de"]),
    ],
)
def test_each_document_has_its_own_language(texts, languages):
    assert languages_of(Pile("X", [Document("1", text) for text in texts]), Settings()) == languages


def test_damaged_weights_in_a_folder_are_refused_and_kept(tmp_path):
    (tmp_path / "multilingual").mkdir()
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / "multilingual" / name).write_text("half a file")
    with pytest.raises(InputError, match="damaged"):
        Auto().cluster(SPANISH, Settings(options={"embedding_folder": str(tmp_path)}))
    assert (tmp_path / "multilingual" / "model.safetensors").exists()


def test_a_language_that_no_model_knows_goes_without():
    assert "meaning" not in Auto().cluster(SPANISH, Settings(language="sw")).evidence


def test_a_chinese_passage_keeps_its_words_whole():
    pile = Pile("乔丹", [Document("1", "篮球运动员乔丹效力于 NBA 公牛队")])
    (reading,) = read_texts(pile, ["zh"], ["passage"])
    assert reading.passages["passage"] == "篮球运动员 效力于 NBA 公牛队"
