"""The columns that only a user's own records have, such as a grant number. A judge reads those it was trained on."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ......graph.text.folding import fold
from .....document import Document
from .....readers.headings import EVIDENCE_HEADINGS, heading_keys
from .....readers.participants import one_line
from .wording import Weights

_BETWEEN_VALUES = re.compile(r"[;|]")
_LONGEST_CELL = 3000
_WORD_SHARE = 0.5
_MOST_FIELDS = 40
_KNOWN = frozenset(" ".join(EVIDENCE_HEADINGS.values()).split())


def repeating_fields(documents: Iterable[Document]) -> list[str]:
    """The heading keys of the columns that are no evidence yet, and whose values both differ and repeat."""
    uses = Counter(
        (key, fold(value))
        for document in documents
        for key, cell in _by_key(document.fields).items()
        if key and key not in _KNOWN
        for value in _values(cell)
    )
    distinct, repeated = Counter(key for key, _ in uses), Counter(key for (key, _), n in uses.items() if n > 1)
    return sorted([key for key, _ in repeated.most_common() if distinct[key] > 1][:_MOST_FIELDS])


def own_values(document: Document, keys: Collection[str]) -> dict[str, list[str]]:
    cells = _by_key(document.fields) if keys else {}
    return {key: _values(cells.get(key)) for key in keys}


def value_terms(values: Iterable[str]) -> Weights:
    """Whole values, and with less weight their words."""
    folded = list(map(fold, values))
    parts = {word: _WORD_SHARE / len(words) ** 0.5 for words in map(str.split, folded) for word in words}
    return parts | {f"={value}": 1.0 for value in folded}


def _by_key(fields: Mapping[str, Any]) -> dict[str, Any]:
    return dict(zip(heading_keys(list(fields)), fields.values(), strict=True))


def _values(cell: Any) -> list[str]:
    return [value.strip() for value in _BETWEEN_VALUES.split(one_line(cell)[:_LONGEST_CELL]) if fold(value)]
