"""Reads no more of a run from `index` than a command is about."""

from collections.abc import Sequence

from ...graph.runs.model import Run
from ...graph.runs.store import RunStore

TEXTS_TO_DESCRIBE = 40
TEXTS_TO_DIVIDE = 150


def excerpt(store: RunStore, run_id: str, named: Sequence[str], texts: int) -> Run:
    """With whatever `named` may stand for: entities, documents, and ties as `DOC@e3`."""
    ties = [name.rpartition("@") for name in named]
    entities, documents = [entity for _, _, entity in ties], [document for document, _, _ in ties]
    return store.part(run_id, entities, named, texts=texts, also=documents)
