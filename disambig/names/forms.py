"""What to call a bearer, from the forms in which its documents write the name."""

from collections import Counter
from collections.abc import Sequence

from ...graph.runs.model import Kind
from .bearers import Bearer
from .lexicon import is_given_name
from .parsing import Name, name_key, name_words, parse_name
from .spelling import plain
from .variants import can_be_one
from .vocabulary import LEGAL_FORMS, OF_ORGANISATIONS

_MOST_ALIASES = 12
_UNUSUAL = 4
_RARE = 20
"""A form that is rarer than one in this many may be a slip, and does not become the name."""


def fullest_name(bearers: Sequence[Bearer], default: str, kind: Kind | None = None) -> tuple[str, list[str]]:
    """The name and the other forms, the commonest first."""
    spellings: dict[str, Counter[str]] = {}
    for bearer in bearers:
        for form in dict.fromkeys(" ".join(form.split()) for form in bearer.forms):
            spellings.setdefault(name_key(form), Counter())[form] += 1
    if not spellings:
        return default, []
    uses = Counter({_best_spelling(counts): counts.total() for counts in spellings.values()})
    commonest, most = uses.most_common(1)[0]
    if kind in ("organisation", "place"):
        usual = (form for form in uses if commonest.isupper() or uses[form] * _UNUSUAL >= most)
        name = max(usual, key=lambda form: (len(name_words(form)) > 1 and not form.isupper(), uses[form], len(form)))
    else:
        usual = (form for form in uses if uses[form] * _RARE >= most)
        sound = (form for form in usual if can_be_one(parse_name(form), parse_name(commonest)))
        name = max(sound, key=lambda form: (_fullness(parse_name(form)), uses[form], len(form)))
    aliases = [form for form, _ in uses.most_common(_MOST_ALIASES + 1) if form != name][:_MOST_ALIASES]
    if name_key(name) == name_key(default) and _shabbiness(name) > _shabbiness(default):
        name = default
    return _dotted(name if kind in ("organisation", "place") else _unshouted(name)), list(map(_dotted, aliases))


def kind_of(bearers: Sequence[Bearer], name: str) -> Kind | None:
    """As far as the name itself shows it."""
    parsed = parse_name(name)
    if not parsed.is_personal:
        has_legal_form = plain(name.split()[-1]) in LEGAL_FORMS if name.split() else False
        return "organisation" if has_legal_form or OF_ORGANISATIONS.intersection(name_words(name)) else None
    signs = sum(is_a_person(one) or _has_given_name(one.identity.name) for one in bearers)
    return "person" if signs and (parsed.given or 2 * signs > len(bearers)) else None


def is_a_person(bearer: Bearer) -> bool:
    """By more than its name."""
    return bearer.is_titled or bearer.author is not None or any(bearer.identity[1:])


def _has_given_name(name: Name) -> bool:
    return any(len(word) == 1 or is_given_name(word) for word in name.given)


def _best_spelling(counts: Counter[str]) -> str:
    return min(counts, key=lambda form: (_shabbiness(form), -counts[form], form))


def _shabbiness(form: str) -> int:
    inverted = "," in form and not parse_name(form).generation
    is_slipped = any(word[0].islower() and word[1:] != word[1:].lower() and word.isalpha() for word in form.split())
    return 2 * (form.islower() or "_" in form) + (form.isupper() and len(form) > 5) + inverted + is_slipped


def _fullness(name: Name) -> tuple[int, ...]:
    parts = len(name.given) + bool(name.second_surname) + bool(name.generation)
    return len("".join(name.given[:1])) > 1, parts, sum(len(word) > 1 for word in name.given)


def _unshouted(form: str) -> str:
    """Genealogists write "Ann LEE"."""
    name, parts = parse_name(form), form.split()
    is_shouted = len(parts) > 1 and parts[-1].isupper() and not parts[0].isupper() and len(parts[-1]) > 3
    is_a_surname = is_shouted and _has_given_name(name) and plain(parts[-1]) == name.family
    return " ".join([*parts[:-1], parts[-1].title()]) if is_a_surname else form


def _dotted(form: str) -> str:
    return f"{form}." if form.endswith((" Jr", " Sr")) or form[-2:-1] == "." else form
