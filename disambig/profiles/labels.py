"""Labels: the fullest name and what the bearer is, as in "Michael Jordan, professor of statistics at Berkeley".

Where that says too little, what the documents are about follows in brackets, so that it never reads as a role.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ...graph.network.articles import Article
from ...graph.runs.model import Kind
from ...graph.text.folding import fold, words
from .facts import Fact, Stated
from .phrases import description_after
from .vocabulary import is_in, noun

_LONGEST_ROLE = 60
_LONGEST_TOPIC = 45
_STEM, _OUTWEIGHING = 5, 5
_DISTINCTIONS = frozenset(words("star winner nominee champion number seed legend icon international"))
_OFFICES = frozenset(words("executive director head manager officer chairman president spokesman assistant member"))
"""With either, a role does not yet say in what or where."""
_OFTEN_NAMES = frozenset(
    {"Labour", "National", "World", "North", "South", "West", "East", "City", "Treasury", "Olympic"}
)
_SMALL_WORDS = frozenset({"of", "the", "and", "for", "in", "de", "at"})
_DEFINITION = re.compile(
    r" (?:is|was|are|were|es|fue|est|était|ist|war|è|é|este|е) (?=(?:an?|the|un[ae]?|uma?|eine?|o) )"
)
_QUALIFIER = re.compile(r"\((\S.*)\)$")


class Draft(NamedTuple):
    opening: str
    """The name, and the role if one is known."""
    topics: list[str]
    further: Iterator[str]
    """What tells it from an equal label, best first."""


def draft(
    name: str, kind: Kind | None, stated: Stated, article: Article | None, topics: Iterable[str], further: Iterable[str]
) -> Draft:
    """A place's name says what it is, and an organisation's says most of that."""
    best = {group[0].kind: group[0] for group in reversed(stated)}
    role, precise = _role(stated, article)
    if role:
        # Beside "chancellor", "prime minister" would read as a second post.
        topics = (topic for topic in topics if not _names_a_post(topic))
    if not role and "born" in best:
        role = f"{best['born'].key}–{best['died'].key}" if "died" in best else f"born {best['born'].key}"
    wanted = 0 if precise or kind == "place" else (0 if role else 1) if kind == "organisation" else 2
    opening = ", ".join(filter(None, (name, role)))
    used = _stems(opening)
    places = [best["place"].value] if "place" in best else []
    chosen = list(islice(_fresh(chain(topics, places), used), wanted))
    rest = _fresh(chain(topics, places, further), used)
    return Draft(opening, chosen or list(islice(rest, 1 if wanted == 2 and not role else 0)), rest)


def distinct_labels(drafts: Sequence[Draft], taken: Iterable[str]) -> list[str]:
    """Equal labels grow by a further topic, and at last by a number."""
    labels = [_written(one.opening, one.topics) for one in drafts]
    used = Counter(map(str.casefold, taken))
    counts = used + Counter(map(str.casefold, labels))
    for at, (label, one) in enumerate(zip(labels, drafts, strict=True)):
        if counts[label.casefold()] > 1 and (further := next(one.further, None)):
            label = _written(one.opening, [*one.topics, further])
        number = 1
        while used[(numbered := f"{label} ({number})" if number > 1 else label).casefold()]:
            number = max(number, used[label.casefold()]) + 1
        used.update({label.casefold(), numbered.casefold()})
        labels[at] = numbered
    return labels


def _written(opening: str, topics: list[str]) -> str:
    return f"{opening} ({', '.join(topics)})" if topics else opening


def _role(stated: Stated, article: Article | None) -> tuple[str, bool]:
    """What the bearer is, and whether that says enough. The documents' own words come before an article's."""
    described = [group for group in stated if group[0].kind in ("occupation", "type")]
    described = [group for group in described if len(group[0].value) <= _LONGEST_ROLE]
    affiliations = next((group for group in stated if group[0].kind == "affiliation"), [])
    if not described:
        definition = _definition(article) if article else ""
        return definition or next((fact.value for fact in affiliations), ""), " " in definition
    fact = max(described, key=_telling)[0]
    role, employer = _in_running_case(fact.value, _opens_sentence(fact)), fact.employer
    if len(affiliations) >= _OUTWEIGHING * max(map(len, described)) and not employer:
        # One page's word for a post says less than the employer that many give.
        return affiliations[0].value, False
    if employer and fold(employer) not in fold(role):
        return f"{role} at {employer}", True
    if " " not in role and (len(affiliations) > 1 or fact.document in (one.document for one in affiliations)):
        return f"{role}, {affiliations[0].value}", True
    head, is_plain = fact.head.folded if fact.head else "", role.islower()
    return role, " of " in role or (" " in role and head not in _DISTINCTIONS and not (is_plain and head in _OFFICES))


def _names_a_post(topic: str) -> bool:
    head = noun(topic.split()[-1])
    return head is not None and "person" in head.kinds and not head.vague


def _telling(group: list[Fact]) -> float:
    fact = group[0]
    is_vague = fact.head is not None and fact.head.vague
    return len(group) * (0.6 if is_vague else 1) * (1.6 if " " in fact.value or fact.employer else 1)


def _fresh(topics: Iterable[str], used: set[str]) -> Iterator[str]:
    """Those that mostly say something new. Their stems are added to `used`."""
    for topic in topics:
        stems = _stems(topic)
        if len(topic) <= _LONGEST_TOPIC and 2 * len(stems & used) < len(stems):
            used |= stems
            yield topic


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in words(text) if word not in _SMALL_WORDS}


def _definition(article: Article) -> str:
    verb = _DEFINITION.search(article.summary)
    if verb and (found := description_after(article.summary, verb.end())):
        return article.summary[found.start : found.end]
    qualifier = _QUALIFIER.search(article.title)
    return qualifier[1] if qualifier and noun(qualifier[1].split()[-1]) else ""


def _opens_sentence(fact: Fact) -> bool:
    before = fact.passage.partition(fact.value)[0].rstrip(' "“')
    return not before or before[-1] in ".!?:"


def _in_running_case(role: str, opens_sentence: bool) -> str:
    """Job titles come in any case. Proper names in them keep their capitals, as does all after "of" or "in"."""
    if role.isupper() and len(role) > 4:
        role = role.title().replace(" Of ", " of ")
    title, preposition, rest = role.partition(" of " if " of " in role else " in ")
    parts = title.split()
    if parts[-1].islower():
        is_a_word = is_in("modifiers", parts[0]) and parts[0].istitle() and parts[0] not in _OFTEN_NAMES
        is_plain = parts[0] == "Former" or (len(parts) > 1 and parts[1].islower())
        return role[0].lower() + role[1:] if opens_sentence and is_a_word and is_plain else role
    for at in reversed(range(len(parts))):
        word = parts[at]
        is_listed = not word.isupper() and (noun(word) or (is_in("modifiers", word) and word not in _OFTEN_NAMES))
        if is_listed and (at == len(parts) - 1 or not is_in("institutions", word)):
            parts[at] = word.lower()
        elif word[0].isupper() and not word.isupper():
            break
    return " ".join(parts) + preposition + rest
