"""Runs as one HTML file that opens offline. It holds the browser's own code."""

import base64
import hashlib
import io
import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, TextIO

from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.server.database import Database
from .runs import write_documents_csv
from .views import document_view, entity_view, run_view

STATIC = Path(__file__).parents[1] / "browser"

_MOST_ALIGNMENTS = 5_000_000
_MOST_REASONS = 200_000
_LEAST_REASONS_OF_A_RUN = 5_000
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="static/([^"]+)">')


def write_report(runs: Sequence[Run], stream: TextIO, database: Database | None = None) -> None:
    """The file holds every document's text. The `database`'s network aligns their concepts, as far as there is room."""
    script = _bundle("report.js")
    style = "".join(map(_read, _STYLESHEET.findall(_read("index.html"))))
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; base-uri 'none'"
    title = runs[0].name if len(runs) == 1 else f"{len(runs)} names"
    stream.write(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)} · Namesakes</title><style>{style}</style></head>"
        "<body><noscript>This report needs JavaScript.</noscript>\n"
    )
    for run, alignments in zip(runs, _alignments(runs, database), strict=True):
        data = _contents(run, max(_MOST_REASONS // len(runs), _LEAST_REASONS_OF_A_RUN)) | {"alignments": alignments}
        # Without "<", no document can end the element that holds it.
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        stream.write(f'<script type="application/json">{text}</script>\n')
    stream.write(f'<script type="module">{script}</script></body></html>\n')


def _contents(run: Run, most_reasons: int) -> dict[str, Any]:
    from .pair_tables import reason_table

    write_documents_csv(run, table := io.StringIO())
    placements, observations = run.placements(), {observation.id: observation for observation in run.observations}
    return {
        "run": run_view(run),
        "entities": [entity_view(entity, observations) for entity in run.entities],
        "documents": [document_view(observation, placements[observation.id]) for observation in run.observations],
        "reasons": reason_table(run, most_reasons),
        "csv": table.getvalue(),
    }


def _alignments(runs: Sequence[Run], database: Database | None) -> Iterator[dict[str, Any] | None]:
    has_concepts = any(observation.concepts for run in runs for observation in run.observations)
    network = Network.open_if_loaded(database) if has_concepts else None
    if network is None:
        yield from [None] * len(runs)
        return
    from .pair_tables import alignment_table, cells

    room = _MOST_ALIGNMENTS
    for run in runs:
        fits = 0 < (size := cells(run)) <= room
        room -= size if fits else 0
        yield alignment_table(run, network) if fits else None


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _bundle(entry: str) -> str:
    """Each module as a function that returns its exports, after those that it imports."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        def imported(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
            return f"const {statement[1]} = {add(other)};"

        if name not in modules:
            source = _IMPORT.sub(imported, _read(name))
            exports = ", ".join(_EXPORT.findall(source))
            modules[name] = f"(() => {{\n{_EXPORT.sub('', source)}return {{ {exports} }};\n}})()"
        return f'modules["{name}"]'

    add(entry)
    return "const modules = {};\n" + "".join(f'modules["{name}"] = {code};\n' for name, code in modules.items())
