from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.evaluation.trials import evaluate
from namesakes.disambig.methods.lda import chains as lda_chains
from namesakes.disambig.methods.lda.chains import Sampling, corpus_of, fit, log_likelihood
from namesakes.disambig.methods.lda.gibbs import Corpus, sample_documents, sample_words
from namesakes.disambig.methods.lda.method import Lda
from namesakes.disambig.pile import Pile
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import InputError

TINY = Corpus(np.array([0, 0, 1, 1, 2], np.int32), np.array([0, 3, 4, 5]), 3)


def noise(seed=0):
    words = np.random.default_rng(seed).integers(40, size=(30, 12))
    return Pile("X", [Document(str(at), " ".join(f"word{n}" for n in row)) for at, row in enumerate(words)])


@pytest.mark.parametrize("one_sense", [False, True])
def test_a_chain_visits_states_as_often_as_the_exact_posterior_says(one_sense):
    sampling = Sampling(3, 0.9, 0.2, 1, 1, False, one_sense, 0)
    lengths = np.diff(TINY.starts) if one_sense else np.ones(5, int)
    states = [tuple(np.repeat(choice, lengths).tolist()) for choice in product(range(3), repeat=len(lengths))]
    exact = np.exp([log_likelihood(TINY, np.array(state, np.int32), sampling) for state in states])
    visits = dict.fromkeys(states, 0)
    topics, random = np.zeros(5, np.int32), np.array([1], np.uint64)
    alphas, etas = np.full(3, 0.3), np.full(3, 0.2)
    for _ in range(40_000):
        (sample_documents if one_sense else sample_words)(TINY, topics, 3, alphas, etas, 0, random)
        visits[tuple(topics.tolist())] += 1
    assert np.abs(np.array(list(visits.values())) / 40_000 - exact / exact.sum()).sum() < 0.08


def test_the_likeliest_chain_is_kept():
    corpus = Corpus(np.random.default_rng(0).integers(30, size=200, dtype=np.int32), np.arange(0, 201, 10), 30)
    samplings = [Sampling(3, 0.1, 0.01, 10, chains, False, False, 0) for chains in range(1, 12)]
    fits = [log_likelihood(corpus, fit(corpus, sampling), sampling) for sampling in samplings]
    assert fits == sorted(fits)
    assert fits[-1] > fits[0]


@pytest.mark.parametrize("settled", [0, 50, 199, 200])
def test_a_chain_in_halves_is_repeatable_and_fits_as_well_as_a_whole_one(monkeypatch, settled):
    generator, senses = np.random.default_rng(0), np.arange(200, dtype=np.int32) % 4
    uses = generator.dirichlet(np.full(300, 0.05), size=4)
    corpus = corpus_of(csr_array(np.array([generator.multinomial(200, uses[sense]) for sense in senses])))
    sampling = Sampling(4, 0.4, 0.05, 200, 1, True, False, 0)
    halved, again = (fit(corpus, sampling, senses[:settled]) for _ in range(2))
    monkeypatch.setattr(lda_chains, "_LEAST_TO_HALVE", np.inf)
    whole = fit(corpus, sampling, senses[:settled])
    assert (halved == again).all()
    assert (halved[: 200 * settled] == np.repeat(senses[:settled], 200)).all()
    assert log_likelihood(corpus, halved, sampling) == pytest.approx(log_likelihood(corpus, whole, sampling), rel=0.01)


def test_a_seed_gives_one_answer_on_any_number_of_cores(monkeypatch):
    def labels(seed, threads):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        return Lda().cluster(noise(), Settings(12, seed=seed)).labels.tolist()

    assert labels(1, "1") == labels(1, "3") != labels(2, "3")


def test_top_words_are_spelt_as_written_and_leave_out_stop_words():
    texts = ["Jordan juega en el Baloncesto de Chicago", "la Estadística que Jordan enseña en Berkeley"] * 5
    grouping = Lda().cluster(Pile("Jordan", [Document(str(at), text) for at, text in enumerate(texts)]), Settings(2))
    assert set(grouping.top_words[grouping.labels[1]]) == {"Estadística", "enseña", "Berkeley"}


@pytest.mark.parametrize("options", [{"sweeps": 0}, {"chains": 1.5}, {"alpha": "high"}, {"eta": -1}, {"anneal": "no"}])
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Lda().cluster(noise(), Settings(2, options=options))


def test_accuracy_on_the_conflation_sets(shared):
    (found,) = evaluate(read_corpus(shared / "conflation"), "lda", Settings(2))
    assert found.mean.accuracy >= 0.81
