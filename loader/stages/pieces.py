"""Turns one piece of a dump into rows. Titles become keys here; `resolving` joins them later.

| Table | Columns |
|---|---|
| pages | page, id, revision, key, title, folded, form, short_form, has_magic_word, is_redirect, redirect, |
| | summary, opening, kind, born, died |
| links | page, key, anchor (folded; null if no surface form), first_use (of the anchor in the page) |
| categories | page, title |
| templates | page, key |
| template_pages | key, redirect, has_magic_word |
| prose | page, text |

`page` numbers the pages as they are read, since Wikipedia's ids may repeat.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...graph.network.subjects import subjects_of
from ...graph.support.arrays import Bools, Bytes, Ints, offsets_of
from ...graph.text.folding import MAX_WORDS
from ..sources.site import ARTICLES, CATEGORIES, TEMPLATES, Site
from ..wikitext.folding import folded
from ..wikitext.markup import Syntax
from ..wikitext.pages import ABSENT, Pages, find_pages
from ..wikitext.parser import CATEGORY, LINK, TEMPLATE, Parsed, parse
from ..wikitext.spans import as_bytes, keys_of, unescaped
from ..wikitext.summaries import starts_of
from ..wikitext.titles import page_titles, split_namespace, titles_of

_QUALIFIER = r"^(.+) \([^()]+\)$"
_MAGIC_WORD = "__DISAMBIG__"
_MAX_FORM_BYTES = 255
_BLANK_LINE = "\n\n"


@dataclass(frozen=True)
class Piece:
    tables: dict[str, pa.Table]
    skipped: Counter[str]


def read_piece(data: bytes, first_page: int, site: Site, syntax: Syntax) -> Piece:
    xml = as_bytes(data)
    found = find_pages(xml)
    titles = page_titles(unescaped(xml, found.titles))
    unusable = np.asarray(titles.is_null())
    titles = titles.fill_null("")
    namespaces = namespaces_of(found, titles, site)
    wanted = (namespaces == ARTICLES) & ~unusable
    pages = Pages(*(column[wanted] for column in found))
    texts = unescaped(xml, pages.texts)
    parsed = parse(texts, syntax)
    numbers = first_page + np.arange(len(texts))

    is_redirect = are_redirects(pages, texts, site)
    of_articles = ~is_redirect[parsed.rows]
    links = _links(parsed, of_articles & (parsed.kinds == LINK), first_page, site)
    categories = _categories(parsed, of_articles & (parsed.kinds == CATEGORY), first_page, site)
    starts = starts_of(parsed.prose)
    tables = {
        "pages": pa.table(
            {
                "page": numbers,
                "id": pa.array(pages.ids, mask=pages.ids < 0),
                "revision": pages.revisions,
                **_title_columns(titles.filter(wanted)),
                **starts,
                **subjects_of(starts["opening"], _by_page(categories, "title", numbers)),
                "has_magic_word": pc.match_substring_regex(parsed.prose, _MAGIC_WORD),
                "is_redirect": is_redirect,
                "redirect": _redirect_keys(unescaped(xml, pages.redirect_targets), parsed, is_redirect, site),
            }
        ),
        "links": links,
        "categories": categories,
        "templates": _templates(parsed, of_articles & (parsed.kinds == TEMPLATE), first_page, site),
        "template_pages": _template_pages(xml, found, titles, namespaces == TEMPLATES),
        "prose": _prose(parsed.prose, numbers, links).filter(~is_redirect),
    }
    skipped = {
        "pages in other namespaces": np.sum(namespaces != ARTICLES),
        "pages without a valid title": np.sum((namespaces == ARTICLES) & unusable),
        "links that name no article": np.sum(of_articles & (parsed.kinds == LINK)) - len(links),
    }
    return Piece(tables, Counter({reason: int(count) for reason, count in skipped.items()}))


def template_keys(names: pa.StringArray) -> pa.UInt64Array:
    return pa.array(keys_of(folded(names)[0]))


def namespaces_of(pages: Pages, titles: pa.StringArray, site: Site) -> Ints:
    """Before schema 0.6, only a title's prefix tells."""
    namespaces = pages.namespaces.copy()
    unknown = namespaces == ABSENT
    namespaces[unknown] = [split_namespace(title, site)[0] for title in titles.filter(unknown).to_pylist()]
    return namespaces


def are_redirects(pages: Pages, texts: pa.StringArray, site: Site) -> Bools:
    """The text decides only in the schemas that have no `<ns>`, where `<redirect>` may be missing."""
    worded = np.asarray(pc.match_substring_regex(texts, site.conventions.redirect_pattern))
    return np.asarray(pages.has_redirect_element | (worded & (pages.namespaces == ABSENT)))


def _redirect_keys(stated: pa.StringArray, parsed: Parsed, is_redirect: Bools, site: Site) -> pa.UInt64Array:
    """The stated target, or else the first link."""
    unstated = is_redirect & (np.asarray(pc.binary_length(stated)) == 0)
    marks = np.flatnonzero(unstated[parsed.rows] & (parsed.kinds == LINK))
    rows, firsts = np.unique(parsed.rows[marks], return_index=True)
    choices = np.arange(len(stated))
    choices[rows] = len(stated) + np.arange(len(rows))
    targets = pa.concat_arrays([stated, parsed.names.take(marks[firsts])]).take(choices[is_redirect])
    keys = np.zeros(len(stated), np.uint64)
    keys[is_redirect] = keys_of(titles_of(targets, site).fill_null(""))
    return pa.array(keys, mask=~is_redirect)


def _forms(texts: pa.StringArray) -> pa.StringArray:
    """Folded; null where the text cannot be a surface form."""
    forms, words = folded(texts)
    usable = (words > 0) & (words <= MAX_WORDS) & (np.asarray(pc.binary_length(forms)) <= _MAX_FORM_BYTES)
    return pc.if_else(usable, forms, None)


def _title_columns(titles: pa.StringArray) -> dict[str, pa.Array]:
    return {
        "key": pa.array(keys_of(titles)),
        "title": titles,
        "folded": folded(titles)[0],
        "form": _forms(titles),
        "short_form": _forms(pc.replace_substring_regex(titles, _QUALIFIER, r"\1")),
    }


def _links(parsed: Parsed, chosen: Bools, first_page: int, site: Site) -> pa.Table:
    titles = titles_of(parsed.names.filter(chosen), site)
    valid = np.asarray(titles.is_valid())
    marks = np.flatnonzero(chosen)[valid]
    rows = parsed.rows[marks]
    anchors = _forms(parsed.anchors.take(marks))
    first_use = np.zeros(len(marks), np.bool_)
    first_use[np.unique(keys_of(anchors.fill_null("")) + rows.astype(np.uint64), return_index=True)[1]] = True
    return pa.table(
        {"page": first_page + rows, "key": keys_of(titles)[valid], "anchor": anchors, "first_use": first_use}
    )


def _categories(parsed: Parsed, chosen: Bools, first_page: int, site: Site) -> pa.Table:
    titles = titles_of(parsed.names.filter(chosen), site, CATEGORIES)
    return pa.table({"page": first_page + parsed.rows[chosen], "title": titles}).drop_null()


def _templates(parsed: Parsed, chosen: Bools, first_page: int, site: Site) -> pa.Table:
    prefixes = "|".join(rf"\Q{name}\E" for name, key in site.namespaces.items() if key == TEMPLATES)
    names = pc.replace_substring_regex(parsed.names.filter(chosen), rf"(?i)^\s*({prefixes})\s*:", "")
    return pa.table({"page": first_page + parsed.rows[chosen], "key": template_keys(names)})


def _template_pages(xml: Bytes, pages: Pages, titles: pa.StringArray, chosen: Bools) -> pa.Table:
    def keys(prefixed: pa.StringArray) -> pa.UInt64Array:
        return template_keys(pc.replace_substring_regex(prefixed, "^[^:]*:", ""))

    return pa.table(
        {
            "key": keys(titles.filter(chosen)),
            "redirect": keys(unescaped(xml, pages.redirect_targets[chosen])),
            "has_magic_word": pc.match_substring_regex(unescaped(xml, pages.texts[chosen]), _MAGIC_WORD),
        }
    )


def _by_page(table: pa.Table, column: str, numbers: Ints) -> pa.ListArray:
    counts = np.bincount(np.searchsorted(numbers, table["page"].to_numpy()), minlength=len(numbers))
    return pa.ListArray.from_arrays(offsets_of(counts).astype(np.int32), table[column].combine_chunks())


def _prose(prose: pa.StringArray, numbers: Ints, links: pa.Table) -> pa.Table:
    """Anchors are added to the text, so that one in a template or a reference also counts as an occurrence."""
    used = links.filter(pc.and_(links["first_use"], links["anchor"].is_valid()))
    anchors = _by_page(used, "anchor", numbers)
    text = pc.binary_join_element_wise(prose, pc.binary_join(anchors, _BLANK_LINE), "", _BLANK_LINE)
    return pa.table({"page": numbers, "text": text})
