"""Short labels that tell a run's entities apart, such as "professor of statistics, Berkeley"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...graph.network.articles import Article
from ...graph.text.folding import fold, words
from .phrases import is_occupation, occupation_after

_ENOUGH_CHARACTERS = 16
_LONGEST = 70
_LONGEST_PART = 50
_LEAST_SHARE = 0.08
_ENOUGH_DOCUMENTS = 3
_STEM = 5
_NATIONALITY = re.compile(r"(?:an|ish|ese|ench|olic|Dutch|Swiss|Greek)$")
_SMALL_WORDS = frozenset({"of", "the", "and", "for", "in", "de"})
_DEFINITION = re.compile(
    r" (?:is|was|are|were|es|fue|est|était|ist|war|è|é|este|е) (?:an?|the|un[ae]?|uma?|eine?|o) "
    r"((?:(?!(?:who|that|which|and|from|in|for|with|by|on|at|best|known|based|located|\w+ing|que|qui|y|et|und) )"
    r"[\w'’-]+ ?){1,7})"
)
_QUALIFIER = re.compile(r"\((.+)\)$")


def parts_of(profile: Mapping[str, Any], size: int, article: Article | None) -> Iterator[str]:
    """What a label may be made of, best first: what the bearer is, where, and then what sets the documents apart."""
    best: dict[str, str] = {}
    for fact in profile["facts"]:
        if fact["count"] >= min(_LEAST_SHARE * size, _ENOUGH_DOCUMENTS + size / 100):
            best.setdefault(fact["kind"], fact["value"])
    phrases = profile["words"]
    occupation = best.get("occupation") or next(filter(is_occupation, phrases[:3] if size > 1 else ()), "")
    role = (article and _definition(article)) or _in_running_case(occupation)
    life = f"{best['born'][-4:]}–{best['died'][-4:]}" if "born" in best and "died" in best else ""
    if role:
        yield role
    elif life or "born" in best:
        yield life or f"born {best['born'][-4:]}"
    # What several documents dwell on says more than a birthplace.
    leading = phrases[:2] if size > 2 else []
    yield from filter(None, (best.get("affiliation"), *leading, best.get("place"), *phrases))
    yield from (concept["title"] for concept in profile["concepts"])
    if article:
        yield from article.categories


def distinct_labels(options: Sequence[Iterable[str]], fallbacks: Sequence[str], taken: Iterable[str]) -> list[str]:
    """One label for each entity's parts. Equal labels grow by a further part, and at last by a number."""
    fresh = [_without_repeats(parts) for parts in options]
    labels = [_first_parts(parts) or fallback[:_LONGEST] for parts, fallback in zip(fresh, fallbacks, strict=True)]
    used = Counter(map(fold, taken))
    counts = used + Counter(map(fold, labels))
    for at, label in enumerate(labels):
        if counts[fold(label)] > 1 and (further := next(fresh[at], None)):
            label = f"{label}, {further}"
        used[fold(label)] += 1
        labels[at] = label if used[fold(label)] == 1 else f"{label} ({used[fold(label)]})"
    return labels


def _first_parts(parts: Iterator[str]) -> str:
    """Two, or three short ones."""
    chosen: list[str] = []
    for part in parts:
        if len(", ".join([*chosen, part])) <= _LONGEST:
            chosen.append(part)
        if len(chosen) == 3 or (len(chosen) == 2 and len("".join(chosen)) >= _ENOUGH_CHARACTERS):
            break
    return ", ".join(chosen)


def _without_repeats(parts: Iterable[str]) -> Iterator[str]:
    used: set[str] = set()
    for part in parts:
        stems = {word.removesuffix("s")[:_STEM] for word in words(part) if word not in _SMALL_WORDS}
        if len(part) <= _LONGEST_PART and 2 * len(stems & used) < len(stems):
            used |= stems
            yield part


def _definition(article: Article) -> str:
    found = _DEFINITION.search(article.summary) or _QUALIFIER.search(article.title)
    scholar = found and occupation_after(found.string, found.start(1))
    if found and scholar and scholar.end > found.end(1):
        return found.string[scholar.start : scholar.end]
    return re.sub(r"(?: (?:of|the|an?|de))+$", "", found[1].strip()) if found else ""


def _in_running_case(occupation: str) -> str:
    """Job titles come in any case. Where the last word is in lower case, the capitals before it mean something."""
    parts = occupation.split()
    if not parts or parts[-1].islower():
        return occupation[0].lower() + occupation[1:] if len(parts) > 2 and parts[1] == "of" else occupation
    return " ".join(part if _keeps_capitals(part) else part.lower() for part in parts)


def _keeps_capitals(word: str) -> bool:
    return (word.isupper() and len(word) < 5) or (bool(_NATIONALITY.search(word)) and not is_occupation(word))
