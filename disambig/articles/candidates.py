"""The articles that an entity may be, and what speaks for each."""

import re
import string
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...graph.network.articles import Article
from ...graph.network.cache import Cache
from ...graph.runs.model import Kind
from ...graph.support.arrays import Floats, Hashes, Ints, offsets_of, positions_in
from ...graph.text.folding import fold, words
from ...graph.text.phrases import tokenise_phrases
from ..concepts.choice import Features, best_of
from ..concepts.coherence import ClueTable, chance_relatedness, clues_of, coherence, lead_over_rivals
from ..concepts.senses import forms_of
from ..language.rarity import rarity
from ..names.identity import Identity
from ..names.parsing import name_words, parse_name
from ..terms import unit_rows
from .context import Context, WikiPhrases

_MOST_CANDIDATES = 30
_MOST_NEIGHBOURS = 150
_MANY_DOCUMENTS = 10
_USUAL_SENSE = 0.3
_BESIDE = 0.7
"""The closeness of the four words on each side of the name."""
_QUALIFIER = re.compile(r"(?<=.)(?: \(|, )")

ArticleReader = Callable[[Sequence[int]], Mapping[int, Article]]


class Sought(NamedTuple):
    """An entity whose article is looked for."""

    names: list[str]
    kind: Kind | None
    identities: list[Identity]
    """One for each of its documents."""
    nouns: list[str]
    """What they say that it is, folded."""
    is_kind_sure: bool = True
    """Else it only has what may be a given name, as San Francisco and the Jonas Brothers have."""


class CandidateArticles(NamedTuple):
    owners: Ints
    """Whose candidate each is, ascending."""
    rows: Ints
    articles: list[Article]
    links: Ints
    """Those that lead to it from the name."""
    all_links: Ints
    """Those that have the name as their text, wherever they lead."""


class Inquiry(NamedTuple):
    """Some entities, what their documents say, and the articles that they may be."""

    cache: Cache
    sought: Sequence[Sought]
    candidates: CandidateArticles
    context: Context
    wiki: WikiPhrases
    owners: Ints
    """Each item of `context` has its entity's place in `sought`, or a later one."""


def candidates_for(cache: Cache, read: ArticleReader, sought: Sequence[Sought]) -> CandidateArticles:
    """The articles that a name is a surface form of. A person's name may have any middle initial."""
    spellings = [_spellings(one) for one in sought]
    forms = forms_of(cache, [spelling for each in spellings for spelling in each])
    form_owners = np.repeat(np.arange(len(sought)), list(map(len, spellings)))[forms >= 0]
    forms = forms[forms >= 0]
    all_links = np.bincount(form_owners, cache.form_links[forms], len(sought)).astype(np.int64)
    senses, counts = positions_in(cache.sense_offsets, forms)
    cells, inverse = np.unique(np.repeat(form_owners, counts) << 32 | cache.senses[senses], return_inverse=True)
    links = np.bincount(inverse, cache.sense_links[senses], len(cells)).astype(np.int64)
    owners, rows = cells >> 32, cells & 0xFFFFFFFF
    titled = zip(owners.tolist(), cache.titles(rows), (links / np.maximum(all_links[owners], 1)).tolist(), strict=True)
    kept = np.flatnonzero([_is_a_bearer(sought[owner], title, share) for owner, title, share in titled])
    kept = kept[best_of(links[kept].astype(float), owners[kept], _MOST_CANDIDATES)]
    ids = cache.ids[rows[kept]].tolist()
    articles = read(sorted(set(ids))) if ids else {}
    return CandidateArticles(
        owners[kept], rows[kept], [articles[page] for page in ids], links[kept], all_links[owners[kept]]
    )


def clues_in(inquiry: Inquiry) -> ClueTable:
    cache, sought, _, context, wiki, owners = inquiry
    count = max(int(owners.max()) + 1, len(sought))
    return clues_of(cache, wiki.forms, owners[context.items[wiki.firsts]], count, context.closeness[wiki.firsts])


def features_of(inquiry: Inquiry) -> Features:
    cache, sought, candidates, context, _, owners = inquiry
    whose, rows, articles, links, all_links = candidates
    features = coherence(cache, rows, whose, clues_in(inquiry)) | _shared_words(cache, candidates, context, owners)
    for key in ("mean relatedness", "closest clues", "clues that link to it", "words of its neighbours"):
        features[f"lead in {key}"] = lead_over_rivals(features[key], whose)
    share = links / np.maximum(all_links, 1)
    nouns = [sought[owner].nouns for owner in whose.tolist()]
    alike = [bool(own) and not _said_of(article).isdisjoint(own) for own, article in zip(nouns, articles, strict=True)]
    return {
        **features,
        "share": share,
        "log share": np.log((links + 0.1) / np.maximum(all_links, 1)),
        "share of none": 1 - np.bincount(whose, share)[whose],
        "few links": 1 / np.sqrt(links + 1),
        "chance relatedness": chance_relatedness(cache, rows),
        "has text": [bool(article.summary) for article in articles],
        "has a qualifier": [bool(_QUALIFIER.search(article.title)) for article in articles],
        "described": list(map(bool, nouns)),
        "described alike": alike,
        "documents": np.log(np.clip([len(one.identities) for one in sought], 1, _MANY_DOCUMENTS))[whose],
    }


def title_head(title: str) -> str:
    return _QUALIFIER.split(title)[0]


def _spellings(sought: Sought) -> list[str]:
    spoken = [name_words(name) for name in sought.names]
    spellings = [*map(fold, sought.names), *map(" ".join, spoken)]
    if sought.kind in ("person", None):
        for first, *_, last in (name for name in spoken if len(name) > 1):
            spellings += [f"{first} {last}"] * (sought.kind == "person")
            spellings += [f"{first} {initial} {last}" for initial in string.ascii_lowercase]
    return list(dict.fromkeys(spellings))


def _is_a_bearer(sought: Sought, title: str, share: float) -> bool:
    """Links also go from a person's name to their band, their airport or their assassination."""
    head = title_head(title)
    if any(fold(name) == fold(head) for name in sought.names):
        return True
    if any(fold(name) == fold(title) for name in sought.names):
        # The firm Capital Economics is not "Capital (economics)".
        return not title.endswith(")")
    if sought.kind == "person":
        parsed = parse_name(head)
        return parsed.is_personal and any(parse_name(name).family == parsed.family for name in sought.names)
    ends_alike = any(name_words(name)[-1:] == name_words(head)[-1:] for name in sought.names)
    return share >= _USUAL_SENSE or (ends_alike and not any(map(str.islower, head.split())))


def _said_of(article: Article) -> set[str]:
    return {word.removesuffix("s") for word in words(" ".join([article.title, article.summary, *article.categories]))}


def _shared_words(cache: Cache, candidates: CandidateArticles, context: Context, owners: Ints) -> dict[str, Floats]:
    """Cosines of the words near the name with each candidate's, and with the titles of the articles around it."""
    rows, firsts, which = np.unique(candidates.rows, return_index=True, return_inverse=True)
    articles = [candidates.articles[at] for at in firsts.tolist()]
    telling = np.flatnonzero(context.telling & np.isin(owners, candidates.owners)[context.items])
    vocabulary, columns = np.unique(context.tokens.hashes[telling], return_inverse=True)
    cells, shape = (owners[context.items[telling]], columns), (candidates.owners.max() + 1, len(vocabulary))
    rarities = np.zeros(len(vocabulary))
    rarities[columns] = np.sqrt(context.rarity[telling])
    near = unit_rows(csr_array(csr_array((context.closeness[telling], cells), shape).sqrt() * rarities))
    beside = csr_array(((context.closeness[telling] > _BESIDE).astype(float), cells), shape).sign()

    def against(own: csr_array, theirs: csr_array) -> Floats:
        return np.asarray(own[candidates.owners].multiply(theirs[which]).sum(axis=1))

    def bags(hashes: Hashes, offsets: Ints, weighted: bool = True) -> csr_array:
        terms, places = np.unique(hashes, return_inverse=True)
        counts = csr_array((np.ones(len(hashes)), places, offsets), (len(rows), len(terms)))
        counts.sum_duplicates()
        weights = unit_rows(csr_array(counts.sqrt() * np.sqrt(rarity(terms, context.language)))) if weighted else counts
        _, theirs, ours = np.intersect1d(terms, vocabulary, assume_unique=True, return_indices=True)
        return csr_array(weights @ csr_array((np.ones(len(ours)), (theirs, ours)), (len(terms), len(vocabulary))))

    openings = bags(*tokenise_phrases([" ".join([a.opening.replace("\n", " "), *a.categories]) for a in articles]))
    qualifiers = bags(*tokenise_phrases([a.title.removeprefix(title_head(a.title)) for a in articles]), weighted=False)
    return {
        "words of its opening": np.sqrt(against(near, openings)),
        "words of its neighbours": np.sqrt(against(near, bags(*_neighbours_words(cache, rows)))),
        "words of its title": np.sqrt(against(near, qualifiers)),
        "its title beside the name": np.minimum(against(beside, qualifiers), 1),
        "its opening beside the name": np.sqrt(against(beside, openings)),
    }


def _neighbours_words(cache: Cache, rows: Ints) -> tuple[Hashes, Ints]:
    """Of the titles that each concept links to or is linked from, with where each concept's start."""
    neighbours = [
        np.concatenate(
            [side[:: len(side) // _MOST_NEIGHBOURS + 1] for side in (cache.inlinks_of(row), cache.outlinks_of(row))]
        )
        for row in rows.tolist()
    ]
    distinct, which = np.unique(np.concatenate(neighbours), return_inverse=True)
    hashes, offsets = tokenise_phrases(cache.titles(distinct))
    positions, counts = positions_in(offsets, which)
    return hashes[positions], offsets_of(counts)[offsets_of(list(map(len, neighbours)))]
