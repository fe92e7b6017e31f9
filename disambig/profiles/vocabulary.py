"""The words that descriptions are made of, as listed in `data/words.toml`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, get_args

from ...graph.runs.model import Kind
from ...graph.text.folding import fold, words

_LEARNED_ENDINGS = ("ologist", "ician")
_NOT_LEARNED = frozenset({"apologist", "phoenician", "patrician", "galician"})


class Noun(NamedTuple):
    """A word for what somebody or something is."""

    folded: str
    kinds: frozenset[Kind]
    vague: bool
    """It says nothing by itself, like "boss" or "giant"."""


@lru_cache(50_000)
def noun(word: str) -> Noun | None:
    """A compound such as "singer-songwriter" counts as its last part, unless it is listed whole."""
    whole = fold(word)
    last = whole.rpartition(" ")[2]
    if found := _nouns().get(whole):
        # With a capital, "Bank" or "Potter" is part of a name.
        return found if word.islower() or ("person" in found.kinds and whole not in listed("surnames")) else None
    if last.endswith(_LEARNED_ENDINGS) and last not in _NOT_LEARNED:
        return Noun(last, frozenset({"person"}), False)
    found = _nouns().get(last)
    return found if found and not found.vague and "person" in found.kinds else None


@lru_cache(100_000)
def is_in(group: str, word: str) -> bool:
    """`group` is a key of the file."""
    return fold(word) in listed(group)


def is_institution(name: str, group: str = "institutions") -> bool:
    parts = words(name)
    return len(parts) > 1 and not listed(group).isdisjoint(parts)


def fields_of_life() -> dict[str, str]:
    """Such as "tennis", each with the words that point to it."""
    fields: dict[str, str] = _lists()["fields"]
    return fields


def trade_of(table: str, word: str) -> str | None:
    """Such as "senator" for "Sen" in `abbreviations`. The others are `credentials` and `credits`."""
    trades: dict[str, str] = _lists()[table]
    return trades.get(word.lower().replace(".", ""))


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / "words.toml").read_text("utf-8"))


@cache
def listed(key: str) -> frozenset[str]:
    """Folded."""
    return frozenset(map(fold, _lists()[key].split()))


@cache
def _nouns() -> dict[str, Noun]:
    nouns: dict[str, Noun] = {}
    for kind in get_args(Kind):
        for word in listed(kind) | listed(f"vague_{kind}"):
            known = nouns.get(word, Noun(word, frozenset(), True))
            nouns[word] = Noun(word, known.kinds | {kind}, known.vague and word not in listed(kind))
    return nouns
