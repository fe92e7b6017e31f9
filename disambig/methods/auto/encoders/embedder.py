"""Embeds passages, but for those whose vectors the run has. The model is opened only if some are left."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from .....graph.runs.vectors import Vectors
from .....graph.support.arrays import Floats
from .catalogue import EmbeddingModel
from .encoder import WIDTH, encoder_of


class Embedder(NamedTuple):
    model: EmbeddingModel
    folder: str | None
    vectors: Vectors

    def embed(self, passages: Sequence[str], most_tokens: int) -> Floats:
        """Rows of unit length, or of zeros for an empty passage."""
        manner = f"{self.model.revision} {self.folder} {most_tokens} "
        keys = [blake2b((manner + one).encode(errors="replace"), digest_size=16).digest() for one in passages]
        known = self.vectors.recall(keys)
        if missing := {key: one for key, one in zip(keys, passages, strict=True) if one and key not in known}:
            rows = encoder_of(self.model, self.folder).embed(list(missing.values()), most_tokens)
            found = {key: row.tobytes() for key, row in zip(missing, rows, strict=True)}
            self.vectors.unsaved |= found
            known |= found
        nothing = np.zeros(WIDTH, np.float32).tobytes()
        return np.frombuffer(b"".join(known.get(key, nothing) for key in keys), np.float32).reshape(-1, WIDTH)
