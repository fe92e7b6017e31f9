"""Runs 8-bit language models on short passages, on this machine."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...graph.arrays import Floats, Ints
from ...graph.errors import DownloadError
from ...graph.progress import log, task
from ...graph.threads import thread_count
from ..settings import Settings
from .embedding_models import NETWORK, TOKENIZER, EmbeddingModel, damaged, files_of
from .reading import Reading

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound="Encoder[Any]")

_CHUNK = 16


class Encoder(ABC, Generic[Result]):
    most_tokens: ClassVar[int]
    activity: ClassVar[str]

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
        self._truncation = Truncation(self.most_tokens)

    def __call__(self, passages: Sequence[str]) -> list[Result]:
        chunks = [passages[start : start + _CHUNK] for start in range(0, len(passages), _CHUNK)]
        results: list[Result] = []
        with task(self.activity, len(passages)) as advance, ThreadPoolExecutor(thread_count()) as pool:
            for done in pool.map(lambda chunk: [self._embed(passage) for passage in chunk], chunks):
                results += done
                advance(len(done))
        return results

    @abstractmethod
    def _embed(self, passage: str) -> Result:
        """One at a time: an 8-bit model scales by its whole batch, so a result would depend on its company."""

    def _ids(self, passage: str) -> Ints:
        return np.array([self._tokenizer.encode(passage, padding=None, truncation=self._truncation).ids], np.int64)

    def _run(self, **inputs: NDArray[Any]) -> Floats:
        output: Floats = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return output


class Embedder(Encoder[Floats]):
    """Gives vectors of unit length; zeros for an empty passage."""

    most_tokens, activity = 72, "Embedding passages"

    def _embed(self, passage: str) -> Floats:
        ids = self._ids(passage)
        tokens = self._run(input_ids=ids, attention_mask=np.ones_like(ids), token_type_ids=np.zeros_like(ids))
        vector: Floats = tokens.mean(axis=0)
        return vector * np.float32(bool(passage) / np.linalg.norm(vector))


def if_available(kind: type[Kind], model: EmbeddingModel, settings: Settings) -> Kind | None:
    """Warns once of a model that cannot be had."""
    folder = settings.options.get("embedding_folder")
    encoder: Kind | None = _opened(kind, model, str(folder) if folder else None)
    return encoder


@cache
def _opened(kind: type[Encoder[Any]], model: EmbeddingModel, folder: str | None) -> Any:
    try:
        return kind(model, folder)
    except DownloadError as error:
        log.warning(
            "%s Going on without it, which is less accurate on short texts. Give a copy of the model "
            "with `--option embedding_folder=FOLDER`, or skip the attempt with `--option embeddings=false`.",
            error,
        )
        return None


def embed_readings(readings: Sequence[Reading], embedder: Embedder) -> None:
    passages = list({passage for reading in readings for passage in reading.passages.values()})
    vectors = dict(zip(passages, embedder(passages), strict=True))
    for reading in readings:
        reading.vectors = {view: vectors[passage] for view, passage in reading.passages.items()}
        reading.embedded_by = embedder.model
