"""Documents as people have them: files, folders, archives, tables and Python values."""

from ..document import EMPTY
from .documents import Source, iter_documents, read_bytes, read_documents, read_labelled, read_subjects, read_uploads
from .fields import Evidence, evidence_of
from .participants import Participant
from .piles import iter_piles, with_margins_that_name
from .preview import TablePreview, preview_table
from .rows import read_rows
from .tables.columns import Columns

__all__ = [
    "EMPTY",
    "Columns",
    "Evidence",
    "Participant",
    "Source",
    "TablePreview",
    "evidence_of",
    "iter_documents",
    "iter_piles",
    "preview_table",
    "read_bytes",
    "read_documents",
    "read_labelled",
    "read_rows",
    "read_subjects",
    "read_uploads",
    "with_margins_that_name",
]
