"""The files of the Web People Search campaigns: clusterings, result lists and saved pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree

from ...graph.errors import InputError
from ...graph.runs.model import Run
from ..document import Document
from ..names.parsing import name_key
from ..readers.ids import distinct_names
from ..readers.prose.html import read_html

_RANKED_PAGE = re.compile(r"(?:.*/)?0*(\d+)(?:/index)?\.\w+|0*(\d+)", re.ASCII)
_NOT_IN_FILE_NAMES = re.compile(r"[^\w+#&@$',-]+")
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")
_MOST_NAME_BYTES = 200
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def ranks(ids: Sequence[str]) -> list[str]:
    """The rank that each id stands for: `012/index.html`, `012.html` and `012` are rank 12.

    Other ids stay as they are, and so do those that would share a rank.
    """
    found = [_rank(id) for id in ids]
    uses = Counter(found)
    return [rank if uses[rank] == 1 else id for id, rank in zip(ids, found, strict=True)]


def file_names(names: Iterable[str]) -> list[str]:
    """A file for each name's clustering, which any system allows, and which differs from the others in any case."""
    stems = (_NOT_IN_FILE_NAMES.sub("_", unicodedata.normalize("NFC", name)).strip("_") or "name" for name in names)
    short = (stem.encode()[:_MOST_NAME_BYTES].decode(errors="ignore") for stem in stems)
    return distinct_names(f"{stem}{'_' * bool(_DEVICE.fullmatch(stem))}.xml" for stem in short)


def write_weps(run: Run, stream: TextIO) -> None:
    """Writes one name's clustering as the official scorer reads it."""
    ids = [observation.id for observation in run.observations]
    rank_of = dict(zip(ids, ranks(ids), strict=True))
    root = ElementTree.Element("clustering", name=_NOT_XML.sub(" ", run.name))
    for number, entity in enumerate(run.entities):
        element = ElementTree.SubElement(root, "entity", id=str(number))
        for document in entity.documents:
            ElementTree.SubElement(element, "doc", rank=_NOT_XML.sub(" ", rank_of[document]))
    if aside := [observation.id for observation in run.observations if observation.set_aside]:
        discarded = ElementTree.SubElement(root, "discarded")
        for document in aside:
            ElementTree.SubElement(discarded, "doc", rank=_NOT_XML.sub(" ", rank_of[document]))
    ElementTree.indent(root)
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n')


def read_clustering(path: Path) -> dict[str, frozenset[str]]:
    """Each document's entities, by rank. Discarded documents are left out."""
    root = parse_xml(path)
    if root.tag != "clustering":
        raise InputError(f"{path} is not a WePS clustering: it starts with <{root.tag}>, not <clustering>.")
    entities: dict[str, set[str]] = {}
    for number, entity in enumerate(root.iter("entity")):
        for document in entity.iter("doc"):
            entities.setdefault(_rank_of(document, path), set()).add(entity.get("id", f"#{number}"))
    for document in root.iterfind("discarded/doc"):
        entities.pop(_rank_of(document, path), None)
    return {rank: frozenset(found) for rank, found in entities.items()}


def files_by_name(paths: Iterable[Path]) -> dict[str, Path]:
    """By `name_key`: `Abby_Watkins.clust.xml` and `ABBY_WATKINS.xml` are of one name."""
    return {
        name_key((path.stem.removesuffix(".clust") if path.is_file() else path.name).replace("_", " ")): path
        for path in sorted(paths)
        if not path.name.startswith(".")
    }


def read_pages(folder: Path, results: Path | None) -> list[Document]:
    """One name's saved pages, by rank, with what the search engine's result list says of each."""
    pages = [*folder.glob("raw/*/index.htm*"), *folder.glob("*.htm*")]
    files = {_rank(page.relative_to(folder).as_posix()): page for page in pages}
    listed = _read_results(results) if results else {}
    documents = []
    for rank in sorted(files.keys() | listed.keys(), key=lambda rank: (len(rank), rank)):
        result = listed.get(rank, Document(rank, ""))
        if rank in files:
            page = read_html(files[rank].read_bytes(), rank)
            title, url = result.title or page.title, result.url or page.url
            documents.append(replace(page, title=title, url=url, snippet=result.snippet))
        else:
            documents.append(replace(result, problem="The corpus has no page for this result."))
    return documents


def parse_xml(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path} is not well-formed XML: {error}.") from error


def _read_results(path: Path) -> dict[str, Document]:
    results = list(parse_xml(path).iter("doc"))
    titles = [result.get("title", "") for result in results]
    snippets = [result.findtext("snippet", "") for result in results]
    # The WePS-1 training set has each snippet in `title`, and the title in <snippet>.
    if any(snippets) and sum(map(len, titles)) > sum(map(len, snippets)):
        titles, snippets = snippets, titles
    documents = (
        Document(_rank_of(result, path), "", title=title or None, url=result.get("url"), snippet=snippet or None)
        for result, title, snippet in zip(results, titles, snippets, strict=True)
    )
    return {document.id: document for document in documents}


def _rank(id: str) -> str:
    match = _RANKED_PAGE.fullmatch(id)
    return match[1] or match[2] if match else id


def _rank_of(document: ElementTree.Element, path: Path) -> str:
    rank = document.get("rank", "").strip()
    if not rank:
        raise InputError(f"{path} has a <doc> without a rank.")
    return str(int(rank)) if rank.isascii() and rank.isdigit() and len(rank) < 19 else rank
