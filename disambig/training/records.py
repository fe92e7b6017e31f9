"""The recipe of the shipped judge of records."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...graph.text.folding import words
from ..evaluation.corpora import LabelledName, read_corpus
from ..language.detection import languages_of
from ..methods.auto.cases import clues_of_records
from ..methods.auto.evidence.records.clues import RecordClues
from ..methods.auto.evidence.records.reading import Record
from ..methods.auto.evidence.records.wording import Weights, coauthor_terms, stem
from ..methods.auto.judge.judge import Judge
from ..names.identity import Identity
from ..names.parsing import Name
from ..pile import Pile
from ..settings import Settings
from .examples import Example, in_shape
from .fitting import Manner, fit_judge
from .sets.catalogue import catalogue_set, cited_books

AUTHOR_SETS = ("arnetminer", "pubmed", "qian", "dblp")
WEIGHTS = {"arnetminer": 3, "pubmed": 1.5, "qian": 3, "dblp": 1.5, "catalogue": 1.2}

FIELDS = {
    "co-authors": ("co-authors", "initialled", "spelt out"),
    "given names": ("co-authors", "spelt out"),
    "affiliation": ("affiliation", "e-mail"),
    "keywords": ("keywords",),
    "abstract": (),
    "venue": ("venue",),
    "year": (),
    "written name": ("written name",),
}
"""What a record may lack, with the terms that go with it."""
NOT_IN_CATALOGUES = ("co-authors", "affiliation", "abstract")

_PAIRS, _MANNER = 200_000, Manner(small_entity_bias=0.5, noise=0.35)
_LARGEST = 350
_SAMPLE_SIZES = (2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200)
_FEW_NAMES = 10
_MIXTURES, _MIXTURES_WEIGHT = 400, 0.7
_MIXED_BEARERS, _MIXED_RECORDS = (2, 2, 3, 3, 4, 6, 12, 30), (1, 1, 2, 3, 5, 8)
_UNEMBEDDED = 0.18
_CROWDED, _COMMON_SURNAME = 0.2, 0.3
_SURNAMES = "Li Wang Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Gao Lin Luo"
_INITIALS = "YJXLHZWSCMQ"


def record_sets(data: Path) -> dict[str, list[LabelledName]]:
    """`data` holds `authors` and `enwiki-sample`."""
    sets = {kind: read_corpus(data / "authors" / f"{kind}.jsonl.xz") for kind in AUTHOR_SETS}
    parts = sorted((data / "enwiki-sample").glob("*multistream[0-9].xml.bz2"))
    sets["catalogue"] = catalogue_set(cited_books(parts))
    return {kind: [name for name in names if len(name.documents) > 1] for kind, names in sets.items()}


def fit_records_judge(data: Path) -> Judge:
    read = {kind: list(map(read_example, names)) for kind, names in record_sets(data).items()}
    return fit_to_records(read)


def fit_to_records(read: Mapping[str, Sequence[Example]]) -> Judge:
    return fit_judge(record_examples(read), _PAIRS, manner=_MANNER)


def read_example(name: LabelledName) -> Example:
    pile = Pile(name.name, name.documents)
    return Example.of(name, clues_of_records(pile, languages_of(pile, Settings()), True, None))


def record_examples(read: Mapping[str, Sequence[Example]]) -> list[Example]:
    rng, examples = np.random.default_rng(0), []
    for kind, names in read.items():
        samples = 3 if len(names) < _FEW_NAMES else 1
        piles = [pile for name in names if len(name.clues) > 1 for pile in _piles(name, samples, kind, rng)]
        weights = np.array([pile.weight * min(len(pile.clues), 100) ** 0.6 for pile in piles])
        for pile, weight in zip(piles, WEIGHTS[kind] * weights / weights.sum(), strict=True):
            pile.weight = weight
        examples += piles
    return examples + [_mixture(list(read.values()), rng) for _ in range(_MIXTURES)]


def without(record: Record, fields: Collection[str]) -> Record:
    """As if it lacked some of `FIELDS`, or its `meaning`."""
    terms = record.terms | {view: Weights() for field in fields for view in FIELDS.get(field, ())}
    if "keywords" in fields or "abstract" in fields:
        of_subjects = {stem(word) for keyword in record.terms["keywords"] for word in words(keyword)}
        terms["wording"] = {
            term: weight
            for term, weight in record.terms["wording"].items()
            if term in terms["title"] or ("keywords" if term in of_subjects else "abstract") not in fields
        }
    surname = record.sought.initialled.partition(" ")[0]
    return replace(
        record,
        terms=terms,
        has_text=record.has_text and "abstract" not in fields,
        said=replace(record.said, year=None) if "year" in fields else record.said,
        identity=Identity(Name((), surname)) if "written name" in fields else record.identity,
        vectors={} if "meaning" in fields else record.vectors,
    )


def _piles(name: Example, samples: int, kind: str, rng: np.random.Generator) -> Iterator[Example]:
    yield name.sample(_LARGEST, rng, 2)
    for size in _SAMPLE_SIZES * samples:
        if len(name.clues) > 1.3 * size:
            yield _thinned(name.sample(size, rng, 0.5), rng)
    if kind == "catalogue":
        # Its subjects tell authors apart better than a library's would.
        yield _thinned(name.sample(_LARGEST, rng, 2), rng, ["keywords"])
    elif len(name.clues) > 4:
        yield _thinned(name.sample(150, rng), rng)


def _thinned(example: Example, rng: np.random.Generator, lacking: Sequence[str] = ()) -> Example:
    """Exports differ in which fields they have, and some have gaps."""
    any_of = [field for field in FIELDS if rng.random() < 0.35]
    choices = [(), NOT_IN_CATALOGUES, tuple(FIELDS), any_of]
    lacking = [*lacking, *choices[rng.choice(4, p=(0.55, 0.15, 0.07, 0.23))]]
    lacking += ["meaning"] * (rng.random() < _UNEMBEDDED)
    gaps = 0.3 * (rng.random() < 0.2)
    records = [
        without(record, [*lacking, *(field for field in FIELDS if gaps and rng.random() < gaps)])
        for record in example.clues.readings
    ]
    if rng.random() < _CROWDED and "co-authors" not in lacking and records[0].sought.surname_rarity < _COMMON_SURNAME:
        records = [_among_many(without(record, ["given names"]), rng) for record in records]
    return Example(RecordClues(records), example.entities, example.weight)


def _among_many(record: Record, rng: np.random.Generator) -> Record:
    """In an index of all the sciences that gives only initials, strangers often share a "Li Y."."""
    ranks = rng.geometric(0.22, (rng.integers(7), 2)) - 1
    surnames = _SURNAMES.split()
    others = [f"{_INITIALS[initial % len(_INITIALS)]}. {surnames[name % len(surnames)]}" for name, initial in ranks]
    initialled = coauthor_terms(others)["initialled"] | record.terms["initialled"]
    return replace(record, terms=record.terms | {"initialled": initialled})


def _mixture(sets: Sequence[Sequence[Example]], rng: np.random.Generator) -> Example:
    """Within a labelled set everyone works in one field, and a rare name has one bearer. Users' piles differ."""

    def any_name() -> Example:
        names = sets[int(rng.integers(len(sets)))]
        return names[int(rng.integers(len(names)))]

    sought = any_name().clues.readings[0].sought
    taken: dict[tuple[int, object], list[Record]] = {}
    bearers = rng.choice(_MIXED_BEARERS)
    while len(taken) < bearers:
        name = any_name()
        if places := in_shape(name.entities, [int(rng.choice(_MIXED_RECORDS))], rng):
            taken[id(name), name.entities[places[0]]] = [name.clues.readings[at] for at in places]
    records = [replace(record, sought=sought) for own in taken.values() for record in own]
    entities = [frozenset[Hashable]([bearer]) for bearer, own in enumerate(taken.values()) for _ in own]
    return _thinned(Example(RecordClues(records), entities, _MIXTURES_WEIGHT / _MIXTURES), rng, ["written name"])
