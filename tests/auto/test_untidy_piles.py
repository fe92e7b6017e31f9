"""What users really bring: a few short texts, footers, copies, and namesakes from one family."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig import Auto, Document, Pile, Settings, cluster
from namesakes.disambig.methods.auto.evidence.texts.repeats import find_originals
from namesakes.disambig.methods.auto.judge.consistency import among_rivals
from namesakes.disambig.methods.linkage import cut, merge_tree
from namesakes.disambig.training.sets.sketches import sketch_set

pytestmark = pytest.mark.download

NAME = "Tom Reyes"
TEXTS = [
    "Tom Reyes bowled the last over, and Kent won the cricket match by four runs.",
    "Tom Reyes, a potter, fires his glazed bowls and vases in a wood kiln.",
    "Spin bowler Tom Reyes took five wickets in the county championship.",
    "An exhibition shows stoneware and porcelain by the ceramic artist Tom Reyes.",
    "The cricket selectors have picked Tom Reyes for the Test against India.",
    "Tom Reyes teaches evening classes in pottery, from clay to glaze.",
]
BEARERS = np.arange(6) % 2
FOOTERS = [
    "This newsletter is sent to members of the Ashford Residents' Forum. To stop it, reply with the word STOP.",
    "Our offices are closed on public holidays. Letters to the editor must carry a postal address and a phone number.",
]


def pile_of(texts):
    return Pile(NAME, [Document(str(at), text) for at, text in enumerate(texts)])


def group(texts):
    return Auto().cluster(pile_of(texts), Settings())


def together(labels):
    return np.equal.outer(labels, labels).tolist()


def test_six_sentences_about_two_people():
    assert together(group(TEXTS).labels) == together(BEARERS)


def test_three_sentences_about_one_person():
    assert set(group(TEXTS[::2]).labels) == {0}


def test_two_sentences_that_say_little_are_placed_with_little_confidence():
    assert group(["Tom Reyes arrived on Monday.", "Nobody had seen Tom Reyes."]).confidence.max() < 0.9


@pytest.mark.parametrize("joint", [" ", "\n", "\n\n"])
def test_footers_that_cut_across_the_bearers_are_no_evidence(joint):
    found = group([f"{text}{joint}{FOOTERS[at // 3]}" for at, text in enumerate(TEXTS)])
    assert together(found.labels) == together(BEARERS)
    assert found.confidence == pytest.approx(group(TEXTS).confidence, abs=0.1)


def test_copies_count_once():
    copies = [f"{TEXTS[0]} ({agency})" for agency in ("AP", "PA", "AFP")] + [TEXTS[1].upper()] * 20
    found = group(TEXTS + copies)
    assert together(found.labels) == together([*BEARERS, 0, 0, 0, *[1] * 20])
    assert found.confidence[:6] == pytest.approx(group(TEXTS).confidence, abs=0.1)
    assert together(cut(found.merges, 29, threshold=found.threshold)) == together(found.labels)


def test_a_mirror_does_not_stand_for_the_pages_that_it_copies():
    pages = [Document(f"{at}", text, url=f"https://site{at}.example/") for at, text in enumerate(TEXTS)]
    mirrored = [Document(f"m{at}", text[:-1], url=f"https://mirror.example/{at}") for at, text in enumerate(TEXTS)]
    assert find_originals(Pile(NAME, pages + mirrored), ["en"] * 12).tolist() == [*range(6)] * 2


def test_a_few_words_that_a_longer_text_has_too_are_no_copy():
    texts = ["Tom Reyes lives in London.", "The dentist Tom Reyes lives in London."]
    assert find_originals(pile_of(texts), ["en", "en"]).tolist() == [0, 1]


def test_a_footer_that_half_of_a_large_pile_has_joins_nobody():
    texts = [text for name in sketch_set()[:2] for text in (d.text.replace(name.name, NAME) for d in name.documents)]
    footed = [f"{text}\n\n{FOOTERS[at % 2]}" for at, text in enumerate(texts)]
    assert np.equal(together(group(footed).labels), together(group(texts).labels)).mean() > 0.99


def test_texts_from_one_template_are_no_copies():
    texts = [f"Tom Reyes, {job}, lives in {town}. {FOOTERS[0]}" for job, town in (("baker", "Hull"), ("vet", "Perth"))]
    assert find_originals(pile_of(texts), ["en", "en"]).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Tom Reyes Sr.", "Tom Reyes Jr."),
        ("Tom A. Reyes", "Tom K. Reyes"),
        ("Tom Reyes (born 1948)", "Tom Reyes (born 1977)"),
    ],
)
def test_a_contradiction_holds_through_a_document_that_fits_both(ours, theirs):
    found = group([f"{name} runs the family's timber mill in Galway." for name in (ours, theirs, NAME)])
    assert found.labels[0] != found.labels[1]
    assert found.confidence[2] < 0.9


def test_a_splinter_does_not_draw_the_new_documents_of_its_entity():
    cricket = [
        *TEXTS[::2],
        "Tom Reyes took five wickets for Kent at Canterbury.",
        "Kent's bowler Tom Reyes is fit again.",
    ]
    new = "Spin bowler Tom Reyes took six wickets in a county cricket match."
    found = Auto().assign(pile_of([*cricket, new]), Settings(), np.array([0, 1, 0, 0, 0]), {})
    assert found.labels.tolist() == [0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("known", [2, 4, 5])
def test_assign_decides_as_cluster_would(known):
    texts = [*TEXTS, "Tom Reyes was charged with tax fraud by federal prosecutors in Miami."]
    assigned = Auto().assign(pile_of(texts), Settings(), BEARERS[:known], {})
    assert together(assigned.labels) == together(group(texts).labels) == together([*BEARERS, 2])


def test_a_text_in_another_language_joins_its_bearer():
    foreign = [
        "Der Töpfer Tom Reyes zeigt seine Vasen und Schalen aus Keramik in einer Ausstellung.",
        "Der Kricketspieler Tom Reyes hat mit seiner Mannschaft das Spiel um die Meisterschaft gewonnen.",
    ]
    [run] = cluster(TEXTS + foreign, name=NAME)
    assert sorted(entity.documents for entity in run.entities) == [["0", "2", "4", "7"], ["1", "3", "5", "6"]]


@given(st.integers(2, 12), st.integers(0, 1000), st.sampled_from(["average", "complete"]))
def test_no_cut_above_zero_joins_a_pair_that_is_apart(size, seed, link):
    rng = np.random.default_rng(seed)
    upper, apart = np.triu(rng.random((size, size), np.float32), 1), np.triu(rng.random((size, size)) < 0.15, 1)
    rated, apart = upper + upper.T + np.eye(size, dtype=np.float32), apart | apart.T
    chances = among_rivals(rated, apart)
    assert (chances == chances.T).all() and (chances <= rated).all() and np.allclose(chances.diagonal(), 1)
    labels = cut(merge_tree(chances, link, apart), size, threshold=0.001)
    assert not (apart & np.equal.outer(labels, labels)).any()
