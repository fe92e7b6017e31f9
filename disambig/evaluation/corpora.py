"""Reads labelled corpora, whatever their layout, as one `LabelledName` a name."""

import hashlib
import json
import os
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...graph.errors import InputError
from ...graph.files import download_cache
from ...graph.progress import task
from ...graph.text import fold
from ..document import Document
from .scores import Scorer
from .senseval import read_senseval
from .weps import files_by_name, read_clustering, read_pages

_GOLD_FOLDERS = ("truth_files/official_annotation", "truth_files", "gold_standard", "gold")
_ARCHIVES = (".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz")


@dataclass
class LabelledName:
    name: str
    documents: list[Document]
    """All that a method is given, the unjudged documents too."""
    gold: dict[str, frozenset[str]]
    """The entities of each judged document, by its id."""

    @cached_property
    def score(self) -> Scorer:
        """Call it with one label for each of `documents`."""
        return Scorer(self.gold, [document.id for document in self.documents])


def read_corpus(path: str | os.PathLike[str]) -> list[LabelledName]:
    """Reads a WePS corpus, Senseval-2 XML, a document file with `entity`, or a folder or tar file of these."""
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"There is no corpus at {path}.")
    root = _unpacked(path) if path.name.lower().endswith(_ARCHIVES) else path
    while root.is_dir() and len(inside := _visible(root)) == 1 and inside[0].is_dir():
        root = inside[0]
    gold = next((root / folder for folder in _GOLD_FOLDERS if (root / folder).is_dir()), None)
    names = [name for name in (_read_weps(root, gold) if gold else _read_files(root)) if name.gold]
    if not names:
        raise InputError(
            f"{path} has no gold labels. Give a WePS corpus, Senseval-2 XML, or documents with an `entity` field."
        )
    return names


def _read_weps(root: Path, gold_folder: Path) -> Iterator[LabelledName]:
    golds = files_by_name(gold_folder.glob("*.xml"))
    sources = files_by_name([*root.glob("web_pages/*"), *root.glob("documents/*")])
    result_lists = files_by_name([*root.glob("web_pages/*/*.xml"), *root.glob("metadata/*.xml")])
    with task("Reading the corpus", len(golds)) as advance:
        for key, gold in golds.items():
            if key not in sources:
                raise InputError(f"{gold} has no documents in {root / 'web_pages'} or {root / 'documents'}.")
            source = sources[key]
            if source.is_dir():
                documents = read_pages(source, result_lists.get(key))
            else:
                documents = [document for document, _ in _read_file(source)]
            name = next((document.name for document in documents if document.name), None)
            name = name or source.name.partition(".")[0].replace("_", " ")
            yield LabelledName(name, [replace(one, name=name) for one in documents], read_clustering(gold))
            advance(1)


def _read_files(root: Path) -> Iterable[LabelledName]:
    names: dict[str, LabelledName] = {}
    for file in sorted(root.glob("*.jsonl*")) if root.is_dir() else [root]:
        for document, entities in _read_file(file):
            name = document.name or file.name.partition(".")[0]
            labelled = names.setdefault(fold(name), LabelledName(name, [], {}))
            labelled.documents.append(document)
            if entities:
                labelled.gold[document.id] = frozenset(entities)
    return names.values()


def _read_file(path: Path) -> Iterator[tuple[Document, list[str]]]:
    import lzma

    if path.suffix.lower() in (".xml", ".sval2"):
        yield from read_senseval(path)
        return
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as lines:
        for row in map(json.loads, lines):
            entity = row.pop("entity", [])
            yield Document(**row), entity if isinstance(entity, list) else [entity]


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _unpacked(archive: Path) -> Path:
    with archive.open("rb") as file:
        folder = download_cache() / "corpora" / hashlib.file_digest(file, "sha256").hexdigest()[:16]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "corpus")
            draft.mkdir()
            try:
                with tarfile.open(archive) as tar:
                    tar.extractall(draft, filter="data")
            except (tarfile.TarError, EOFError) as error:
                raise InputError(f"Cannot unpack {archive}: it is damaged, unsafe or no tar file.") from error
            if not folder.is_dir():
                draft.rename(folder)
    return folder
