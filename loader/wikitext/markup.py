"""The tags, prefixes and link trail of one wiki, as tables for the wikitext parser."""

from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ..sources.site import CATEGORIES, FILES, Site
from .spans import entity_table, name_table
from .templates import Templates

FILE_PREFIX, CATEGORY_PREFIX = 1, 2

# A tag's number is its kind plus `KINDS` times its place in `_TAGS`.
OPAQUE, LITERAL, HIDING, BREAKING, _INLINE, KINDS = range(1, 7)
_TAGS = {
    # No wikitext inside. These come first: the parser keeps a bit for each.
    OPAQUE: "math chem ce pre source syntaxhighlight timeline score graph hiero templatedata mapframe maplink"
    " inputbox categorytree includeonly",
    LITERAL: "nowiki",
    # Links inside count, but the text is no prose.
    HIDING: "ref references gallery imagemap indicator",
    BREAKING: "br hr p div li ul ol dl dt dd table tr td th caption blockquote center poem h1 h2 h3 h4 h5 h6",
    _INLINE: "abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude onlyinclude q rb rp rt"
    " ruby s samp section small span strike strong sub sup templatestyles time tt u var wbr",
}


class Syntax(NamedTuple):
    tags: Ints
    prefixes: Ints
    entities: Ints
    trail: Bools
    """By code point: whether the letter joins the anchor of a link that it follows."""
    templates: Templates

    @classmethod
    def of(cls, site: Site) -> Syntax:
        tags = [(name, kind) for kind, names in _TAGS.items() for name in names.split()]
        kinds = {FILES: FILE_PREFIX, CATEGORIES: CATEGORY_PREFIX}
        trail = np.zeros(0x1000, np.bool_)
        trail[[ord(letter) for letter in site.conventions.trail]] = True
        return cls(
            name_table({name: kind + KINDS * place for place, (name, kind) in enumerate(tags)}),
            name_table({name: kinds[key] for name, key in site.namespaces.items() if key in kinds}),
            entity_table(),
            trail,
            Templates.known(),
        )
