import json
import os
import sys
from pathlib import Path

import pytest

from namesakes.cli.output.formats import check_writable, emit
from namesakes.graph.errors import InputError

ROWS = [{"title": "a\x1b]0;owned\x07\x9b2J\rb", "\x1b[2J": ["\x9b31m"]}]


@pytest.mark.parametrize(
    "source", ["pages/in.csv", "pages", ".", "pages/*.csv", "**/in.*", "link.csv", "hard.csv", "-"]
)
def test_an_input_is_not_written_over(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    Path("pages").mkdir()
    (file := Path("pages/in.csv")).write_text("text\nJordan\n")
    Path("link.csv").symlink_to(file)
    Path("hard.csv").hardlink_to(file)
    with file.open() as standard_input, pytest.raises(InputError, match="part of the input"):
        monkeypatch.setattr(sys, "stdin", standard_input)
        check_writable(file, [None, Path(source)])


def test_a_new_file_or_an_earlier_result_is_written(tmp_path):
    (pages := tmp_path / "pages").mkdir()
    (earlier := tmp_path / "pages.csv").touch()
    check_writable(pages / "new.csv", [pages])
    check_writable(earlier, [pages, tmp_path / "*.txt", tmp_path / "missing"])


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_no_escape_code_reaches_a_terminal(format):
    screen, terminal = os.openpty()
    emit(ROWS, format, Path(os.ttyname(terminal)))
    os.write(terminal, b"\0")
    received = b""
    while not received.endswith(b"\0"):
        received += os.read(screen, 10_000)
    shown = received[:-1].decode().replace("\r\n", "\n").replace("\r\n", "\n")
    os.close(screen), os.close(terminal)
    assert "owned" in shown
    assert shown.replace("\n", "").isprintable()
    assert format != "json" or json.loads(shown) == ROWS


def test_a_file_keeps_the_characters(tmp_path):
    emit(ROWS, None, tmp_path / "rows.csv")
    assert ROWS[0]["title"].encode() in (tmp_path / "rows.csv").read_bytes()
