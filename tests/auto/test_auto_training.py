import json
import random

import pytest

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import LabelledName
from namesakes.disambig.methods.auto.judge.model import SHIPPED as SHIPPED_FOLDER
from namesakes.disambig.methods.auto.judge.model import Model
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.disambig.training.adapting import train
from namesakes.graph.errors import FormatVersionError, InputError

SHIPPED = SHIPPED_FOLDER / "without_embeddings.json"
OFFLINE = {"embeddings": False}


def by_site(number):
    """The words mislead, and only the site tells the entities apart."""
    rng = random.Random(number)
    topics = [["".join(rng.choices("bcdfgklmnprstvz", k=7)) for _ in range(14)] for _ in range(3)]
    name = f"Jane Doe{number}"
    documents = [
        Document(
            f"{number}-{at}",
            f"It is {name} of the " + " and the ".join(rng.sample(rng.choice(topics), 8)),
            name,
            url=f"https://{'abcd'[at % 4]}.example/{at}",
        )
        for at in range(24)
    ]
    return LabelledName(name, documents, {d.id: frozenset(d.url[8]) for d in documents})


def b_cubed(name, **options):
    return name.score(Auto().cluster(Pile(name.name, name.documents), Settings(options=OFFLINE | options)).labels).b3_f


def test_the_command_learns_what_the_labels_teach(namesakes, tmp_path):
    corpus, model = tmp_path / "labels.jsonl", tmp_path / "model.json"
    rows = [
        {"id": d.id, "name": d.name, "text": d.text, "url": d.url, "entity": min(name.gold[d.id])}
        for name in map(by_site, range(12))
        for d in name.documents
    ]
    corpus.write_text("\n".join(map(json.dumps, rows)))
    namesakes("train", corpus, "-o", model, "--option", "embeddings=false")
    unseen = by_site(99)
    assert b_cubed(unseen, model=str(model)) > 0.9 > b_cubed(unseen)


def test_labels_without_a_contrast_are_refused():
    name = by_site(0)
    with pytest.raises(InputError, match="too little"):
        train(
            [LabelledName(name.name, name.documents, dict.fromkeys(name.gold, frozenset("a")))],
            Settings(options=OFFLINE),
        )


def test_a_model_survives_its_file(tmp_path):
    Model.load(SHIPPED).save(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == SHIPPED.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "[]",
        lambda text: text[:5000],
        lambda text: text.replace('"output_bias":[', '"output_bias":[1,'),
        lambda text: text.replace('"precision"', '"unknown"'),
        lambda text: text.replace("page/similarity", "unknown"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage):
    (tmp_path / "model.json").write_text(damage(SHIPPED.read_text()))
    with pytest.raises(InputError, match="model"):
        b_cubed(by_site(0), model=str(tmp_path / "model.json"))


def test_a_missing_or_newer_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        Model.load(tmp_path / "model.json")
    (tmp_path / "model.json").write_text('{"format_version": 99}')
    with pytest.raises(FormatVersionError):
        Model.load(tmp_path / "model.json")
