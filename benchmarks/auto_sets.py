"""The labelled names that the default method is trained on, by kind of document."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from auto_wiki import Article, draw_names, read_articles

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import LabelledName, read_corpus
from namesakes.disambig.names.mentions import name_words
from namesakes.disambig.pile import Pile
from namesakes.graph.text.folding import stop_words, words

_SNIPPET_WORDS = 7
_PLURAL = re.compile(r"(?<=[^su]{2}[^sui])s$")


def training_sets(data: Path) -> dict[str, list[LabelledName]]:
    pages = read_corpus(data / "weps" / "weps1-train.tar.xz")
    return {
        "weps1-train": pages,
        **web_views(pages),
        "ambient": [judged(name) for name in read_corpus(data / "ambient" / "ambient.tar.xz")],
        "conflation": read_corpus(data / "conflation"),
        **wiki_sets(draw_names(english_articles(data))),
    }


@cache
def english_articles(data: Path) -> list[Article]:
    return list(read_articles(sorted((data / "enwiki-sample").glob("*multistream[0-9].xml.bz2"))))


def judged(name: LabelledName) -> LabelledName:
    return LabelledName(name.name, [one for one in name.documents if one.id in name.gold], name.gold)


def wiki_sets(kinds: dict[str, list[list[dict[str, str]]]]) -> dict[str, list[LabelledName]]:
    return {
        f"wiki-{kind}": [
            LabelledName(
                rows[0]["name"],
                [Document(str(at), row["text"]) for at, row in enumerate(rows)],
                {str(at): frozenset([row["entity"]]) for at, row in enumerate(rows)},
            )
            for rows in names
        ]
        for kind, names in kinds.items()
    }


def web_views(names: list[LabelledName]) -> dict[str, list[LabelledName]]:
    """The same pages as search results alone, and as search results with a bag of lower-case words."""
    views: dict[str, list[LabelledName]] = {"weps1-snippets": [], "weps1-stripped": []}
    for name in names:
        results = _with_snippets(name)
        ignored = stop_words("en") | set(name_words(name.name))
        snippets = [replace(one, text=one.snippet or "", snippet=None) for one in results]
        stripped = [replace(one, text=_stripped(one, ignored)) for one in results]
        views["weps1-snippets"].append(LabelledName(name.name, snippets, name.gold))
        views["weps1-stripped"].append(LabelledName(name.name, stripped, name.gold))
    return views


def _with_snippets(name: LabelledName) -> list[Document]:
    """Cuts a snippet, as a search engine would, for each page that came without one."""
    pile = Pile(name.name, name.documents)
    results = []
    for document, text, tokens, mentions in zip(pile.documents, pile.texts, pile.tokens, pile.mentions, strict=True):
        firsts = (mentions.firsts[mentions.full] if mentions.full.any() else mentions.firsts)[:2].tolist()
        reach = _SNIPPET_WORDS * (3 - len(firsts))
        spans = [(max(at - reach, 0), min(at + reach + 1, len(tokens.ends) - 1)) for at in firsts]
        cut = " ... ".join(" ".join(text[tokens.starts[a] : tokens.ends[b]].split()) for a, b in spans)
        results.append(replace(document, snippet=document.snippet or cut))
    return results


def _stripped(document: Document, ignored: frozenset[str]) -> str:
    kept = (word for word in words(document.content) if word.isalpha() and len(word) > 2)
    return " ".join(_PLURAL.sub("", word) for word in kept if word not in ignored)
