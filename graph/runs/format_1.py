"""Reads runs of format 1, in which a document had one entity, and a correction was a bare rule."""

from typing import Any

from ..errors import InputError


def upgraded(run: dict[str, Any]) -> dict[str, Any]:
    """From the exported form of format 1 to that of format 2."""
    try:
        return _upgraded(run)
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise InputError(f"The run is damaged: a part is missing or of the wrong kind ({error}).") from error


def _upgraded(run: dict[str, Any]) -> dict[str, Any]:
    confidence = {o["id"]: o.get("confidence", 1.0) for o in run["observations"]}
    entities = [
        entity | {"ties": [{"document": d, "confidence": confidence[d]} for d in entity["documents"]]}
        for entity in run["entities"]
    ]
    holders = {document: entity for entity in entities for document in entity["documents"]}
    corrections = []
    for number, correction in enumerate(run.get("corrections", []), 1):
        documents = correction["documents"]
        if correction["kind"] == "rename":
            holders[documents[0]]["chosen_label"] = correction["label"]
            stated = {"entities": [holders[documents[0]]["id"]], "placed": documents}
        elif correction["kind"] == "same":
            stated = {"together": [documents], "placed": documents}
        else:
            # With more than two it came from a split, which named only the first.
            stated = {"apart": [documents], "placed": documents[:1] if len(documents) > 2 else documents}
        corrections.append(correction | stated | {"id": f"c{number}"})
    settings, details = run.get("settings", {}), run.get("details", {})
    # A later cut overwrote the first, so the oldest known one stands in for it.
    cut = {
        "threshold": details.get("threshold"),
        "k": settings.get("k"),
        "chosen": settings.get("threshold") is not None,
    }
    first: dict[str, Any] = {"first_cut": cut}
    if settings.get("k") is not None:
        first["first_entities"] = [holders[leaf]["id"] for leaf in details.get("leaves", [])]
    return run | {"entities": entities, "corrections": corrections, "details": details | first}
