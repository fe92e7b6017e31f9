"""PubMed's XML."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from ..participants import Participant, orcids_in
from .publication import Record, publication, pubmed_address


def read_pubmed(stream: IO[bytes]) -> Iterator[Record]:
    for _, element in iterparse(stream):
        if element.tag in ("PubmedArticle", "PubmedBookArticle"):
            yield _record(element)
            element.clear()


def _record(article: Element) -> Record:
    authors = article.findall("*/Article/AuthorList/Author") or article.findall("BookDocument/AuthorList/Author")
    return publication(
        [_author(author) for author in authors if author.find("LastName") is not None],
        id=(pmid := _first(article, "*/PMID")),
        title=_first(article, ".//ArticleTitle", ".//VernacularTitle", ".//BookTitle"),
        abstract="\n\n".join(_texts(article, ".//Abstract/AbstractText")),
        venue=_first(article, ".//Journal/Title", ".//BookTitle"),
        year=_first(article, ".//PubDate/Year", ".//PubDate/MedlineDate"),
        keywords=_texts(article, ".//MeshHeading/DescriptorName", ".//KeywordList/Keyword"),
        doi=_first(article, "*/ArticleIdList/ArticleId[@IdType='doi']"),
        url=pubmed_address(pmid),
    )


def _author(author: Element) -> Participant:
    parts = [_first(author, "LastName"), _first(author, "ForeName", "Initials"), _first(author, "Suffix")]
    orcids = orcids_in(_first(author, "Identifier[@Source='ORCID']") or "")
    affiliation = "; ".join(_texts(author, ".//Affiliation"))
    return Participant(", ".join(filter(None, parts)), affiliation or None, next(iter(orcids), None))


def _texts(element: Element, *paths: str) -> list[str]:
    texts = (" ".join("".join(found.itertext()).split()) for path in paths for found in element.iterfind(path))
    return list(filter(None, texts))


def _first(element: Element, *paths: str) -> str | None:
    return next((text for path in paths for text in _texts(element, path)), None)
