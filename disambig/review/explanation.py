"""Why two documents are together or apart."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from ...graph.errors import InputError
from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ...graph.support.progress import log
from ..clustering import method_of
from ..concepts.aligned_pairs import aligned_concepts
from ..language.detection import language_of
from ..methods import METHODS
from ..methods.base import Method
from ..pile import Pile
from ..profiles.facts import Fact, agree, conflict, passage, pile_facts
from ..results.building import settings_of
from ..terms import content_words, count_terms, spellings, tf_idf
from .constraints import Groups
from .regrouping import wording
from .sampling import MOST_OTHERS, sample_pile

_SHARED_WORDS = 12


def explain(
    run: Run | str, a: str, b: str, *, method: str | Method | None = None, database: Database | None = None
) -> dict[str, Any]:
    """The evidence for and against documents `a` and `b` being one entity, as JSON values.

    `method` is needed only for a user's own. In a large run, the method sees the two among a sample of the rest.
    """
    database = database or Database()
    run = RunStore(database).get(run) if isinstance(run, str) else run
    positions = run.position(a), run.position(b)
    if a == b:
        raise InputError("Name two different documents.")
    network = Network.open_if_loaded(database)
    places = run.placements()
    observations = [run.observations[position] for position in positions]
    entities = [places[observation.id][0][0] for observation in observations]
    pile = sample_pile(run, (a, b), network)
    pair = [at for wanted in (a, b) for at, document in enumerate(pile.documents) if document.id == wanted]
    weighed = _weighed(run, method, pile, *pair) if len(pair) == 2 else {}
    explanation = {
        "run": run.id,
        "name": run.name,
        "method": run.method,
        "documents": [
            {"id": o.id, "title": o.title, "entity": entity.id, "label": entity.label, "flags": o.flags}
            for o, entity in zip(observations, entities, strict=True)
        ],
        "together": entities[0] is entities[1],
        "similarity": weighed.get("similarity"),
        "sampled": len(run.observations) > MOST_OTHERS + 2,
        "threshold": run.details.threshold,
        "merged_at": _merged_at(run, a, b),
        "evidence": sorted(weighed.get("evidence", []), key=lambda item: -abs(item["weight"])),
        "facts": _facts(Pile(run.name, [pile.documents[at] for at in pair], window=pile.window)),
        "shared_words": _shared_words(run, pile, *pair) if len(pair) == 2 else [],
        "corrections": _corrections(run, a, b),
        "alignment": aligned_concepts(observations[0], observations[1], network),
    }
    return explanation | {"reason": _reason(run, explanation)}


def _weighed(run: Run, method: str | Method | None, pile: Pile, a: int, b: int) -> dict[str, Any]:
    if method is None and run.method not in METHODS:
        log.info("For the similarity by your own method %r, add --method module:Class.", run.method)
        return {}
    chosen, wiki = method_of(run, method), pile.network.info.wiki if pile.network else None
    if run.details.wiki != wiki:
        was, now = run.details.wiki or "no wiki", wiki or "no wiki"
        log.info("The run was made with %s, and now %s is loaded, so the figures may differ.", was, now)
    if chosen.needs_network and pile.network is None:
        return {}
    return chosen.weigh_pair(pile, settings_of(run), a, b)


def _merged_at(run: Run, a: str, b: str) -> float | None:
    leaves = run.details.leaves
    nodes = {position for position, leaf in enumerate(leaves) if leaf in (a, b)}
    for node, (left, right, similarity) in enumerate(run.details.merges or [], len(leaves)):
        if nodes == {left, right}:
            return float(similarity)
        nodes = {node if member in (left, right) else member for member in nodes}
    return None


def _facts(pair: Pile) -> dict[str, list[dict[str, Any]]]:
    first, second = pile_facts(pair) if len(pair) == 2 else ([], [])

    def side(document: int, fact: Fact) -> dict[str, str]:
        return {"value": fact.value, "passage": passage(pair.texts[document], fact)}

    def those_that(relation: Callable[[Fact, Fact], bool]) -> list[dict[str, Any]]:
        return [{"kind": x.kind, "a": side(0, x), "b": side(1, y)} for x in first for y in second if relation(x, y)]

    return {"agreeing": those_that(agree), "conflicting": those_that(conflict)}


def _shared_words(run: Run, pile: Pile, a: int, b: int) -> list[str]:
    terms = count_terms(content_words(pile, language_of(pile, settings_of(run))))
    vectors = tf_idf(terms.counts)
    both = vectors[[a]] * vectors[[b]]
    hashes = terms.hashes[both.indices[np.argsort(-both.data, kind="stable")]]
    spelt = spellings(Pile(pile.name, [pile.documents[a]]), hashes)
    return list(islice((spelt[word] for word in hashes.tolist() if not spelt[word].isdigit()), _SHARED_WORDS))


def _corrections(run: Run, a: str, b: str) -> list[dict[str, Any]]:
    """Those that bind the two together or apart, also by way of other documents."""
    groups = Groups(run)
    groups.obey(run.corrections)
    ends = {groups.root(a), groups.root(b)}
    if len(ends) == 2 and not groups.are_apart(a, b):
        return []
    binding = []
    for number, correction in enumerate(run.corrections, 1):
        first, *others = map(groups.root, correction.documents)
        parts = correction.kind == "different" and any({first, other} == ends for other in others)
        if parts or (correction.kind == "same" and first in ends):
            binding.append({"number": number, "kind": correction.kind, "documents": correction.documents})
    return binding


def _reason(run: Run, explanation: dict[str, Any]) -> str:
    together, similarity, threshold = explanation["together"], explanation["similarity"], explanation["threshold"]
    verdict = "Together" if together else "Apart"
    if explanation["corrections"]:
        stated = (wording(run.corrections[correction["number"] - 1]) for correction in explanation["corrections"])
        return f"{verdict}, because of your corrections: {'; '.join(islice(stated, 3))}."
    flagged = [f"{d['id']} is flagged {flag}" for d in explanation["documents"] for flag in d["flags"]]
    remark = f" Note that {' and '.join(flagged)}." if flagged else ""
    merged_at = explanation["merged_at"]
    if threshold is None or (similarity is None and merged_at is None):
        return f"{verdict}, as the method {run.method} placed them.{remark}"
    own = f"Their own similarity is {similarity:.3f}" if similarity is not None else "They have no similarity on record"
    limit = f"the threshold of {threshold:.3f}"
    if merged_at is not None and (merged_at >= round(threshold, 6)) == together:
        side = "which reaches" if together else "below"
        return f"{verdict}: their groups meet at {merged_at:.3f}, {side} {limit}. {own}.{remark}"
    if merged_at is not None and any(correction.kind != "rename" for correction in run.corrections):
        return f"{verdict}, after your corrections to other documents. {own}, against {limit}.{remark}"
    return f"{verdict}: each went to the entity that it fits best as a whole. {own}, against {limit}.{remark}"
