"""What an article is about, from its categories and its first words: a person, an organisation or a place.

Years of birth and death are read in the languages of the larger wikis, and the other two kinds in English only.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..support.arrays import Bools, Floats
from .cache import KINDS

_YEAR = r"(?P<year>\d{1,4})(?P<before_christ> BC| v\. Chr\.| av\. J\.-C\.| a\. ?C\.)?"
# In the name of a category: the words that stand before the year, and in other languages those that follow it.
_BIRTHS = (
    "Geboren |Naissance en (?:\\pL+ )?|Nacid[oa]s en |Nati nel |Nascidos em |Urodzeni w |Födda |Родившиеся в ",
    " births|年生|年出生|년 출생",
)
_DEATHS = (
    "Gestorben |Décès en (?:\\pL+ )?|Fallecid[oa]s en |Morti nel |Mortos em |Zmarli w |Avlidna |Умершие в ",
    " deaths|年没|年逝世|년 사망",
)
_PEOPLE = (
    r"(?m)^(Living people|Year of (birth|death) .*|(\d+s|\d+\w\w-century)( BC)? (births|deaths)|Mann|Frau|Hombres"
    r"|Mujeres|存命人物|在世人物)$"
)
_BRACKET = r"^(?P<name>[^()]+)\((?P<inside>(?:[^()]|\([^()]*\))+)\)"
_NO_NAME = r"^(The|An?) | (is|was|are|were|ist|war|est|es|fue) "
_BORN = r"(?:\b(?:born|b\.|née?|nacid[oa]|geboren)[ :]|\* )[^–—]*?\b(?P<year>[12]\d{3})\b"
_DIED = r"(?:\b(?:died|d\.|morte?)[ :]|† ).*?\b(?P<year>[12]\d{3})\b"
_SPAN = r"\b(?P<year>[12]\d{3})\b[^–—\d]*?(?:[–—]|-\D|-\b)[^–—]*?\b(?P<last>[12]\d{3})\b"
_LIFETIMES = (15, 110)

# The words between "is a" and the preposition or clause that follows them.
_DEFINITION = (
    r" (?:is|was|are|were) (?:an?|the|one of the) (?P<phrase>.+?)"
    r"(?: (?:in|of|on|at|for|from|by|with|to|near|within|between|off|that|which|who|whose|where|and (?:is|was|has)"
    r"|based|located|situated|founded|formed|established|headquartered|owned|known|named|serving|playing"
    r"|specializing|operating|created|consisting|about|best|active|\d+) |[.;:] |\.?$)"
)
_ORGANISATIONS = (
    "company|companies|corporation|conglomerate|firm|manufacturer|retailer|chain|bank|airline|publishing house|brewery"
    "|record label|studio|subsidiary|organi[sz]ation|association|charity|foundation|(trade|labou?r) union|agency"
    "|political party|institution|institute|university|college|school|academy|hospital|museum|band|duo|trio|orchestra"
    "|(rock|pop|hop|girl|vocal|music|musical) group|club|team|league|governing body|newspaper|broadcaster|regiment"
    "|(radio|television) (station|network|channel)|think tank|society"
)
_PLACES = (
    "city|cities|town|township|village|hamlet|municipality|commune|borough|suburb|neighbou?rhood|parish|settlement"
    "|community|place|locality|capital|county seat|county|district|province|prefecture|region|state|country|republic"
    "|territory|nation|continent|island|islands|archipelago|peninsula|river|tributary|stream|lake|bay|sea|strait"
    "|mountain|mountain range|volcano|hill|valley|desert|park|port|airport|railway station|street|highway|stadium"
)
_ORGANISATION_CATEGORIES = (
    r"(?m)^(.*([Cc]ompanies|[Oo]rgani[sz]ations|groups|clubs|teams|institutions|parties|[Bb]anks|Airlines) established"
    r"|Companies (based|listed)|Universities and colleges) "
)
_PLACE_CATEGORIES = (
    r"(?m)^(Populated places|Cities|Towns|Villages|Municipalities|Communes|Countries|Rivers|Lakes|Islands|Mountains)"
    r" (in|of|established) "
)


def subjects_of(openings: pa.StringArray, categories: pa.ListArray) -> dict[str, pa.Array]:
    """The columns `kind`, `born` and `died`, null where unknown. A year before Christ is negative."""
    listed = pc.binary_join(categories, "\n")
    first_words = pc.utf8_slice_codeunits(openings.fill_null(""), 0, 400)
    phrase = pc.extract_regex(pc.replace_substring_regex(first_words, r" \([^()]*\)", ""), _DEFINITION).field("phrase")
    organisation, place = (_has(phrase, rf"(?i)\b({nouns})($|,| and )") for nouns in (_ORGANISATIONS, _PLACES))

    born, died = (_year_in_categories(listed, *wording) for wording in (_BIRTHS, _DEATHS))
    person = ~np.isnan(born) | ~np.isnan(died) | _has(listed, _PEOPLE)
    name, bracket = pc.extract_regex(first_words, _BRACKET).flatten()
    span = pc.extract_regex(bracket, _SPAN)
    first, last = _numbers(span.field("year")), _numbers(span.field("last"))
    stated_birth, stated_death = (
        _numbers(pc.extract_regex(bracket, pattern).field("year")) for pattern in (_BORN, _DIED)
    )
    is_lifetime = (last - first >= _LIFETIMES[0]) & (last - first <= _LIFETIMES[1])
    is_dated = is_lifetime | ~np.isnan(stated_birth) | ~np.isnan(stated_death)
    person |= is_dated & ~organisation & ~place & ~_has(name, _NO_NAME)

    def first_known(*years: Floats) -> pa.Array:
        return pc.coalesce(*(pa.array(np.where(person, each, np.nan), from_pandas=True) for each in years)).cast(
            "int64"
        )

    signs = [person, organisation, place, _has(listed, _ORGANISATION_CATEGORIES), _has(listed, _PLACE_CATEGORIES)]
    return {
        "kind": pa.array(KINDS).take(np.select(signs, [1, 2, 3, 2, 3])),
        "born": first_known(born, np.where(is_lifetime, first, np.nan), stated_birth),
        "died": first_known(died, np.where(is_lifetime, last, np.nan), stated_death),
    }


def _year_in_categories(listed: pa.StringArray, before: str, after: str) -> Floats:
    found = [
        pc.extract_regex(listed, rf"(?m)^(?:AD )?{_YEAR}(?:{after})$"),
        pc.extract_regex(listed, rf"(?m)^(?:{before}){_YEAR}(?: году)?$"),
    ]
    years = [_numbers(each.field("year")) * np.where(_has(each.field("before_christ"), "."), -1, 1) for each in found]
    return np.asarray(np.fmin(*years))


def _has(texts: pa.StringArray, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False))


def _numbers(digits: pa.StringArray) -> Floats:
    return np.asarray(pc.if_else(pc.equal(digits, ""), None, digits).cast(pa.float64()))
