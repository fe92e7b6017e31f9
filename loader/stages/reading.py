"""The first stage: one dump to a folder of Parquet files, a set for each piece."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ...graph.errors import DumpError
from ...graph.support.progress import Advance
from ...graph.support.threads import streamed
from ..sources.dumps import read_pieces
from ..sources.site import Site
from ..wikitext.markup import Syntax
from ..wikitext.pages import MalformedXml
from .budget import MemoryPlan
from .pieces import read_piece

# A page's number is made of those of its dump, its piece and its place in the piece.
_PIECE_SHIFT, _DUMP_SHIFT = 24, 48


def read_dump(
    dump: Path, number: int, site: Site, folder: Path, budget: MemoryPlan, advance: Advance
) -> dict[str, int]:
    """Returns how much was skipped, by reason. Advances by the size of the file."""
    syntax = Syntax.of(site)

    def write(numbered: tuple[int, tuple[bytes, int]]) -> tuple[Counter[str], int]:
        index, (xml, position) = numbered
        try:
            piece = read_piece(xml, number << _DUMP_SHIFT | index << _PIECE_SHIFT, site, syntax)
        except MalformedXml as error:
            raise DumpError(f"{dump} is damaged: {error}.") from error
        except pa.ArrowInvalid as error:
            raise DumpError(f"{dump} is damaged: its text is not UTF-8.") from error
        for name, table in piece.tables.items():
            # The first piece gives each table its columns, even if the dump has no rows for it.
            if len(table) or index == 0:
                path = folder / f"{name}-{index:06}.parquet"
                pq.write_table(table, path, compression="zstd", use_dictionary=False, write_statistics=False)
        return piece.skipped, position

    skipped: Counter[str] = Counter()
    done = 0
    with (
        closing(read_pieces(dump, budget.piece_bytes, budget.workers)) as pieces,
        closing(streamed(write, enumerate(pieces), budget.workers)) as results,
    ):
        for skipped_in_piece, position in results:
            skipped += skipped_in_piece
            advance(position - done)
            done = position
    return skipped
