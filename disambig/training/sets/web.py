"""Labelled names from the web, in the forms in which users have its pages."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

from ....graph.text.folding import stop_words, words
from ...document import Document
from ...evaluation.corpora import LabelledName
from ...names.parsing import name_words
from ...pile import Pile

_SNIPPET_WORDS = 7
_PLURAL = re.compile(r"(?<=[^su]{2}[^sui])s$")


def judged(name: LabelledName) -> LabelledName:
    return LabelledName(name.name, [one for one in name.documents if one.id in name.gold], name.gold)


def web_sets(pages: Sequence[LabelledName]) -> dict[str, list[LabelledName]]:
    """The same pages as search results alone, and as search results with a bag of lower-case words."""
    views: dict[str, list[LabelledName]] = {"weps1-train": list(pages), "weps1-snippets": [], "weps1-stripped": []}
    for name in pages:
        results = _with_snippets(name)
        ignored = stop_words("en") | set(name_words(name.name))
        snippets = [replace(one, text=one.snippet or "", snippet=None) for one in results]
        stripped = [replace(one, text=_stripped(one, ignored)) for one in results]
        views["weps1-snippets"].append(judged(LabelledName(name.name, snippets, name.gold)))
        views["weps1-stripped"].append(LabelledName(name.name, stripped, name.gold))
    return views


def from_many_sources(name: LabelledName, rng: random.Random) -> LabelledName:
    """Each text has a banner or a footer that no other repeats, and comes from a site that others share."""
    boilerplate = files(__package__).joinpath("data/boilerplate.txt").read_text("utf-8").splitlines()
    rng.shuffle(boilerplate)
    documents, sites = [], rng.choice([0, 1, 2, 4])
    for document, lines in zip(rng.sample(name.documents, len(name.documents)), boilerplate, strict=False):
        parts = [lines, document.text] if rng.random() < 0.3 else [document.text, lines]
        url = f"https://www.paper{rng.randrange(sites)}.example/news/{rng.randrange(10**7)}" if sites else None
        documents.append(replace(document, text="\n\n".join(parts), url=url))
    return LabelledName(name.name, documents, {document.id: name.gold[document.id] for document in documents})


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
