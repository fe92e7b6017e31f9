"""What is known of a plain word: whether it is an ordinary word, a given name, a nickname or a surname.

`training/lexicon.py` counts this in English Wikipedia.
"""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

LEXICON_FILE = Path(__file__).with_name("data") / "lexicon.json.gz"
LEXICON_FORMAT = 1

_ORDINARY = 2


class Lexicon(NamedTuple):
    lower_case: dict[str, int]
    """In how many tenths of its uses within a sentence a word has no capital."""
    given: dict[str, str]
    """`female`, `male` or `either`."""
    surnames: frozenset[str]


@cache
def lexicon() -> Lexicon:
    data = json.loads(gzip.decompress(LEXICON_FILE.read_bytes()))
    lower_case = {word: tenth for tenth, words in enumerate(data["lower_case"]) for word in words.split()}
    given = dict.fromkeys(formal_names(), "either")
    given |= {word: sex for sex, words in data["given"].items() for word in words.split()}
    return Lexicon(lower_case, given, frozenset(data["surnames"].split()))


@cache
def formal_names() -> dict[str, frozenset[str]]:
    """The formal given names that a name may stand for, itself among them if it is one."""
    found: dict[str, set[str]] = {}
    for line in LEXICON_FILE.with_name("nicknames.txt").read_text("utf-8").splitlines():
        formal, _, nicknames = line.partition(":")
        for name in [*formal.split(), *nicknames.split()]:
            found.setdefault(name, set()).add(formal.split()[0])
    return {name: frozenset(formal) for name, formal in found.items()}


def is_given_name(word: str) -> bool:
    return word in lexicon().given


def is_ordinary(word: str) -> bool:
    """A word such as "yesterday" or "coach", whose capital does not make it a given name."""
    known = lexicon()
    return known.lower_case.get(word, 0) >= _ORDINARY and word not in known.given


def sex_of(given: str) -> str | None:
    sex = lexicon().given.get(given)
    return None if sex == "either" else sex
