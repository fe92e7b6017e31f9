"""Runs and documents as the pages read them, from the API and from a report alike."""

import re
from typing import Any

from ...graph.runs.model import Observation, Run
from .runs import summary

_HEAVIEST = 4
_MOST_CONCEPTS = 12
_BEFORE_NAME = 70
_EXCERPT = 220


def run_view(run: Run) -> dict[str, Any]:
    """What `cluster --format json` prints, and what else it takes to draw the run. It holds no whole text."""
    profiled = {c["title"] for e in run.entities if len(e.documents) > 1 for c in e.profile.get("concepts", ())}
    words = run.name.split() or [""]
    names = [re.compile(re.escape(name), re.IGNORECASE) for name in (run.name, words[-1])]
    merges = run.details.merges
    return summary(run) | {
        "id": run.id,
        "created": run.created,
        "revision": run.revision,
        "wiki": run.details.wiki,
        "documents": [_listed(observation, names, profiled) for observation in run.observations],
        "dendrogram": {"leaves": run.details.leaves, "merges": merges} if merges else None,
        "corrections": [vars(correction) for correction in run.corrections],
    }


def document_view(observation: Observation) -> dict[str, Any]:
    return vars(observation) | {"concepts": [concept.to_dict() for concept in observation.concepts]}


def _listed(observation: Observation, names: list[re.Pattern[str]], profiled: set[str]) -> dict[str, Any]:
    concepts = [c for rank, c in enumerate(observation.concepts) if rank < _HEAVIEST or c.title in profiled]
    return {key: getattr(observation, key) for key in ("id", "title", "url", "confidence", "flags")} | {
        "excerpt": _excerpt(observation.text or observation.snippet or "", names),
        "concepts": [concept.title for concept in concepts[:_MOST_CONCEPTS]],
    }


def _excerpt(text: str, names: list[re.Pattern[str]]) -> str:
    """The words around the name's first mention."""
    mention = next((found.start() for name in names if (found := name.search(text))), 0)
    start = max(mention - _BEFORE_NAME, 0)
    words = text[start : start + _EXCERPT].split()
    if start and len(words) > 1:
        words[0] = "…"
    if start + _EXCERPT < len(text) and len(words) > 2:
        words[-1] = "…"
    return " ".join(words)
