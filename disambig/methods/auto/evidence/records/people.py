"""How telling a person's name is. Many authors are called Wei Wang, and one is called Don Batory."""

import html
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ......graph.text.tokens import tokenise
from .....language.rarity import rarity
from .....names.parsing import parse_name

_SURNAMES = Path(__file__).with_name("data") / "surnames.txt"
_UNLISTED_SURNAME = 0.45
_ONE_SYLLABLE, _SHORT_GIVEN_NAME, _ANY_GIVEN_NAME = 4, 0.3, 0.35


class Author(NamedTuple):
    initialled: str
    """The surname and the first initial."""
    spelt_out: str
    """The surname and the given name. Empty if there are only initials."""
    surname_rarity: float
    given_rarity: float
    has_middle_name: bool


@lru_cache(maxsize=1 << 16)
def person_written(written: str) -> Author:
    # DBLP and Crossref leave character references in names.
    name = parse_name(html.unescape(written))
    surname, first = name.family, "".join(name.given[:1])
    crowded = _crowded_surnames().get(surname)
    surname_rarity = _at_least(_UNLISTED_SURNAME, surname) if crowded is None else crowded
    initialled, middle = f"{surname} {first[:1]}", len(name.given) > 1
    if len(first) < 2:
        return Author(initialled, "", surname_rarity, 0, middle)
    if crowded is None:
        return Author(initialled, f"{surname} {first}", surname_rarity, _at_least(_ANY_GIVEN_NAME, first), middle)
    given = "".join(part for part in name.given if len(part) > 1)
    given_rarity = _SHORT_GIVEN_NAME if len(given) <= _ONE_SYLLABLE else _at_least(_ANY_GIVEN_NAME, given)
    return Author(initialled, f"{surname} {given}", surname_rarity, given_rarity, middle)


@lru_cache(maxsize=1 << 16)
def _at_least(least: float, word: str) -> float:
    return least + (1 - least) * float(rarity(tokenise(word).hashes, "en").max(initial=0))


@cache
def _crowded_surnames() -> dict[str, float]:
    """The rarity of those with the most bearers, whom their frequency in English text understates."""
    lines = map(str.split, _SURNAMES.read_text("utf-8").splitlines())
    return {surname: float(line[0]) for line in lines for surname in line[1:]}
