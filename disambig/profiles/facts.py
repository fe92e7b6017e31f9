"""What one document says about the bearer of the name, read from the text beside its mentions."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...graph.text.folding import fold
from ...graph.text.tokens import Tokens
from ..names.mentions import Mentions, name_words
from ..pile import Pile
from . import statements
from .statements import Statement

ONCE_IN_A_LIFE = ("middle_name", "born", "died")
KINDS = (*ONCE_IN_A_LIFE, "occupation", "affiliation", "place", "email")

_MOST_MENTIONS = 8
_MARGIN = 60
_found: WeakKeyDictionary[Pile, list[list["Fact"]]] = WeakKeyDictionary()


class Fact(NamedTuple):
    kind: str
    value: str
    key: str
    """What facts are compared by: the year of a date, the head noun of an occupation, else the folded value."""
    start: int
    end: int
    """Where the mention and the statement stand in the document's content."""


def pile_facts(pile: Pile) -> list[list[Fact]]:
    """Each document's facts, each fact once."""
    if pile not in _found:
        name = name_words(pile.name)
        views = zip(pile.texts, pile.tokens, pile.mentions, strict=True)
        _found[pile] = [_document_facts(name, *view) for view in views]
    return _found[pile]


def agree(a: Fact, b: Fact) -> bool:
    if a.kind == b.kind == "middle_name":
        first, second = a.key.split()[0], b.key.split()[0]
        return first.startswith(second) or second.startswith(first)
    return a.kind == b.kind and a.key == b.key


def conflict(a: Fact, b: Fact) -> bool:
    """People change jobs and addresses, so only what a person has once can conflict."""
    if a.kind != b.kind:
        return False
    if a.kind in ("born", "died"):
        # Sources that count back from an age are often out by one.
        return abs(int(a.key) - int(b.key)) > 1
    return a.kind == "middle_name" and not agree(a, b)


def passage(content: str, fact: Fact) -> str:
    """The statement with a few words on each side, within its block."""
    start, end = max(fact.start - _MARGIN, 0), fact.end + _MARGIN
    _, opens, before = content[start : fact.start].rpartition("\n\n")
    after, closes, _ = content[fact.end : end].partition("\n\n")
    if start and not opens:
        before = "…" + before.partition(" ")[2]
    if end < len(content) and not closes:
        after = after.rpartition(" ")[0] + "…"
    return " ".join(f"{before}{content[fact.start : fact.end]}{after}".split())


def _document_facts(name: list[str], text: str, tokens: Tokens, mentions: Mentions) -> list[Fact]:
    if not mentions.full.any():
        return []
    facts: dict[tuple[str, str], Fact] = {}
    for start, end, (kind, value, key, first, last) in _statements(name, text, tokens, mentions):
        value = " ".join(value.split())
        fact = Fact(kind, value, key or fold(value), min(start, first), max(end, last))
        known = facts.get((kind, fact.key))
        if fact.key and (known is None or len(value) > len(known.value)):
            facts[kind, fact.key] = fact
    return list(facts.values())


def _statements(name: list[str], text: str, tokens: Tokens, mentions: Mentions) -> Iterator[tuple[int, int, Statement]]:
    starts, ends = tokens.starts[mentions.firsts].tolist(), tokens.ends[mentions.ends - 1].tolist()
    places = sorted(zip((~mentions.full).tolist(), starts, ends, strict=True))[:_MOST_MENTIONS]
    for surname_only, start, end in places:
        if surname_only:
            found = statements.about_surname(text, start, end)
        else:
            found = statements.about_full_name(name, text, start, end)
        for statement in found:
            yield start, end, statement
    for statement in statements.addresses(name, text, [start for partial, start, _ in places if not partial]):
        yield statement.start, statement.end, statement
