"""Sentence embeddings of short passages, on this machine, with an 8-bit MiniLM."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...graph.arrays import Floats
from ...graph.progress import task
from ...graph.threads import thread_count
from .embedding_models import NETWORK, TOKENIZER, EmbeddingModel, damaged, files_of
from .reading import Reading

_MOST_TOKENS = 72
_CHUNK = 16


class Embedder:
    def __init__(self, model: EmbeddingModel, folder: str | None = None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.model, root = model, files_of(model, folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(root / NETWORK, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(root / TOKENIZER).compile()
        except Exception as error:  # The two libraries' errors have no narrower base.
            raise damaged(root) from error
        self._inputs = [one.name for one in self._session.get_inputs()]
        self._truncation = Truncation(_MOST_TOKENS)

    def __call__(self, passages: Sequence[str]) -> list[Floats]:
        """Vectors of unit length; zeros for an empty passage."""
        chunks = [passages[start : start + _CHUNK] for start in range(0, len(passages), _CHUNK)]
        vectors: list[Floats] = []
        with task("Embedding passages", len(passages)) as advance, ThreadPoolExecutor(thread_count()) as pool:
            for done in pool.map(lambda chunk: [self._embed(passage) for passage in chunk], chunks):
                vectors += done
                advance(len(done))
        return vectors

    def _embed(self, passage: str) -> Floats:
        # One at a time: the 8-bit model scales by its whole batch, so a vector would depend on its company.
        encoded = self._tokenizer.encode(passage, padding=None, truncation=self._truncation)
        ids = np.array([encoded.ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Floats = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0)
        return vector * np.float32(bool(passage) / np.linalg.norm(vector))


def embed_readings(readings: Sequence[Reading], embedder: Embedder) -> None:
    passages = list({passage for reading in readings for passage in reading.passages.values()})
    vectors = dict(zip(passages, embedder(passages), strict=True))
    for reading in readings:
        reading.vectors = {view: vectors[passage] for view, passage in reading.passages.items()}
        reading.embedded_by = embedder.model
