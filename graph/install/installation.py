"""Puts a network's tables into Neo4j. The old network and the runs stay until the new one is whole."""

import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pyarrow

from ..errors import ConflictError
from ..network.info import network_info
from ..network.swapping import NetworkSwap, relink_if_due
from ..runs.store import RunStore
from ..server.database import Database, Row
from ..server.home import Home, bolt_uri
from ..server.schema import (
    NETWORK_FORMAT,
    NETWORK_INDEXES,
    OURS,
    REGISTER,
    RELATIONSHIPS,
    RUN_INDEXES,
    RUN_RELATIONSHIPS,
    create_indexes,
)
from ..server.store import usual_memory
from ..support.progress import log, task
from .bolt import stage
from .bulk import bulk_import
from .tables import Tables

_OUR_TYPES = [kind.type for kind in RELATIONSHIPS] + list(RUN_RELATIONSHIPS)

_FOREIGN_IN_STORE = f"""
CALL db.relationshipTypes() YIELD relationshipType
WITH collect(relationshipType) AS types
RETURN COUNT {{ MATCH () }} > COUNT {{ MATCH (:{OURS}) }} OR any(t IN types WHERE NOT t IN $types) AS found"""
_FOREIGN_ON_NETWORK = f"""
RETURN EXISTS {{
  MATCH (n:{OURS})-[r]-(other) WHERE NOT (n:Run OR n:Entity OR n:FormerEntity OR n:Observation OR n:AbsentConcept)
  AND (NOT other:{OURS} OR NOT type(r) IN $types)
}} AS found"""


@contextmanager
def sole_load(database: Database, *, replace: bool, discard_own_data: bool = False) -> Iterator[None]:
    """Keeps other loads out of the home, and refuses at once a load that would be refused at its end."""
    with database.home.loading():
        if database.managed:
            database.home.drop_scrap()
            _name_unused_stores(database.home)
        loaded = network_info(database)
        relink_if_due(database, RunStore(database).relink)
        if loaded and not replace:
            raise ConflictError(
                f"{loaded.wiki} is already loaded ({loaded.concepts:,} concepts). "
                "Add --replace to replace it; saved runs are kept."
            )
        _check_nothing_is_lost(database, discard_own_data)
        yield


def install(tables: Tables, database: Database, *, memory: int, discard_own_data: bool = False) -> None:
    """Call it inside `sole_load`. A managed server is left running, within `memory` bytes together with us."""
    if database.managed:
        _install_managed(tables, database, memory, discard_own_data)
    else:
        _install_over_bolt(tables, database, discard_own_data)


def _name_unused_stores(home: Home) -> None:
    state = home.state()
    for store in home.stores():
        if state and state.store != store.folder.name and store.holds_data():
            log.warning("%s is not in use. It may hold runs, so it is left alone.", store.folder)


def _install_managed(tables: Tables, database: Database, memory: int, discard_own_data: bool) -> None:
    home = database.home
    try:
        store = home.new_store()
        with ThreadPoolExecutor(1) as pool:
            password = pool.submit(store.set_password, home.password())
            bulk_import(tables, store, _left_of(memory))
            password.result()
        state = home.state()
        port = store.start(state.port if state else 0, min(_left_of(memory), usual_memory()))
        with Database(home.folder, uri=bolt_uri(port), password=home.password(), name="neo4j") as built:
            with task("Indexing"):
                create_indexes(built, NETWORK_INDEXES + RUN_INDEXES)
            built.write(REGISTER, network=_network_node(tables))
            with database.writing():
                _check_nothing_is_lost(database, discard_own_data)
                RunStore(database).copy_to(RunStore(built))
                home.switch_to(store, port)
    finally:
        home.drop_scrap()


def _left_of(memory: int) -> int:
    pyarrow.default_memory_pool().release_unused()
    return max(memory - int(psutil.Process().memory_info().rss), 1)


def _install_over_bolt(tables: Tables, database: Database, discard_own_data: bool) -> None:
    runs = RunStore(database)
    with NetworkSwap(database) as swap:
        swap.finish()
        stage(tables, database, swap)
        create_indexes(database, NETWORK_INDEXES + RUN_INDEXES)
        _check_nothing_is_lost(database, discard_own_data)
        try:
            runs.park_own_links()
            swap.begin(_network_node(tables))
        except BaseException:
            runs.relink()
            raise
        swap.finish()
        relink_if_due(database, runs.relink)


def _check_nothing_is_lost(database: Database, discard_own_data: bool) -> None:
    RunStore(database).check_formats()
    if discard_own_data or database.is_empty():
        return
    if database.read(_FOREIGN_IN_STORE if database.managed else _FOREIGN_ON_NETWORK, types=_OUR_TYPES)[0]["found"]:
        raise ConflictError(
            "This load would delete nodes or relationships that Namesakes did not write. Export them with "
            "`namesakes query`, then add --discard-own-data."
        )


def _network_node(tables: Tables) -> Row:
    counts = {table: tables.count(table) for table in ("concepts", "links")}
    identity = {"id": secrets.token_hex(8), "wiki": tables.wiki, "language": tables.language}
    return identity | counts | {"format_version": NETWORK_FORMAT}
