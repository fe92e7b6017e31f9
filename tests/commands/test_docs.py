"""Runs the `python` and `console` examples of the docs, and follows their links."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    blocks = re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(kind, code) for kind, code in blocks if not code.startswith("# example")]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, namesakes, request, tmp_path, monkeypatch):
    (tmp_path / "cli").symlink_to(ROOT / "cli", target_is_directory=True)
    monkeypatch.chdir(tmp_path)
    if page.name != "tutorial.md":
        request.getfixturevalue("database")
        assert namesakes("cluster", "cli/data/demo/documents.jsonl").code == 0
    variables = {"__name__": "example"}
    for kind, code in examples(page):
        if kind == "python":
            exec(code, variables)
        for command in re.findall(r"^\$ namesakes (.*)", code, re.MULTILINE):
            finished = namesakes(*shlex.split(command, comments=True))
            assert finished.code == 0, f"{command}: {finished.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
