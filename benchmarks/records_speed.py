"""Times records beside a scikit-learn pair model, and a long list of subjects: python benchmarks/records_speed.py DATA

Both sides get half of `arnetminer`'s names, already read, and have their models open. The peer learns from the rest.
"""

import argparse
import random
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer

from namesakes.disambig.evaluation.corpora import LabelledName, read_corpus
from namesakes.disambig.matching.search import match
from namesakes.disambig.matching.subjects import Subject
from namesakes.disambig.methods.auto.method import Auto
from namesakes.disambig.pile import Pile
from namesakes.disambig.readers import read_documents
from namesakes.disambig.settings import Settings
from namesakes.graph.support.arrays import Floats, Ints

TRAINING_PAIRS = 50_000
SUBJECTS, PRESENT, ARTICLES = 10_000, 500, 2_000

_SPEAKER = re.compile(r"\bsaid (?!Mrs|Sir|Lord|Prof)([A-Z][a-z]{2,}) ([A-Z][a-z]+)\b")


def pair_features(name: LabelledName) -> Floats:
    rows = [{"title": one.title, **one.fields} for one in name.documents]
    others = [[author for author in row.get("authors") or () if author != name.name] for row in rows]
    texts = [
        [f"x{at}x {row.get(field) or ''}" for at, row in enumerate(rows)] for field in ("title", "venue", "affiliation")
    ]
    vectors = [TfidfVectorizer(stop_words="english").fit_transform(field) for field in texts]
    vectors += [TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit_transform(field) for field in texts]
    vectors.append(TfidfVectorizer(analyzer=list).fit_transform([[*row, str(at)] for at, row in enumerate(others)]))
    years = np.array([int(row.get("year") or 0) for row in rows])
    matrices = [*((one @ one.T).toarray() for one in vectors), abs(years[:, None] - years)]
    return np.column_stack([matrix[np.triu_indices(len(rows), 1)] for matrix in matrices])


def pair_model(names: Sequence[LabelledName]) -> Callable[[LabelledName], Ints]:
    people = [np.array([min(name.gold[one.id]) for one in name.documents]) for name in names]
    same = np.concatenate([(one[:, None] == one)[np.triu_indices(len(one), 1)] for one in people])
    drawn = np.random.default_rng(0).permutation(len(same))[:TRAINING_PAIRS]
    forest = RandomForestClassifier(n_jobs=-1, random_state=0)
    forest.fit(np.vstack([pair_features(name) for name in names])[drawn], same[drawn])

    def group(name: LabelledName) -> Ints:
        distances = np.zeros((len(name.documents),) * 2)
        distances[np.triu_indices(len(distances), 1)] = forest.predict_proba(pair_features(name))[:, 0]
        linking = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=0.5)
        return linking.fit_predict(distances + distances.T)

    return group


def auto(embeddings: bool) -> Callable[[LabelledName], Ints]:
    settings = Settings(options={"embeddings": embeddings})
    return lambda name: Auto().cluster(Pile(name.name, name.documents), settings).labels


def time_records(data: Path, most: int) -> None:
    names = sorted(read_corpus(data / "authors" / "arnetminer.jsonl.xz"), key=lambda name: name.name)[:most]
    seen, timed = names[::2], names[1::2]
    print(f"{sum(len(name.documents) for name in timed):,} records of {len(timed)} names")
    for label, group in {"auto": auto(True), "auto, no embeddings": auto(False), "peer": pair_model(seen)}.items():
        group(seen[0])
        start = time.perf_counter()
        for name in timed:
            group(name)
        print(f"{label}: {time.perf_counter() - start:.2f} s")


def time_long_list(data: Path, present: int) -> None:
    """Some subjects are in the news. The others mix those people's given names and surnames."""
    articles, rng = read_documents(data / "news" / "bbc.jsonl.xz")[:ARTICLES], random.Random(0)
    speakers = sorted(set(_SPEAKER.findall(" ".join(one.text for one in articles))))
    given, family = zip(*speakers, strict=True)
    names = rng.sample(speakers, min(present, len(speakers)))
    names += [(rng.choice(given), rng.choice(family)) for _ in range(SUBJECTS - len(names))]
    subjects = [Subject.of(" ".join(name), "business analyst in London", id=str(at)) for at, name in enumerate(names)]
    start = time.perf_counter()
    pairs = sum(len(answer.documents) for answer in match(articles, subjects))
    print(
        f"{len(subjects):,} subjects, {len(articles):,} articles: {pairs:,} pairs, {time.perf_counter() - start:.1f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with authors and news")
    parser.add_argument("--quick", action="store_true", help="only see that it runs")
    arguments = parser.parse_args()
    time_records(arguments.data, 4 if arguments.quick else 100)
    time_long_list(arguments.data, 10 if arguments.quick else PRESENT)
