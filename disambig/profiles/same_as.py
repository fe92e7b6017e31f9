"""Finds the entity's own article among those of its namesakes, or finds that it has none."""

import re
import string
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...graph.network.articles import Article, read_articles
from ...graph.network.bulk_relatedness import Columns
from ...graph.network.cache import Cache
from ...graph.network.network import Network
from ...graph.support.arrays import Bools, Floats, Hashes, Ints, positions_in
from ...graph.text.folding import words
from ...graph.text.phrases import PhraseTable
from ...graph.text.tokens import tokenise
from ..document import Document
from ..names.mentions import name_words
from ..pile import Pile
from ..terms import among, hashes_of
from .context import Context
from .entity_facts import Stated
from .facts import ONCE_IN_A_LIFE, Fact, agree, conflict, pile_facts
from .key_phrases import WikiPhrases, fame_of

WEIGHTS = {
    "bias": -1.44,
    "mean relatedness": 3.69,
    "closest concepts": 2.33,
    "linked concepts": 1.74,
    "words of the article": 0.39,
    "words of the title": 1.47,
    "inlinks": -3.53,
    "has text": -0.54,
    "concepts": -0.66,
    "documents": -0.28,
}
"""Of a logistic regression, which `benchmarks/same_as.py --fit` prints."""
LEAST_SCORE = -1.0
"""On the names for fitting, this best balances finding an article against refusing a namesake's."""

_MOST_CANDIDATES = 60
_MOST_CONCEPTS = 20
_MOST_WORDS = 50
_MANY_DOCUMENTS = 10
_CLOSEST = 3
_USUAL_SENSE = 0.3
_CONFIRMED = 1.0
_STRAY_SHARE = 0.05
_LIFE_CATEGORY = re.compile(r"(\d{4}) (births|deaths)|(Geboren|Gestorben) (\d{4})")


class Surroundings(NamedTuple):
    """What an entity's documents say beside the name."""

    concepts: Ints
    weights: Floats
    words: Hashes
    rarities: Floats
    facts: Stated
    documents: int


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
    titled = zip(rows.tolist(), cache.titles(rows), cache.commonness[senses].tolist(), strict=True)
    bearers = [row for row, title, commonness in titled if _is_a_bearer(spoken, title, commonness)]
    kept = list(dict.fromkeys(bearers))[:_MOST_CANDIDATES]
    ids = cache.ids[kept].tolist()
    articles = read_articles(network.database, ids) if ids else {}
    return [Candidate(row, articles[page]) for row, page in zip(kept, ids, strict=True) if page in articles]


def evidence_of(context: Context, wiki: WikiPhrases, owners: Ints, facts: Sequence[Stated]) -> list[Surroundings]:
    """For the first `len(facts)` owners."""
    bounds = np.arange(len(facts) + 1)
    documents = context.documents[wiki.firsts]
    _, once = np.unique(documents << 32 | wiki.concepts, return_index=True)
    cells, inverse = np.unique(owners[documents[once]] << 32 | wiki.concepts[once], return_inverse=True)
    weights = np.bincount(inverse, (wiki.weights * np.sqrt(context.closeness[wiki.firsts]))[once])
    ranked, concept_offsets = np.lexsort((-weights, cells >> 32)), np.searchsorted(cells >> 32, bounds)
    telling = np.flatnonzero(context.telling)
    telling = telling[np.argsort(owners[context.documents[telling]], kind="stable")]
    word_offsets = np.searchsorted(owners[context.documents[telling]], bounds)
    sizes = np.bincount(owners, minlength=len(facts)).tolist()
    evidence = []
    for owner, stated in enumerate(facts):
        best = ranked[concept_offsets[owner] : concept_offsets[owner + 1]][:_MOST_CONCEPTS]
        own = telling[word_offsets[owner] : word_offsets[owner + 1]]
        concepts = cells[best] & 0xFFFFFFFF
        evidence.append(
            Surroundings(concepts, weights[best].astype(float), *_main_words(context, own), stated, sizes[owner])
        )
    return evidence


def features(cache: Cache, evidence: Sequence[Surroundings], candidates: Sequence[Candidate]) -> Floats:
    """By entity, candidate and key of `WEIGHTS`."""
    rows = np.array([candidate.row for candidate in candidates])
    concepts = np.unique(np.concatenate([entity.concepts for entity in evidence]))
    others = concepts[:, np.newaxis] != rows
    related = Columns(cache, rows).relatedness(concepts) * others
    linked = np.column_stack([_is_linked(cache, row, concepts) for row in rows.tolist()]) & others
    specificity = 1 - fame_of(cache, concepts)
    in_articles = _word_overlaps(evidence, [" ".join([a.summary, *a.categories]) for _, a in candidates])
    in_titles = _word_overlaps(evidence, [article.title for _, article in candidates])
    fame = fame_of(cache, rows)
    has_text = [bool(article.summary) for _, article in candidates]
    table = np.empty((len(evidence), len(rows), len(WEIGHTS)))
    for at, entity in enumerate(evidence):
        own = concepts.searchsorted(entity.concepts)
        columns = {
            "bias": 1,
            "mean relatedness": entity.weights @ related[own] / max(entity.weights.sum(), 1e-9),
            "closest concepts": np.sort(related[own], axis=0)[-_CLOSEST:].sum(axis=0) / _CLOSEST,
            "linked concepts": np.log1p(specificity[own] @ linked[own]),
            "words of the article": np.log1p(in_articles[at]),
            "words of the title": in_titles[at] > 0,
            "inlinks": fame,
            "has text": has_text,
            "concepts": np.log1p(max(len(own), _CLOSEST)),
            "documents": np.log(min(max(entity.documents, 1), _MANY_DOCUMENTS)),
        }
        for column, feature in enumerate(WEIGHTS):
            table[at, :, column] = columns[feature]
    return table


def link(
    cache: Cache, name: str, evidence: Sequence[Surroundings], candidates: Sequence[Candidate], taken: Collection[str] = ()
) -> list[Article | None]:
    """Each entity's article. No article goes to two entities, nor to any if its title is `taken`."""
    scores = features(cache, evidence, candidates) @ np.array(list(WEIGHTS.values()))
    known: dict[int, list[Fact]] = {}
    for owner, place in np.argwhere(scores >= LEAST_SCORE - _CONFIRMED).tolist():
        if evidence[owner].facts:
            if place not in known:
                known[place] = _article_facts(name, candidates[place].article)
            scores[owner, place] += _by_facts(evidence[owner], known[place])
    best, places = scores.max(axis=1), scores.argmax(axis=1)
    # Where one bearer's documents were split, the main entity should have the article, not a stray page.
    claims = best + np.log([max(entity.documents, 1) for entity in evidence])
    chosen: list[Article | None] = [None] * len(evidence)
    used = set(taken)
    for owner in np.argsort(-claims, kind="stable").tolist():
        article = candidates[places[owner]].article
        if best[owner] >= LEAST_SCORE and article.title not in used:
            chosen[owner] = article
            used.add(article.title)
    return chosen


def _is_a_bearer(name: list[str], title: str, commonness: float) -> bool:
    """Links also go from a person's name to their band, their airport or their assassination."""
    head = re.split(r" \(|, ", title)[0]
    if any(word.islower() and not set(words(word)) <= set(name) for word in head.split()):
        return False
    return name_words(head)[-1:] == name[-1:] or (len(name) == 1 and commonness >= _USUAL_SENSE)


def _main_words(context: Context, places: Ints) -> tuple[Hashes, Floats]:
    """No more for a hundred pages than for a paragraph, or chance alone would match any article."""
    hashes, firsts, inverse = np.unique(context.tokens.hashes[places], return_index=True, return_inverse=True)
    rarities = context.rarity[places[firsts]]
    best = np.argsort(-np.bincount(inverse, context.closeness[places]) * np.sqrt(rarities), kind="stable")[:_MOST_WORDS]
    return hashes[best], rarities[best]


def _word_overlaps(evidence: Sequence[Surroundings], texts: list[str]) -> Floats:
    """The summed rarity of the words that each entity shares with each text."""
    own, rarities = np.concatenate([e.words for e in evidence]), np.concatenate([e.rarities for e in evidence])
    owners = np.repeat(np.arange(len(evidence)), [len(entity.words) for entity in evidence])
    shared = (among(own, hashes_of([text])) for text in texts)
    return np.column_stack([np.bincount(owners, rarities * found, len(evidence)) for found in shared])


def _is_linked(cache: Cache, row: int, concepts: Ints) -> Bools:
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


def _by_facts(entity: Surroundings, known: list[Fact]) -> float:
    """A middle name, birth or death that the documents contradict rules an article out."""
    change, stated = 0.0, entity.facts
    for kind in ONCE_IN_A_LIFE:
        if own := [fact for fact in known if fact.kind == kind]:
            support = sum(len(documents) for fact, documents in stated if any(agree(fact, other) for other in own))
            against = sum(len(documents) for fact, documents in stated if all(conflict(fact, other) for other in own))
            if against - support > _STRAY_SHARE * entity.documents:
                return -np.inf
            if support - against > _STRAY_SHARE * entity.documents:
                change = _CONFIRMED
    return change
