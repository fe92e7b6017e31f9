"""Which embedding model reads a language, and how its files get to this machine."""

from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from .....graph.errors import DownloadError, InputError
from .....graph.support.files import download_cache, replacing
from .....graph.support.progress import log

TOKENIZER, NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"


class EmbeddingModel(NamedTuple):
    repository: str
    revision: str
    weights: str
    """The published file: `NETWORK` itself, or the weights from which it is made."""
    megabytes: int
    subfolder: str
    """Its place in a user's `embedding_folder`."""


ENGLISH = EmbeddingModel("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", NETWORK, 23, "")
SECOND_ENGLISH = EmbeddingModel(
    "intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", "model.safetensors", 130, "e5"
)
MULTILINGUAL = EmbeddingModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "model.safetensors",
    480,
    "multilingual",
)
SUBSTITUTES_BESIDE = {
    ENGLISH: EmbeddingModel(
        "distilbert/distilbert-base-uncased",
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        "model.safetensors",
        270,
        "substitutes",
    ),
    MULTILINGUAL: EmbeddingModel(
        "distilbert/distilbert-base-multilingual-cased",
        "45c032ab32cc946ad88a166f7cb282f58c753c2e",
        "model.safetensors",
        540,
        "multilingual-substitutes",
    ),
}
"""The masked language model that reads the same languages."""

# Those of the model's card that have a list of stop words, by which a language is recognised.
_OTHER_LANGUAGES = """
    ar bg ca cs da de el es et fa fi fr gl gu he hi hr hu hy id it ja ko ku lt lv mr ms nl no pl pt ro ru sk sl sv
    th tr uk ur vi zh
"""


def model_for(language: str) -> EmbeddingModel | None:
    if language == "en":
        return ENGLISH
    return MULTILINGUAL if language in _OTHER_LANGUAGES.split() else None


def files_of(model: EmbeddingModel, folder: str | None) -> Path:
    """The folder with its `TOKENIZER` and `NETWORK`: within `folder`, or else in the cache, after a download."""
    if folder is not None:
        return _in_folder(model, Path(folder).expanduser())
    root = download_cache() / "embedding" / model.revision[:12]
    if not _holds(root, NETWORK):
        _download(model, root)
    return root


def _in_folder(model: EmbeddingModel, folder: Path) -> Path:
    root = folder / model.subfolder
    if _holds(root, NETWORK):
        return root
    if _holds(root, model.weights):
        try:
            _make_network(model, root)
        except OSError as error:
            raise InputError(f"Cannot write {root / NETWORK}: {error.strerror}.") from error
        return root
    complaint = f"{root} must hold {TOKENIZER} and {model.weights}, from the model {model.repository}."
    # A folder may have been prepared with only some of the models.
    prepared = any(_holds(folder / one.subfolder, NETWORK) for one in (ENGLISH, MULTILINGUAL))
    raise (DownloadError if prepared else InputError)(complaint)


def _download(model: EmbeddingModel, root: Path) -> None:
    from huggingface_hub import hf_hub_download

    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / "download.lock"):
            if _holds(root, NETWORK):
                return
            log.info("Downloading the embedding model %s (%d MB, once).", model.repository, model.megabytes)
            for name in (TOKENIZER, model.weights):
                hf_hub_download(model.repository, name, revision=model.revision, local_dir=root)
            if model.weights != NETWORK:
                _make_network(model, root)
                (root / model.weights).unlink()
    except InputError:
        raise
    except Exception as error:  # A broken transfer raises the errors of whichever transport the hub chose.
        cause = type(error).__name__
        raise DownloadError(f"Cannot download the embedding model {model.repository} ({cause}).") from error


def _make_network(model: EmbeddingModel, root: Path) -> None:
    from safetensors import SafetensorError

    from .quantising import quantised

    try:
        network = quantised(root / model.weights)
    except (SafetensorError, KeyError) as error:
        raise damaged(root) from error
    (root / NETWORK).parent.mkdir(exist_ok=True)
    with replacing(root / NETWORK) as draft:
        draft.write_bytes(network)


def damaged(root: Path) -> InputError:
    return InputError(f"The embedding model in {root} is damaged. Delete it and fetch it again.")


def _holds(root: Path, weights: str) -> bool:
    return (root / TOKENIZER).is_file() and (root / weights).is_file()
