import numpy as np

from namesakes.disambig import Document, cluster, explain, pair_ratings

WORDS_ALONE = {"embeddings": False}
# After Han & Zhao's example: no two of these share a telling word.
TEXTS = {
    "learning": "Michael Jordan is a leading researcher in machine learning.",
    "models": "Graphical models and Bayesian networks: Michael Jordan",
    "mvp": "Michael Jordan wins NBA MVP.",
    "bulls": "Scottie Pippen and Michael Jordan led the Chicago Bulls.",
}


def run_of(texts, **options):
    documents = [Document(id, text) for id, text in texts.items()]
    return cluster(documents, "Michael Jordan", save=False, options=WORDS_ALONE | options)[0]


def groups(run):
    return sorted(sorted(entity.documents) for entity in run.entities)


def test_the_wiki_joins_short_texts_that_share_no_word(database):
    run, without = run_of(TEXTS), run_of(TEXTS, wiki=False)
    assert groups(run) == [["bulls", "mvp"], ["learning", "models"]] != groups(without)
    assert "Wikipedia" in run.details.evidence and "Wikipedia" not in without.details.evidence


def test_explain_names_the_articles(database):
    run = run_of(TEXTS)
    same, other = (
        next(one for one in explain(run, "learning", id)["evidence"] if one["kind"] == "Wikipedia")
        for id in ("models", "bulls")
    )
    assert (same["detail"], other["detail"]) == (
        "both fit Michael I. Jordan",
        "they fit Michael Jordan and Michael I. Jordan",
    )
    assert same["weight"] > 0 > other["weight"]


def test_long_texts_speak_for_themselves(database):
    texts = {id: text + "".join(f" {id}{n}" for n in range(150)) for id, text in TEXTS.items()}
    assert np.array_equal(pair_ratings(run_of(texts))[1], pair_ratings(run_of(texts, wiki=False))[1])
