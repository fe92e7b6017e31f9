"""MediaWiki's rules for turning the target of a link into a title."""

import re
import unicodedata
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..sources.site import ARTICLES, Site

_MAX_BYTES = 255
# Room for a title in percent escapes. Normalising a long run of accents takes quadratic time.
_MAX_TARGET_LENGTH = 4 * _MAX_BYTES
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ _\u00a0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\x85\ufffd]")
_GEORGIAN = range(0x10D0, 0x1100)
_DOTTED_I_LANGUAGES = ("tr", "az", "kk", "kaa")
_OTHER_PROJECT = re.compile(
    "(?i)([wsqbnvcmd]|en|wikt(ionary)?|wiki(source|quote|books|news|versity|voyage|data|species)"
    "|voy|commons|meta|mw|species|wp|doi) ?:"
)
# Words of characters that no rule but capitalisation changes, in the scripts of the largest wikis.
_WORD = (
    r"[!\"$&-9;=?-Z\\^`-z~\x{A1}-\x{2FF}\x{388}-\x{482}\x{5D0}-\x{5EA}\x{621}-\x{64A}\x{2010}-\x{2027}"
    r"\x{3041}-\x{3096}\x{30A1}-\x{30FF}\x{4E00}-\x{9FFF}\x{AC00}-\x{D7A3}]+"
)
_PLAIN = f"^{_WORD}( {_WORD})*$"


def capitalise(title: str, site: Site) -> str:
    first = title[:1]
    upper = "İ" if first == "i" and site.language in _DOTTED_I_LANGUAGES else first.upper()
    if not site.capitalises or len(upper) != 1 or ord(first) in _GEORGIAN:
        return title
    return upper + title[1:]


def split_namespace(title: str, site: Site) -> tuple[int, str]:
    prefix, colon, rest = title.partition(":")
    namespace = site.namespaces.get(prefix.strip().lower(), ARTICLES) if colon else ARTICLES
    return namespace, title if namespace == ARTICLES else rest.strip()


def title_of(target: str, site: Site, namespace: int = ARTICLES) -> str | None:
    """The title in `namespace` that a target names; None if it leads elsewhere, is invalid or is a fragment.

    The wikitext parser has already decoded entities, and taken the prefix from a category.
    """
    title = target.partition("#")[0]
    if len(title) > _MAX_TARGET_LENGTH:
        return None
    title = unicodedata.normalize("NFC", unquote(title))
    title = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", title)).partition("#")[0].strip(" ")
    if namespace == ARTICLES and ":" in title:
        title = title.removeprefix(":").lstrip(" ")
        for own_prefix in site.own_prefixes:
            prefix, colon, rest = title.partition(":")
            if colon and prefix.rstrip(" ").lower() == own_prefix:
                title = rest.lstrip(" ")
        if split_namespace(title, site)[0] != ARTICLES or _OTHER_PROJECT.match(title):
            return None
    if not title or title[0] == ":" or _ILLEGAL.search(title) or len(title.encode()) > _MAX_BYTES:
        return None
    return capitalise(title, site)


def page_titles(titles: pa.StringArray) -> pa.StringArray:
    """Titles as a dump states them, never capitalised: an older Unicode may have kept two of them apart.

    Null where invalid.
    """
    titles = pc.utf8_trim_whitespace(pc.replace_substring(titles, "_", " "))
    invalid = pc.or_(
        pc.match_substring_regex(titles, r"^$|[\x00-\x1f\x{85}\x{2028}\x{2029}]"),
        pc.greater(pc.binary_length(titles), _MAX_TARGET_LENGTH),
    )
    marked = pc.and_not(pc.match_substring_regex(titles, r"[\pM\x{1100}-\x{11FF}]"), invalid)
    composed = [unicodedata.normalize("NFC", title) for title in titles.filter(marked).to_pylist()]
    return pc.if_else(invalid, None, pc.replace_with_mask(titles, marked, pa.array(composed, pa.string())))


def titles_of(targets: pa.StringArray, site: Site, namespace: int = ARTICLES) -> pa.StringArray:
    """`title_of` for a column. Only the few targets that are not plain words become Python strings."""
    plain = pc.and_(pc.match_substring_regex(targets, _PLAIN), pc.less_equal(pc.binary_length(targets), _MAX_BYTES))
    initials = pc.utf8_slice_codeunits(targets, 0, 1).dictionary_encode()
    capitals = pa.array([capitalise(first, site) for first in initials.dictionary.to_pylist()], pa.string())
    titles = pc.binary_join_element_wise(capitals.take(initials.indices), pc.utf8_replace_slice(targets, 0, 1, ""), "")
    unusual = pc.invert(plain)
    if not np.any(unusual):
        return titles
    exact = [title_of(target, site, namespace) for target in targets.filter(unusual).to_pylist()]
    return pc.replace_with_mask(titles, unusual, pa.array(exact, pa.string()))
