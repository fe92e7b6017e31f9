"""Documents as people have them: files, folders, archives, tables and Python values."""

from ..document import EMPTY
from .columns import Columns
from .documents import Source, iter_documents, read_bytes, read_documents, read_labelled, read_subjects
from .fields import Evidence, evidence_of
from .participants import Participant
from .piles import iter_piles
from .rows import read_rows

__all__ = [
    "EMPTY",
    "Columns",
    "Evidence",
    "Participant",
    "Source",
    "evidence_of",
    "iter_documents",
    "iter_piles",
    "read_bytes",
    "read_documents",
    "read_labelled",
    "read_rows",
    "read_subjects",
]
