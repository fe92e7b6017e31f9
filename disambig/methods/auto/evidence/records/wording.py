"""A record's fields as weighted terms."""

import re
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from ......graph.text.folding import fold, words
from ......graph.text.tokens import tokenise
from .....language.rarity import rarity
from .....names.parsing import Name
from .people import person_written

Weights = dict[str, float]

STEM = 6

_CONTENT_WORD = 0.12
_SHORTEST_NUMBER = 5
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th)?")
_ANY_INSTITUTION = ("depa", "dept", "univ", "inst", "scho", "coll", "facu", "lab", "cent", "divi")
_ANYONES_HOST = re.compile(r"\b(?:gmail|googlemail|yahoo|hotmail|outlook|live|icloud|aol|rediffmail|163|126|qq|gmx)\.")
# A large collaboration's list says little of any one member, and would drown every other.
_MOST_COAUTHORS = 50


class Vocabulary(dict[str, float]):
    """How rare each word of some texts is, in the language that uses it most. The `ignored` words say nothing."""

    def __init__(self, texts: Iterable[str], languages: Iterable[str], ignored: Collection[str] = ()) -> None:
        distinct = list(set(words(" ".join(texts))))
        hashes = tokenise(" ".join(distinct)).hashes
        rarities = np.min([rarity(hashes, language) for language in languages], axis=0)
        super().__init__(zip(distinct, rarities.tolist(), strict=True))
        self.update(dict.fromkeys(ignored, 0.0))
        self.update({word: 0.0 for word in distinct if len(word) < _SHORTEST_NUMBER and word.isdigit()})

    def stems(self, text: str, length: int = STEM) -> Weights:
        return {stem(word, length): weight for word in words(text) if (weight := self[word]) > _CONTENT_WORD}

    def phrases(self, phrases: Iterable[str]) -> Weights:
        folded = filter(None, map(words, phrases))
        return {" ".join(phrase): 0.05 + max(self[word] for word in phrase) for phrase in folded}

    def venue(self, venue: str) -> Weights:
        """Short stems let an abbreviated title match the full one."""
        whole = fold(_NUMBER.sub("", venue))
        return self.stems(venue, 4) | ({f"={whole}": 1.0} if whole else {})

    def affiliation(self, affiliation: str) -> Weights:
        stems = self.stems(affiliation, 5)
        return {one: weight for one, weight in stems.items() if not one.startswith(_ANY_INSTITUTION)}


def stem(word: str, length: int = STEM) -> str:
    return word[:length].rstrip("s") if len(word) > 3 else word


def coauthor_terms(coauthors: Sequence[str]) -> dict[str, Weights]:
    """Two who have one initial may be one person, unless both are spelt out: then the given names decide."""
    people = [person_written(written) for written in coauthors]
    share = min(_MOST_COAUTHORS / max(len(people), 1), 1)
    vague = {one.initialled: share * (0.1 + one.surname_rarity / 2) for one in people}
    spelt = [one for one in people if one.spelt_out]
    return {
        "co-authors": {one.spelt_out: share * (one.surname_rarity + one.given_rarity) / 2 for one in spelt},
        "initialled": vague,
        "spelt out": {one.initialled: vague[one.initialled] for one in spelt},
    }


def email_terms(email: str) -> Weights:
    """People take their mailbox's name with them to the next host."""
    mailbox, _, host = email.partition("@")
    terms = {email: 1.0, mailbox: 0.7}
    return terms if _ANYONES_HOST.search(host) else terms | {"@" + ".".join(host.split(".")[-3:]): 0.4}


def form_terms(written: Name, sought: Name) -> Weights:
    """What the bearer's own form of the name adds to the one that all share."""
    terms = {}
    if written.given and len(written.given[0]) > 1 and not any(len(part) > 1 for part in sought.given):
        terms = {written.given[0]: 1.0, "=" + "".join(part for part in written.given if len(part) > 1): 0.5}
    if len(written.given) > len(sought.given):
        terms["." + "".join(part[0] for part in written.given)] = 0.7
    return terms
