"""The recipe of `names/data/lexicon.json.gz`: which words are ordinary, given names or surnames."""

import bz2
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..names.lexicon import LEXICON_FILE, LEXICON_FORMAT
from ..names.spelling import plain

_BLOCK = 1 << 24
_MID_SENTENCE = re.compile(r"(?<=[a-z,] )(?:\[\[)?([A-Za-z][a-z]+)(?=[ ,.\]])")
_CITED = re.compile(r"\| ?last\d? ?= ?([^\W\d]+) ?\| ?first\d? ?= ?([^\W\d]{2,})[ |}]")
_CITED_IN_ORDER = re.compile(r"\| ?first\d? ?= ?([^\W\d]{2,}) ?\| ?last\d? ?= ?([^\W\d]+)[ |}]")
_SORTED = re.compile(r"DEFAULTSORT:([^\W\d]+), ([^\W\d]{2,})[ }]")
_PRONOUN = re.compile(r"[ \[]([A-Z][a-z]+) ([A-Z][a-z]+)(?:\]\])?,? (?:[a-z]+,? ){1,4}?(he|his|she|her) ")
_LINKED = re.compile(r"\[\[([^\W\d]{2,}) ([^\W\d]{2,})[\]|]")
_PRONOUNS = ("she", "her", "She"), ("he", "his", "He")
_LEAST_USES = 8


def rebuild_lexicon(parts: Iterable[Path]) -> None:
    """From the parts of a dump, compressed with bzip2."""
    lexicon = _lexicon(_blocks(parts))
    LEXICON_FILE.write_bytes(gzip.compress(json.dumps(lexicon, ensure_ascii=False).encode(), mtime=0))


def _lexicon(texts: Iterable[str]) -> dict[str, object]:
    """From wikitext. Citations and sort keys say which part of a name is which, and pronouns tell the sexes."""
    uses: Counter[str] = Counter()
    people: set[tuple[str, str]] = set()
    pronouns: set[tuple[str, str, bool]] = set()
    linked: set[tuple[str, str]] = set()
    for text in texts:
        linked.update(_LINKED.findall(text))
        for page in text.split("<page>"):
            if person := _SORTED.search(page):
                women, men = (sum(page.count(f" {word} ") for word in words) for words in _PRONOUNS)
                pronouns.add((person[2], person[1], women > men))
        uses.update(_MID_SENTENCE.findall(text))
        people.update(_CITED.findall(text), _SORTED.findall(text))
        people.update((family, given) for given, family in _CITED_IN_ORDER.findall(text))
        pronouns.update((given, family, word in ("she", "her")) for given, family, word in _PRONOUN.findall(text))
    tenths = {}
    for word in {word.lower() for word in uses}:
        lower, total = uses[word], uses[word] + uses[word.capitalize()]
        if total >= _LEAST_USES:
            tenths[word] = min(10 * lower // total, 9)
    people = {(plain(family), plain(given)) for family, given in people if given.istitle() and family[0].isupper()}
    families, givens = Counter(family for family, _ in people), Counter(given for _, given in people)
    givens.update(_before_surnames(linked, {word for word in families if tenths.get(word, 0) < 2}, tenths))
    sexes = Counter((given.lower(), female) for given, _, female in pronouns)
    given_names = defaultdict(list)
    for word, count in givens.items():
        if count >= _enough(tenths.get(word, 0)) and 5 * count >= families[word] and word != "the":
            given_names[_sex(sexes[word, True], sexes[word, False])].append(word)
    by_tenth = defaultdict(list)
    for word, tenth in tenths.items():
        by_tenth[tenth].append(word)
    surnames = [word for word, count in families.items() if count >= _enough(tenths.get(word, 0))]
    return {
        "format_version": LEXICON_FORMAT,
        "lower_case": [" ".join(sorted(by_tenth[tenth])) for tenth in range(10)],
        "given": {sex: " ".join(sorted(words)) for sex, words in sorted(given_names.items())},
        "surnames": " ".join(sorted(surnames)),
    }


def _before_surnames(linked: set[tuple[str, str]], surnames: set[str], tenths: dict[str, int]) -> Counter[str]:
    """A word that starts many titles, and is mostly followed by a surname there, is a given name."""
    pairs = [(plain(first), plain(last)) for first, last in linked if first.istitle() and last[0].isupper()]
    titles = Counter(first for first, _ in pairs)
    named = Counter(first for first, last in pairs if last in surnames)
    ordinary = Counter(first for first, last in pairs if tenths.get(last, 0) > 1 and last not in surnames)
    return Counter(
        {
            word: count
            for word, count in named.items()
            if 4 * count >= titles[word] >= 4 * ordinary[word] and tenths.get(word, 0) < 2
        }
    )


def _enough(tenth: int) -> int:
    """Citations are often filled in wrongly, so an ordinary word must be many people's name."""
    return 2 if tenth < 2 else 8


def _sex(women: int, men: int) -> str:
    if women >= 2 and women >= 2 * men:
        return "female"
    return "male" if men >= 2 and men >= 4 * women else "either"


def _blocks(dumps: Iterable[Path]) -> Iterator[str]:
    for dump in dumps:
        with bz2.open(dump, "rt", encoding="utf-8") as file:
            while block := file.read(_BLOCK):
                yield block
