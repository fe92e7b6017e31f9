"""Cypher that users can start from. docs/graph.md lists the same recipes, and the browser offers them."""

from typing import Any, NamedTuple


class Recipe(NamedTuple):
    title: str
    cypher: str
    parameters: dict[str, Any]


_LATEST_RUN = "MATCH (run:Run) WITH run ORDER BY run.created DESC LIMIT 1"
_LATEST_INDEX = "MATCH (run:Run {everyone: true}) WITH run ORDER BY run.created DESC LIMIT 1"

RECIPES = (
    Recipe(
        "What a concept links to",
        """\
MATCH (concept:Concept {title: $title})-[link:LINKS_TO]->(other)
RETURN concept, link, other ORDER BY other.inlinks DESC LIMIT 25""",
        {"title": "Artificial intelligence"},
    ),
    Recipe(
        "Neighbours that link both ways",
        """\
MATCH (concept:Concept {title: $title})-[:LINKS_TO]->(other)-[:LINKS_TO]->(concept)
RETURN other.title AS title, other.summary AS summary ORDER BY other.inlinks DESC LIMIT 25""",
        {"title": "Artificial intelligence"},
    ),
    Recipe(
        "Relatedness of two different concepts",
        """\
MATCH (network:Network)
MATCH (a:Concept {title: $a}) MATCH (b:Concept {title: $b})
WITH network.concepts AS concepts, COUNT { (a)<-[:LINKS_TO]-()-[:LINKS_TO]->(b) } AS shared,
     COUNT { (a)<-[:LINKS_TO]-() } AS to_a, COUNT { (b)<-[:LINKS_TO]-() } AS to_b
WITH concepts, shared, CASE WHEN to_a < to_b THEN [to_a, to_b] ELSE [to_b, to_a] END AS sizes
WITH shared, 1 - (log(sizes[1]) - log(shared)) / (log(concepts) - log(sizes[0])) AS value
RETURN shared, CASE WHEN shared > 0 AND value > 0 THEN value ELSE 0.0 END AS relatedness""",
        {"a": "Machine learning", "b": "Artificial intelligence"},
    ),
    Recipe(
        "A shortest chain of links",
        """\
MATCH (a:Concept {title: $a}) MATCH (b:Concept {title: $b})
MATCH path = shortestPath((a)-[:LINKS_TO*..6]-(b))
RETURN path""",
        {"a": "Basketball", "b": "Machine learning"},
    ),
    Recipe(
        "What a phrase can mean",
        """\
WITH [c IN split(normalize(toLower($text), NFD), '') WHERE NOT c =~ '\\\\p{InCombiningDiacriticalMarks}'] AS letters
WITH reduce(text = '', c IN letters | text + CASE
  WHEN c =~ '[\\\\p{L}\\\\p{N}\\\\p{M}]' THEN coalesce({ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ'}[c], c)
  WHEN text ENDS WITH ' ' THEN '' ELSE ' ' END) AS folded
MATCH (:SurfaceForm {text: trim(folded)})-[means:MEANS]->(concept)
RETURN concept.title AS title, means.count AS count, means.commonness AS commonness
ORDER BY count DESC LIMIT 25""",
        {"text": "Michael Jordan"},
    ),
    Recipe(
        "Concepts in the same categories",
        """\
MATCH (:Concept {title: $title})-[:IN_CATEGORY]->(category)<-[:IN_CATEGORY]-(other)
RETURN other.title AS title, collect(category.title) AS categories
ORDER BY size(categories) DESC, title LIMIT 25""",
        {"title": "Michael Jordan"},
    ),
    Recipe(
        "Each document's heaviest concepts, in the latest run",
        f"""\
{_LATEST_RUN}
MATCH (run)-[:FOUND]->(entity)<-[:REFERS_TO]-(document)-[mention:MENTIONS]->(concept)
WITH entity, document, concept ORDER BY mention.weight DESC
RETURN document.id AS document, entity.label AS entity, collect(concept.title)[..5] AS concepts LIMIT 100""",
        {},
    ),
    Recipe(
        "The concepts that hold each entity together, in the latest run",
        f"""\
{_LATEST_RUN}
MATCH (run)-[:FOUND]->(entity)<-[:REFERS_TO]-(document)-[mention:MENTIONS]->(concept)
WITH entity, concept, count(document) AS documents, sum(mention.weight) AS weight WHERE documents > 1
RETURN entity.label AS entity, concept.title AS concept, documents, weight ORDER BY weight DESC LIMIT 50""",
        {},
    ),
    Recipe(
        "Documents and their entities as a graph, the doubtful first",
        f"""\
{_LATEST_RUN}
MATCH (run)-[:FOUND]->(entity)<-[placement:REFERS_TO]-(document)
RETURN document, placement, entity ORDER BY placement.confidence LIMIT 50""",
        {},
    ),
    Recipe(
        "Who is in most documents, in the latest index",
        f"""\
{_LATEST_INDEX}
MATCH (run)-[:FOUND]->(entity {{kind: $kind}}) WHERE toLower(entity.name) CONTAINS toLower($text)
RETURN entity.id AS id, entity.label AS label, entity.documents AS documents ORDER BY documents DESC LIMIT 50""",
        {"kind": "person", "text": ""},
    ),
    Recipe(
        "Surnames with several bearers, in the latest index",
        f"""\
{_LATEST_INDEX}
MATCH (run)-[:FOUND]->(entity {{kind: 'person'}})
WITH entity ORDER BY entity.documents DESC
WITH entity.pile AS surname, collect(entity.label) AS bearers WHERE size(bearers) > 1
RETURN surname, bearers ORDER BY size(bearers) DESC, surname LIMIT 50""",
        {},
    ),
    Recipe(
        "Who appears with someone, with a passage, in the latest index",
        f"""\
{_LATEST_INDEX}
MATCH (run)-[:FOUND]->(entity)<-[:REFERS_TO]-(document)-[theirs:REFERS_TO]->(other) WHERE entity.name = $name
WITH entity, other, document, coalesce(theirs.starts[0], 0) AS start
WITH entity, other, count(DISTINCT document) AS documents,
     head(collect(substring(document.text, CASE WHEN start > 80 THEN start - 80 ELSE 0 END, 200))) AS passage
RETURN entity.label AS entity, other.label AS other, documents, passage ORDER BY documents DESC LIMIT 50""",
        {"name": "Chicago Bulls"},
    ),
    Recipe(
        "A chain between two entities through documents and Wikipedia, in the latest index",
        f"""\
{_LATEST_INDEX}
MATCH (run)-[:FOUND]->(a {{name: $a}}) MATCH (run)-[:FOUND]->(b {{name: $b}}) WHERE a <> b
MATCH path = shortestPath((a)-[:REFERS_TO|SAME_AS|LINKS_TO*..10]-(b))
WHERE all(node IN nodes(path) WHERE coalesce(node.run, run.id) = run.id)
RETURN path LIMIT 5""",
        {"a": "Chicago Bulls", "b": "Utah Jazz"},
    ),
)
