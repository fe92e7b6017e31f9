"""Runs, entities and documents as the pages read them, from the API and from a report alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...graph.runs.model import Entity, Observation, Run, Tie
from .runs import summary

_HEAVIEST = 4
_MOST_CONCEPTS = 12
_EXCERPT = 220


def run_view(run: Run) -> dict[str, Any]:
    """What `cluster --format json` prints, and what else it takes to draw the run. It holds no whole text.

    In a run of everyone, profiles and mentions are left to `entity_view`.
    """
    from ...disambig.results.dendrogram import cut_height
    from ...disambig.review.history import entries

    details, printed, placements = run.details, summary(replace(run, entities=[])), run.placements()
    entities = [_in_brief(entity, details.everyone) for entity in run.entities]
    profiled = {c["title"] for e in entities if len(e["ties"]) > 1 for c in e["profile"].get("concepts", ())}
    dendrogram = {"leaves": details.leaves, "merges": details.merges, "cut": cut_height(run)}
    return printed | {
        **{key: getattr(run, key) for key in ("id", "created", "revision")},
        **{key: getattr(details, key) for key in ("wiki", "everyone", "batches")},
        "k": run.settings.get("k"),
        "entities": entities,
        "documents": [_listed(observation, placements[observation.id], profiled) for observation in run.observations],
        "dendrogram": dendrogram if details.merges else None,
        "corrections": entries(run),
    }


def changes_view(before: Run, after: Run, with_history: Run) -> dict[str, Any]:
    """What a correction changed of `run_view`'s entities. The runs may be parts."""
    from ...disambig.review.history import entries

    earlier = {entity.id: entity for entity in before.entities}
    changed = [entity for entity in after.entities if entity != earlier.get(entity.id)]
    return {
        "entities": [_in_brief(entity, after.details.everyone) for entity in changed],
        "gone": sorted(earlier.keys() - {entity.id for entity in after.entities}),
        "merged": after.merged,
        "revision": after.revision,
        "corrections": entries(with_history),
    }


def entity_view(entity: Entity, observations: Mapping[str, Observation]) -> dict[str, Any]:
    """Each of its `passages` is a tie's key, and the text before, of and after its mention."""
    passages = [(tie.key, _passage(observations[tie.document], tie)) for tie in entity.ties]
    return entity.to_dict() | {"article_chosen": entity.article_chosen, "passages": passages}


def document_view(observation: Observation, placed: Sequence[tuple[Entity, Tie]]) -> dict[str, Any]:
    return vars(observation) | {
        "concepts": [concept.to_dict() for concept in observation.concepts],
        "ties": [{"key": tie.key, "entity": entity.id, "spans": tie.spans} for entity, tie in placed],
    }


def _in_brief(entity: Entity, of_everyone: bool) -> dict[str, Any]:
    shown = replace(entity, profile={}, ties=[]) if of_everyone else entity
    ties = list(map(_tie_view, entity.ties))
    return shown.to_dict() | {"documents": entity.documents, "pile": entity.pile, "ties": ties}


def _tie_view(tie: Tie) -> dict[str, Any]:
    return {"document": tie.document, "key": tie.key, "confidence": round(tie.confidence, 4), "reviewed": tie.reviewed}


def _listed(observation: Observation, placed: Sequence[tuple[Entity, Tie]], profiled: set[str]) -> dict[str, Any]:
    concepts = [c for rank, c in enumerate(observation.concepts) if rank < _HEAVIEST or c.title in profiled]
    kept = ("id", "title", "url", "confidence", "flags", "set_aside", "batch")
    return {key: getattr(observation, key) for key in kept} | {
        "excerpt": "".join(_passage(observation, placed[0][1] if placed else Tie(observation.id))),
        "concepts": [concept.title for concept in concepts[:_MOST_CONCEPTS]],
    }


def _passage(observation: Observation, tie: Tie) -> tuple[str, str, str]:
    """Without a mention, it is how the document or the record starts."""
    from ...disambig.results.frames import passage_of

    if passage := passage_of(observation, tie):
        longest = max((observation.text[start:end] for start, end in tie.spans), key=len)
        return passage.partition(" ".join(longest.split()) or passage)
    values = (item for value in observation.fields.values() for item in (value if isinstance(value, list) else [value]))
    fields = (str(value) for value in values if value and not isinstance(value, dict))
    opening = observation.text[: _EXCERPT + 1] or observation.snippet or " · ".join(fields)
    return " ".join(opening[:_EXCERPT].split()) + "…" * (len(opening) > _EXCERPT), "", ""
