"""All that a run knows of one entity, and nothing of the others."""

from dataclasses import replace
from typing import Any

from ...graph.runs.model import Details, Run
from .frames import passage_of


def dossier(run: Run, entity: str) -> dict[str, Any]:
    """As JSON values: who it is, each fact with its quotation and source, and its documents with their texts."""
    alone = narrowed(run, entity)
    [chosen], observations, placements = alone.entities, {o.id: o for o in alone.observations}, alone.placements()

    def source(document: str) -> dict[str, str | None]:
        seen = observations.get(document)
        return {"id": document, "title": seen.title if seen else None, "url": seen.url if seen else None}

    documents = []
    for seen in alone.observations:
        ties = [tie for _, tie in placements[seen.id]]
        documents.append(
            source(seen.id)
            | {"confidence": ties[0].confidence, "reviewed": ties[0].reviewed, "flags": seen.flags}
            | {"passage": passage_of(seen, ties[0]), "fields": seen.fields, "text": seen.text}
            | {"mentions": [{"start": start, "end": end} for start, end in sorted(s for t in ties for s in t.spans)]}
        )
    identity = ("id", "label", "name", "aliases", "kind", "external_id", "article", "article_probability")
    return {
        "run": run.id,
        "method": run.method,
        "created": run.created,
        "entity": {key: getattr(chosen, key) for key in identity} | {"summary": chosen.profile.get("summary")},
        "facts": [fact | {"source": source(fact["document"])} for fact in chosen.profile.get("facts", [])],
        "documents": documents,
    }


def narrowed(run: Run, entity: str) -> Run:
    """With only this entity and its documents. It is for showing, not for saving."""
    chosen = run.entity(entity)
    documents = set(chosen.documents)
    observations = [observation for observation in run.observations if observation.id in documents]
    details = Details(wiki=run.details.wiki, everyone=run.details.everyone)
    return replace(run, entities=[chosen], observations=observations, details=details, corrections=[], stored=None)
