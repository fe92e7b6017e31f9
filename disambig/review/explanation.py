"""Why two documents are together or apart."""

from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ...graph.errors import InputError
from ...graph.network.network import Network
from ...graph.runs.model import Entity, Observation, Run, Tie
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ...graph.support.arrays import Floats
from ...graph.support.progress import log
from ..concepts.aligned_pairs import aligned_concepts
from ..language.detection import language_of
from ..methods import METHODS
from ..methods.base import Method
from ..pile import Pile
from ..profiles.facts import compared_facts
from ..results.reopening import method_of, pile_of, readable, settings_of
from ..terms import content_words, count_terms, spellings, tf_idf
from .naming import SET_ASIDE, TEXTS_TO_DESCRIBE, excerpt, keys_named, named_observation, named_ties
from .ratings import MOST_RATED, Rater, Sample
from .reasons import Reasons

_SHARED_WORDS = 12


class _Compared(NamedTuple):
    observation: Observation
    entity: Entity | None = None
    tie: Tie | None = None

    def to_dict(self) -> dict[str, Any]:
        seen, entity = self.observation, self.entity
        placement = {"entity": entity and entity.id, "label": entity and entity.label, "set_aside": seen.set_aside}
        return {"id": seen.id, "title": seen.title, **placement, "flags": seen.flags}


def explain(
    run: Run | str, a: str, b: str, *, method: str | Method | None = None, database: Database | None = None
) -> dict[str, Any]:
    """The evidence for and against documents `a` and `b` being one entity, as JSON values.

    `method` is needed only for a user's own. In a large run, the method sees the two among a sample of the rest.
    """
    database = database or Database()
    if isinstance(run, str):
        store = RunStore(database)
        run = excerpt(store, run, (a, b), TEXTS_TO_DESCRIBE) if store.holds_everyone(run) else store.get(run)
    sides = _sides(run, a, b)
    network = Network.open_if_loaded(database)
    entities, keys = [side.entity for side in sides if side.entity], [side.tie.key for side in sides if side.tie]
    sample = Rater(run, network).sample(entities, keys) if len(keys) == 2 else Sample([], Pile(run.name, []))
    reasons = Reasons(run, sample)
    pair = [sample.keys.index(key) for key in keys if key in sample.keys]
    weighed = _weighed(run, method, sample.pile, *pair) if len(pair) == 2 else {}
    binding = reasons.binding(*keys) if len(keys) == 2 else []
    explanation: dict[str, Any] = {
        "run": run.id,
        "name": run.name,
        "method": run.method,
        "documents": [side.to_dict() for side in sides],
        "together": len(entities) == 2 and entities[0] is entities[1],
        "similarity": weighed.get("similarity"),
        "sampled": len(sample.ties) >= MOST_RATED,
        "threshold": run.details.threshold,
        "merged_at": reasons.merged_at(*keys) if len(keys) == 2 else None,
        "evidence": sorted(weighed.get("evidence", []), key=lambda item: -abs(item["weight"])),
        "facts": compared_facts(sample.pile, *pair) if len(pair) == 2 else {"agreeing": [], "conflicting": []},
        "contradiction": reasons.contradiction(*keys) if len(pair) == 2 else None,
        "shared_words": _shared_words(run, sample.pile, *pair) if len(pair) == 2 else [],
        "corrections": [
            {"number": number, "kind": correction.kind, "documents": correction.documents}
            for number, correction in enumerate(run.corrections, 1)
            if any(correction is binder for binder in binding)
        ],
        "alignment": aligned_concepts(sides[0].observation, sides[1].observation, network),
    }
    return explanation | {"reason": _reason(sides, reasons, explanation)}


def pair_ratings(
    run: Run | str, *, method: str | Method | None = None, database: Database | None = None
) -> tuple[list[str], Floats]:
    """The documents that were grouped, and the method's rating of each pair. One with two bearers is there twice."""
    database = database or Database()
    run = RunStore(database).get(run) if isinstance(run, str) else run
    if run.details.everyone:
        raise InputError(f"Run {run.id} holds many names, and only the bearers of one name are rated in pairs.")
    ties = readable(run, [tie for placed in run.placements().values() for _, tie in placed])
    pile = pile_of(run, ties, Network.open_if_loaded(database))
    ratings = method_of(run, method).rate(pile, settings_of(run)) if ties else np.empty((0, 0))
    if ratings is None:
        raise InputError(f"The method {run.method} rates no pairs.")
    np.fill_diagonal(ratings, 1)
    return [tie.document for tie in ties], ratings


def _sides(run: Run, a: str, b: str) -> list[_Compared]:
    """Of documents in several entities, the ties that they share, or else their first."""
    observations = [named_observation(run, name) for name in (a, b)]
    ours, theirs = named_ties(run, (a, b))
    pairs = [(x, y) for x in ours for y in theirs if x[1] is not y[1]]
    if a == b or (ours and theirs and not pairs):
        raise InputError("Name two different documents.")
    if run.details.everyone and not any(x[0] is y[0] for x, y in pairs):
        keys_named(run, (a, b))
    if not pairs:
        return [
            _Compared(seen, *(own[0] if own else ())) for seen, own in zip(observations, (ours, theirs), strict=True)
        ]
    best = max(pairs, key=lambda pair: (pair[0][0] is pair[1][0], pair[0][0].kind == "person"))
    return [_Compared(seen, entity, tie) for seen, (entity, tie) in zip(observations, best, strict=True)]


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


def _shared_words(run: Run, pile: Pile, a: int, b: int) -> list[str]:
    terms = count_terms(content_words(pile, language_of(pile, settings_of(run))))
    vectors = tf_idf(terms.counts)
    both = vectors[[a]] * vectors[[b]]
    hashes = terms.hashes[both.indices[np.argsort(-both.data, kind="stable")]]
    spelt = spellings(pile.subset([a]), hashes)
    return list(islice((spelt[word] for word in hashes.tolist() if not spelt[word].isdigit()), _SHARED_WORDS))


def _reason(sides: list[_Compared], reasons: Reasons, explanation: dict[str, Any]) -> str:
    titles, clash, similarity = reasons.titles, explanation["contradiction"], explanation["similarity"]
    keys = [side.tie.key for side in sides if side.tie]
    if len(keys) < 2:
        aside = next(side.observation for side in sides if not side.tie)
        return f"Apart: {titles[aside.id]} is set aside, because {SET_ASIDE[aside.set_aside or 'empty']}."
    reason = reasons.of_ties(*keys)
    if clash and reasons.stated(clash) in reason:
        return reason
    remarks = [f"{titles[s.observation.id]} is flagged {flag}" for s in sides for flag in s.observation.flags]
    own = f" Their own similarity is {similarity:.3f}." if similarity is not None else ""
    remarks += [reasons.stated(clash)] if clash else []
    note = f" Note that {' and '.join(remarks)}." if remarks else ""
    return reason + own * (not explanation["corrections"]) + note
