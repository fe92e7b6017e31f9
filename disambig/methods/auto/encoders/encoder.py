"""Runs 8-bit language models on short passages, on this machine."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, lru_cache

import numpy as np

from .....graph.support.arrays import Floats
from .....graph.support.progress import task
from .....graph.support.threads import thread_count
from ....terms import unit_length
from .catalogue import NETWORK, TOKENIZER, EmbeddingModel, damaged, files_of

FIRST_TOKEN, LAST_TOKEN, COMMON_TOKENS, TOKEN_COUNT = 101, 102, range(2100, 6600), 30522
"""In BERT's English vocabulary, which lists words by their frequency."""
WIDTH = 384

_CHUNK, _REMEMBERED = 4, 20_000


class Encoder:
    def __init__(self, model: EmbeddingModel, folder: str | None = None) -> None:
        # ONNX Runtime reads this as it is imported. Otherwise it writes a device id and reports on its use.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        self.model, root = model, files_of(model, folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(root / NETWORK, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(root / TOKENIZER).compile()
        except Exception as error:  # The two libraries' errors have no narrower base.
            raise damaged(root) from error
        self._inputs = [one.name for one in self._session.get_inputs()]
        self._vector = lru_cache(_REMEMBERED)(self._run)

    def embed(self, passages: Sequence[str], most_tokens: int) -> Floats:
        """Rows of unit length, or of zeros for an empty passage."""
        from tokenizers import Truncation

        truncation = Truncation(most_tokens)
        # The tokenizer refuses lone surrogates.
        texts = (passage.encode(errors="replace").decode() for passage in passages)
        vectors = self.of_tokens(
            [self._tokenizer.encode(one, padding=None, truncation=truncation).ids for one in texts]
        )
        vectors[[not passage for passage in passages]] = 0
        return vectors

    def embed_queries(self, passages: Sequence[str], most_tokens: int) -> Floats:
        """For E5, whose vectors all point much the same way until the usual one is taken from them."""
        vectors = self.embed([passage and f"query: {passage}" for passage in passages], most_tokens)
        return unit_length(vectors - self._usual_query * vectors.any(axis=1, keepdims=True))

    def of_tokens(self, passages: Sequence[Sequence[int]]) -> Floats:
        starts, vectors = range(0, len(passages), _CHUNK), np.empty((len(passages), WIDTH), np.float32)

        def fill(start: int) -> int:
            chunk = [self._vector(tuple(ids)) for ids in passages[start : start + _CHUNK]]
            vectors[start : start + _CHUNK] = chunk
            return len(chunk)

        with task("Embedding passages", len(passages)) as advance, ThreadPoolExecutor(thread_count()) as pool:
            for done in pool.map(fill, starts):
                advance(done)
        return vectors

    def pieces(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(word, padding=None).ids[1:-1])

    @cached_property
    def _usual_query(self) -> Floats:
        opening = self.pieces("query:")
        passages = [[FIRST_TOKEN, *opening, *COMMON_TOKENS[start::150], LAST_TOKEN] for start in range(0, 150, 10)]
        usual: Floats = self.of_tokens(passages).mean(axis=0)
        return usual

    def _run(self, passage: tuple[int, ...]) -> Floats:
        """One at a time: an 8-bit model scales by its whole batch, so a result would depend on its company."""
        ids = np.array([passage], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit_length(self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0))


@cache
def encoder_of(model: EmbeddingModel, folder: str | None = None) -> Encoder:
    """Opened once. A failure is not remembered, so a later call tries again."""
    return Encoder(model, folder)
