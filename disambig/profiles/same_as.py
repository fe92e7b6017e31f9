"""Finds the entity's own article among those of its namesakes, or finds that it has none."""

import re
import string
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...graph.arrays import Floats, Hashes, Ints, positions_in
from ...graph.articles import Article, read_articles
from ...graph.bulk_relatedness import Columns
from ...graph.cache import Cache
from ...graph.network import Network
from ...graph.phrases import PhraseTable
from ...graph.text import words
from ...graph.tokens import tokenise
from ..document import Document
from ..names import name_words
from ..pile import Pile
from ..terms import among
from .context import Context
from .entity_facts import Stated
from .facts import Fact, agree, conflict, pile_facts
from .key_phrases import WikiPhrases

FEATURES = ("bias", "relatedness", "closest", "linked share", "linked", "words", "inlinks", "has text", "concepts")
WEIGHTS = np.array([-3.0, 4.0, 4.0, 3.0, 1.0, 1.0, -0.3, -1.0, -0.3])
"""Of a logistic regression, which `benchmarks/same_as.py --fit` prints."""
LEAST_SCORE = 1.0

_MOST_CANDIDATES = 60
_MOST_CONCEPTS = 30
_CLOSEST = 3
_USUAL_SENSE = 0.3
_LIFE_CATEGORY = re.compile(r"(\d{4}) (births|deaths)|(Geboren|Gestorben) (\d{4})")


class Evidence(NamedTuple):
    """What an entity's documents say beside the name."""

    concepts: Ints
    weights: Floats
    words: Hashes
    """Ascending."""
    rarities: Floats
    facts: Stated


class Candidate(NamedTuple):
    row: int
    article: Article


def candidates_for(network: Network, name: str, middle_names: Collection[str] = ()) -> list[Candidate]:
    """The articles that the name, or the name with a middle name or any initial, is a surface form of."""
    spoken, cache = name_words(name), network.cache
    middles = [*string.ascii_lowercase, *sorted(middle_names)] if len(spoken) == 2 else []
    forms = [" ".join(spoken), *(f"{spoken[0]} {middle} {spoken[1]}" for middle in middles)]
    tokens = tokenise("\n\n".join(forms))
    found = PhraseTable(cache.phrase_keys, cache.phrase_values).find(tokens)
    sizes = np.array([form.count(" ") + 1 for form in forms])
    whole = np.zeros(len(tokens.hashes) + 1, np.int64)
    whole[np.minimum(np.cumsum(sizes) - sizes, len(tokens.hashes))] = sizes
    numbers = found.numbers[whole[found.firsts] == found.lengths]
    if not len(numbers):
        return []
    senses, _ = positions_in(cache.sense_offsets, numbers)
    rows = cache.senses[senses]
    # Links also go from a person's name to their band or their book.
    is_named = np.array([spoken[-1] in words(title) for title in cache.titles(rows)], bool)
    is_usual = (cache.commonness[senses] >= _USUAL_SENSE) & (len(spoken) == 1)
    kept = list(dict.fromkeys(rows[is_named | is_usual].tolist()))[:_MOST_CANDIDATES]
    ids = cache.ids[kept].tolist()
    articles = read_articles(network.database, ids) if ids else {}
    return [Candidate(row, articles[page]) for row, page in zip(kept, ids, strict=True) if page in articles]


def evidence_of(context: Context, wiki: WikiPhrases, owners: Ints, facts: Sequence[Stated]) -> list[Evidence]:
    """For the first `len(facts)` owners."""
    bounds = np.arange(len(facts) + 1)
    documents = context.documents[wiki.firsts]
    _, once = np.unique(documents << 32 | wiki.concepts, return_index=True)
    cells, inverse = np.unique(owners[documents[once]] << 32 | wiki.concepts[once], return_inverse=True)
    weights = np.bincount(inverse, np.sqrt(wiki.keyphraseness * context.closeness[wiki.firsts])[once])
    ranked, concept_offsets = np.lexsort((-weights, cells >> 32)), np.searchsorted(cells >> 32, bounds)
    telling = np.flatnonzero(context.telling)
    telling = telling[np.argsort(owners[context.documents[telling]], kind="stable")]
    word_offsets = np.searchsorted(owners[context.documents[telling]], bounds)
    evidence = []
    for owner, stated in enumerate(facts):
        best = ranked[concept_offsets[owner] : concept_offsets[owner + 1]][:_MOST_CONCEPTS]
        own = telling[word_offsets[owner] : word_offsets[owner + 1]]
        hashes, firsts = np.unique(context.tokens.hashes[own], return_index=True)
        evidence.append(Evidence(cells[best] & 0xFFFFFFFF, weights[best], hashes, context.rarity[own[firsts]], stated))
    return evidence


def features(cache: Cache, evidence: Sequence[Evidence], candidates: Sequence[Candidate]) -> Floats:
    """By entity, candidate and `FEATURES`."""
    rows = np.array([candidate.row for candidate in candidates])
    concepts = np.unique(np.concatenate([entity.concepts for entity in evidence]))
    others = concepts[:, np.newaxis] != rows
    related = Columns(cache, rows).relatedness(concepts) * others
    linked = np.column_stack([_is_linked(cache, row, concepts) for row in rows.tolist()]) & others
    specificity = 1 - np.log1p(cache.inlink_counts(concepts)) / np.log1p(len(cache))
    described = [tokenise(" ".join([a.title, a.summary, *a.categories])).hashes for _, a in candidates]
    vocabulary = np.unique(np.concatenate(described))
    has_word = np.column_stack([among(vocabulary, np.sort(hashes)) for hashes in described])
    table = np.ones((len(evidence), len(rows), len(FEATURES)))
    table[:, :, 6] = np.log1p(cache.inlink_counts(rows))
    table[:, :, 7] = [bool(article.summary) for _, article in candidates]
    for values, entity in zip(table, evidence, strict=True):
        own = concepts.searchsorted(entity.concepts)
        shares = entity.weights / max(entity.weights.sum(), 1e-9)
        known = among(entity.words, vocabulary)
        overlap = entity.rarities[known] @ has_word[vocabulary.searchsorted(entity.words[known])]
        values[:, 1] = shares @ related[own]
        values[:, 2] = np.sort(related[own], axis=0)[-_CLOSEST:].sum(axis=0) / _CLOSEST
        values[:, 3] = shares @ linked[own]
        values[:, 4] = np.log1p(specificity[own] @ linked[own])
        values[:, 5] = np.log1p(overlap)
        values[:, 8] = np.log1p(len(own))
    return table


def link(
    cache: Cache, name: str, evidence: Sequence[Evidence], candidates: Sequence[Candidate], taken: Collection[str] = ()
) -> list[Article | None]:
    """Each entity's article. No article goes to two entities, nor to any if its title is `taken`."""
    scores = features(cache, evidence, candidates) @ WEIGHTS
    chosen: list[Article | None] = [None] * len(evidence)
    used = set(taken)
    for owner in np.argsort(-scores.max(axis=1), kind="stable").tolist():
        for place in np.argsort(-scores[owner], kind="stable").tolist():
            article = candidates[place].article
            if scores[owner, place] < LEAST_SCORE:
                break
            if not _contradicts(evidence[owner].facts, _article_facts(name, article)):
                # An entity whose best article is another's does not settle for the next best.
                chosen[owner] = None if article.title in used else article
                used.add(article.title)
                break
    return chosen


def _is_linked(cache: Cache, row: int, concepts: Ints) -> Ints:
    outlinks = cache.outlinks[cache.outlink_offsets[row] : cache.outlink_offsets[row + 1]]
    return np.isin(concepts, np.concatenate([outlinks, cache.inlinks_of(row)]))


def _article_facts(name: str, article: Article) -> list[Fact]:
    [stated] = pile_facts(Pile(name, [Document("", article.summary, title=article.title)]))
    for category in filter(None, map(_LIFE_CATEGORY.fullmatch, article.categories)):
        year = category[1] or category[4]
        stated.append(
            Fact("born" if (category[2] or category[3]) in ("births", "Geboren") else "died", year, year, 0, 0)
        )
    return stated


def _contradicts(stated: Stated, known: list[Fact]) -> bool:
    """Whether more documents are against the article's middle name, birth or death than are for it."""
    for kind in {fact.kind for fact in known}:
        own = [fact for fact in known if fact.kind == kind]
        against = sum(len(documents) for fact, documents in stated if all(conflict(fact, other) for other in own))
        if against > sum(len(documents) for fact, documents in stated if any(agree(fact, other) for other in own)):
            return True
    return False
