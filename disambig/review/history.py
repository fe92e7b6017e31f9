"""A run's corrections in words."""

from collections.abc import Mapping
from typing import Any

from ...graph.runs.display import listing
from ...graph.runs.model import Correction, Run
from ...graph.runs.store import RunStore
from .naming import titles_in
from .rules import Owners, holding, owners_in, stated_by, weight


def entries(run: Run) -> list[dict[str, Any]]:
    """One for each action, oldest first. `replaced` says that later ones have overruled some of it."""
    owners, titles = owners_in(run), titles_in(run)
    shown = ("id", "kind", "documents", "label", "entities", "threshold")
    return [
        {"number": number, **{key: getattr(correction, key) for key in shown}}
        | {"text": wording(correction, titles), "replaced": is_replaced(run, number - 1, owners)}
        for number, correction in enumerate(run.corrections, 1)
    ]


def with_history(store: RunStore, run: Run) -> Run:
    """The saved run, with as much as `entries` reads."""
    befores = [correction.before for correction in run.corrections if correction.before]
    entities = {id for before in befores for id in (*before.checksums, *before.opened)}
    documents = [document for correction in run.corrections for document in correction.documents]
    return store.part(run.id, sorted(entities), texts=0, also=documents)


def is_replaced(run: Run, place: int, owners: Owners) -> bool:
    correction, later = run.corrections[place], run.corrections[place + 1 :]
    if correction.kind == "cut":
        return any(other.kind == "cut" for other in later)
    if correction.kind in ("rename", "article"):
        if not owners.keys() >= set(correction.placed):
            return False
        if correction.kind == "article":
            return not any(e.article_chosen and e.article == correction.label for e in run.entities)
        return bool(correction.label) and all(entity.chosen_label != correction.label for entity in run.entities)
    known = [rule._replace(keys=list(filter(owners.__contains__, rule.keys))) for rule in stated_by(correction)]
    stated = (rule for rule, whole in zip(known, stated_by(correction), strict=True) if whole.keys[0] in owners)
    return weight(holding([correction], owners)) < weight(stated)


def wording(correction: Correction, titles: Mapping[str, str]) -> str:
    named = [titles.get(document, document) for document in correction.documents]
    documents, entities, label = listing(named), listing(correction.entities), correction.label
    first, others = "".join(named[:1]), listing(named[1:])
    match correction.kind:
        case "same":
            return f"{first} is the same as {others}"
        case "different":
            are_all_apart = len(correction.apart) > 1 and len(named) > 2
            return f"{documents} are all different" if are_all_apart else f"{first} is not the same as {others}"
        case "merge":
            return f"{entities} are one entity"
        case "split":
            return f"{documents} {'are an entity of their' if others else 'is an entity of its'} own"
        case "move":
            return f"{documents} belongs to {entities}"
        case "confirm":
            return f"{documents} {'are' if others else 'is'} rightly placed"
        case "restore":
            return f"{documents} is brought back" + f" into {entities}" * bool(entities)
        case "rename":
            return f"{entities} is called “{label}”" if label else f"{entities} has its automatic label"
        case "article":
            return f"{entities} has the article “{label}”" if label else f"{entities} has no article"
        case "cut":
            threshold = correction.threshold
            return "the first cut is restored" if threshold is None else f"the run is cut at {threshold:g}"
