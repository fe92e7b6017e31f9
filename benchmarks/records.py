"""Cross-validates the judge of records over names: python benchmarks/records.py ../shared/data"""

import argparse
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from namesakes.disambig.evaluation.corpora import LabelledName
from namesakes.disambig.language.detection import languages_of
from namesakes.disambig.methods.auto.cases import clues_of_records
from namesakes.disambig.methods.auto.evidence.records.clues import RecordClues
from namesakes.disambig.methods.auto.grouping.blocks import group
from namesakes.disambig.methods.auto.grouping.copies import Originals
from namesakes.disambig.methods.auto.judge.judge import Judge
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.disambig.training.examples import Example
from namesakes.disambig.training.fitting import well_placed
from namesakes.disambig.training.records import FIELDS, NOT_IN_CATALOGUES, fit_to_records, record_sets, without
from namesakes.graph.support.arrays import Bools, Ints

FOLDS = 3
THINNED = {
    "as a catalogue": (("arnetminer", "pubmed"), (*NOT_IN_CATALOGUES, "written name")),
    "initials only": (("arnetminer",), ("given names",)),
    "without subjects": (("catalogue",), ("keywords",)),
    "titles alone": (("arnetminer", "pubmed", "catalogue"), tuple(FIELDS)),
    "no embeddings": (("arnetminer", "pubmed", "catalogue"), ("meaning",)),
}
SURE = 0.9

Read = Mapping[str, Sequence[tuple[LabelledName, RecordClues]]]


def read_sets(sets: Mapping[str, Sequence[LabelledName]]) -> Read:
    """The largest names come first, so that the folds are alike."""

    def clues(name: LabelledName) -> RecordClues:
        pile = Pile(name.name, name.documents)
        return clues_of_records(pile, languages_of(pile, Settings()), True, None)

    return {
        kind: [(name, clues(name)) for name in sorted(names, key=lambda name: (-len(name.documents), name.name))]
        for kind, names in sets.items()
    }


def held_out_judges(read: Read) -> Iterator[Judge]:
    """The nth has not seen the names whose place is n, modulo `FOLDS`, nor those names in another set."""
    for fold in range(FOLDS):
        held = {name.name for names in read.values() for name, _ in names[fold::FOLDS]}
        seen = {kind: [Example.of(*one) for one in names if one[0].name not in held] for kind, names in read.items()}
        yield fit_to_records(seen)


def pairwise_f(same: Bools, labels: Ints) -> float:
    together, size = labels[:, None] == labels, len(labels)
    claimed = together.sum() + same.sum() - 2 * size
    return float(2 * ((together & same).sum() - size) / claimed) if claimed else 1.0


def measure(name: LabelledName, clues: RecordClues, judge: Judge, lacking: Collection[str]) -> list[float]:
    originals = Originals(RecordClues(without(record, lacking) for record in clues.readings))
    grouping = originals.spread(group(originals.clues, judge, Settings()))
    scores, same = name.score(grouping.labels), Example(clues, [name.gold[one.id] for one in name.documents]).same
    assert grouping.confidence is not None
    sure = grouping.confidence >= SURE
    right = well_placed(same, grouping.labels)[sure]
    return [*scores[:3], pairwise_f(same, grouping.labels), sure.sum(), right.sum(), len(sure)]


def report(read: Read, judges: Sequence[Judge]) -> None:
    found = defaultdict(list)
    for label, (kinds, lacking) in {"all": (tuple(read), ()), **THINNED}.items():
        for kind in kinds:
            for at, (name, clues) in enumerate(read[kind]):
                found[kind, label].append(measure(name, clues, judges[at % FOLDS], lacking))
    print(f"| Set | Fields | Names | B-cubed F | Precision | Recall | Pairwise F | Confidence {SURE}+ | Well placed |")
    print("|---" * 9 + "|")
    for (kind, label), rows in found.items():
        sure, right, records = np.sum(rows, axis=0)[4:]
        figures = (*np.mean(rows, axis=0)[:4], sure / records, right / max(sure, 1))
        print(f"| `{kind}` | {label} | {len(rows)} | " + " | ".join(f"{one:.3f}" for one in figures) + " |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with authors and enwiki-sample")
    names = read_sets(record_sets(parser.parse_args().data))
    report(names, list(held_out_judges(names)))
