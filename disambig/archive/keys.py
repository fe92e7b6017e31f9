"""The key of a pile, which is also its name: "campbell", "l. wang" for authors, "bbc (organisation)"."""

from ...graph.runs.model import Kind
from ..names.parsing import Name


def pile_key(kind: Kind, name: str) -> str:
    return name if kind == "person" else f"{name} ({kind})"


def author_key(name: Name) -> str:
    """A surname alone would make piles too large, and records seldom use nicknames."""
    return f"{name.given[0][0]}. {name.family}" if name.given else name.family


def is_of_authors(key: str) -> bool:
    return key[1:3] == ". "


def is_of_people(key: str) -> bool:
    return not key.endswith(")")
