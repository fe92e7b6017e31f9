"""How much of the default method's error ten answers remove, if the gold labels answer the review queue.

    python benchmarks/review_queue.py ../shared/data/weps/weps2-dev.tar.xz [--keep FILE]

The comparison is ten answers about random documents. Each is asked whether it is the same as the most typical other
document of its entity or, if it stands alone, as the document most like it. A question about a document that the
gold leaves unjudged has no answer, and is passed over in both.
"""

import argparse
import pickle
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from namesakes.disambig import Auto, cluster, read_corpus, score
from namesakes.disambig.review.actions import act
from namesakes.disambig.review.draft import DraftRun
from namesakes.disambig.review.naming import argument_for, keys_named
from namesakes.disambig.review.queue import questions
from namesakes.disambig.review.ratings import Rater
from namesakes.graph import Database
from namesakes.graph.runs.model import Correction

ANSWERS = 10


class Recorded(Auto):
    """Rates the pairs once, while it clusters."""

    def __init__(self, ratings=None):
        self.ratings = ratings

    def cluster(self, pile, settings):
        grouping = super().cluster(pile, settings)
        self.ratings = grouping.similarity
        return grouping

    def rate(self, pile, settings):
        return self.ratings


def rated_runs(corpus, database):
    """Without their texts, which nothing needs once the pairs are rated."""
    for labelled in read_corpus(corpus):
        method = Recorded()
        [run] = cluster([replace(d, name=labelled.name) for d in labelled.documents], method=method, database=database)
        places = [run.details.leaves.index(key) for key in sorted(run.details.leaves)]
        run.observations = [replace(o, text="", title=None, snippet=None) for o in run.observations]
        for tie in (tie for entity in run.entities for tie in entity.ties):
            tie.spans = []
        yield run, method.ratings[np.ix_(places, places)], labelled.gold


def error(run, gold):
    found = {document: {entity.id for entity, _ in ties} or {document} for document, ties in run.placements().items()}
    return 1 - score(gold, {document: found[document] for document in gold}).b3_f


def answered(run, method, gold, question):
    """The regrouping of `same` or `different`, without the new descriptions."""
    a, b = (gold[document] for document in question["documents"])
    correction = Correction("same" if a & b else "different", placed=keys_named(run, [question["a"], question["b"]]))
    draft = DraftRun(run)
    act(draft, correction, Rater(run, None, method))
    draft.run.corrections.append(correction)
    return draft.result()[0]


def from_the_queue(run, method, gold, database):
    asked = questions(run, method=method, database=database)
    return next((one for one in asked if one["b"] and gold.keys() >= set(one["documents"])), None)


def at_random(run, method, gold, random):
    sample, placements = Rater(run, None).sample(run.entities), run.placements()
    owners = {tie.key: entity.id for entity in run.entities for tie in entity.ties}
    ties = [at for at, tie in enumerate(sample.ties) if tie.document in gold]
    chosen = random.choice(ties)
    others = [at for at in ties if sample.ties[at].document != sample.ties[chosen].document]
    fellows = [at for at in others if owners[sample.keys[at]] == owners[sample.keys[chosen]]]
    if not others:
        return None
    nearness = method.ratings[np.ix_(fellows, fellows)].sum(axis=1) if fellows else method.ratings[chosen, others]
    pair = sample.ties[chosen], sample.ties[(fellows or others)[nearness.argmax()]]
    a, b = (argument_for(tie.document, owners[tie.key], run, placements) for tie in pair)
    return {"a": a, "b": b, "documents": [tie.document for tie in pair]}


def reviewed(rated, ask, means):
    """The mean error before any answer and after each."""
    errors = []
    for run, ratings, gold in rated:
        errors.append([error(run, gold)])
        for _ in range(ANSWERS):
            if question := ask(run, Recorded(ratings), gold, means):
                run = answered(run, Recorded(ratings), gold, question)
            errors[-1].append(error(run, gold))
    return np.mean(errors, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--keep", type=Path, help="A file of your own that keeps the ratings for the next time.")
    arguments = parser.parse_args()
    with TemporaryDirectory() as empty_home:
        database = Database(empty_home)
        if arguments.keep and arguments.keep.exists():
            rated = pickle.loads(arguments.keep.read_bytes())
        else:
            rated = list(rated_runs(arguments.corpus, database))
            if arguments.keep:
                arguments.keep.write_bytes(pickle.dumps(rated))
        queue = reviewed(rated, from_the_queue, database)
    chance = np.mean([reviewed(rated, at_random, np.random.default_rng(seed)) for seed in range(3)], axis=0)
    print(f"{len(rated)} names\n| Answers about | B-cubed F before | after 3 | after {ANSWERS} | Error removed |")
    for name, errors in (("The queue", queue), ("Random documents", chance)):
        figures = " | ".join(f"{1 - errors[count]:.3f}" for count in (0, 3, ANSWERS))
        print(f"| {name} | {figures} | {1 - errors[-1] / errors[0]:.0%} |")


if __name__ == "__main__":
    main()
