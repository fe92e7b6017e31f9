"""Which documents may bear a name, so that a long list of subjects is not sought in every one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from ...graph.text.tokens import tokenise
from ..document import Document
from ..names.lexicon import formal_names
from ..names.parsing import name_words, parse_name
from ..names.spelling import plain, sound
from ..readers.fields import evidence_of

_REACH = 3
"""The most words from a given name to its surname."""
_KEY, _WORD_KEY = 3, 6
"""How many letters must agree in each of a pair of words, and in a word alone."""
_LONGEST_INITIALS = 3
_ALIKE = str.maketrans("oec", "uak")
_ANY = "*"


class Shortlist:
    """It errs on the side of listing a document: the reader of names has the last word."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._with_word: dict[str, set[int]] = defaultdict(set)
        self._with_pair: dict[tuple[str, str], set[int]] = defaultdict(set)
        for at, document in enumerate(documents):
            listed = [document.name or "", *(one.name for one in evidence_of(document).participants)]
            for text in (document.content, *listed):
                self._add(at, text)

    def for_name(self, written: str) -> set[int]:
        name, parts = parse_name(written), name_words(written)
        if not name.given:
            spaced = [self._with_word.get(_spelling(part)[:_WORD_KEY], set()) for part in parts or [""]]
            return set.intersection(*spaced) | self._with_word.get(_spelling(name.family), set())
        surnames = {name.family, name.particles + name.family, name.second_surname, *name.family_words}
        surnames |= {part for part in parts if part in name.family}
        pairs = ((_key(surname), given) for surname in surnames - {""} for given in _given_keys(name.given))
        return set[int]().union(*(self._with_pair.get(pair, ()) for pair in pairs))

    def _add(self, document: int, text: str) -> None:
        tokens, all_count = tokenise(text), text.islower()
        spelt = [text[start:end] for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)]
        for word in set(spelt):
            for key in (_spelling(word), _spelling(word)[:_WORD_KEY]):
                self._with_word[key].add(document)
        named = [(at, word) for at, word in enumerate(spelt) if all_count or not word.islower()]
        pairs = set()
        for rank, (at, word) in enumerate(named):
            for place, other in named[rank + 1 : rank + 1 + _REACH]:
                if place - at <= _REACH:
                    pairs |= {(word, other), (other, word)}
        for surname, neighbour in pairs:
            for given in _as_given_name(neighbour):
                self._with_pair[_key(surname), given].add(document)


@lru_cache(maxsize=1 << 17)
def _spelling(word: str) -> str:
    return sound(plain(word)).translate(_ALIKE)


def _key(word: str) -> str:
    return _spelling(word)[:_KEY]


@lru_cache(maxsize=1 << 16)
def _as_given_name(word: str) -> tuple[str, ...]:
    initial = plain(word)[:1]
    may_be_initials = len(word) == 1 or (len(word) <= _LONGEST_INITIALS and word.isupper())
    return (_key(word), initial + _ANY, *[f"{initial}."] * may_be_initials)


def _given_keys(given: Sequence[str]) -> Iterator[str]:
    if len(given[0]) == 1:
        yield given[0] + _ANY
    yield f"{given[0][0]}."
    for part in given:
        if len(part) > 1:
            # "Xiaoming" may be written "Xiao-Ming", and "Yiwen" "Yi Wen".
            yield from (_key(part), _key(part[:2]))
            yield from (_key(other) for formal in formal_names().get(part, ()) for other in _nicknames()[formal])


@cache
def _nicknames() -> dict[str, list[str]]:
    """By formal name, which is among them."""
    found = defaultdict(list)
    for nickname, formal in formal_names().items():
        for name in formal:
            found[name].append(nickname)
    return found
