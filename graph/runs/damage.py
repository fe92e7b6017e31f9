"""Checks that the parts of an exported run fit each other. Their types have been checked before."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..errors import InputError

_ID = re.compile(r"[\w-]{1,64}")


def check_whole(run: dict[str, Any], keys: list[str], listed: list[list[str] | None]) -> None:
    """`keys` are those of all its ties, and `listed` has the `documents` of each entity as the file gives them."""
    for faults in (_of_values(run), _of_entities(run, listed), _of_documents(run, keys), _of_details(run, keys)):
        for fault in faults:
            raise InputError(f"The run is damaged: {fault}.")


def _of_values(run: dict[str, Any]) -> Iterator[str]:
    try:
        json.dumps(run, ensure_ascii=False, allow_nan=False).encode()
    except ValueError, TypeError:
        yield "it holds a number that is not finite, or text that is not valid Unicode"
    if not _ID.fullmatch(run["id"]) or run["id"] == "last":
        yield f"{run['id'][:80]!r} cannot be its id"
    if not 0 <= run["revision"] < 2**31:
        yield f"{run['revision']} cannot be its revision"


def _of_entities(run: dict[str, Any], listed: list[list[str] | None]) -> Iterator[str]:
    ids = [entity["id"] for entity in run["entities"]] + list(run["merged"])
    yield from (f"two entities have the id {id!r}" for id in _repeated(ids))
    for id in ids:
        if not _ID.fullmatch(id) or (id[1:].isdecimal() and int(id[1:]) > run["last_entity"]):
            yield f"{id[:80]!r} cannot be the id of one of its entities"
    for entity, documents in zip(run["entities"], listed, strict=True):
        if not entity["ties"]:
            yield f"entity {entity['id']} has no document"
        if documents not in (None, list(dict.fromkeys(tie["document"] for tie in entity["ties"]))):
            yield f"the documents of entity {entity['id']} are not those of its ties"
    try:
        TopologicalSorter({gone: [survivor] for gone, survivor in run["merged"].items()}).prepare()
    except CycleError:
        yield "its merged entities lead to each other"


def _of_documents(run: dict[str, Any], keys: list[str]) -> Iterator[str]:
    yield from (f"two documents have the id {id!r}" for id in _repeated(o["id"] for o in run["observations"]))
    yield from (f"{key!r} is placed twice" for key in _repeated(keys))
    lengths = {o["id"]: len(o["text"]) for o in run["observations"]}
    ties = [tie for entity in run["entities"] for tie in entity["ties"]]
    for tie in ties:
        if (document := tie["document"]) not in lengths:
            yield f"it refers to a document {document!r} that it does not have"
        if not all(0 <= start <= end <= lengths[document] for start, end in tie["spans"]):
            yield f"a mention lies outside the text of {document!r}"
        if not (0 <= tie["confidence"] <= 1 and 0 <= tie["bearer"] < 2**31):
            yield f"the confidence or the bearer of {document!r} is out of range"
    placed = {tie["document"] for tie in ties}
    for observation in run["observations"]:
        if (observation["id"] in placed) == bool(observation["set_aside"]):
            yield f"{observation['id']!r} must be either in an entity or set aside"


def _of_details(run: dict[str, Any], keys: list[str]) -> Iterator[str]:
    details, known = run["details"], {*keys, *(o["id"] for o in run["observations"])}
    leaves, merges = details["leaves"], details["merges"] or []
    for correction in run["corrections"]:
        rules = correction["together"] + correction["apart"]
        if not (all(rules) and all(map(known.issuperset, [*rules, correction["documents"], correction["placed"]]))):
            yield "a correction refers to documents that it does not have"
    if not set(keys).issuperset(leaves) or any(_repeated(leaves)):
        yield "its dendrogram has documents that it does not have, or has one twice"
    if len(details["first_entities"]) not in (0, len(leaves)):
        yield "its first cut does not fit its dendrogram"
    unmerged = set(range(len(leaves)))
    for node, row in enumerate(merges, len(leaves)):
        if len(row) != 3 or row[0] == row[1] or not unmerged.issuperset(row[:2]):
            yield "its dendrogram is no tree"
        unmerged -= set(row[:2])
        unmerged.add(node)
    if not all(len(row) == 2 and row[0] in range(len(merges)) for row in details["refused"]):
        yield "its refused merges are not in its dendrogram"


def _repeated(values: Iterable[str]) -> Iterator[str]:
    return (value for value, count in Counter(values).items() if count > 1)
