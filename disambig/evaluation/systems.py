"""Scores clusterings that were made elsewhere."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from ...graph.errors import InputError
from ..names.parsing import name_key
from ..readers.decoding import decode
from .corpora import LabelledName
from .results import Evaluation, NameResult
from .scores import Memberships, score
from .weps import files_by_name, ranks, read_clustering


def score_system(corpus: Sequence[LabelledName], path: str | os.PathLike[str]) -> Evaluation:
    """`path` is a folder with a WePS clustering for each name, one such file, or the JSON of `cluster`."""
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"There is no clustering at {path}.")
    clusterings: dict[str, Memberships]
    if path.is_dir():
        wanted = {name_key(labelled.name) for labelled in corpus}
        files = files_by_name(file for file in path.iterdir() if file.suffix.lower() == ".xml")
        clusterings = {name: read_clustering(file) for name, file in files.items() if name in wanted}
    elif path.suffix.lower() == ".json":
        clusterings = _read_json(path)
    else:
        name = name_key(corpus[0].name) if len(corpus) == 1 else next(iter(files_by_name([path])), "")
        clusterings = {name: read_clustering(path)}
    if missing := [labelled.name for labelled in corpus if name_key(labelled.name) not in clusterings]:
        raise InputError(
            f"{path} has no clustering for {len(missing)} of the {len(corpus)} names: {', '.join(missing[:10])}. "
            "To score only some names, choose them with --name."
        )
    return Evaluation(path.name, [_result(one, clusterings[name_key(one.name)], path) for one in corpus])


def _result(labelled: LabelledName, clustering: Memberships, path: Path) -> NameResult:
    gold: Memberships = labelled.gold
    if not clustering.keys() <= {document.id for document in labelled.documents}:
        gold, clustering = _by_rank(gold), _by_rank(clustering)
    clusters = {cluster for document in gold for cluster in clustering.get(document, ())}
    if clustering and not clusters:
        raise InputError(
            f"{path} and the gold share no document of {labelled.name}: "
            f"the one has ids such as {next(iter(clustering))!r}, the other {next(iter(gold))!r}."
        )
    entities = {entity for found in gold.values() for entity in found}
    return NameResult(labelled.name, len(gold), len(entities), len(clusters), score(gold, clustering))


def _by_rank(memberships: Memberships) -> Memberships:
    return dict(zip(ranks(list(memberships)), memberships.values(), strict=True))


def _read_json(path: Path) -> dict[str, Memberships]:
    clusterings: dict[str, Memberships] = {}
    try:
        for run in json.loads(decode(path.read_bytes())):
            memberships: dict[str, set[int]] = {}
            for number, entity in enumerate(run["entities"]):
                for document in entity["documents"]:
                    memberships.setdefault(str(document), set()).add(number)
            # As in `evaluate`, these count as alone.
            for number, aside in enumerate(run.get("set_aside", ()), len(run["entities"])):
                memberships[str(aside["id"])] = {number}
            clusterings[name_key(run["name"])] = memberships
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path} is not the output of `cluster --format json`: [{{name, entities: [{{documents}}]}}]."
        ) from error
    return clusterings
