from xml.etree.ElementTree import fromstring

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.loader.sources.site import CATEGORIES, Site
from namesakes.loader.wikitext.titles import title_of, titles_of

ENGLISH = Site.from_header(fromstring('<mediawiki xml:lang="en"/>'))


@pytest.mark.parametrize(
    ("target", "title"),
    [
        ("  machine_ learning\u00a0\u200e", "Machine learning"),
        ("caf%C3%A9", "Café"),
        ("cafe\u0301", "Café"),
        ("100% Love", "100% Love"),
        ("Paris #History|x", "Paris"),
        ("#History", None),
        (":paris", "Paris"),
        ("::Paris", None),
        ("w:en:Paris", "Paris"),
        ("Star Trek: Voyager", "Star Trek: Voyager"),
        (":category : Birds", None),
        ("USER_TALK:Example", None),
        ("wikt:word", None),
        ("ßx", "ßx"),
        ("თბილისი", "თბილისი"),
        ("iPod", "IPod"),
        ("a{b", None),
        ("é" * 128, None),
        ("", None),
    ],
)
def test_rules(target, title):
    assert title_of(target, ENGLISH) == title


def test_rules_that_depend_on_the_wiki_or_namespace():
    assert title_of("istanbul", Site("trwiki", "tr", True, {})) == "İstanbul"
    assert title_of("word", Site("enwiktionary", "en", False, {})) == "word"
    simple = Site("simplewiki", "en", True, {})
    assert [title_of(target, simple) for target in ("w:A", ":en:A", ":simple:A")] == [None, None, "A"]
    assert title_of("user:pages", ENGLISH, CATEGORIES) == "User:pages"


@settings(max_examples=300)
@given(st.lists(st.text(st.sampled_from("ai ß_:#%41|é\u0301\n") | st.characters(codec="utf-8"), max_size=8)))
def test_a_column_gets_the_same_titles(targets):
    expected = [title_of(target, ENGLISH) for target in targets]
    assert titles_of(pa.array(targets, pa.string()), ENGLISH).to_pylist() == expected


def test_the_fast_path_is_right_for_every_character():
    targets = [f"{chr(code)}a{chr(code)}" for code in range(0xD800)]
    assert titles_of(pa.array(targets), ENGLISH).to_pylist() == [title_of(t, ENGLISH) for t in targets]


def test_very_long_targets_are_refused():
    targets = [part * 500_000 for part in ("a", "a ", "%41", ":", "w:", " _", "\u0301\u0323")]
    assert titles_of(pa.array(targets), ENGLISH).null_count == len(targets)
