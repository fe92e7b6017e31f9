"""The Cypher behind `RunStore`.

New observations are written as `:NamesakesPending` in as many transactions as their size needs. One last
transaction writes the run and its entities and makes them `:Observation`s, so nobody sees half a run.
"""

LIST = """
MATCH (run:Run:Namesakes)
RETURN run.id AS id, run.name AS name, run.method AS method, run.created AS created,
       run.documents AS documents, run.entities AS entities
ORDER BY created DESC, id SKIP $offset LIMIT $limit"""

COUNT = "MATCH (run:Run:Namesakes) RETURN count(run) AS runs, max(run.format_version) AS format"

HEAD = "MATCH (run:Run:Namesakes {id: $id}) RETURN properties(run) AS run"

ENTITIES = """
MATCH (:Run:Namesakes {id: $id})-[:FOUND]->(e:Entity:Namesakes)
RETURN e.id AS id, e.label AS label, e.article AS article, e.profile AS profile,
       COLLECT { MATCH (o:Observation:Namesakes)-[r:REFERS_TO]->(e) RETURN o.id ORDER BY r.rank } AS documents
ORDER BY e.position"""

OBSERVATIONS = """
MATCH (o:Observation:Namesakes {run: $id})-[r:REFERS_TO]->(:Entity:Namesakes)
WITH o, r ORDER BY o.position
RETURN o.id AS id, o.text AS text, o.title AS title, o.url AS url, o.snippet AS snippet,
       r.confidence AS confidence, o.flags AS flags, o.concepts AS concepts"""

SAVED_IDS = "MATCH (o:Observation:Namesakes {run: $id}) RETURN o.id AS id"

_MENTIONS = """
UNWIND row.mentions AS mention
MATCH (c:Concept:Namesakes {title: mention[0]})
CREATE (o)-[:MENTIONS {weight: mention[1], text: mention[2]}]->(c)"""

STAGE = f"""
OPTIONAL MATCH (earlier:NamesakesPending {{token: $token, batch: $batch}})
WITH count(earlier) AS retried WHERE retried = 0
UNWIND $observations AS row
CREATE (o:NamesakesPending:Namesakes {{token: $token, batch: $batch, since: timestamp()}})
SET o += row.properties, o.concepts = row.concepts
WITH o, row {_MENTIONS}"""

RELINK = f"""
MATCH (o:Observation:Namesakes {{run: $id}})
WITH o, $observations[o.id] AS row
WHERE row IS NOT NULL AND NOT (o)-[:MENTIONS]->(:Concept:Namesakes)
WITH collect([o, row]) AS unlinked UNWIND unlinked AS pair
WITH pair[0] AS o, pair[1] AS row {_MENTIONS}"""

LOCK = """
MERGE (run:Run:Namesakes {id: $id}) SET run.id = $id
RETURN run.revision AS revision, run.format_version AS format_version, run.token AS token"""

UNLINK = """
MATCH (:Run:Namesakes {id: $id})-[found:FOUND]->(e:Entity:Namesakes)
FOREACH (r IN [(e)-[r:REFERS_TO|SAME_AS]-(:Namesakes) | r] | DELETE r)
WITH found, e WHERE NOT e.id IN $keep
DELETE found, e"""

PUBLISH = """
MATCH (run:Run:Namesakes {id: $id}) SET run += $run
WITH run
CALL {
  MATCH (o:NamesakesPending {token: $token})
  REMOVE o:NamesakesPending, o.token, o.batch, o.since SET o:Observation, o.run = $id
}
WITH run, [(run)-[:FOUND]->(e:Entity:Namesakes) | e] AS kept
WITH run, kept, [e IN kept | e.id] AS kept_ids
CALL {
  WITH run, kept UNWIND kept AS e
  SET e += $entities[$positions[e.id]]
}
CALL {
  WITH run, kept_ids UNWIND $entities AS row
  WITH run, row WHERE NOT row.id IN kept_ids
  CREATE (run)-[:FOUND]->(e:Entity:Namesakes) SET e = row
}
WITH COLLECT { MATCH (run)-[:FOUND]->(e:Entity:Namesakes) RETURN e ORDER BY e.position } AS entities
MATCH (o:Observation:Namesakes {run: $id})
WITH o, $placements[o.id] AS placement, entities
WITH o, placement, entities[placement[1]] AS e
SET o.position = placement[0], o.flags = placement[4]
CREATE (o)-[:REFERS_TO {confidence: placement[3], rank: placement[2]}]->(e)
RETURN count(o) AS placed"""

LINK_ARTICLES = """
MATCH (:Run:Namesakes {id: $id})-[:FOUND]->(e:Entity:Namesakes) WHERE e.article IS NOT NULL
MATCH (c:Concept:Namesakes {title: e.article})
MERGE (e)-[:SAME_AS]->(c)"""

HAS_FOREIGN_RELATIONSHIPS = """
RETURN EXISTS {
  MATCH (:Observation:Namesakes {run: $id})-[r]-(other)
  WHERE NOT other:Namesakes OR NOT type(r) IN ['REFERS_TO', 'MENTIONS']
} AS found"""

RETIRE = """
MATCH (run:Run:Namesakes {id: $id}) DELETE run
WITH count(*) AS deleted
MATCH (o:Observation:Namesakes {run: $id})
REMOVE o:Observation SET o:NamesakesPending, o.since = 0"""

SWEEP = """
MATCH (o:NamesakesPending) WHERE o.since <= timestamp() - $age
WITH o LIMIT $limit DETACH DELETE o RETURN count(*) AS deleted"""
