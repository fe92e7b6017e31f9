import re

import pytest
from serving import refused

from namesakes.graph.cypher.confinement import may_terminate
from namesakes.graph.cypher.recipes import RECIPES
from namesakes.graph.cypher.user_query import query
from namesakes.graph.errors import QueryError

SIZE = "RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS relationships"


@pytest.fixture
def confined(database):
    return lambda cypher, **options: query(cypher, database=database, confined=True, **options)


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Note)",
        "MATCH (c:Concept) SET c.note = 1",
        "MATCH (c:Concept) DETACH DELETE c",
        "PROFILE MERGE (n:Note) RETURN n",
        "// a note\nCYPHER runtime=slotted CREATE (:Note)",
        "CALL { CREATE (:Note) } IN TRANSACTIONS",
        "FOREACH (n IN [1] | CREATE (:Note))",
        "RETURN 1; CREATE (:Note)",
        "CREATE INDEX notes FOR (n:Note) ON (n.text)",
        "DROP INDEX namesakes_concept_title",
        "CALL db.createLabel('Note')",
        "SHOW USERS",
        "SHOW CURRENT USER",
        "SHOW DATABASES",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTION 'neo4j-transaction-0'",
        "CREATE USER guest SET PASSWORD 'a long password'",
        "USE system SHOW USERS",
        "USE system RETURN 1",
        "CALL { USE system RETURN 1 AS one } RETURN one",
        "CALL dbms.listConfig()",
        "RETURN '\\u0027'",
        "CALL dbms.components",
        "CALL db.clearQueryCaches",
        "CALL `dbms`.`components`() YIELD name RETURN name",
        "RETURN CASE WHEN rand() < 2 THEN COLLECT { CALL dbms.components() YIELD name RETURN name } END",
    ],
)
def test_nothing_but_reading_the_graph(confined, cypher):
    before = confined(SIZE).rows
    with pytest.raises(QueryError):
        confined(cypher)
    assert confined(SIZE).rows == before


def hidden(subquery):
    return f"[i IN [1] | COLLECT {{ {subquery} }}]"


TERMINATE = "TERMINATE TRANSACTIONS 'neo4j-transaction-0' YIELD message RETURN message"


# Neo4j 2026 runs these, and shows no command in their plans.
@pytest.mark.parametrize(
    "expression",
    [
        hidden("SHOW SETTINGS YIELD name RETURN name"),
        hidden("WITH 1 AS show show/**/ALL FUNCTIONS YIELD name RETURN name"),
        hidden(TERMINATE),
        f'S"{{ {hidden(TERMINATE)}[0][0] }}"',
        f"s'{{ {hidden('LOAD CSV FROM $source AS row RETURN row[0]')}[0][0] }}'",
    ],
)
@pytest.mark.parametrize("version", ["", "CYPHER 25 "])
def test_cypher_25_hides_no_command_in_an_expression(confined, version, expression):
    with pytest.raises(QueryError, match="not allowed here"):
        confined(f"{version}RETURN {expression}")
    assert may_terminate(f"RETURN {expression}") == ("TERMINATE" in expression)


def test_ending_a_transaction_counts_as_writing(database):
    for cypher in (TERMINATE, TERMINATE.replace("M", "\\u004d", 1)):
        with pytest.raises(QueryError, match="could change"):
            query(cypher, database=database)


LOADS = [
    "LOAD CSV FROM $source AS row RETURN row",
    "load /* the table */ csv\nwith headers from $source AS row RETURN row",
    "CALL { LOAD CSV FROM $source AS row RETURN row } RETURN row",
    "RETURN CASE WHEN rand() < 2 THEN COLLECT { LOAD CSV FROM $source AS row RETURN row } END",
    "WITH 'it\\'s' AS `a'b` // isn't\nLOAD CSV FROM $source AS row RETURN row",
]


@pytest.mark.parametrize("cypher", LOADS)
def test_no_file_or_url_is_read(confined, database, other_site, tmp_path, cypher):
    (file := tmp_path / "table.csv").write_text("one,two\n")
    for source in (file.as_uri(), other_site.address):
        with pytest.raises(QueryError, match="not allowed"):
            confined(cypher, parameters={"source": source})
    assert not other_site.requested
    query(cypher, {"source": other_site.address}, database=database)
    assert other_site.requested, "Without confinement, the same query does fetch it."


@pytest.mark.parametrize(
    "cypher",
    [
        "RETURN 'LOAD CSV', \"CALL of(Duty)\", 'CREATE' // LOAD CSV",
        "MATCH (c:Concept) CALL (c) { RETURN c.title AS title } RETURN title LIMIT 1;",
        "CALL db.labels",
        "CALL db.schema.visualization()",
        "RETURN date.truncate('month', date()), duration.between(date(), date()), point({x: 1, y: 2}), 0.0 / 0.0",
        "PROFILE MATCH (c:Concept) RETURN count(c)",
        "// counted\nPROFILE MATCH (c:Concept) RETURN count(c)",
        "CYPHER runtime=slotted PROFILE RETURN 1",
        "USE neo4j RETURN 1",
        "MATCH (show:Concept) WITH show, 1 AS terminate WHERE show IS NOT NULL RETURN show.title, terminate LIMIT 1",
    ],
)
def test_ordinary_reading_is_allowed(api, cypher):
    assert api.send_json("cypher", cypher=cypher)["rows"]


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.title)
def test_the_recipes_are_offered_and_allowed(api, recipe):
    assert recipe._asdict() in api.ask("recipes")
    assert api.send_json("cypher", cypher=recipe.cypher, parameters=recipe.parameters)["columns"]


def test_an_existing_server_is_guarded_too(locked_api, token, other_site):
    def ask(cypher):
        body = {"cypher": cypher, "parameters": {"source": other_site.address}}
        return locked_api.post("cypher", json=body, headers={"authorization": f"Bearer {token}"})

    assert ask("RETURN 1 AS one").json()["rows"] == [{"one": 1}]
    for cypher in ("CREATE (:Note)", "SHOW USERS", LOADS[0]):
        assert refused(ask(cypher), 400)["code"] == "bad_query"
    assert not other_site.requested


def test_mistakes_are_explained(api):
    message = refused(api.post("cypher", json={"cypher": "MATCH (n) RETURN m"}), 400)["message"]
    assert "`m` not defined" in message and "line 1, column 18" in message and "EXPLAIN" not in message
    refused(api.post("cypher", json={"cypher": "RETURN 1 / 0"}), 400)
    refused(api.post("cypher", json={"cypher": "RETURN $missing"}), 400)
    refused(api.post("cypher", json={"cypher": "RETURN $n", "parameters": {"n": 10**30}}), 400)
    refused(api.post("cypher", json={"cypher": "RETURN " + "[" * 3000 + "]" * 3000}), 400)


def test_endless_rows_are_cut_off(api):
    result = api.send_json("cypher", cypher="UNWIND range(1, 2000000000) AS n RETURN n", limit=3)
    assert (result["rows"], result["truncated"]) == ([{"n": 1}, {"n": 2}, {"n": 3}], True)


def test_large_rows_are_cut_off(confined):
    result = confined("UNWIND range(1, 100) AS n RETURN range(1, 1000)", max_characters=20_000)
    assert result.truncated and 1 < len(result.rows) < 10


def test_a_slow_query_is_stopped(api):
    slow = {
        "cypher": "MATCH (a), (b), (c), (d), (e) WHERE a.id + b.id + c.id + d.id + e.id < 0 RETURN a",
        "timeout": 0.1,
    }
    assert "stopped after 0.1 s" in refused(api.post("cypher", json=slow), 400)["message"]


def test_one_huge_value_does_not_take_the_service_down(api):
    huge = "RETURN range(1, 12000000)"
    assert re.search("too large|stopped after", refused(api.post("cypher", json={"cypher": huge}), 400)["message"])
    assert api.send_json("cypher", cypher="RETURN 1 AS one")["rows"] == [{"one": 1}]
