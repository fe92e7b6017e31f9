"""Documents as people have them: files, folders, archives, tables and Python values."""

from .columns import Columns
from .documents import EMPTY, Source, iter_documents, read_bytes, read_documents, read_labelled
from .piles import iter_piles
from .rows import read_rows

__all__ = [
    "EMPTY",
    "Columns",
    "Source",
    "iter_documents",
    "iter_piles",
    "read_bytes",
    "read_documents",
    "read_labelled",
    "read_rows",
]
