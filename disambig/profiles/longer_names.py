"""A name that is only the start of the bearer's: the Ann Lee Academy, or Ann Lee Harper."""

import re
from collections import Counter
from collections.abc import Sequence

from ..articles.context import FURNITURE
from ..names.spelling import plain
from ..names.vocabulary import CREDENTIALS, GENERATIONS
from ..pile import Pile
from .vocabulary import is_in, noun

_SEQUEL = re.compile(r"(?: [A-Z][a-zA-Z]{2,}){1,3}\b(?!['’])")
_MOST_DOCUMENTS, _MOST_MENTIONS, _USUAL = 20, 12, 0.6


def longer_name(pile: Pile, items: Sequence[int]) -> str | None:
    """If most of two documents or more nearly always go on with the same words."""
    if len(items) < 2:
        return None
    names = Counter(name for at in items[:_MOST_DOCUMENTS] for name in _usual_in(pile, at))
    least = max(_USUAL * min(len(items), _MOST_DOCUMENTS), 2)
    return max((name for name, count in names.items() if count >= least), key=len, default=None)


def _usual_in(pile: Pile, item: int) -> list[str]:
    bearer, text = pile.bearers[item], pile.texts[item]
    spans = [span for span, is_full in zip(bearer.spans, bearer.mentions.full.tolist(), strict=True) if is_full]
    names: Counter[str] = Counter()
    for start, end in spans[:_MOST_MENTIONS]:
        name, sequel = " ".join(text[start:end].split()), _SEQUEL.match(text, end)
        for word in sequel[0].split() if sequel and bearer.identity.name.given else ():
            if _ends_a_name(word):
                break
            names[name := f"{name} {word}"] += 1
    return [name for name, count in names.items() if count >= _USUAL * min(len(spans), _MOST_MENTIONS)]


def _ends_a_name(word: str) -> bool:
    is_a_suffix = plain(word) in CREDENTIALS or plain(word) in GENERATIONS
    return is_a_suffix or bool(noun(word)) or plain(word) in FURNITURE or is_in("boundaries", word)
