"""OpenAlex's works."""

from collections.abc import Mapping
from typing import Any

from ..participants import Participant, one_line
from .publication import Record, publication


def is_work(record: Mapping[Any, Any]) -> bool:
    return isinstance(record.get("authorships"), list)


def flat_work(work: Mapping[str, Any]) -> Record:
    """Its plain values stay as they are. Of the nested ones, only what tells authors apart is kept."""
    plain = {key: value for key, value in work.items() if not isinstance(value, list | dict)}
    title = plain.pop("display_name", None)
    words = {float(at): word for word, places in (work.get("abstract_inverted_index") or {}).items() for at in places}
    source = (work.get("primary_location") or {}).get("source") or work.get("host_venue") or {}
    subjects = [subject for key in ("keywords", "topics") for subject in work.get(key) or []]
    return publication(
        [_author(authorship) for authorship in work["authorships"] if isinstance(authorship, Mapping)],
        plain,
        title=work.get("title") or title,
        abstract=work.get("abstract") or " ".join(words[at] for at in sorted(words)),
        venue=source.get("display_name"),
        keywords=list(map(one_line, subjects or work.get("concepts") or [])),
        url=work.get("url") or work.get("doi"),
    )


def _author(authorship: Mapping[str, Any]) -> Participant:
    author = authorship.get("author") or {}
    affiliation = one_line(authorship.get("raw_affiliation_strings") or authorship.get("institutions"))
    name = authorship.get("raw_author_name") or author.get("display_name") or ""
    return Participant(name, affiliation or None, author.get("orcid"))
