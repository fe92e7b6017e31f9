"""Reads labelled corpora, whatever their layout, as one `LabelledName` a name."""

import hashlib
import os
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...graph.errors import InputError
from ...graph.support.files import download_cache
from ...graph.support.progress import log, task
from ..document import Document
from ..names.parsing import name_key
from ..readers import Columns, read_labelled, with_margins_that_name
from .scores import Scorer
from .senseval import read_senseval
from .weps import files_by_name, read_clustering, read_pages

_GOLD_FOLDERS = ("truth_files/official_annotation", "truth_files", "gold_standard", "gold")
_ARCHIVES = (".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz")

_Items = list[tuple[Document, list[str]]]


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


def read_corpus(
    path: str | os.PathLike[str], *, names: Sequence[str] | None = None, columns: Columns | None = None
) -> list[LabelledName]:
    """Reads a WePS corpus, Senseval-2 XML, documents with `entity`, or a folder or tar file of these.

    `names` keeps only those names.
    """
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"There is no corpus at {path}.")
    root = _unpacked(path) if path.name.lower().endswith(_ARCHIVES) else path
    while root.is_dir() and len(inside := _visible(root)) == 1 and inside[0].is_dir():
        root = inside[0]
    gold = next((root / folder for folder in _GOLD_FOLDERS if any((root / folder).glob("*.xml"))), None)
    found = [name for name in (_read_weps(root, gold) if gold else _read_files(root, columns)) if name.gold]
    if not found:
        raise InputError(
            f"{path} has no gold labels. Give a WePS corpus, Senseval-2 XML, or documents with an `entity` field."
        )
    if not names:
        return found
    known = {name_key(labelled.name): labelled for labelled in found}
    if missing := [name for name in names if name_key(name) not in known]:
        examples = ", ".join(labelled.name for labelled in found[:10])
        raise InputError(f"{path} has no name {missing[0]!r}. Its names include {examples}.")
    return [known[key] for key in dict.fromkeys(map(name_key, names))]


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
                documents = [document for document, _ in read_labelled(source)]
            name = next((document.name for document in documents if document.name), None)
            name = name or _name_of(source)
            entities = read_clustering(gold)
            if entities and entities.keys().isdisjoint(document.id for document in documents):
                raise InputError(f"{gold} and {source} share no document: each id must be a rank in the gold.")
            yield LabelledName(
                name, [replace(one, name=name) for one in with_margins_that_name(documents, name)], entities
            )
            advance(1)


def _read_files(root: Path, columns: Columns | None) -> Iterator[LabelledName]:
    files = _read_folder(root, columns) if root.is_dir() else {root: _read_file(root, columns)}
    spellings: dict[str, str] = {}
    found: dict[str, dict[Path, _Items]] = {}
    for file, items in sorted(files.items(), key=lambda pair: _is_senseval(pair[0])):
        for document, entities in items:
            name = document.name or _name_of(file)
            name = spellings.setdefault(name_key(name), name)
            found.setdefault(name, {}).setdefault(file, []).append((document, entities))
    for name, parts in found.items():
        if not all(map(_is_senseval, parts)):
            for file in list(filter(_is_senseval, parts)):
                log.info("Passed over %r in %s, because another file has that name too.", name, file.name)
                del parts[file]
        yield _joined(name, parts)


def _joined(name: str, parts: dict[Path, _Items]) -> LabelledName:
    ids = [document.id for items in parts.values() for document, _ in items]
    clash = len(set(ids)) < len(ids)
    labelled = LabelledName(name, [], {})
    for file, items in parts.items():
        for document, entities in items:
            id = f"{file.name}/{document.id}" if clash else document.id
            labelled.documents += with_margins_that_name([replace(document, id=id, name=name)], name)
            if entities:
                labelled.gold[id] = frozenset(entities)
    return labelled


def _read_folder(folder: Path, columns: Columns | None) -> dict[Path, _Items]:
    """The files that have labels. Notes may lie beside them, but a damaged file of their kind is an error."""
    labelled, failures = {}, {}
    for file in _files_in(folder):
        try:
            items = _read_file(file, columns)
        except InputError as error:
            failures[file] = error
            continue
        if any(entities for _, entities in items):
            labelled[file] = items
        else:
            problem = next((document.problem for document, _ in items if document.problem), None)
            failures[file] = InputError(f"{file} has no gold labels: {problem or 'it lacks an `entity` field'}.")
    for file, failure in failures.items():
        if file.suffix.lower() in {other.suffix.lower() for other in labelled}:
            raise failure
        if labelled:
            log.info("Passed over %s, which holds no labelled documents.", file.name)
    return labelled


def _read_file(path: Path, columns: Columns | None) -> _Items:
    return read_senseval(path) if _is_senseval(path) else read_labelled(path, columns=columns)


def _is_senseval(path: Path) -> bool:
    return path.suffix.lower() in (".xml", ".sval2")


def _name_of(path: Path) -> str:
    return path.name.partition(".")[0].replace("_", " ")


def _files_in(folder: Path) -> list[Path]:
    inside = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path in inside if not any(part.startswith(".") for part in path.relative_to(folder).parts)]


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _unpacked(archive: Path) -> Path:
    with archive.open("rb") as file:
        folder = download_cache() / "corpora" / hashlib.file_digest(file, "sha256").hexdigest()[:16]
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The archive may have been its owner's alone.
    folder.parent.chmod(0o700)
    if not folder.is_dir():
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
