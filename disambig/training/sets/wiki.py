"""Labelled names from Wikipedia: what articles say of their own subjects, and of those that they link to."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from ....graph.network.articles import ArticleText
from ...document import Document
from ...evaluation.corpora import LabelledName
from .inventing import PLACEHOLDER, as_one_name, draw_bearers, skewed_sizes

_NAMES_PER_KIND, _SHORTEST_PARAGRAPH = 45, 120
_PERSON = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. )?[A-Z]\w+")
SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"]{2}[.!?]) (?=[A-Z])")


class Occurrence(NamedTuple):
    """A paragraph that has `PLACEHOLDER`, among those of its article."""

    paragraphs: Sequence[str]
    at: int
    masked: str

    def sentences(self) -> list[str]:
        return [one for one in SENTENCE_END.split(self.masked) if PLACEHOLDER in one and 40 < len(one) < 260]


class WikiBearers(NamedTuple):
    """Contexts by the title of the article that they are about."""

    lives: dict[str, list[Occurrence]]
    """People, in their own articles."""
    things: dict[str, list[Occurrence]]
    mentioned: dict[str, list[Occurrence]]
    """People, in others' articles."""
    anchors: dict[str, list[tuple[str, str]]]
    """For each link text such as "Georgia", its paragraphs with their targets, such as "Georgia (country)"."""


def find_bearers(articles: Iterable[ArticleText]) -> WikiBearers:
    found = WikiBearers({}, {}, defaultdict(list), defaultdict(list))
    given_names = defaultdict[str, int](int)
    for article in articles:
        prose = [paragraph for paragraph in article.paragraphs if len(paragraph.text) > _SHORTEST_PARAGRAPH]
        texts = [paragraph.text for paragraph in prose]
        is_person = any(category.endswith(" births") for category in article.categories)
        given_names[article.title.partition(" ")[0]] += is_person
        if not article.title.startswith("List") and len(own := _own_contexts(article.title, texts, is_person)) > 1:
            (found.lives if is_person else found.things)[article.title] = own
        links = {link.target: (at, link) for at, one in reversed(list(enumerate(prose))) for link in one.links}
        for target, (at, link) in links.items():
            text, name = texts[at], _bare(target)
            if name != target and text[link.start : link.end] == name and name[0].isupper():
                found.anchors[name].append((text, target))
            if _PERSON.fullmatch(name) and name.split()[-1] in text[link.start : link.end]:
                masked = f"{text[: link.start]}{PLACEHOLDER}{text[link.end :]}"
                found.mentioned[target].append(Occurrence(texts, at, masked))
    people = {title: seen for title, seen in found.mentioned.items() if given_names[title.partition(" ")[0]] >= 3}
    return found._replace(mentioned=people)


def is_for_lens(title: str) -> bool:
    """A judge must learn how far to trust the lens on bearers that the lens has not seen."""
    return crc32(title.encode()) % 4 > 0


def wiki_sets(found: WikiBearers) -> dict[str, list[LabelledName]]:
    rng = random.Random(0)

    def sentences(contexts: list[Occurrence]) -> list[str]:
        return [sentence for context in contexts for sentence in context.sentences()]

    def paragraphs(contexts: list[Occurrence]) -> list[str]:
        return [context.masked for context in contexts]

    def extracts(contexts: list[Occurrence]) -> list[str]:
        return [
            "\n\n".join([*texts[max(at - rng.randrange(5), 0) : at], masked, *texts[at + 1 : at + rng.randrange(2, 7)]])
            for texts, at, masked in contexts
        ]

    return {
        "wiki-lives": _namesakes(found.lives, sentences, rng),
        "wiki-things": _namesakes(found.things, sentences, rng),
        "wiki-paragraphs": _namesakes(found.lives, paragraphs, rng),
        "wiki-mentions": _namesakes(
            found.mentioned, lambda seen: [s for one in seen for s in one.sentences()[:1]], rng
        ),
        "wiki-extracts": _namesakes(found.mentioned, extracts, rng),
        "wiki-anchors": (anchors := list(_ambiguous_anchors(found.anchors, rng))),
        "wiki-senses": list(map(in_sentences, anchors)),
    }


def in_sentences(name: LabelledName) -> LabelledName:
    def sentence(text: str) -> str:
        return next((one for one in SENTENCE_END.split(text) if name.name in one), text)

    return replace(name, documents=[replace(one, text=sentence(one.text)) for one in name.documents])


def _bare(title: str) -> str:
    return re.split(r" \(|, ", title)[0]


def _own_contexts(title: str, paragraphs: Sequence[str], is_person: bool) -> list[Occurrence]:
    name = _bare(title)
    *given, last = name.split() or [title]
    # A person's name may have more given names than the title.
    start = rf"(?:{re.escape(given[0])} (?:[A-Z][\w.]* ){{0,3}})?" if given else ""
    pattern = re.compile(rf"\b{start}{re.escape(last)}\b" if is_person else rf"\b{re.escape(name)}\b")
    masked = ((at, pattern.sub(PLACEHOLDER, text)) for at, text in enumerate(paragraphs) if last in text)
    return [Occurrence(paragraphs, at, text) for at, text in masked if PLACEHOLDER in text]


def _namesakes(
    bearers: Mapping[str, list[Occurrence]], cut: Callable[[list[Occurrence]], list[str]], rng: random.Random
) -> list[LabelledName]:
    texts = {title: found for title in sorted(bearers) if not is_for_lens(title) and (found := cut(bearers[title]))}
    waiting, counts = rng.sample(list(texts), len(texts)), {title: len(found) for title, found in texts.items()}
    names: list[LabelledName] = []
    while waiting and len(names) < _NAMES_PER_KIND:
        drawn = draw_bearers(waiting, counts, skewed_sizes(rng, rng.uniform(6, 24)))
        names.append(
            as_one_name(
                {title: [_unnamed(title, t) for t in rng.sample(texts[title], size)] for title, size in drawn.items()}
            )
        )
    return names


def _unnamed(title: str, text: str) -> str:
    return re.sub(rf"\b{re.escape(_bare(title).split()[-1])}\b", PLACEHOLDER.split()[-1], text)


def _ambiguous_anchors(anchors: Mapping[str, list[tuple[str, str]]], rng: random.Random) -> Iterator[LabelledName]:
    ambiguous = [name for name, rows in sorted(anchors.items()) if len(rows) > 15 and len({t for _, t in rows}) > 2]
    for name in rng.sample(ambiguous, min(_NAMES_PER_KIND, len(ambiguous))):
        rows = rng.sample(anchors[name], min(len(anchors[name]), 50))
        documents = [Document(str(at), text) for at, (text, _) in enumerate(rows)]
        yield LabelledName(name, documents, {str(at): frozenset([title]) for at, (_, title) in enumerate(rows)})
