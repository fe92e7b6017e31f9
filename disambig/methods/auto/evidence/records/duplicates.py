"""One publication, as several exports have it, counts once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ......graph.text.folding import words
from .....names.identity import contradiction
from .reading import Record

_SHORTEST_DISTINCT_TITLE = 4


def with_duplicates_joined(records: Sequence[Record]) -> list[Record]:
    """The records of one work all become its fullest record, with what only the others have filled in."""
    works: dict[object, list[list[int]]] = defaultdict(list)
    for at in sorted(range(len(records)), key=lambda at: (-sum(map(len, records[at].terms.values())), records[at].key)):
        rivals = works[_work(records[at])]
        copies = next((one for one in rivals if all(_agree(records[at], records[other]) for other in one)), None)
        if copies is None:
            rivals.append([at])
        else:
            copies.append(at)
    joined = list(records)
    for copies in (one for rivals in works.values() for one in rivals if len(one) > 1):
        fullest = records[copies[0]]
        for at in copies[1:]:
            fullest = _filled(fullest, records[at])
        for at in copies:
            joined[at] = fullest
    return joined


def _work(record: Record) -> object:
    """Two namesakes may each write "Poems", but not with the same co-authors."""
    title, others, year = words(record.title), sorted(record.terms["initialled"]), record.said.year
    if title and (others or (year and len(title) >= _SHORTEST_DISTINCT_TITLE)):
        return "".join(title), tuple(others) or year, record.place
    return record.key


def _agree(a: Record, b: Record) -> bool:
    return len({a.said.orcid, b.said.orcid} - {None}) < 2 and not contradiction(a.identity, b.identity)


def _filled(record: Record, copy: Record) -> Record:
    missing = {name: value for name, value in vars(copy.said).items() if not vars(record.said)[name]}
    return replace(
        record,
        identity=record.identity.joined(copy.identity),
        terms={view: terms or copy.terms[view] for view, terms in record.terms.items()},
        said=replace(record.said, **missing),
        written=max(record.written, copy.written, key=len),
    )
