"""How well `index` finds mentions and joins them across documents: python benchmarks/index_accuracy.py ../shared/data

The peer is dslim/distilbert-NER in 8 bits, with one entity for each exact string. Reuters-2020 has no kinds, so there
an entity has the kind that the peer gives most of its mentions.
"""

import argparse
import json
import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from pathlib import Path

from namesakes.disambig.clustering import cluster
from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.scores import score
from namesakes.disambig.indexing import index
from namesakes.disambig.training.name_lessons import news
from namesakes.disambig.training.name_teacher import Teacher

SETS = ("reuters-2020", "msnbc", "reuters-128", "wiki-fair")
KINDS = ("person", "organisation", "place")
HIDDEN = [
    ["Michael Howard", "Charles Kennedy"],
    ["David Blunkett", "Charles Clarke"],
    ["Andy Roddick", "Lleyton Hewitt"],
    ["Jose Mourinho", "Andy Robinson"],
    ["Kelly Holmes", "Imelda Staunton"],
    ["Jack Straw", "Martin Scorsese", "Arsene Wenger"],
    ["Alan Milburn", "Roger Federer", "Bill Gates", "Elton John"],
    ["Gordon Brown", "Alan Greenspan"],
    ["Alex Ferguson"],
    ["Oliver Letwin"],
]
"""Each list gets one invented name. Most pairs are from one field."""
INVENTED = "Edwin Tarrant|Colin Haverty|Simon Yelland|Peter Quennell|Susan Orrell|Martin Velde|Roger Imrie|Neil Ashdon|Hugh Penrose|Ian Tolhurst"  # noqa: E501

Found = dict[str, list[tuple[int, int, str, Hashable]]]
"""For each document: start, end, kind and entity."""


def by_index(rows: list[dict]) -> Found:
    found = defaultdict(list)
    for entity in index([Document(row["id"], row["text"]) for row in rows], save=False).entities:
        for mention in entity.mentions:
            found[mention.document].append((mention.start, mention.end, entity.kind, entity.id))
    return found


def by_peer(rows: list[dict], teacher: Teacher) -> Found:
    return {
        row["id"]: [(a, b, kind, row["text"][a:b]) for a, b, kind in teacher.names(row["text"]) if kind != "other"]
        for row in rows
    }


def covering(found: Found, row: dict, mention: dict) -> tuple | None:
    """The found mention that overlaps it most, if their overlap is half of the shorter."""
    start, end = mention["start"], mention["end"]
    overlaps = [(min(end, one[1]) - max(start, one[0]), one) for one in found.get(row["id"], ())]
    size, best = max(overlaps, key=lambda pair: pair[0], default=(0, None))
    return best if best and 2 * size >= min(end - start, best[1] - best[0]) else None


def add_kinds(rows: list[dict], peer: Found) -> None:
    votes = defaultdict(Counter)
    mentions = [(row, mention) for row in rows for mention in row["mentions"] if "kind" not in mention]
    for row, mention in mentions:
        one = covering(peer, row, mention)
        votes[mention["entity"]][one[2] if one and one[1] >= mention["end"] - 1 else None] += 1
    for _, mention in mentions:
        mention["kind"] = votes[mention["entity"]].most_common(1)[0][0]


def measure(rows: list[dict], found: Found) -> dict[str, float]:
    figures = {}
    for kind in KINDS:
        gold, system, hits = {}, {}, 0
        for row in rows:
            for mention in (one for one in row["mentions"] if one["entity"] and one["kind"] == kind):
                id, one = f"{row['id']} {mention['start']}", covering(found, row, mention)
                gold[id], system[id] = [mention["entity"]], [one[3] if one else id]
                hits += bool(one)
        figures |= {f"{kind} F": score(gold, system).b3_f, f"{kind} recall": hits / len(gold)}
    gold_spans = {row["id"]: [(one["start"], one["end"]) for one in row["mentions"]] for row in rows}
    judged = [
        covering(gold_spans, row, {"start": one[0], "end": one[1]}) is not None
        for row in rows
        for one in found.get(row["id"], ())
        if row["judged"][0] <= one[0] < row["judged"][1]
    ]
    return figures | {"precision": sum(judged) / len(judged)}


def read_set(data: Path, name: str) -> list[dict]:
    with lzma.open(data / "news" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def hidden_people(articles: list[dict]) -> tuple[list[Document], dict[str, dict[str, list[str]]]]:
    """The archive with the invented names, and who each is in each article. Articles with two of one list go."""
    documents, gold = [], defaultdict(dict)
    for article in articles:
        text, title, truth = article["text"], article["title"], {}
        for invented, people in zip(INVENTED.split("|"), HIDDEN, strict=True):
            truth[invented] = [person for person in people if person in text]
            for person in truth[invented]:
                for old, new in ((person, invented), (person.split()[1], invented.split()[1])):
                    text, title = (re.sub(rf"\b{old}\b", new, part) for part in (text, title))
        if all(len(people) < 2 for people in truth.values()):
            documents.append(Document(article["id"], text, title=title))
            for invented in filter(truth.get, truth):
                gold[invented][article["id"]] = truth[invented]
    random.Random(0).shuffle(documents)
    return documents, gold


def conflated(articles: list[dict]) -> None:
    documents, gold = hidden_people(articles)
    everyone = index(documents, save=False).entities
    figures = []
    for name, truth in gold.items():
        [run] = cluster([one for one in documents if one.id in truth], name, save=False)
        ours = [entity for entity in everyone if name in (entity.name, *entity.aliases)]
        groupings = ({d: [e.id] for e in entities for d in e.documents} for entities in (ours, run.entities))
        figures.append([score(truth, {d: found.get(d, [d]) for d in truth}).b3_f for found in groupings])
        print(f"  {name}: {len(truth)} articles, index {figures[-1][0]:.3f}, cluster {figures[-1][1]:.3f}")
    ours, theirs = (sum(column) / len(figures) for column in zip(*figures, strict=True))
    print(f"Hidden people: index {ours:.3f}, cluster given the name {theirs:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with news")
    data, teacher = parser.parse_args().data, Teacher()
    for name in SETS:
        rows = read_set(data, name)
        peer = by_peer(rows, teacher)
        add_kinds(rows, peer)
        for system, found in (("index", by_index(rows)), ("peer", peer)):
            print(f"{name}, {system}:", ", ".join(f"{key} {value:.3f}" for key, value in measure(rows, found).items()))
    conflated(news(data, 0))
