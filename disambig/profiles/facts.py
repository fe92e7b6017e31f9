"""What a document says about a bearer, beside the mentions and in its fields, and what an entity's say together."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...graph.runs.model import Kind
from ...graph.text.folding import fold, words
from ..names.identity import Identity, contradiction
from ..pile import Pile
from ..readers.fields import Evidence, evidence_of, year_in
from . import statements
from .statements import Statement
from .vocabulary import Noun, is_institution

_ONCE_IN_A_LIFE = ("middle_name", "born", "died")
KINDS = (*_ONCE_IN_A_LIFE, "occupation", "type", "affiliation", "place", "email")

_MOST_MENTIONS = 8
_MARGIN = 60
_FACTS_OF_A_KIND = 4
_DOCUMENTS_OF_A_FACT = 20
_STRAY_SHARE = 0.04
_ADDRESS_PART = re.compile(r"\s*[,;]\s*")
_WHOLE_INSTITUTION = re.compile(r"univ|academy|college|hospital|institut", re.IGNORECASE)


class Fact(NamedTuple):
    kind: str
    value: str
    key: str
    """What facts are compared by: the year of a date, the head noun of a description, else the folded value."""
    document: str
    passage: str
    head: Noun | None = None
    employer: str | None = None
    """Where the same passage says that an occupation is held."""


Stated = list[list[Fact]]
"""An entity's facts by kind, the most often stated first. Each is a list of its statements, best wording first."""


def facts_of(pile: Pile, item: int) -> list[Fact]:
    """Each fact once."""
    document, text = pile.documents[item], pile.texts[item]
    facts: dict[tuple[str, str], Fact] = {}
    for start, end, said in _statements(pile, item):
        value = " ".join(said.value.split())
        key = said.head.folded if said.head else _key(said.kind, value)
        known = facts.get((said.kind, key))
        if key and (known is None or len(value) > len(known.value)):
            quoted = _passage(text, min(start, said.start), max(end, said.end))
            employer = said.employer and " ".join(said.employer.split())
            facts[said.kind, key] = Fact(said.kind, value, key, document.id, quoted, said.head, employer)
    for kind, value, written in _in_fields(record_of(pile, item)):
        facts[kind, _key(kind, value)] = Fact(kind, value, _key(kind, value), document.id, f"{kind}: {written}")
    return list(facts.values())


def record_of(pile: Pile, item: int) -> Evidence:
    """The fields of the item's document, as far as they are about this bearer."""
    evidence, author = evidence_of(pile.documents[item]), pile.bearers[item].author
    return evidence if author is None else evidence.about(evidence.participants[author])


def compared_facts(pile: Pile, a: int, b: int) -> dict[str, list[dict[str, Any]]]:
    """What two items agree on, and what rules out their being one. People change jobs, so that is no conflict."""
    first, second = facts_of(pile, a), facts_of(pile, b)
    agreeing = [(x, y) for x in first for y in second if agree(x, y)]
    ours, theirs = pile.identities[a], pile.identities[b]
    conflicting = []
    for x, y in (
        (Identity(ours.name), Identity(theirs.name)),
        (ours._replace(died=None), Identity(ours.name, born=theirs.born)),
        (ours._replace(born=None), Identity(ours.name, died=theirs.died)),
    ):
        if reason := contradiction(x, y):
            kind = reason.replace(" ", "_")
            conflicting.append((_fact_of_kind(kind, first, pile, a), _fact_of_kind(kind, second, pile, b)))

    def rows(pairs: list[tuple[Fact, Fact]]) -> list[dict[str, Any]]:
        sides = ([{"value": fact.value, "passage": fact.passage} for fact in pair] for pair in pairs)
        return [{"kind": x.kind, "a": left, "b": right} for (x, _), (left, right) in zip(pairs, sides, strict=True)]

    return {"agreeing": rows(agreeing), "conflicting": rows(conflicting)}


def agree(a: Fact, b: Fact) -> bool:
    if a.kind == b.kind == "middle_name":
        return a.key.startswith(b.key) or b.key.startswith(a.key)
    return a.kind == b.kind and a.key == b.key


def kind_described(facts: Iterable[Fact]) -> Kind | None:
    """What most descriptions take the bearer for."""
    votes = Counter(kind for fact in facts if fact.head and len(fact.head.kinds) == 1 for kind in fact.head.kinds)
    return max(sorted(votes), key=votes.__getitem__, default=None)


def taken_together(facts: Iterable[Fact], kind: Kind | None) -> Stated:
    """Without what cannot be said of that kind of bearer, and what very few say against many."""
    groups: dict[tuple[str, str], list[Fact]] = {}
    for fact in sorted(facts, key=lambda fact: fact.document):
        if fitted := _fitted(fact, kind):
            groups.setdefault((fitted.kind, fitted.key[: 1 if fitted.kind == "middle_name" else None]), []).append(
                fitted
            )
    totals = Counter(fact.kind for group in groups.values() for fact in group)
    stated = [_best_first(group) for group in groups.values() if len(group) > _STRAY_SHARE * totals[group[0].kind]]
    rivals = [group for group in stated if group[0].kind in _ONCE_IN_A_LIFE]
    stated = [group for group in stated if not any(_outweighs(other, group) for other in rivals)]
    return sorted(stated, key=lambda group: (KINDS.index(group[0].kind), -len(group), -len(group[0].value)))


def fact_rows(stated: Stated) -> list[dict[str, Any]]:
    """As a profile holds them."""
    shown: Counter[str] = Counter()
    rows = []
    for group in stated:
        best = group[0]
        shown[best.kind] += 1
        if shown[best.kind] <= _FACTS_OF_A_KIND:
            documents = [fact.document for fact in group[:_DOCUMENTS_OF_A_FACT]]
            source = {"passage": best.passage, "document": best.document, "documents": documents}
            rows.append({"kind": best.kind, "value": best.value, **source, "count": len(group)})
    return rows


def _fact_of_kind(kind: str, facts: list[Fact], pile: Pile, item: int) -> Fact:
    """Or else the name as it is written, which is where a generation or a given name shows."""
    start, end = _fullest_mention(pile, item)
    value = pile.texts[item][start:end] or pile.name
    written = Fact(kind, value, "", pile.documents[item].id, _passage(pile.texts[item], start, end))
    return next((fact for fact in facts if fact.kind == kind), written)


def _fullest_mention(pile: Pile, item: int) -> tuple[int, int]:
    return max(pile.bearers[item].spans, key=lambda span: span[1] - span[0], default=(0, 0))


def _key(kind: str, value: str) -> str:
    if kind in ("born", "died"):
        return str(year_in(value) or "")
    return value.lower() if kind == "email" else fold(value.partition(",")[0] if kind == "place" else value)


def _statements(pile: Pile, item: int) -> Iterator[tuple[int, int, Statement]]:
    """Each with the place of its mention."""
    text, bearer = pile.texts[item], pile.bearers[item]
    if not bearer.spans:
        return
    places = sorted(zip((~bearer.mentions.full).tolist(), bearer.spans, strict=True))[:_MOST_MENTIONS]
    for partial, (start, end) in places:
        for statement in statements.about_mention(text, start, end, full=not partial):
            yield start, end, statement
    for date in bearer.dates:
        yield date.start, date.end, Statement(date.kind, text[date.start : date.end], date.start, date.end)
    if middle := _middle_name(pile, item):
        yield middle.start, middle.end, middle
    name = bearer.identity.name
    if "@" in text and name.given and (name.given[0] + name.family).isalpha():
        for statement in statements.addresses(name.given[0], name.family, text, [start for _, (start, _) in places]):
            yield statement.start, statement.end, statement


def _middle_name(pile: Pile, item: int) -> Statement | None:
    """Only one that the pile's name does not have already."""
    middle = [name for name in pile.identities[item].name.given[1:] if name not in words(pile.name)]
    if not middle:
        return None
    start, end = _fullest_mention(pile, item)
    return Statement("middle_name", " ".join(name.title() + "." * (len(name) == 1) for name in middle), start, end)


def _in_fields(record: Evidence) -> Iterator[tuple[str, str, str]]:
    """Kind, value and the whole cell."""
    for kind in ("born", "died", "occupation", "place", "email"):
        if value := getattr(record, kind):
            yield kind, value, value
    if record.affiliation:
        yield "affiliation", _institution(record.affiliation), record.affiliation


def _institution(address: str) -> str:
    """The university of "Department of Physics, University of Leeds, Leeds LS2 9JT, UK"."""
    parts = [part.strip(" .") for part in _ADDRESS_PART.split(address)]
    whole = sorted(filter(_WHOLE_INSTITUTION.search, parts), key=lambda part: "univ" not in part.lower())
    return next(iter(whole), None) or next(filter(is_institution, parts), parts[0])


def _passage(content: str, first: int, last: int) -> str:
    """With a few words on each side, within its block."""
    start, end = max(first - _MARGIN, 0), last + _MARGIN
    _, opens, before = content[start:first].rpartition("\n\n")
    after, closes, _ = content[last:end].partition("\n\n")
    if start and not opens:
        before = "…" + before.partition(" ")[2]
    if end < len(content) and not closes:
        after = after.rpartition(" ")[0] + "…"
    return " ".join(f"{before}{content[first:last]}{after}".split())


def _outweighs(other: list[Fact], group: list[Fact]) -> bool:
    """Of two years of birth, only one that more documents state is kept."""
    return other is not group and other[0].kind == group[0].kind and len(other) >= len(group)


def _fitted(fact: Fact, kind: Kind | None) -> Fact | None:
    if kind is None:
        return fact
    if fact.head:
        return fact._replace(kind="occupation" if kind == "person" else "type") if kind in fact.head.kinds else None
    return fact if kind == "person" or (kind == "organisation" and fact.kind == "place") else None


def _best_first(group: Sequence[Fact]) -> list[Fact]:
    """A fuller wording wins unless it is much rarer."""
    uses = Counter(fact.value.lower() for fact in group)
    employers = Counter(fact.employer for fact in group if fact.employer)

    def merit(fact: Fact) -> tuple[float, int, bool, int]:
        size = min(fact.value.count(" ") + 1, 3) - fact.value.endswith(".") * 0.5
        fullness = uses[fact.value.lower()] * size**2 + bool(fact.employer)
        return fullness, employers[fact.employer or ""], not fact.value.isupper(), len(fact.value)

    return sorted(group, key=merit, reverse=True)
