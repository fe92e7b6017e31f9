"""A dossier as a page to read, print or send. It needs no script and loads nothing."""

from collections.abc import Iterator
from html import escape
from typing import TextIO

from .formats import Row

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h1 { line-height: 1.2 } h2 { margin-top: 2.5rem; border-bottom: 1px solid #8886 }
h3 { margin: 1.5rem 0 0; font-size: 1rem }
dl { display: grid; grid-template-columns: 8rem 1fr; gap: .2rem 1rem } dd { margin: 0 }
blockquote { margin: .4rem 0; padding-left: 1rem; border-left: 3px solid #8886 }
dt, small, summary { opacity: .7 } details p { white-space: pre-wrap }
:root { color-scheme: light dark; overflow-wrap: anywhere }
"""


def write_dossier(dossier: Row, stream: TextIO) -> None:
    stream.write(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(dossier['entity']['label'])}</title><style>{_STYLE}</style></head><body>\n"
    )
    stream.writelines(f"{part}\n" for part in _body(dossier))
    stream.write("</body></html>\n")


def _body(dossier: Row) -> Iterator[str]:
    entity, documents = dossier["entity"], dossier["documents"]
    anchors = {document["id"]: f"d{number}" for number, document in enumerate(documents, 1)}
    chance = f" (probability {entity['article_probability']:.2f})" if entity["article_probability"] else ""
    yield f"<h1>{escape(entity['label'])}</h1>"
    yield _definitions(
        {
            "Name": entity["name"],
            "Also written": "; ".join(entity["aliases"]),
            "Kind": entity["kind"],
            "Identifier": entity["external_id"],
            "Wikipedia": entity["article"] and f"{entity['article']}{chance}. {entity['summary'] or ''}",
            "Found by": f"Namesakes, as {entity['id']} of run {dossier['run']} on {dossier['created'][:10]}",
        }
    )
    yield "<h2>Facts</h2>" + "<p>Its documents state none that could be read.</p>" * (not dossier["facts"])
    for fact in dossier["facts"]:
        source = fact["source"]
        link = f'<a href="#{anchors.get(source["id"], "")}">{escape(source["title"] or source["id"])}</a>'
        yield f"<h3>{escape(fact['kind'].replace('_', ' ').capitalize())}: {escape(fact['value'])}</h3>"
        yield f"<blockquote>{escape(fact['passage'])}</blockquote>"
        yield f"<small>From {link}. Stated in {fact['count']:,} of {len(documents):,}.</small>"
    yield f"<h2>Documents ({len(documents):,})</h2>"
    for document in documents:
        yield f'<h3 id="{anchors[document["id"]]}">{escape(document["title"] or document["id"])}</h3>'
        yield from _document(document)


def _document(document: Row) -> Iterator[str]:
    url = escape(document["url"] or "")
    address = f'<a href="{url}" rel="noreferrer">{url}</a>' if url.startswith(("http://", "https://")) else url
    standing = "confirmed in review" if document["reviewed"] else f"confidence {document['confidence']:.2f}"
    notes = (escape(document["id"]) * bool(document["title"]), address, standing, *map(escape, document["flags"]))
    yield f"<small>{' · '.join(filter(None, notes))}</small>"
    if document["passage"]:
        yield f"<blockquote>{escape(document['passage'])}</blockquote>"
    yield _definitions(document["fields"])
    if text := document["text"]:
        parts, done = [], 0
        for mention in document["mentions"]:
            start, end = max(mention["start"], done), max(mention["end"], done)
            parts += [escape(text[done:start]), f"<mark>{escape(text[start:end])}</mark>"]
            done = end
        yield f"<details><summary>Whole text</summary><p>{''.join(parts)}{escape(text[done:])}</p></details>"


def _definitions(values: Row) -> str:
    said = {key: "; ".join(map(str, value)) if isinstance(value, list) else value for key, value in values.items()}
    items = [
        f"<dt>{escape(key)}</dt><dd>{escape(str(value))}</dd>" for key, value in said.items() if value not in (None, "")
    ]
    return f"<dl>{''.join(items)}</dl>" if items else ""
