"""The last stage: counts the articles in which each surface form occurs, linked or not."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ...graph.support.arrays import Ints, offsets_of
from ...graph.support.progress import task
from ...graph.support.threads import streamed
from ...graph.text.phrases import PhraseTable
from ...graph.text.tokens import Tokens, tokenise_utf8
from ..wikitext.spans import buffers_of
from .budget import MemoryPlan

_SCHEMA = pa.schema([("id", pa.int64()), ("text", pa.string()), ("links", pa.int64()), ("keyphraseness", pa.float64())])
_BATCH_ROWS = 1 << 16
# A slot and a quarter of the phrase table, and at most one counter.
_BYTES_PER_WORD = 20


def write_surface_forms(read: Sequence[Path], resolved: Path, path: Path, budget: MemoryPlan) -> None:
    """Forms too many for the budget are counted in several rounds over the text."""
    prose = [file for dump in read for file in sorted(dump.glob("prose-*.parquet"))]
    uncounted = pq.read_table(resolved / "uncounted.parquet")["page"].to_numpy()
    with pq.ParquetFile(resolved / "forms.parquet") as forms, pq.ParquetWriter(path, _SCHEMA) as writer:
        rounds = _rounds(forms, budget.table_bytes // _BYTES_PER_WORD)
        to_index, to_write = _batches(forms), _batches(forms)
        with task("Counting surface forms", len(rounds) * len(prose)) as advance:
            for batches, words in rounds:
                table, size = _phrase_table(to_index, batches, words)
                occurring = np.zeros(size, np.int32)
                search = partial(_forms_by_article, table, np.sort(uncounted))
                with closing(streamed(search, prose, budget.workers)) as results:
                    for numbers, counts in results:
                        occurring[numbers] += counts
                        advance(1)
                del table, search
                for _ in range(batches):
                    batch = next(to_write)
                    writer.write_batch(_scored(batch, occurring[: len(batch)]))
                    occurring = occurring[len(batch) :]


def _batches(forms: pq.ParquetFile) -> Iterator[pa.RecordBatch]:
    for group in range(forms.num_row_groups):
        yield from forms.read_row_group(group).to_batches(_BATCH_ROWS)


def _rounds(forms: pq.ParquetFile, max_words: int) -> list[tuple[int, int]]:
    """How many batches, and how many words, each round takes."""
    rounds: list[tuple[int, int]] = []
    for batch in _batches(forms):
        words = len(batch) + pc.sum(pc.count_substring(batch["text"], " ")).as_py()
        if rounds and rounds[-1][1] + words <= max_words:
            rounds[-1] = rounds[-1][0] + 1, rounds[-1][1] + words
        else:
            rounds.append((1, words))
    return rounds


def _phrase_table(forms: Iterator[pa.RecordBatch], batches: int, words: int) -> tuple[PhraseTable, int]:
    table, size = PhraseTable.empty(words), 0
    for _ in range(batches):
        texts = next(forms)["text"]
        tokens, offsets = _tokenise(pc.binary_join_element_wise(texts, "", " "))
        table.add_tokenised(tokens.hashes, offsets, size)
        size += len(texts)
    return table, size


def _tokenise(texts: pa.StringArray) -> tuple[Tokens, Ints]:
    """The tokens of texts that each end in white space, and where those of each text start."""
    data, offsets = buffers_of(texts)
    tokens = tokenise_utf8(data[offsets[0] : offsets[-1]])
    starts = offsets_of(pc.utf8_length(texts).to_numpy()).astype(tokens.starts.dtype)
    return tokens, np.searchsorted(tokens.starts, starts)


def _forms_by_article(table: PhraseTable, uncounted: Ints, file: Path) -> tuple[Ints, Ints]:
    """The forms that occur in this file, and in how many of its articles each does."""
    with pq.ParquetFile(file) as source:
        prose = source.read(use_threads=False)
    pages = prose["page"].to_numpy()
    counted = np.searchsorted(uncounted, pages) == np.searchsorted(uncounted, pages, "right")
    tokens, offsets = _tokenise(prose["text"].filter(counted).combine_chunks())
    found = table.find(tokens)
    lengths = np.diff(np.searchsorted(found.firsts, offsets.astype(found.firsts.dtype)))
    pairs = found.numbers.astype(np.int64) << 32 | np.repeat(np.arange(len(lengths)), lengths)
    pairs.sort()
    numbers = pairs[np.diff(pairs, prepend=-1) != 0] >> 32
    starts = np.flatnonzero(np.diff(numbers, prepend=-1))
    return numbers[starts], np.diff(starts, append=len(numbers))


def _scored(forms: pa.RecordBatch, occurring: Ints) -> pa.RecordBatch:
    """f_a / (f_a + f_t). Being a title counts as one more article that links the form."""
    is_title = np.asarray(forms["is_title"])
    linking = forms["linking"].to_numpy() + is_title
    keyphraseness = linking / (linking + occurring + is_title)
    return pa.record_batch([forms["id"], forms["text"], forms["links"], pa.array(keyphraseness)], _SCHEMA)
