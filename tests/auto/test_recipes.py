"""The recipes of the shipped lenses and judges, at a tiny size."""

import random

import numpy as np
import pytest

from namesakes.disambig import Auto, Document, Model, Pile, Settings
from namesakes.disambig.methods.auto.encoders.catalogue import ENGLISH
from namesakes.disambig.methods.auto.encoders.encoder import encoder_of
from namesakes.disambig.methods.auto.judge.model import ENGLISH_TEXTS, OTHER_TEXTS
from namesakes.disambig.training.lens import fit_lens, lens_passages
from namesakes.disambig.training.sets.inventing import PLACEHOLDER
from namesakes.disambig.training.sets.news import news_sets
from namesakes.disambig.training.sets.sketches import sketch_set, word_set
from namesakes.disambig.training.sets.web import from_many_sources
from namesakes.disambig.training.sets.wiki import find_bearers, is_for_lens, wiki_sets
from namesakes.disambig.training.texts import fit_text_judge
from namesakes.graph.network.articles import ArticleText, Paragraph

TRADES = ["sailing ships and harbours", "baking bread and cakes", "playing violins in concerts", "judging court cases"]
SURNAMES = ["Abbot", "Birch", "Crane", "Dunne", "Eames", "Frost", "Gould", "Hurst", "Innes", "Joyce", "Keane", "Lowry"]


def life(surname, trade):
    times = ("As a child", "In later years", "During the war", "After retiring")
    rest = "and the neighbours spoke of it for a long time afterwards, as several letters from those days show."
    return [f"{time}, Ann {surname} was fond of {trade}, {rest}" for time in times]


@pytest.fixture(scope="module")
def bearers():
    return find_bearers(
        ArticleText(
            at, f"Ann {name}", ["1900 births"], [Paragraph(text, []) for text in life(name, TRADES[at % 4])], None
        )
        for at, name in enumerate(SURNAMES)
    )


def test_wikipedias_people_lose_their_names_and_go_to_the_lens_or_the_judge(bearers):
    names = wiki_sets(bearers)["wiki-lives"]
    judged = {title for name in names for titles in name.gold.values() for title in titles}
    assert judged == {title for title in bearers.lives if not is_for_lens(title)} != set()
    assert len(lens_passages(bearers)) == len(SURNAMES) - len(judged)
    assert all(PLACEHOLDER in one.text and "Ann" not in one.text for name in names for one in name.documents)


def test_people_in_the_news_lose_their_names():
    texts = [f"Zadie {name} went to town number {at}. Ms {name} said no." for name in SURNAMES for at in range(3)]
    names = news_sets([Document(str(at), text) for at, text in enumerate(texts)])["news"]
    assert {title for name in names for titles in name.gold.values() for title in titles} == {
        f"Zadie {n}" for n in SURNAMES
    }
    assert all(one.text.startswith(PLACEHOLDER) and "Ms Doe" in one.text for name in names for one in name.documents)


@pytest.mark.download
def test_a_lens_learns_what_one_bearers_passages_share():
    passages = [[f"{time} fond of {trade}" for time in ("In winter", "On Sundays", "At sea") * 4] for trade in TRADES]
    encoder = encoder_of(ENGLISH)
    vectors = encoder.embed(
        ["At night fond of baking bread", "In May fond of baking cakes", "At night fond of violins"], 72
    )
    seen = fit_lens(passages, encoder)(vectors)
    assert seen[0] @ seen[1] - seen[0] @ seen[2] > vectors[0] @ vectors[1] - vectors[0] @ vectors[2]


@pytest.mark.download
@pytest.mark.parametrize(("judge", "language"), [(ENGLISH_TEXTS, "en"), (OTHER_TEXTS, "de")])
def test_a_judge_fitted_from_nothing_rates_an_unseen_name(judge, language, tmp_path):
    first, second, unseen, *_ = sketch_set()
    sets = {
        "news": [first, second],
        "words": word_set()[:1],
        "many-sources": [from_many_sources(first, random.Random(0))],
    }
    Model({judge: fit_text_judge(sets, judge, 3000)}).save(tmp_path / "model.json")
    settings = Settings(language=language, options={"model": str(tmp_path / "model.json")})
    chances = Auto().rate(Pile(unseen.name, unseen.documents), settings)
    same = np.array([[ours == theirs for theirs in unseen.gold.values()] for ours in unseen.gold.values()])
    assert chances[same & ~np.eye(len(same), dtype=bool)].mean() > chances[~same].mean() + 0.2
