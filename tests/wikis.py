"""Small dumps for tests, and a second real server."""

import subprocess
import sys
from xml.sax.saxutils import escape, quoteattr

from namesakes.graph.server.database import Database
from namesakes.graph.server.home import bolt_uri


def write_dump(path, pages, wiki="testwiki", language="en"):
    """`pages` maps titles to wikitext, or to ("redirect", target)."""
    parts = [
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{language}">',
        f"<siteinfo><dbname>{wiki}</dbname><case>first-letter</case></siteinfo>",
    ]
    for number, (title, text) in enumerate(pages.items(), 1):
        redirect = "" if isinstance(text, str) else f"<redirect title={quoteattr(text[1])}/>"
        body = text if isinstance(text, str) else f"#REDIRECT [[{text[1]}]]"
        parts.append(
            f"<page><title>{escape(title)}</title><ns>0</ns><id>{number * 7}</id>{redirect}"
            f"<revision><text>{escape(body)}</text></revision></page>"
        )
    path.write_text("\n".join([*parts, "</mediawiki>"]), "utf-8")
    return path


def pages_of(graph):
    return {f"Topic {node}": " ".join(f"[[Topic {other}]]" for other in graph[node]) + " Text." for node in graph}


def as_existing_server(managed, home):
    """The server of `managed`, as a user with NEO4J_URI would reach it."""
    return Database(home, uri=bolt_uri(managed.home.start()), password=managed.home.password())


def snapshot(database, labels=("Concept", "Redirect", "Disambiguation", "Category", "SurfaceForm")):
    """The network's nodes and relationships, in a form that two servers can be compared by."""
    rows = database.read(
        """MATCH (n:Namesakes) WHERE any(label IN labels(n) WHERE label IN $labels)
        RETURN labels(n) AS labels, properties(n) AS properties,
               [(n)-[r]->(m) | [type(r), coalesce(m.title, ''), r.count, r.commonness]] AS links""",
        labels=list(labels),
    )
    return sorted(
        repr((sorted(row["labels"]), sorted(row["properties"].items()), sorted(map(repr, row["links"]))))
        for row in rows
    )


def spawn(*arguments, code=None, **options):
    """A command in a process of its own, after `code`."""
    program = f"{code or ''}\nfrom namesakes.cli.main import main\nmain()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], **pipes | options)
