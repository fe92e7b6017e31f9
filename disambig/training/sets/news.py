"""Labelled names from a news archive, in which a full name almost always means one person."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ...document import Document
from ...evaluation.corpora import LabelledName
from .inventing import PLACEHOLDER, as_one_name, draw_bearers, skewed_sizes

_NAMES, _OF_ONE_FIELD = 60, 0.3
_TWO_WORDS = re.compile(r"\b(?=([A-Z][a-z]+) ([A-Z][a-zA-Z]{2,})\b(?! [A-Z]))")
_SPEAKER = re.compile(r"\b(?:Mrs?|Ms|Dr|said|added) ([A-Z]\w+)\b(?! [A-Z])|\b([A-Z]\w+)(?: said| told| added|, \d\d,)")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"]{2}[.!?])\s+|\n")


def news_sets(articles: Sequence[Document]) -> dict[str, list[LabelledName]]:
    """The same people in whole articles and in single sentences. Some names are of people from one `section`."""
    rng, people = random.Random(0), _people(articles)
    fields = {
        name: Counter(a.fields.get("section") for a in found).most_common(1)[0][0] for name, found in people.items()
    }
    waiting, counts = rng.sample(sorted(people), len(people)), {name: len(found) for name, found in people.items()}
    whole: list[LabelledName] = []
    sentences = []
    while waiting and len(whole) < _NAMES:
        one_field = rng.random() < _OF_ONE_FIELD
        eligible = [name for name in waiting if not one_field or fields[name] == fields[waiting[0]]]
        drawn = draw_bearers(eligible, counts, skewed_sizes(rng, rng.uniform(6, 20))[:12])
        waiting = [name for name in waiting if name not in drawn]
        texts = _masked(drawn, people, rng)
        whole.append(as_one_name(texts))
        sentences.append(as_one_name({name: list(map(_first_sentence, found)) for name, found in texts.items()}))
    return {"news": whole, "news-sentences": sentences}


def _people(articles: Sequence[Document]) -> dict[str, list[Document]]:
    """Two capitalised words, of which the first is no common word and the second somewhere speaks."""
    plain = Counter(word for article in articles for word in re.findall(r"\b[a-z]+\b", article.text))
    found, speakers = defaultdict(list), set()
    for article in {article.text: article for article in articles}.values():
        speaking = {"".join(groups) for groups in _SPEAKER.findall(article.text)}
        for given, family in set(_TWO_WORDS.findall(article.text)):
            if plain[given.lower()] < 5 and plain[family.lower()] < 50 and given not in ("Mr", "Mrs", "Ms", "Dr"):
                found[f"{given} {family}"].append(article)
                speakers |= {f"{given} {family}"} if family in speaking else set()
    return {name: found[name] for name in sorted(speakers)}


def _masked(drawn: Mapping[str, int], people: Mapping[str, list[Document]], rng: random.Random) -> dict[str, list[str]]:
    """An article that names two of them is left out."""
    naming = Counter(article.id for name in drawn for article in people[name])
    texts = {}
    for name, size in drawn.items():
        own = [article.text for article in people[name] if naming[article.id] == 1]
        surname = re.compile(rf"\b{name.split()[-1]}\b")
        chosen = rng.sample(own, min(size, len(own)))
        texts[name] = [surname.sub(PLACEHOLDER.split()[-1], text.replace(name, PLACEHOLDER)) for text in chosen]
    return texts


def _first_sentence(text: str) -> str:
    return next((sentence for sentence in _SENTENCE_END.split(text) if PLACEHOLDER in sentence), text)
