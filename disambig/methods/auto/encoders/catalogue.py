"""Which embedding model reads a language, and how its files get to this machine."""

from pathlib import Path
from typing import NamedTuple

from .....graph.errors import DownloadError, InputError
from .....graph.support.files import download_cache, replacing
from .....graph.support.progress import log, task

TOKENIZER, NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"

_WAYS_FORWARD = (
    "The default method needs it, so try again when this machine is online. "
    "Or give a copy with `--option embedding_folder=FOLDER`. "
    "Or add `--option embeddings=false`, which is less accurate on short texts."
)


class EmbeddingModel(NamedTuple):
    repository: str
    revision: str
    weights: str
    """The published file: `NETWORK` itself, or the weights from which it is made."""
    megabytes: int
    subfolder: str
    """Its place in a user's `embedding_folder`."""
    checksums: tuple[str, str]
    """The SHA-256 of `TOKENIZER` and of `weights`."""


ENGLISH = EmbeddingModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    NETWORK,
    23,
    "",
    (
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
)
MULTILINGUAL = EmbeddingModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "model.safetensors",
    480,
    "multilingual",
    (
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
)
SECOND_ENGLISH = EmbeddingModel(
    "intfloat/e5-small-v2",
    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "model.safetensors",
    134,
    "e5",
    (
        "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
        "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
    ),
)
"""Only users' trained models of format 2 read it."""

MULTILINGUAL_LANGUAGES = frozenset(
    """
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ko ku lt lv mr ms nl no pl pt ro ru sk sl sv
    th tr uk ur vi zh
    """.split()  # noqa: SIM905
)
"""Those of the model's card that have a list of stop words."""


def files_of(model: EmbeddingModel, folder: str | None) -> Path:
    """The folder with its `TOKENIZER` and `NETWORK`: within `folder`, or else in the cache, after a download."""
    if folder is not None:
        return _in_folder(model, Path(folder).expanduser() / model.subfolder)
    root = download_cache() / "embedding" / model.revision[:12]
    if not _holds(root, NETWORK):
        _fetch(model, root)
    return root


def damaged(root: Path) -> InputError:
    return InputError(f"The embedding model in {root} is damaged. Delete it and fetch it again.")


def _in_folder(model: EmbeddingModel, root: Path) -> Path:
    if not _holds(root, NETWORK):
        if not _holds(root, model.weights):
            raise InputError(f"{root} must hold {TOKENIZER} and {model.weights}, from the model {model.repository}.")
        try:
            _make_network(model, root)
        except OSError as error:
            raise InputError(f"Cannot write {root / NETWORK}: {error.strerror}.") from error
    return root


def _fetch(model: EmbeddingModel, root: Path) -> None:
    from filelock import FileLock

    (root / NETWORK).parent.mkdir(parents=True, exist_ok=True)
    with FileLock(root / "download.lock"):
        if _holds(root, NETWORK):
            return
        try:
            _download(model, root)
        except DownloadError as error:
            raise DownloadError(f"The language model {model.repository} is missing. {error} {_WAYS_FORWARD}") from error
        if model.weights != NETWORK:
            _make_network(model, root)
            (root / model.weights).unlink()


def _download(model: EmbeddingModel, root: Path) -> None:
    """The models are public, so the user's token is not sent."""
    from huggingface_hub import constants, hf_hub_url

    from .....graph.support.download import download, http_session

    if constants.HF_HUB_OFFLINE:
        raise DownloadError("HF_HUB_OFFLINE forbids a download.")
    log.info("Downloading the language model %s (%d MB, once).", model.repository, model.megabytes)
    with http_session() as session, task("Downloading the language model", model.megabytes * 10**6, "bytes") as advance:
        for name, checksum in zip((TOKENIZER, model.weights), model.checksums, strict=True):
            address = hf_hub_url(model.repository, name, revision=model.revision)
            download(session, address, root / name, "sha256", checksum, advance)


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


def _holds(root: Path, weights: str) -> bool:
    return (root / TOKENIZER).is_file() and (root / weights).is_file()
