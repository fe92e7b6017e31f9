"""What the tables hold. Many cases are faults that users have reported against other Wikipedia loaders."""

import gzip
import random
from collections import Counter

import pytest

from namesakes.graph.errors import DumpError
from namesakes.graph.text.folding import fold
from namesakes.loader.paragraphs import read_article_texts
from namesakes.loader.stages import budget, keyphraseness


def test_links_are_resolved_once_each_and_the_rest_is_counted(dumps):
    text = "[[ beta ]] [[Beta#Life|b]] [[Old]] [[Alpha]] [[Missing]] [[Talk:Gamma]] [[Star Trek: Voyager]] [[Mars]]"
    wiki = dumps.load(
        dumps.page("Alpha", text),
        dumps.page("Beta", "[[Alpha]]"),
        dumps.page("Gamma"),
        dumps.page("Star Trek: Voyager"),
        dumps.page("Mars", "{{disambiguation}}"),
        dumps.page("Old", "#REDIRECT [[Beta]] [[Gamma]]", redirect="Beta"),
        dumps.page("Talk:Gamma", "[[Gamma]]", ns=1),
    )
    assert wiki.pairs() == [("Alpha", "Beta"), ("Alpha", "Star Trek: Voyager"), ("Beta", "Alpha")]
    assert wiki.column("concepts", "inlinks") == {"Alpha": 1, "Beta": 1, "Gamma": 0, "Star Trek: Voyager": 1}
    assert wiki.skipped == {
        "pages in other namespaces": 1,
        "links that name no article": 1,
        "links to missing pages": 1,
        "links to disambiguation pages": 1,
        "links from a page to itself": 1,
    }


def test_redirect_chains_end_and_cycles_are_dropped(dumps):
    chains = {"A": "B", "B": "C", "C": "End", "X": "Y", "Y": "X", "Self": "Self", "Lost": "No", "Out": "Help:End"}
    wiki = dumps.load(dumps.page("End"), *(dumps.page(title, redirect=to) for title, to in chains.items()))
    assert wiki.redirects() == {"A": "End", "B": "End", "C": "End"}
    assert wiki.skipped["redirects that reach no article"] == 5


def test_old_schemas_have_redirects_and_namespaces_only_in_their_text(dumps):
    texts = {"A": "#REDIRECT[[end]]", "B": " #redirect: [[End#Part|x]]", "C": "#Weiterleitung [[End]]"}
    pages = [dumps.page(title, text) for title, text in (texts | {"End": "", "Hilfe:X": ""}).items()]
    xml = dumps.xml(*pages, language="de", namespaces=[(12, "Hilfe")]).replace("<ns>0</ns>", "")
    wiki = dumps.extract(dumps.save(xml))
    assert wiki.redirects() == dict.fromkeys(texts, "End")
    assert list(wiki.titles.values()) == ["End"]


def test_disambiguation_pages(dumps):
    marks = ["{{hndis|Jordan}}", "{{ Human_name disambiguation }}", "{{Template:Dab}}", "__DISAMBIG__", "{{Alias}}"]
    wiki = dumps.load(
        *(dumps.page(f"Page {n}", f"[[Person]] [[Person]] {mark}") for n, mark in enumerate(marks)),
        dumps.page("Person", "{{Disambiguation needed}} {{Other uses|Jordan (disambiguation)}}"),
        dumps.page("Template:Alias", ns=10, redirect="Template:Disambiguation"),
        dumps.page("Other", redirect="Page 0"),
    )
    assert wiki.pairs("may_refer_to") == [(f"Page {n}", "Person") for n in range(len(marks))]
    assert wiki.column("concepts", "inlinks") == {"Person": 0}
    assert wiki.redirects() == {"Other": "Page 0"}


def test_a_language_without_a_list_finds_its_templates_in_the_dump(dumps):
    template = dumps.page("Ŝablono:Apartigilo", "__DISAMBIG__", ns=10)
    wiki = dumps.load(template, dumps.page("Marso", "{{apartigilo}}"), dumps.page("Tero"), language="eo")
    assert list(wiki.column("disambiguations", "id")) == ["Marso"]


@pytest.mark.parametrize(
    ("language", "category", "file", "template", "title", "trail"),
    [
        ("de", "Kategorie", "Bild", "Begriffsklärung", "Baum", "ähnlich"),
        ("ru", "Категория", "Изображение", "неоднозначность", "Дуб", "ами"),
        ("nl", "Categorie", "Afbeelding", "dp", "Zee", "ën"),
    ],
)
def test_other_languages(dumps, language, category, file, template, title, trail):
    text = f"[[{title.lower()}]]{trail} [[{file}:x.png]] [[{category}:one]] [[Category:Two]]"
    pages = [dumps.page("Start", text), dumps.page(title), dumps.page("Many", f"{{{{{template}}}}}")]
    wiki = dumps.load(*pages, language=language, namespaces=[(14, category)])
    assert wiki.senses(fold(title + trail)) == {title: (1, 1)}
    assert wiki.pairs("in_category") == [("Start", "One"), ("Start", "Two")]
    assert (wiki.counts["disambiguations"], wiki.skipped, wiki.tables.language) == (1, {}, language)


def test_local_names_of_namespaces_count(dumps):
    pages = [dumps.page("Mars", "{{ vorlage : Begriffsklärung}}"), dumps.page("Erde")]
    assert dumps.load(*pages, language="de", namespaces=[(10, "Vorlage")]).counts["disambiguations"] == 1
    wiki = dumps.load(dumps.page("北京", "[[分类:城市]][[分類:首都]]"), language="zh", namespaces=[(14, "Category")])
    assert wiki.pairs("in_category") == [("北京", "城市"), ("北京", "首都")]


def test_cdata_is_text_wherever_the_dump_is_cut(dumps, monkeypatch):
    text = "<![CDATA[Alpha is <b>bold</b> &amp; links [[Beta]]]]><![CDATA[ and not </page> or <ref>[[Gamma]]</ref>.]]>"
    xml = dumps.xml(dumps.page("Alpha", "HERE"), dumps.page("Beta"), dumps.page("Gamma")).replace("HERE", text)
    monkeypatch.setattr(budget, "_LARGEST_PIECE", xml.index(" or <ref>"))
    wiki = dumps.extract(dumps.save(xml))
    assert wiki.pairs() == [("Alpha", "Beta"), ("Alpha", "Gamma")]
    assert wiki.column("concepts", "summary")["Alpha"] == "Alpha is bold & links Beta and not </page> or."


def test_leads_that_start_with_a_template(dumps, shared):
    summaries = dumps.extract(shared / "hard-cases/wiki-lead-templates/dump.xml").column("concepts", "summary")
    assert summaries["Taro Yamada"] == "Taro Yamada is a Japanese cellist who lives in Wexcombe."
    assert summaries["Norhaven"] == "Norhaven is a port in the north."
    assert summaries["Wexcombe"] == "Wexcombe is a town 12 km north of Norhaven."


def test_subjects(dumps):
    expected = {
        "Ann Lee (born 2 May 1970 in Hull) is a chemist.": ("person", 1970, None),
        "Bo Ek (1 May 1901 – 3 June 1980) was a member of a band.": ("person", 1901, 1980),
        "Cato was a Roman. [[Category:95 BC births]][[Category:46 BC deaths]]": ("person", -95, -46),
        "Eva Roth ist Malerin. [[Category:Geboren 1950]]": ("person", 1950, None),
        "Jo Day writes novels. [[Category:Living people]]": ("person", None, None),
        "Acme (1901–1980) was a British steel company based in Hull.": ("organisation", None, None),
        "Hull is a city (a large one) and port in England.": ("place", None, None),
        "Swirl How stands near Coniston. [[Category:Mountains of England]]": ("place", None, None),
        "Hull is a 1990 film about a city.": (None, None, None),
        "Arminianism is the teaching of Arminius (1560–1609).": (None, None, None),
        "World War II (1939–1945) was a global war. [[Category:1939 racehorse births]]": (None, None, None),
    }
    wiki = dumps.load(*(dumps.page(f"Page {number}", text) for number, text in enumerate(expected)))
    assert [(row["kind"], row["born"], row["died"]) for row in wiki.rows["concepts"]] == list(expected.values())


def test_wikidata_ids_come_from_the_table_beside_the_dump(dumps):
    rows = b"INSERT INTO `page_props` VALUES (4,'defaultsort','x',NULL),\n(5,'wikibase_item','Q42',NULL);\n"
    dumps.save(gzip.compress(rows), "enwiki-20261001-page_props.sql.gz")
    dumps.save(gzip.compress(rows.replace(b"(5", b"(4")), "frwiki-20261001-page_props.sql.gz")
    wiki = dumps.load(dumps.page("A", id=4), dumps.page("B", id=5))
    assert wiki.column("concepts", "wikidata") == {"A": None, "B": "Q42"}


def test_links_to_missing_pages_count_for_their_form(dumps):
    pages = [
        dumps.page("Islam in Java"),
        dumps.page("A", "[[Java]] [[Java]] [[Islam in Java|Java]] {{main|Islam in Java}}"),
    ]
    wiki = dumps.load(*pages)
    assert wiki.senses("java") == {"Islam in Java": (1, 1)}
    assert wiki.column("surface_forms", "links", "text") == {"java": 3, "islam in java": 1, "a": 1}


def test_article_texts_have_their_links_in_place(dumps):
    text = "{{box|[[Hidden]]}}\n Dr '''Zoë Ek''' likes [[café]]s<ref>[[B]]</ref> in [[Århus#x|the city]]."
    text += "\n* [[Listed]] here\n[[Category:Cooks]]"
    pages = [
        dumps.page("Old", "Redirects have no text.", redirect="Ek"),
        dumps.page("Ek", text, id=9),
        dumps.page("Empty"),
    ]
    [article] = read_article_texts([dumps.save(dumps.xml(*pages))])
    paragraph = ("Dr Zoë Ek likes cafés in the city.", [(16, 21, "Café"), (25, 33, "Århus")])
    assert article == (9, "Ek", ["Cooks"], [paragraph], (3, 9, "Ek"))


def test_phrases_are_counted_in_text_without_spaces(dumps):
    pages = [dumps.page("東京"), dumps.page("日本", "首都は[[東京]]です"), dumps.page("旅", "私は東京へ行く")]
    keyphraseness = dumps.load(*pages, language="ja").column("surface_forms", "keyphraseness", "text")
    assert keyphraseness["東 京"] == pytest.approx(2 / 5)


def test_the_filter(dumps):
    expected = dict.fromkeys(["1984", "1980s", "44 BC", "19th century", "March 3"], "chronology")
    expected |= {"The": "stop word", "word": "lower case"}
    expected |= dict.fromkeys(["3M", "東京", "თბილისი", "C++", "WHO", "Microsoft", "1984 (novel)"])
    pages = [dumps.page(title) for title in expected]
    wiki = dumps.load(*pages, dumps.page("Noughties", "[[Category:Decades]]"), case="case-sensitive")
    assert wiki.column("concepts", "excluded") == expected | {"Noughties": "chronology"}


def test_surface_forms(dumps):
    wiki = dumps.load(
        dumps.page("Mercury (planet)"),
        dumps.page("Freddie Mercury"),
        dumps.page("401(k)"),
        dumps.page("Bulsara", redirect="Freddie Mercury"),
        dumps.page("One", "[[Mercury (planet)|MERCURY]] [[Mercury (planet)|Mércury]] [[Bulsara|a b c d e f g h i]]"),
        dumps.page("Two", "{{box|[[Bulsara|mercury]]}}"),
        dumps.page("Three", "Mercury and mercury. Freddie\n\nMercury."),
        dumps.page("Four", "Mercury [[Bulsara|Mercury]] {{dab}}"),
    )
    assert wiki.senses("mercury") == {"Mercury (planet)": (3, 0.75), "Freddie Mercury": (1, 0.25)}
    assert wiki.senses("bulsara") == {"Freddie Mercury": (1, 1)}
    keyphraseness = wiki.column("surface_forms", "keyphraseness", "text")
    assert keyphraseness["mercury"] == pytest.approx((2 + 1) / (2 + 1 + 3 + 1))
    assert keyphraseness["freddie mercury"] == keyphraseness["401 k"] == 0.5
    assert not {"401", "a b c d e f g h i"} & set(keyphraseness)


def test_the_newest_of_a_repeated_page_wins_and_ids_never_collide(dumps):
    first = dumps.xml(dumps.page("A", "[[B]]", id=1, revision=9), dumps.page("B", id=2))
    second = dumps.xml(dumps.page("A", "[[C]]", id=1, revision=3), dumps.page("C", "[[B]]", id=2))
    one, two = dumps.save(first, "1.xml"), dumps.save(second, "2.xml")
    wiki = dumps.extract(one, two, one, dumps.save(first, "copy.xml"))
    assert wiki.column("concepts", "id") == {"A": 1, "C": 2, "B": 3}
    assert wiki.pairs() == [("A", "B"), ("C", "B")]
    assert wiki.senses("b") == {"B": (3, 1)}


def test_only_the_last_revisions_own_text_is_read(dumps):
    later = (
        '<revision><id>2</id><text bytes="5" sha1="x" new="a>b">[[C]]</text>'
        "<content><role>extra</role><text>[[B]]</text></content></revision></page>"
    )
    deleted = dumps.page("B").replace('<text xml:space="preserve"></text>', '<text deleted="deleted" />')
    wiki = dumps.load(dumps.page("A", "[[B]]").replace("</page>", later), deleted, dumps.page("C"))
    assert wiki.pairs() == [("A", "C")]


def test_pages_without_a_valid_title_are_counted(dumps):
    wiki = dumps.load(*(dumps.page(title) for title in ["", "Two\nlines", "x" * 2000, "Fine_title"]))
    assert (list(wiki.titles.values()), wiki.skipped) == (["Fine title"], {"pages without a valid title": 3})


def test_two_wikis_are_refused(dumps):
    paths = [dumps.save(dumps.xml(dumps.page("A"), language=code), f"{code}.xml") for code in ("en", "de")]
    with pytest.raises(DumpError, match=r"enwiki.*dewiki"):
        dumps.extract(*paths)


def test_a_random_wiki_agrees_with_plain_counting_however_the_work_is_cut(dumps, monkeypatch):
    rng = random.Random(0)

    def phrase(words):
        return " ".join(rng.choices(["ab", "cd", "ef", "gh", "ij"], k=words))

    pages = {f"P{n}": [(f"P{rng.randrange(60)}", phrase(rng.randint(1, 4))) for _ in range(6)] for n in range(60)}
    prose = {title: phrase(30) for title in pages}
    xml = dumps.xml(
        *(
            dumps.page(title, "\n\n".join([prose[title], *(f"[[{to}|{anchor}]]" for to, anchor in links)]))
            for title, links in pages.items()
        )
    )
    whole = dumps.extract(dumps.save(xml), workers=1)
    assert whole.pairs() == sorted({(a, b) for a, links in pages.items() for b, _ in links if a != b})
    linking = Counter(anchor for links in pages.values() for anchor in {anchor for _, anchor in links})
    texts = [" . ".join([prose[title], *(anchor for _, anchor in links)]) for title, links in pages.items()]
    scores = whole.column("surface_forms", "keyphraseness", "text")
    for anchor, linked in linking.items():
        assert scores[anchor] == pytest.approx(linked / (linked + sum(anchor in text for text in texts)))

    monkeypatch.setattr(budget, "_LARGEST_PIECE", 333)
    monkeypatch.setattr(keyphraseness, "_BATCH_ROWS", 40)
    monkeypatch.setattr(keyphraseness, "_BYTES_PER_WORD", 1 << 21)
    assert dumps.extract(dumps.folder / "dump.xml", work="cut", workers=3).rows == whole.rows
