"""The rules of docs/architecture.md."""

import ast
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAY_IMPORT = {"graph": set(), "loader": {"graph"}, "disambig": {"graph"}, "cli": {"graph", "loader", "disambig"}}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way_and_cypher_stays_in_graph(package):
    for path in (ROOT / package).rglob("*.py"):
        source = path.read_text("utf-8")
        depth = len(path.relative_to(ROOT).parts)
        imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
        others = {node.module.split(".")[0] for node in imports if node.level == depth}
        assert others <= MAY_IMPORT[package] | {package}, path
        assert package == "graph" or not re.search(r"\bMATCH \(", source), path


def test_the_wheel_holds_every_file(tmp_path):
    source = tmp_path / "source"
    for package in MAY_IMPORT:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    expected = {f"namesakes/{path.relative_to(source).as_posix()}" for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    [wheel] = (source / "dist").glob("*.whl")
    assert expected <= set(zipfile.ZipFile(wheel).namelist())
