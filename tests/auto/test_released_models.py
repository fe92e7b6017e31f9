"""Models that earlier releases trained, against the ratings that release e9a517f gave with them."""

import json
import lzma
from pathlib import Path

import numpy as np
import pytest

from namesakes.disambig import Auto, Document, Pile, Settings

RELEASED = Path(__file__).with_name("released")
RECORDED = json.loads((RELEASED / "recorded.json").read_text("utf-8"))


@pytest.mark.download
@pytest.mark.parametrize("case", RECORDED["cases"], ids=lambda case: "{format}-{texts}-{embeddings}".format(**case))
def test_a_released_model_rates_as_it_did(case, tmp_path):
    model = tmp_path / "model.json"
    model.write_bytes(lzma.decompress((RELEASED / f"model-format-{case['format']}.json.xz").read_bytes()))
    pile = Pile("Ann Lee", [Document(str(at), text) for at, text in enumerate(RECORDED["texts"][case["texts"]])])
    found = Auto().cluster(pile, Settings(options={"model": str(model), "embeddings": case["embeddings"]}))
    # Eight-bit arithmetic differs a little between processors.
    assert found.similarity == pytest.approx(np.array(case["chances"]), abs=0.02)
    assert found.confidence == pytest.approx(np.array(case["confidence"]), abs=0.02)
