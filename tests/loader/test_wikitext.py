import os
import subprocess
import sys

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.graph.text.folding import fold
from namesakes.loader.sources.site import Site
from namesakes.loader.wikitext.folding import folded
from namesakes.loader.wikitext.markup import Syntax
from namesakes.loader.wikitext.parser import CATEGORY, LINK, TEMPLATE, parse
from namesakes.loader.wikitext.summaries import starts_of
from namesakes.loader.wikitext.templates import _PATTERNS

SYNTAX = Syntax.of(Site("enwiki", "en", True, {"file": 6, "image": 6, "category": 14}))
MARKUP = """[[ ]] [ ] {{ }} { } | < > </ <!-- --> <! & ; &# &#x &amp; &#x1F600; &#55296; '' ' : // [http:// a é 語
<ref> </ref> <ref/> <nowiki> </nowiki> <math> </math> <br> <b File: Category: de: [[a]] [[a| {{a|
{{main| {{lang| {{cvt| {{nihongo {{snd 1= 1"""
FRAGMENTS = [*MARKUP.split(), " ", "\n"]
soup = st.lists(st.sampled_from(FRAGMENTS), max_size=200).map("".join)


def marks(text, kind=LINK):
    parsed = parse(pa.array([text]), SYNTAX)
    found = zip(parsed.names.to_pylist(), parsed.anchors.to_pylist(), parsed.kinds, strict=True)
    return [(name, anchor) for name, anchor, its_kind in found if its_kind == kind]


def prose(text):
    return parse(pa.array([text]), SYNTAX).prose


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("[[train]]s, [[A|b]]c. [[D]]<nowiki/>s [[E]]ä", [("train", "trains"), ("A", "bc"), ("D", "D"), ("E", "E")]),
        ("[[A|''b''|c]]", [("A", "b|c")]),
        ("[[AT&amp;T]] [[&copy x]] [[&#233;&#xE9;&Eacute;]]", [(t, t) for t in ("AT&T", "&copy x", "ééÉ")]),
        ("<!-- [[A]] --><nowiki>[[B]]</nowiki><PRE>[[C]]</pre><math x>[[D]]</math><!-- [[E]]", []),
        ("[[File:x.png|thumb|By [[A|b]]]] [[ image : y.png]]", [("A", "b")]),
        ("{{box|a=[[A]]|{{b|[[B|c]]}}}}<ref name=x>[[C]]</ref>", [("A", "A"), ("B", "c"), ("C", "C")]),
        ("<gallery>\nFile:x.png|[[A]]\n</gallery>", [("A", "A")]),
        ("[[{{PAGENAME}} (film)]] [[A|{{lang|fr|b}}]]s", [("A", "bs")]),
        (
            "{{Main|A|B#c|l1=x}}{{ see also | C }}{{further|[[D]] and more}}{{about|E}}",
            [("A", ""), ("B#c", ""), ("C", ""), ("D", "D")],
        ),
        ("[[A\nB]] [[C|d\ne]]", [("C", "d\ne")]),
        ("[[A|b [[C]] d]] [[[E]]]", [("C", "C"), ("E", "E")]),
        ("{{open <nowiki> <ref> [[x| [[A]]", [("A", "A")]),
        ("a <z and [[B]] > c", [("B", "B")]),
        ("[[:Category:A]] [[A<!-- x -->B]]", [(":Category:A", "Category:A"), ("AB", "AB")]),
    ],
)
def test_links(text, links):
    assert marks(text) == links


def test_categories_and_outermost_templates():
    text = "{{Dab|x={{inner}}}} [[category:Birds|sort key]] <!-- {{Gone}} -->"
    assert marks(text, CATEGORY) == [("Birds", "")]
    assert marks(text, TEMPLATE) == [("Dab", "")]


def test_prose_is_what_a_reader_sees():
    text = "'''A'''{{x|y}} [[B|c]]<ref>d {{e</ref><br/>f[[File:g|h [[I]]]][[de:J]][[Category:K]]<nowiki>''</nowiki>"
    assert prose(text).to_pylist() == ["A c f''"]


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("{{Infobox\n|a=b}}\n'''Ada''' ({{IPA|x}}; born 1815) was a [[writer]]. She wrote.", "Ada was a writer."),
        (":''See also elsewhere.''\n{|\n| A cell of some length\n|}\nIt is a river. Long.", "It is a river."),
        ("Michael I. Jordan Jr. works in the U.S. Navy. More.", "Michael I. Jordan Jr. works in the U.S. Navy."),
        ("A 401(k) is a plan of [https://example.org/?a&b a firm]. More.", "A 401(k) is a plan of a firm."),
        ("東京は日本の首都である。人口が多い。", "東京は日本の首都である。"),
        ("word " * 500, "word " * 58 + "word…"),
        ("== Only a heading ==\n* and a list of things", ""),
    ],
)
def test_summary(text, summary):
    assert starts_of(prose(text))["summary"].to_pylist() == [summary]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{lang|cy|'''Aber'''|italic=no}} {{Lang-ru|Москва}} {{transl|ar|DIN|Misr}}", "Aber Москва Misr"),
        ("{{convert|12|km|mi|0}}, {{cvt|6|ft|2|in|m}}, {{convert|1|to|2|km|abbr=on}}", "12 km, 6 ft 2 in, 1 to 2 km"),
        ("{{nowrap|1=a=b {{small|[[C|d]]}}}}{{snd}}{{Vorlage:USS|Hornet|CV-8}}{{'s}}", "a=b d – USS Hornet's"),
        ("{{Audio|x.ogg|Jan Syse}} was", "Jan Syse was"),
        ("{{lang}}{{nowrap|}}{{language|x}}{{main|A}}", ""),
    ],
)
def test_inline_templates_are_rendered(text, shown):
    assert prose(text).to_pylist() == [shown]


def test_no_template_grows():
    names = [name for names in _PATTERNS.values() for name in names.split("|")]
    for text in (f"{{{{{name}{'|1' * count}}}}}" for name in names for count in range(6)):
        assert len(prose(text)[0].as_py().encode()) <= len(text.encode())


def test_the_opening_keeps_its_brackets_and_ends_with_the_lead():
    text = "{{nihongo|Taro|太郎||born 1970}} is a cellist ({{IPA|x}})."
    text += "\n\n* A list item\nHe plays well.\n== Life ==\nHe was born."
    starts = starts_of(pa.concat_arrays([prose(text), prose(""), prose("One sentence is here. " * 99)]))
    whole = ("One sentence is here. " * 45).strip()
    assert starts["opening"].to_pylist() == ["Taro (太郎, born 1970) is a cellist. He plays well.", None, whole]


@settings(max_examples=500)
@given(st.lists(soup, min_size=1, max_size=3))
def test_any_markup_gives_valid_text_and_stays_within_its_page(texts):
    parsed = parse(pa.array(texts), SYNTAX)
    for strings in (parsed.prose, parsed.names, parsed.anchors):
        strings.validate(full=True)
    assert parsed.prose.to_pylist() == [prose(text)[0].as_py() for text in texts]
    for column in starts_of(parsed.prose).values():
        assert all(len(text.splitlines()) <= 1 for text in column.drop_null().to_pylist())
    whole = "".join(parsed.prose.to_pylist()).encode()
    for place, anchor in zip(parsed.places, parsed.anchors.to_pylist(), strict=True):
        assert place < 0 or whole.startswith(anchor.encode(), place)


@given(soup)
def test_broken_markup_does_not_hide_a_later_link(text):
    if not any(opener in text for opener in ("<!--", "<b", "<ref")):
        assert ("Later", "Later") in marks(f"{text}\n[[Later]]")


@given(st.lists(st.text(st.characters(codec="utf-8")), max_size=5))
def test_folding_a_column_agrees_with_folding_a_string(texts):
    forms, words = folded(pa.array(["skipped", *texts], pa.string())[1:])
    assert forms.to_pylist() == [fold(text) for text in texts]
    assert words.tolist() == [len(fold(text).split()) for text in texts]


def test_pages_of_nothing_but_markup_stay_in_bounds_and_end(tmp_path):
    """Compiled with bounds checks. A quadratic step would take hours on these pages of a megabyte."""
    script = f"""
import itertools, random, runpy
import pyarrow as pa
tests = runpy.run_path({__file__!r})
fragments, random = tests["FRAGMENTS"], random.Random(0)
pages = [part * (1_000_000 // len(part)) for part in fragments + ["[[]]", "{{{{}}}}", "{{{{[[a]]b}}}}"]]
pages += [a * 100_000 + "x" * 100_000 + b * 100_000 for a, b in [("[[a|", "]]"), ("{{{{", "}}}}"), ("<ref>", "</ref>")]]
pages += ["".join(parts) for parts in itertools.product(fragments, repeat=2)]
pages += ["".join(random.choices(fragments, k=random.randrange(60))) for _ in range(3000)]
for page in pages:
    parsed = tests["parse"](pa.array([page]), tests["SYNTAX"])
    assert parsed.prose.nbytes + parsed.names.nbytes + parsed.anchors.nbytes <= 6 * len(page.encode()) + 32
    tests["starts_of"](parsed.prose)
"""
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=checked, check=True, timeout=600)
