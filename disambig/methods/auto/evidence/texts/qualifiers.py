"""How lists tell a name's bearers apart: "(actor)", "(II)", "(born 1963)" or "(1748-1831)" after the name."""

import re

from ......graph.text.tokens import Tokens
from .....names.mentions import Mentions

_ASIDE = re.compile(r" ?\(([^()\n]{1,50})\)")
_ROLE = re.compile(r"[IVX]+|(?:[^\W\d]+ ){0,3}[a-z]+")
_BIRTH = re.compile(r"(?:born|b\.) .*?(\d{4})|(\d{4}) ?[-\N{EN DASH}]")
_BULLET = 8


def listed_bearers(text: str, tokens: Tokens, mentions: Mentions) -> int:
    """How many different qualifiers of one sort follow the name where it opens a line."""
    roles, births = set(), set()
    starts, ends = tokens.starts[mentions.firsts[mentions.full]], tokens.ends[mentions.ends[mentions.full] - 1]
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        aside = _ASIDE.match(text, end)
        if aside and not any(map(str.isalpha, text[max(start - _BULLET, 0) : start].rpartition("\n")[2])):
            if birth := _BIRTH.match(aside[1]):
                births.add(birth[1] or birth[2])
            elif _ROLE.fullmatch(aside[1]):
                roles.add(aside[1])
    return max(len(roles), len(births))
