"""The Cypher behind `RunStore`.

Every look-up names its index or goes by element id. A plan is kept for as long as the server runs, and one that was
made while there were no runs would otherwise scan them all.
"""

INDEXES = {
    "namesakes_run_id": "(n:Run) ON (n.id)",
    "namesakes_observation_run": "(n:Observation) ON (n.run)",
    "namesakes_observation_key": "(n:Observation) ON (n.key)",
    "namesakes_entity_id": "(n:Entity) ON (n.run, n.id)",
    "namesakes_entity_pile": "(n:Entity) ON (n.run, n.pile)",
    "namesakes_formerentity_run": "(n:FormerEntity) ON (n.run)",
}
READY_INDEXES = "SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name"

_RUN = "MATCH (run:Run:Namesakes {id: $id}) USING INDEX SEEK run:Run(id)"
_OBSERVATIONS = "MATCH (o:Observation:Namesakes {run: $id}) USING INDEX SEEK o:Observation(run)"
_BY_KEY = "UNWIND $keys AS key MATCH (o:Observation:Namesakes {key: key}) USING INDEX SEEK o:Observation(key)"
_ENTITY = "MATCH (e:Entity:Namesakes {run: $id, id: row.id}) USING INDEX SEEK e:Entity(run, id)"
_FORMER = "MATCH (n:FormerEntity:Namesakes {run: $id}) USING INDEX SEEK n:FormerEntity(run)"

# Reading

LIST = """
MATCH (run:Run:Namesakes) WHERE $search = '' OR toLower(run.name) CONTAINS $search OR run.id CONTAINS $search
RETURN run.id AS id, run.name AS name, run.method AS method, run.created AS created,
       run.documents AS documents, run.entities AS entities, coalesce(run.everyone, false) AS everyone
ORDER BY created DESC, id SKIP $offset LIMIT $limit"""

COUNT = "MATCH (run:Run:Namesakes) RETURN count(run) AS runs, max(run.format_version) AS format"

HEAD = f"{_RUN} RETURN properties(run) AS run"

VERSION = f"{_RUN} RETURN run {{.token, .revision, .format_version, .everyone}} AS run"

_ENTITY_ROWS = """
RETURN properties(e) AS entity, COLLECT {
  MATCH (e)<-[r:REFERS_TO]-(o:Observation:Namesakes) WHERE o.run = $id AND r.confidence IS NOT NULL
  RETURN [o.id, r.confidence, r.starts, r.ends, r.bearer, r.reviewed] ORDER BY o.position, r.bearer
} AS ties"""

ENTITIES = f"{_RUN} MATCH (run)-[:FOUND]->(e:Entity:Namesakes) {_ENTITY_ROWS}"

SOME_ENTITIES = f"""
CALL {{
  UNWIND $entities AS row {_ENTITY} RETURN e
  UNION {_BY_KEY} MATCH (o)-[:REFERS_TO]->(e:Entity:Namesakes) WHERE e.run = $id RETURN e
  UNION UNWIND $piles AS pile
  MATCH (e:Entity:Namesakes {{run: $id, pile: pile}}) USING INDEX SEEK e:Entity(run, pile) RETURN e
}} {_ENTITY_ROWS}"""

_OBSERVATION_ROWS = "RETURN properties(o) AS observation ORDER BY o.position"

OBSERVATIONS = f"{_OBSERVATIONS} {_OBSERVATION_ROWS}"

SOME_OBSERVATIONS = f"{_BY_KEY} {_OBSERVATION_ROWS}"

DOUBTFUL = f"""
{_RUN} MATCH (run)-[:FOUND]->(e:Entity:Namesakes)<-[r:REFERS_TO]-() WHERE e.pile IS NOT NULL AND r.confidence < $below
WITH e.pile AS pile, sum(1 - r.confidence) AS doubt
RETURN pile ORDER BY doubt DESC, pile LIMIT $limit"""

# Writing

LOCK = f"{_RUN} SET run.id = $id RETURN run {{.token, .revision, .format_version}} AS run, elementId(run) AS node"

TOKENS = """
UNWIND $ids AS id MATCH (run:Run:Namesakes {id: id}) USING INDEX SEEK run:Run(id) RETURN id, run.token AS token"""

CREATE_RUNS = """
UNWIND $rows AS row
CREATE (run:Run:Namesakes) SET run = row RETURN elementId(run) AS node"""

UPDATE_RUN = f"{_RUN} SET run += $properties"

_MENTIONS = """
UNWIND row.mentions AS mention
MATCH (c:Concept:Namesakes {title: mention[0]}) USING INDEX SEEK c:Concept(title)"""

_ARTICLE = """
MATCH (c:Concept:Namesakes {title: e.article}) USING INDEX SEEK c:Concept(title)
MERGE (e)-[same:SAME_AS]->(c) SET same.probability = e.article_probability"""

_NO_ARTICLE = "FOREACH (r IN [(e)-[r:SAME_AS]->(c:Concept:Namesakes) WHERE c.title = e.article | r] | DELETE r)"

_TIE = """
MATCH (o) WHERE elementId(o) = tie[0]
CREATE (o)-[:REFERS_TO {confidence: tie[1], starts: tie[2], ends: tie[3], bearer: tie[4], reviewed: tie[5]}]->(e)"""

_FOUND = "MATCH (run) WHERE elementId(run) = row.run CREATE (run)-[:FOUND]->(e)"
_PENDING = "NamesakesPending:Namesakes {since: timestamp()}"


def create_observations(*, pending: bool) -> str:
    return f"""
UNWIND $rows AS row
CREATE (o:{_PENDING if pending else "Observation:Namesakes"}) SET o += row.properties
WITH o, row CALL {{ WITH o, row {_MENTIONS} CREATE (o)-[:MENTIONS {{weight: mention[1], text: mention[2]}}]->(c) }}
RETURN elementId(o) AS node"""


def create_entities(*, pending: bool) -> str:
    return f"""
UNWIND $rows AS row
CREATE (e:{_PENDING if pending else "Entity:Namesakes"}) SET e += row.properties
WITH e, row {"" if pending else f"CALL {{ WITH e, row {_FOUND} }}"}
CALL {{ WITH e, row UNWIND row.ties AS tie {_TIE} }}
CALL {{ WITH e {_ARTICLE} }}
RETURN elementId(e) AS node"""


PUBLISH_OBSERVATIONS = """
UNWIND $rows AS node MATCH (o:NamesakesPending) WHERE elementId(o) = node
REMOVE o:NamesakesPending, o.since SET o:Observation RETURN count(o) AS done"""

PUBLISH_ENTITIES = """
MATCH (run) WHERE elementId(run) = $run
UNWIND $rows AS node MATCH (e:NamesakesPending) WHERE elementId(e) = node
REMOVE e:NamesakesPending, e.since SET e:Entity CREATE (run)-[:FOUND]->(e) RETURN count(e) AS done"""

OBSERVATION_NODES = f"{_BY_KEY} RETURN key, elementId(o) AS node"

UPDATE_OBSERVATIONS = """
UNWIND $rows AS row MATCH (o) WHERE elementId(o) = row.node SET o += row.properties RETURN count(o) AS done"""

REVIVE_ENTITIES = f"""
{_RUN} UNWIND $rows AS row
MERGE (e:FormerEntity:Namesakes {{run: $id, id: row.id}})
REMOVE e:FormerEntity, e.merged_into SET e:Entity CREATE (run)-[:FOUND]->(e) RETURN count(e) AS done"""

UPDATE_ENTITIES = f"""
UNWIND $rows AS row {_ENTITY}
CALL {{ WITH e, row WITH e WHERE coalesce(e.article <> row.article, true) {_NO_ARTICLE} }}
SET e += row
WITH e CALL {{ WITH e {_ARTICLE} }}
RETURN count(e) AS done"""

RETIRE_ENTITIES = f"""
UNWIND $rows AS row {_ENTITY} {_NO_ARTICLE}
FOREACH (found IN [(e)<-[found:FOUND]-(:Run:Namesakes) | found] | DELETE found)
REMOVE e:Entity SET e:FormerEntity, e.merged_into = row.survivor RETURN count(e) AS done"""

CHANGE_TIES = f"""
UNWIND $rows AS row
MATCH (o) WHERE elementId(o) = row.node
CALL {{
  WITH o, row
  OPTIONAL MATCH (o)-[old:REFERS_TO]->(was:Entity:Namesakes)
  WHERE was.run = $id AND was.id = row.was AND old.bearer = row.bearer
  RETURN old, properties(old) AS kept
}}
DELETE old
WITH o, row, kept CALL {{
  WITH o, row, kept {_ENTITY}
  CREATE (o)-[new:REFERS_TO]->(e) SET new += coalesce(kept, {{}}), new += row.properties
}}
RETURN count(o) AS done"""

UPGRADE_OBSERVATIONS = f"""
{_OBSERVATIONS} SET o.key = $keys[o.id]
FOREACH (r IN [(o)-[r:REFERS_TO]->(:Entity:Namesakes) WHERE r.rank IS NOT NULL | r] |
  SET r += {{bearer: 0, starts: [], ends: [], reviewed: false, rank: null}})"""

UPGRADE_ENTITIES = f"{_RUN} MATCH (run)-[:FOUND]->(e:Entity:Namesakes) SET e.run = $id REMOVE e.position"

# Deleting

_PARTS = f"""
CALL {{
  {_OBSERVATIONS} RETURN o AS n
  UNION ALL {_RUN} MATCH (run)-[:FOUND]->(n:Entity:Namesakes) RETURN n
  UNION ALL {_FORMER} RETURN n
  UNION ALL {_RUN} RETURN run AS n
}}"""

HAS_FOREIGN_RELATIONSHIPS = f"""
{_PARTS} MATCH (n)-[r]-(other) WHERE NOT other:Namesakes OR NOT type(r) IN $types RETURN true AS found LIMIT 1"""

RETIRE = f"""
{_PARTS} WITH collect(n) AS parts UNWIND parts AS n
REMOVE n:Run:Entity:FormerEntity:Observation SET n:NamesakesPending, n.since = 0"""

SWEEP = """
MATCH (n:NamesakesPending) WHERE n.since <= timestamp() - $age
WITH n LIMIT $limit DETACH DELETE n RETURN count(*) AS deleted"""
