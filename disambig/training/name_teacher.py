"""The transformer whose labels the tagger of `index` learns from. It is never needed to run `index`."""

import json
import os
import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..methods.auto.encoders.quantising import quantised

TEACHER = "dslim/distilbert-NER"

_KINDS = {"PER": "person", "ORG": "organisation", "LOC": "place", "MISC": "other"}
_PASSAGE = re.compile(r"\S.{0,700}(?:[.!?]\s|\n|$)|\S.{0,700}", re.DOTALL)
_WORD = re.compile(r"[^\W_]+|\S")
_MOST_PIECES = 512
_BERT_NAMES = {
    "distilbert.": "",
    "transformer.": "encoder.",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
}


class Teacher:
    """In 8 bits, as the encoders are."""

    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from safetensors.numpy import load_file, save_file
        from tokenizers import Tokenizer

        files = ("model.safetensors", "tokenizer.json", "config.json")
        weights, tokenizer, config = (Path(hf_hub_download(TEACHER, file, token=False)) for file in files)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        arrays = load_file(weights)
        as_bert = {_as_in_bert(name): array for name, array in arrays.items()}
        as_bert["embeddings.token_type_embeddings.weight"] = np.zeros_like(arrays["classifier.weight"])
        with TemporaryDirectory() as folder:
            save_file(as_bert, renamed := Path(folder, "weights"))
            self._session = onnxruntime.InferenceSession(quantised(renamed), options)
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self._known: dict[str, list[int]] = {}
        self._head, self._bias = arrays["classifier.weight"], arrays["classifier.bias"]
        self._labels = list(json.loads(config.read_text("utf-8"))["id2label"].values())

    def names(self, text: str) -> list[tuple[int, int, str]]:
        """Start, end and kind."""
        found: list[tuple[int, int, str]] = []
        open_kind = None
        for start, end, label in self._labelled_words(text):
            kind = _KINDS.get(label[2:])
            if kind and kind == open_kind and (label[0] == "I" or start == found[-1][1]):
                found[-1] = found[-1][0], end, kind
            elif kind:
                found.append((start, end, kind))
            open_kind = kind
        return found

    def _labelled_words(self, text: str) -> Iterator[tuple[int, int, str]]:
        """A word takes the label of its first piece."""
        for passage in _PASSAGE.finditer(text):
            words, ids = [], self._pieces("[CLS]")[:]
            for word in _WORD.finditer(text, *passage.span()):
                if (pieces := self._pieces(word[0])) and len(ids) + len(pieces) < _MOST_PIECES:
                    words.append((*word.span(), len(ids)))
                    ids += pieces
            vectors = self._session.run(None, {"input_ids": np.array([ids + self._pieces("[SEP]")], np.int64)})[0][0]
            labels = (vectors @ self._head.T + self._bias).argmax(axis=1)
            yield from ((start, end, self._labels[labels[piece]]) for start, end, piece in words)

    def _pieces(self, word: str) -> list[int]:
        if word not in self._known:
            self._known[word] = list(self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids)
        return self._known[word]


def _as_in_bert(name: str) -> str:
    return reduce(lambda spelt, change: spelt.replace(*change), _BERT_NAMES.items(), name)
