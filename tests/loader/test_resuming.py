import bz2
import subprocess
import sys
from contextlib import contextmanager

import pytest

from namesakes.graph.errors import CancelledError, LimitError
from namesakes.graph.support.progress import reporting_to
from namesakes.loader.sources.dumps import compression_of
from namesakes.loader.stages.extraction import disk_needed

READING, RESOLVING, COUNTING = "Reading dumps", "Resolving links", "Counting surface forms"

# Ends as abruptly as a kill does, at a stage's first step.
DIES = """
import contextlib, os, pathlib, sys
from namesakes.graph.support.progress import reporting_to
from namesakes.loader.stages.extraction import extract
stage, folder, *dumps = sys.argv[1:]
with reporting_to(lambda name, *_: contextlib.nullcontext(lambda amount: name == stage and os._exit(9))):
    extract([pathlib.Path(dump) for dump in dumps], pathlib.Path(folder), memory=1 << 30)
"""


@contextmanager
def watching(cancel_at=None):
    worked = set()

    @contextmanager
    def listen(name, total, unit):
        def advance(amount):
            worked.add(name)
            if name == cancel_at:
                raise CancelledError

        yield advance

    with reporting_to(listen):
        yield worked


@pytest.fixture
def parts(dumps):
    pages = [dumps.page("A", "[[B|bee]] [[Missing]]"), dumps.page("B", "[[A]] bee")]
    return [dumps.save(dumps.xml(page), f"{number}.xml") for number, page in enumerate(pages)]


@pytest.mark.parametrize(
    ("stage", "left"),
    [(READING, {READING, RESOLVING, COUNTING}), (RESOLVING, {RESOLVING, COUNTING}), (COUNTING, {COUNTING})],
)
def test_a_killed_extraction_goes_on_from_its_finished_stages(dumps, parts, stage, left):
    assert subprocess.run([sys.executable, "-c", DIES, stage, dumps.folder / "work", *parts]).returncode == 9
    with watching() as worked:
        resumed = dumps.extract(*parts)
    assert worked == left
    clean = dumps.extract(*parts, work="clean")
    assert (resumed.rows, resumed.skipped) == (clean.rows, clean.skipped)


def test_finished_tables_are_reused_until_an_input_changes(dumps, parts):
    dumps.extract(*parts)
    with watching() as worked:
        assert dumps.extract(*parts).counts["links"] == 2
    assert not worked
    dumps.save(dumps.xml(dumps.page("B")), "1.xml")
    assert dumps.extract(*parts).pairs() == [("A", "B")]


def test_a_stage_whose_files_were_cut_short_is_done_again(dumps, parts):
    with watching(cancel_at=COUNTING), pytest.raises(CancelledError):
        dumps.extract(*parts)
    next((dumps.folder / "work").rglob("prose-*.parquet")).write_bytes(b"")
    assert dumps.extract(*parts).rows == dumps.extract(*parts, work="clean").rows


def test_any_folder_name_will_do(dumps, parts):
    assert dumps.extract(*parts, work="Zoë's [new] files/page=1").counts["links"] == 2


def test_a_compressed_byte_needs_more_disk_than_a_plain_one(dumps):
    packed = dumps.save(bz2.compress(b"text" * 1000), "packed")
    plain = dumps.save(b"x" * packed.stat().st_size, "plain")
    plain, packed = ((dump.stat().st_size, compression_of(dump)) for dump in (plain, packed))
    assert disk_needed([plain]) < disk_needed([packed]) < disk_needed([packed, plain])


def test_too_little_memory_is_refused_at_once(dumps, parts):
    with pytest.raises(LimitError, match="at least"):
        dumps.extract(*parts, memory=1 << 20)
