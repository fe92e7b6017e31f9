"""The kind that each name mostly has in an archive. The tagger errs here and there, but seldom in most documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ..names.lexicon import is_given_name
from ..names.wording import Wording
from .bodies import body_key
from .tagger import Tagged, shipped_tagger

_ONLY_BEFORE_PLACES = ("in", "near")


def usual_kinds(tagged: Iterable[tuple[Wording, list[Tagged]]]) -> dict[str, str]:
    """By `body_key`. Each document has one vote, but none on the surname of somebody whom it names in full."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    known, places = shipped_tagger().places, set()
    for wording, spans in tagged:
        own: dict[str, Counter[str]] = defaultdict(Counter)
        for span in spans:
            key = body_key(name := wording.written(span.first, span.end))
            own[key][_kind_here(wording, span)] += 1
            if name in known:
                places.add(key)
        in_full = (span for span in spans if span.kind == "person" and span.end - span.first > 1)
        for key in own.keys() - {body_key(wording.written(span.end - 1, span.end)) for span in in_full}:
            votes[key][_commonest(own[key], key in places)] += 1
    return {key: _commonest(counts, key in places) for key, counts in votes.items()}


def _commonest(counts: Counter[str], is_known_place: bool) -> str:
    return max(counts, key=lambda kind: (counts[kind], is_known_place and kind == "place"))


def _kind_here(wording: Wording, span: Tagged) -> str:
    """The tagger takes most unknown words for people."""
    if span.kind != "person":
        return span.kind
    if any("&" in wording.gap(at) for at in range(span.first + 1, span.end)):
        return "organisation"
    is_owner = wording.gap(span.end) in ("'", "’")
    is_placed = wording.follows(span.first, _ONLY_BEFORE_PLACES) and not is_owner
    return "place" if is_placed and not is_given_name(wording.word(span.first, span.first + 1).spelt) else "person"
