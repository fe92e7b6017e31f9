"""Says who each entity is. One call describes the entities of any number of piles, as one batch."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from ...graph.network.articles import Article, read_articles
from ...graph.network.network import Network
from ...graph.runs.model import Entity, Observation, Run
from ...graph.support.arrays import Ints
from ..articles.candidates import Inquiry, Sought, candidates_for
from ..articles.context import Context, Item, context_of, wiki_phrases
from ..articles.same_as import Rated, choose, rate_articles
from ..document import Document
from ..language.detection import language_of, languages_of
from ..methods.auto.evidence.texts.repeats import find_repeats
from ..names.forms import fullest_name, is_a_person, kind_of
from ..pile import Pile
from ..settings import Settings
from .facts import Stated, fact_rows, facts_of, kind_described, record_of, taken_together
from .key_phrases import KeyPhrases
from .labels import distinct_labels, draft
from .longer_names import longer_name
from .topics import fields_in, sure_topics

_SHOWN = 8
_SHOWN_ARTICLES = 5
_SOUGHT_ALIASES = 2
_CONCEPTS_OF_A_DOCUMENT = 25
_USUAL_OF_A_PLACE = 0.1
"""Of its documents. What fewer call it, such as "the 4th richest country", does not say what it is."""


class Found(NamedTuple):
    entity: Entity
    pile: Pile
    items: Sequence[int]
    """The entity's positions in the pile. Those that no entity claims are what it is told apart from."""


def describe_entities(run: Run, found: Sequence[Found], top_words: Mapping[str, list[str]] | None = None) -> None:
    """Fills in each entity's label, profile and article, and its name and kind where they are missing.

    A label or an article that the user chose stays. `top_words` are a method's own, by entity id.
    """
    observations = {observation.id: observation for observation in run.observations}
    described = {one.entity.id for one in found}
    others = [entity for entity in run.entities if entity.id not in described]
    stated = [identify(one) for one in found]
    for (entity, _, _), facts in zip(found, stated, strict=True):
        own = [observations[document] for document in entity.documents if document in observations]
        entity.profile = _bare_profile(own) | {"facts": fact_rows(facts)}
    phrases, rated = _read(found, stated, run.settings.get("language"), {o.id for o in run.observations if o.flags})
    articles = _link(found, rated, {entity.article for entity in others if entity.article})
    drafts = []
    for (entity, pile, items), facts, counted, article in zip(found, stated, phrases, articles, strict=True):
        profile = entity.profile
        profile["words"] = ((top_words or {}).get(entity.id) or [phrase for phrase, _ in counted])[:_SHOWN]
        records = [record_of(pile, at) for at in items]
        topics = sure_topics(records, profile["field"], [] if entity.kind == "organisation" else counted)
        further = [*profile["words"], *(concept["title"] for concept in profile["concepts"])]
        name = longer_name(pile, items) or entity.name or run.name
        if entity.kind == "place":
            facts = [group for group in facts if len(group) >= _USUAL_OF_A_PLACE * len(items)]
        drafts.append(draft(name, entity.kind, facts, article, topics, further))
    for (entity, _, _), label in zip(found, distinct_labels(drafts, [e.label for e in others]), strict=True):
        entity.label, entity.profile["automatic_label"] = entity.chosen_label or label, label


def likely_articles(name: str, document: Document | None, network: Network) -> list[tuple[str, float]]:
    """The titles that the name may mean there, likeliest first. What they leave of 1 is somebody else's chance."""
    pile = Pile(name, [document or Document("", "")], network)
    found = Found(Entity("", "", []), pile, [0])
    _, [rated] = _read([found], [identify(found)], None, set())
    return [(article.title, probability) for article, probability in rated]


def sought_for(found: Found, stated: Stated) -> Sought:
    entity, pile, items = found
    aliases = [alias for alias in entity.aliases if " " in alias or alias.isupper()]
    names = [entity.name or pile.name, *aliases[:_SOUGHT_ALIASES]]
    nouns = [group[0].key for group in stated if group[0].head]
    is_sure = bool(entity.pile or nouns) or any(is_a_person(pile.bearers[at]) for at in items)
    return Sought(names, entity.kind, [pile.identities[at] for at in items], nouns, is_sure or entity.kind != "person")


def identify(found: Found) -> Stated:
    """Its facts. It gets its name and kind if it lacks them."""
    entity, pile, items = found
    bearers = [pile.bearers[at] for at in items]
    facts = [fact for at in items for fact in facts_of(pile, at)]
    if not entity.name:
        entity.name, entity.aliases = fullest_name(bearers, pile.name)
    entity.kind = entity.kind or kind_of(bearers, entity.name) or kind_described(facts)
    return taken_together(facts, entity.kind)


def _bare_profile(observations: list[Observation]) -> dict[str, Any]:
    weights: dict[str, list[float]] = {}
    for concept in chain.from_iterable(o.concepts[:_CONCEPTS_OF_A_DOCUMENT] for o in observations):
        weights.setdefault(concept.title, []).append(concept.weight)
    top = sorted(weights, key=lambda title: (-sum(weights[title]), title))[:_SHOWN]
    concepts = [
        {"title": title, "weight": round(sum(weights[title]) / len(observations), 4), "count": len(weights[title])}
        for title in top
    ]
    typical = observations[0].id if observations else None
    return {
        "concepts": concepts,
        "categories": [],
        "words": [],
        "field": None,
        "typical": typical,
        "summary": None,
        "candidates": [],
    }


def items_of(found: Sequence[Found]) -> tuple[list[Item], Ints]:
    """Each entity's in turn and then the unclaimed ones, with their owners' places in `found`."""
    claimed = [(pile, at) for _, pile, items in found for at in items]
    seen = set(claimed)
    rest = [(pile, at) for pile in dict.fromkeys(one.pile for one in found) for at in range(len(pile))]
    rest = [item for item in rest if item not in seen]
    return claimed + rest, np.repeat(np.arange(len(found) + 1), [*(len(one.items) for one in found), len(rest)])


def _context(items: Sequence[Item], settings: Settings) -> Context:
    """Without what the documents of a lone pile repeat because of their source."""
    piles = list(dict.fromkeys(pile for pile, _ in items))
    repeated = find_repeats(piles[0], languages_of(piles[0], settings)).boilerplate if len(piles) == 1 else ()
    return context_of(items, language_of(max(piles, key=len), settings), repeated)


def _read(
    found: Sequence[Found], stated: list[Stated], language: str | None, doubtful: set[str]
) -> tuple[list[list[tuple[str, int]]], list[list[Rated]]]:
    """Each entity's key phrases and rated articles. Its profile gets the field and the typical document."""
    if not any(len(one.items) for one in found):
        return [[] for _ in found], [[] for _ in found]
    items, owners = items_of(found)
    context, network = _context(items, Settings(language=language)), found[0].pile.network
    wiki = wiki_phrases(network.cache, context) if network else None
    phrases = KeyPhrases(items, context, owners, wiki)
    typicality = iter(phrases.typicality.tolist())
    fields = fields_in(items, context, owners, [one.entity.kind in ("organisation", "place") for one in found])
    for owner, (entity, pile, positions) in enumerate(found):
        if ranks := {pile.documents[at].id: next(typicality) for at in positions}:
            entity.profile["typical"] = min(
                ranks, key=lambda document: (document in doubtful, -ranks[document], document)
            )
            entity.profile["field"] = fields[owner]
    best = [list(islice(phrases.of(owner), _SHOWN)) for owner in range(len(found))]
    if not (network and wiki):
        return best, [[] for _ in found]
    sought = list(map(sought_for, found, stated, strict=True))
    candidates = candidates_for(network.cache, partial(read_articles, network.database), sought)
    return best, rate_articles(Inquiry(network.cache, sought, candidates, context, wiki, owners))


def _link(found: Sequence[Found], rated: list[list[Rated]], taken: set[str]) -> list[Article | None]:
    taken |= {entity.article for entity, _, _ in found if entity.article_chosen and entity.article}
    undecided = [[] if one.entity.article_chosen else each for one, each in zip(found, rated, strict=True)]
    chosen = choose(undecided, [len(one.items) for one in found], taken)
    articles = []
    for (entity, pile, _), each, best in zip(found, rated, chosen, strict=True):
        if entity.article_chosen:
            article = _article_titled(entity.article, pile.network)
        else:
            article = best.article if best else None
            entity.article, entity.article_probability = (
                (best.article.title, best.probability) if best else (None, None)
            )
        shown = (one for one in each[:_SHOWN_ARTICLES] if one.probability)
        entity.profile["candidates"] = [{"title": one.article.title, "probability": one.probability} for one in shown]
        if article:
            entity.kind = article.kind or entity.kind
            entity.profile |= {"summary": article.summary or None, "categories": article.categories[:_SHOWN]}
        articles.append(article)
    return articles


def _article_titled(title: str | None, network: Network | None) -> Article | None:
    concept = network.find([title])[0] if network and title else None
    return read_articles(network.database, [concept.id])[concept.id] if network and concept else None
