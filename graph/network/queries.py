"""The Cypher behind `Network`."""

FIELDS = "{.id, .title, .inlinks, .summary, .excluded}"

# Walks the inlinks of the concept that has fewer. Each of those articles has few outlinks, while a hub's
# inlinks may be a million.
_SMALLER_FIRST = """
WITH a, b, COUNT { (a)<-[:LINKS_TO]-() } AS inlinks_a, COUNT { (b)<-[:LINKS_TO]-() } AS inlinks_b
WITH inlinks_a, inlinks_b, CASE WHEN inlinks_a <= inlinks_b THEN [a, b] ELSE [b, a] END AS ends
WITH inlinks_a, inlinks_b, ends[0] AS few, ends[1] AS many"""
_SHARED = "MATCH (few)<-[:LINKS_TO]-(source) WHERE (source)-[:LINKS_TO]->(many)"

COUNT_SHARED = f"""
UNWIND $pairs AS pair
MATCH (a:Concept:Namesakes {{id: pair[0]}}) MATCH (b:Concept:Namesakes {{id: pair[1]}})
CALL {{ WITH a, b {_SMALLER_FIRST} RETURN [inlinks_a, inlinks_b, COUNT {{ {_SHARED} }}] AS counts }}
RETURN pair, counts"""

LIST_SHARED = f"""
MATCH (a:Concept:Namesakes {{id: $a}}) MATCH (b:Concept:Namesakes {{id: $b}})
{_SMALLER_FIRST} {_SHARED}
RETURN source.title AS title ORDER BY source.inlinks DESC, source.id SKIP $offset LIMIT $limit"""

DETAILS = """
MATCH (c:Concept:Namesakes {id: $id})
RETURN COUNT { (c)-[:LINKS_TO]->() } AS outlinks,
  COLLECT { MATCH (c)-[:IN_CATEGORY]->(k) RETURN k.title ORDER BY k.title LIMIT $limit } AS categories,
  COLLECT { MATCH (c)<-[:REDIRECTS_TO]-(r) RETURN r.title ORDER BY r.title LIMIT $limit } AS redirects,
  COLLECT {
    MATCH (c)<-[means:MEANS]-(f)
    RETURN {text: f.text, count: means.count, commonness: means.commonness, keyphraseness: f.keyphraseness}
    ORDER BY means.count DESC, f.text LIMIT $limit
  } AS surface_forms"""

SHORTEST_PATH = """
MATCH (a:Concept:Namesakes {id: $a}) MATCH (b:Concept:Namesakes {id: $b})
MATCH path = shortestPath((a)-[:LINKS_TO*..12]->(b))
RETURN [concept IN nodes(path) | concept.title] AS titles"""
