"""Runs 8-bit language models on short passages, on this machine."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .....graph.errors import DownloadError
from .....graph.support.arrays import Floats, Ints
from .....graph.support.progress import log, task
from .....graph.support.threads import thread_count
from ....settings import Settings
from .catalogue import NETWORK, TOKENIZER, EmbeddingModel, damaged, files_of

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound="Encoder[Any]")

_CHUNK = 16


class Encoder(ABC, Generic[Result]):
    activity: ClassVar[str]

    def __init__(self, model: EmbeddingModel, folder: str | None = None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.model, root = model, files_of(model, folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(root / NETWORK, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(root / TOKENIZER).compile()
        except Exception as error:  # The two libraries' errors have no narrower base.
            raise damaged(root) from error
        self._inputs = [one.name for one in self._session.get_inputs()]

    def __call__(self, passages: Sequence[str], most_tokens: int) -> list[Result]:
        from tokenizers import Truncation

        truncation = Truncation(most_tokens)
        # The tokenizer refuses lone surrogates.
        texts = (passage.encode(errors="replace").decode() for passage in passages)
        return self.of_tokens([self._tokenizer.encode(text, padding=None, truncation=truncation).ids for text in texts])

    def of_tokens(self, passages: Sequence[Sequence[int]]) -> list[Result]:
        chunks = [passages[start : start + _CHUNK] for start in range(0, len(passages), _CHUNK)]
        results: list[Result] = []
        with task(self.activity, len(passages)) as advance, ThreadPoolExecutor(thread_count()) as pool:
            for done in pool.map(lambda chunk: [self._encode(np.array([ids], np.int64)) for ids in chunk], chunks):
                results += done
                advance(len(done))
        return results

    def pieces(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(word, padding=None).ids[1:-1])

    @abstractmethod
    def _encode(self, ids: Ints) -> Result:
        """One at a time: an 8-bit model scales by its whole batch, so a result would depend on its company."""

    def _run(self, **inputs: NDArray[Any]) -> Floats:
        output: Floats = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return output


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
