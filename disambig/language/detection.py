"""Which language each document is in."""

from collections import Counter
from functools import cache
from typing import Any

import numpy as np
import stopwordsiso

from ...graph.errors import InputError
from ...graph.support.arrays import Floats, Hashes
from ...graph.support.kept_arrays import Arrays, kept_arrays
from ...graph.text.tokens import CAPITALISED
from ..pile import Pile
from ..settings import Settings
from .rarity import rarity

_WORDS, _CHARACTERS = 300, 1500
_UNLIKE_ENGLISH, _LEAD = 0.45, 0.08
"""In mean rarity. English prose has about 0.2, a list of English keywords 0.4, and German 0.6."""
_MOST_LANGUAGES = 6


def language_of(pile: Pile, settings: Settings) -> str:
    """An ISO 639-1 code: the user's choice, else that of most documents."""
    counts = Counter(languages_of(pile, settings))
    return max(sorted(counts), key=counts.__getitem__, default=_chosen(settings) or "en")


def languages_of(pile: Pile, settings: Settings) -> list[str]:
    chosen = _chosen(settings)
    return [chosen] * len(pile) if chosen else pile.shared(_detected)


def _detected(pile: Pile) -> list[str]:
    """The detector is slow to open and errs on short texts, so it sees only those whose words are rare in English.

    Of the languages that it finds, each document is read in the one in which its words are commonest.
    """
    # Capitalised words are mostly names, which are rare in any language.
    plain = (tokens.hashes[tokens.flags & CAPITALISED == 0] for tokens in pile.tokens)
    samples = [words[_middle(len(words), _WORDS)] for words in plain]
    foreign = np.flatnonzero(_mean_rarities(samples, "en") > _UNLIKE_ENGLISH)
    if len(foreign) < min(2, len(pile) / 10) or not len(foreign):
        return ["en"] * len(pile)
    parts = (pile.texts[at][_middle(len(pile.texts[at]), _CHARACTERS)] for at in foreign)
    detected = [_detector().classify(part.encode(errors="replace"))[0] for part in parts]
    votes = Counter(sorted(detected))
    nominees = list(dict.fromkeys(["en", *(language for language, _ in votes.most_common(_MOST_LANGUAGES))]))
    rarities = np.array([_mean_rarities(samples, language) for language in nominees])
    rarities[:, foreign] -= _LEAD / 2 * np.equal.outer(nominees, detected)
    rarities[rarities.sum(axis=1).argmin()] -= _LEAD
    return [nominees[best] for best in rarities.argmin(axis=0)]


def _chosen(settings: Settings) -> str | None:
    if settings.language is None:
        return None
    language = settings.language.lower().replace("_", "-").partition("-")[0]
    if not stopwordsiso.has_lang(language):
        known = " ".join(sorted(stopwordsiso.langs()))
        raise InputError(f"There are no stop words for the language {settings.language!r}. Choose from {known}.")
    return language


@cache
def _detector() -> Any:
    """Its model is packed so tightly that it would take half a second to open."""
    import py3langid
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    def unpack() -> Arrays:
        whole = LanguageIdentifier.from_model_file(MODEL_FILE)
        whole.set_languages([language for language in whole.labels if stopwordsiso.has_lang(language)])
        parts = (whole.nb_ptc, whole.nb_pc, whole.nb_classes, whole.tk_nextmove, whole.tk_output, whole.tk_row)
        return list(map(np.asarray, parts))

    weights, priors, labels, moves, outputs, rows = kept_arrays(f"languages/{py3langid.__version__}.npz", unpack)
    return LanguageIdentifier(weights, priors, labels.tolist(), moves.data, outputs.tolist(), tk_row=rows.tolist())


def _mean_rarities(samples: list[Hashes], language: str) -> Floats:
    lengths = [len(sample) for sample in samples]
    rarities = rarity(np.concatenate([np.zeros(0, np.uint64), *samples]), language)
    totals = np.bincount(np.repeat(np.arange(len(samples)), lengths), rarities, len(samples))
    means: Floats = totals / np.maximum(lengths, 1)
    return means


def _middle(size: int, length: int) -> slice:
    start = max(size - length, 0) // 2
    return slice(start, start + length)
