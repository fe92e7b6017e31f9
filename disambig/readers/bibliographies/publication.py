"""The record that every bibliographic format becomes."""

from collections.abc import Sequence
from typing import Any

from ..participants import Participant

Record = dict[str, Any]


def publication(authors: Sequence[Participant], others: Record | None = None, **known: Any) -> Record:
    """Lists that follow the authors' order keep it a table's row, which can be exported and read again."""
    record = {"authors": [author.name for author in authors], **known}
    for heading, values in (
        ("author_affiliations", [author.affiliation for author in authors]),
        ("author_orcids", [author.orcid for author in authors]),
    ):
        record[heading] = values if any(values) else None
    return {heading: value for heading, value in ((others or {}) | record).items() if value or heading == "authors"}


def pubmed_address(pmid: str | None) -> str | None:
    return pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
