"""Names conflated in Wikipedia's text, on which the split for `--k` is chosen, and real namesakes from its links."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from auto_sets import english_articles, wiki_sets
from auto_wiki import Article, read_articles, read_links

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.conflation import conflate
from namesakes.disambig.evaluation.corpora import LabelledName

ENGLISH = """
    Japan/India Canada/Mexico Egypt/Poland Brazil/Norway Pakistan/Cuba Iraq/Portugal Chicago/Liverpool Rome/Sydney
    Berlin/Nashville Jerusalem/Vienna Texas/Scotland NATO/NASA EU/NFL BBC/FBI Microsoft/UNESCO IBM/CIA FIFA/IMF
    Obama/Hitler Churchill/Napoleon Stalin/Shakespeare Reagan/Thatcher Einstein/Mozart Nixon/Gandhi Darwin/Freud
    Labour/Republicans Boeing/Sony Spain/Korea/Nigeria Lenin/Beethoven/Aristotle Moscow/Miami/Dublin/Delhi
"""
ITALIAN = """
    Francia/Germania Roma/Milano Bolzano/Ancona Brescia/Catania Cavour/Moro Berlino/Costantinopoli Sicilia/Svizzera
    Parigi/Torino Spagna/Giappone Hitler/Pinochet Europa/America Italia/Francia Sardegna/California CIA/SS
    Gauss/Hitchcock Vienna/Chicago Londra/Stalingrado Cile/Cina Bolzano/Catania/Berlino Moro/Cavour/Hitler
"""
NAMESAKES = """
    Java/Java (programming language)
    New York (state)/New York (magazine)
    Victoria (Australia)/Victoria, British Columbia
    Georgia (country)/Georgia (U.S. state)
    Perth, Scotland/Perth, Western Australia
    Washington, D.C./Washington (U.S. state)
    Jupiter/Jupiter (mythology)
    Mars/Mars (mythology)
    Venus/Venus (mythology)
    Chicago, Illinois/Chicago (band)/Chicago (musical)
    Cambridge/Cambridge, Massachusetts
"""

_WINDOW, _MOST_PARAGRAPHS, _MOST_OF_AN_ARTICLE = 25, 120, 30


def conflated_sets(data: Path) -> dict[str, list[LabelledName]]:
    italian = list(read_articles([data / "dump-formats" / "itwiki-0.8-small.xml.gz"]))
    return {
        "wiki-conflated-en": [_conflated(names.split("/"), english_articles(data)) for names in ENGLISH.split()],
        "wiki-conflated-it": [_conflated(names.split("/"), italian) for names in ITALIAN.split()],
        **wiki_sets({"namesakes": _namesakes(english_articles(data))}),
    }


def _namesakes(articles: Sequence[Article]) -> list[list[dict[str, str]]]:
    """The paragraphs that link to each of the articles by the name that they share."""
    links, _ = read_links(articles)
    return [
        [
            {"name": name, "text": link.paragraphs[link.at], "entity": title}
            for title in titles.strip().split("/")
            for link in links[title]
            if link.anchor == name
        ]
        for titles in NAMESAKES.strip().splitlines()
        for name in [re.split(r" \(|, |/", titles.strip())[0]]
    ]


def _conflated(names: list[str], articles: Sequence[Article]) -> LabelledName:
    """Whole articles are drawn, since news too gives several contexts from one story."""
    rng, texts = random.Random(0), []
    for name in names:
        mention = re.compile(rf"{name}\b")
        found = [[text for text in article.paragraphs if name in text and mention.search(text)] for article in articles]
        rng.shuffle(found)
        texts += [text for paragraphs in found for text in paragraphs[:_MOST_OF_AN_ARTICLE]][:_MOST_PARAGRAPHS]
    return conflate([Document(str(at), text) for at, text in enumerate(texts)], names, window=_WINDOW, balance=True)
