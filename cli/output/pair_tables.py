"""What is said of every pair of a run's documents, worked out beforehand so that a report can show it offline."""

import base64
import zlib
from typing import Any, Literal, NamedTuple

import numpy as np

from ...disambig.concepts.alignment import align, directed_relatedness
from ...disambig.review.reasons import Reasons
from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.support.arrays import Floats, Ints

_SCALE = 1000
_MOST_SENTENCES = 1 << 16


class _Vector(NamedTuple):
    rows: Ints
    weights: Floats


def cells(run: Run) -> int:
    """The size of the run's table."""
    documents = sum(bool(observation.concepts) for observation in run.observations)
    return (len(_titles(run)) + documents) * documents


def alignment_table(run: Run, network: Network) -> dict[str, Any] | None:
    """None if the network lacks any of the run's concepts.

    For each of `documents`, `packed` has four lists of 16-bit numbers: each title's best match, as a place among that
    document's concepts; their relatedness; each document's SR to it; and their SIM. The last three are times `scale`.
    """
    titles = _titles(run)
    ids = [concept.id for concept in network.find(titles) if concept]
    if len(ids) < len(titles):
        return None
    rows = network.cache.rows_of(ids)
    row_of = dict(zip(titles, rows.tolist(), strict=True))
    observations = [observation for observation in run.observations if observation.concepts]
    vectors = [
        _Vector(np.array([row_of[c.title] for c in o.concepts]), np.array([c.weight for c in o.concepts]))
        for o in observations
    ]
    directed = directed_relatedness(vectors, lambda concepts: ConceptColumns(network.cache, concepts).relatedness)
    both_ways, columns = (directed + directed.T) / 2, ConceptColumns(network.cache, rows)
    packed = []
    for at, vector in enumerate(vectors):
        best = align(columns.relatedness(vector.rows).T)
        values = np.rint(np.concatenate([best.relatedness, directed[:, at], both_ways[at]]) * _SCALE)
        packed.append(_packed(np.concatenate([best.targets, values])))
    return {"titles": titles, "documents": [o.id for o in observations], "packed": packed, "scale": _SCALE}


def reason_table(run: Run, most_pairs: int) -> dict[str, Any]:
    """Why any two ties of a name are together or apart; or, if those are too many, any two entities.

    A group's `packed` has a place among the `sentences` for each member, with each earlier one and then itself.
    """
    reasons, sentences = Reasons(run), {"": 0}
    of: Literal["ties", "entities"]
    for of, reason in (("ties", reasons.of_ties), ("entities", reasons.of_entities)):  # noqa: B007
        piles: dict[str | None, list[str]] = {}
        for entity in run.entities:
            piles.setdefault(entity.pile, []).extend([tie.key for tie in entity.ties] if of == "ties" else [entity.id])
        if sum(len(members) ** 2 // 2 for members in piles.values()) <= most_pairs:
            break
    else:
        piles = {}
    groups = []
    for members in piles.values():
        said = (
            "" if a == b and of == "ties" else reason(a, b) for at, b in enumerate(members) for a in members[: at + 1]
        )
        places = np.array([sentences.setdefault(sentence, len(sentences)) for sentence in said])
        groups.append({"members": members, "packed": _packed(places * (places < _MOST_SENTENCES))})
    return {"of": of, "sentences": list(sentences), "groups": groups}


def _packed(numbers: Ints | Floats) -> str:
    return base64.b64encode(zlib.compress(numbers.astype("<u2").tobytes())).decode()


def _titles(run: Run) -> list[str]:
    return sorted({concept.title for observation in run.observations for concept in observation.concepts})
