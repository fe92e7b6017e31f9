"""Sentence embeddings of short passages, on this machine, with an 8-bit MiniLM."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ...graph.arrays import Floats
from ...graph.errors import DownloadError, InputError
from ...graph.files import download_cache
from ...graph.progress import log, task
from ...graph.threads import thread_count
from .reading import Reading

REPOSITORY = "Xenova/all-MiniLM-L6-v2"

_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 72
_CHUNK = 16


class Embedder:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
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
        vector: Floats = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector * np.float32(bool(passage) / np.linalg.norm(vector))


def embed_readings(readings: Sequence[Reading], embedder: Embedder) -> None:
    passages = list({passage for reading in readings for passage in reading.passages.values()})
    vectors = dict(zip(passages, embedder(passages), strict=True))
    for reading in readings:
        reading.vectors = {view: vectors[passage] for view, passage in reading.passages.items()}


def load_embedder(folder: str | None = None) -> Embedder:
    """From `folder`, or else from the cache, into which it is downloaded on first use."""
    root = download_cache() / "embedding" / _REVISION[:12] if folder is None else Path(folder).expanduser()
    files = [root / name for name in _FILES]
    if not all(file.is_file() for file in files):
        if folder is not None:
            raise InputError(f"{folder} must hold {' and '.join(_FILES)}, from the model {REPOSITORY}.")
        _download(root)
    try:
        return Embedder(*files)
    except Exception as error:  # The two libraries' errors have no narrower base.
        raise InputError(f"The embedding model in {root} is damaged. Delete it and fetch it again.") from error


def _download(root: Path) -> None:
    from huggingface_hub import hf_hub_download

    log.info("Downloading the embedding model %s (23 MB, once).", REPOSITORY)
    try:
        for name in _FILES:
            hf_hub_download(REPOSITORY, name, revision=_REVISION, local_dir=root)
    except Exception as error:  # A broken transfer raises the errors of whichever transport the hub chose.
        raise DownloadError(f"Cannot download the embedding model {REPOSITORY} ({type(error).__name__}).") from error
