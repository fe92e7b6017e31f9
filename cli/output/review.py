"""Profiles and explanations, as text to read and as rows."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from .formats import Row, printable, write_table

if TYPE_CHECKING:
    from ...graph.runs.model import Entity

_SHOWN_DOCUMENTS = 10


def write_profiles(entities: Sequence[Entity], stream: TextIO) -> None:
    for entity in entities:
        profile, size = entity.profile, len(entity.documents)
        hidden = size - _SHOWN_DOCUMENTS
        _write(stream, f"{entity.id}  {entity.label}  ({size:,} document{'s' * (size != 1)})")
        _field(stream, "kind", entity.kind or "")
        _field(stream, "also written", "; ".join(entity.aliases))
        _field(stream, "article", ": ".join(filter(None, (entity.article, profile.get("summary")))))
        for fact in profile.get("facts", []):
            _field(stream, fact["kind"], f"{fact['value']}  ({fact['count']:,} of {size:,})")
            _field(stream, "", f"“{fact['passage']}”  [{fact['document']}]")
        _field(stream, "categories", "; ".join(profile.get("categories", [])))
        _field(stream, "concepts", "; ".join(concept["title"] for concept in profile.get("concepts", [])))
        _field(stream, "words", "; ".join(profile.get("words", [])))
        _field(stream, "most typical", profile.get("typical") or "" if size > 1 else "")
        _field(
            stream,
            "documents",
            "; ".join(entity.documents[:_SHOWN_DOCUMENTS] + [f"and {hidden:,} more"] * (hidden > 0)),
        )
        _write(stream, "")


def fact_rows(entities: Sequence[Entity]) -> Iterator[Row]:
    """An entity without facts has one row too."""
    for entity in entities:
        for fact in entity.profile.get("facts") or [{}]:
            yield {"entity": entity.id, "label": entity.label, "article": entity.article} | fact


def write_explanation(explanation: Row, limit: int, stream: TextIO) -> None:
    for document in explanation["documents"]:
        place = f"in {document['entity']}: {document['label']}" if document["entity"] else "set aside"
        _write(stream, f"{document['id']}  is {place}")
    _write(stream, "", explanation["reason"])
    if explanation["sampled"] and explanation["similarity"] is not None:
        _write(stream, "Their own similarity was worked out among a sample of this large run.")
    if explanation["evidence"]:
        _write(stream, "", "Evidence (+ for one entity, - against)")
        for item in explanation["evidence"]:
            _write(stream, f"  {item['weight']:+.3f}  {': '.join(filter(None, (item['kind'], item.get('detail'))))}")
    for relation, pairs in explanation["facts"].items():
        if pairs:
            _write(stream, "", f"{relation.capitalize()} facts")
        for pair in pairs:
            _field(stream, pair["kind"], f"{pair['a']['value']}  /  {pair['b']['value']}")
            for side, document in zip("ab", explanation["documents"], strict=True):
                _field(stream, "", f"“{pair[side]['passage']}”  [{document['id']}]")
    if explanation["shared_words"]:
        _write(stream, "", f"Shared words: {', '.join(explanation['shared_words'])}")
    if alignment := explanation["alignment"]:
        for direction in alignment["directions"]:
            pairs = direction["pairs"]
            shown = f" (the first {limit} of {len(pairs):,} concepts)" if len(pairs) > limit else ""
            _write(stream, "", f"SR({direction['source']} → {direction['target']}) = {direction['SR']:.3f}{shown}")
            write_table(pairs[:limit], stream)
        _write(stream, "", f"SIM = {alignment['SIM']:.3f}")


def evidence_rows(explanation: Row) -> Iterator[Row]:
    first, second = explanation["documents"]
    yield {"section": "verdict", "kind": explanation["reason"], "a": first["entity"], "b": second["entity"]}
    for key in ("similarity", "merged_at", "threshold"):
        yield {"section": "verdict", "kind": key, "weight": explanation[key]}
    for item in explanation["evidence"]:
        yield {"section": "evidence", "kind": item["kind"], "weight": item["weight"], "a": item.get("detail")}
    for relation, pairs in explanation["facts"].items():
        for pair in pairs:
            yield {"section": relation, "kind": pair["kind"], "a": pair["a"]["value"], "b": pair["b"]["value"]}
    if alignment := explanation["alignment"]:
        yield {"section": "alignment", "kind": "SIM", "weight": alignment["SIM"]}
        for direction, (source, target) in zip(alignment["directions"], (("a", "b"), ("b", "a")), strict=True):
            section = f"alignment {source} to {target}"
            yield {"section": section, "kind": "SR", "weight": direction["SR"]}
            for pair in direction["pairs"]:
                titles = {source: pair["concept"], target: pair["aligned"]}
                yield {"section": section, "kind": "sr", "weight": pair["sr"], **titles}


def question_rows(questions: Sequence[Row]) -> Iterator[Row]:
    states = {"merge": "apart, in {} and {}", "split": "together, in {}", "confirm": "in {}, without the name"}
    for question in questions:
        yield {**question, "now": states[question["kind"]].format(*question["entities"])}


def _field(stream: TextIO, name: str, value: str) -> None:
    if value:
        _write(stream, f"  {name.replace('_', ' '):<14}{value}")


def _write(stream: TextIO, *lines: str) -> None:
    stream.writelines(printable(line) + "\n" for line in lines)
