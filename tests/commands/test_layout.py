"""The rules of docs/architecture.md. `lint-imports` checks the direction of imports."""

import ast
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("graph", "loader", "disambig", "cli")
SOURCES = {path.relative_to(ROOT): path.read_text("utf-8") for top in PACKAGES for path in (ROOT / top).rglob("*.py")}


def test_cypher_stays_in_graph():
    cypher = re.compile(
        r"\b(?:MATCH|MERGE|CREATE) \(|\bRETURN \w|\bCALL db|graph\.\w+\.queries\b|graph\.\w+ import queries"
    )
    assert any(map(cypher.search, SOURCES.values()))
    assert [path for path, source in SOURCES.items() if path.parts[0] != "graph" and cypher.search(source)] == []


def test_no_two_classes_share_a_name():
    classes = (node for source in SOURCES.values() for node in ast.parse(source).body if isinstance(node, ast.ClassDef))
    assert [name for name, count in Counter(node.name for node in classes).items() if count > 1] == []


def test_the_wheel_holds_every_file(tmp_path):
    source = tmp_path / "source"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    expected = {f"namesakes/{path.relative_to(source).as_posix()}" for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    [wheel] = (source / "dist").glob("*.whl")
    assert expected <= set(zipfile.ZipFile(wheel).namelist())
