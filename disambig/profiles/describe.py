"""Says who each entity is."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from ...graph.network.articles import Article
from ...graph.runs.model import Entity, Observation, Run
from ...graph.support.arrays import Ints
from ..language.detection import language_of
from ..methods.base import Grouping
from ..pile import Pile
from ..settings import Settings
from .context import Context, context_of
from .entity_facts import Stated, fact_rows, stated_facts
from .key_phrases import KeyPhrases, WikiPhrases, wiki_phrases
from .labels import distinct_labels, parts_of
from .same_as import candidates_for, evidence_of, link

_SHOWN = 8
_CONCEPTS_OF_A_DOCUMENT = 25


def describe(run: Run, entities: Sequence[Entity], pile: Pile, grouping: Grouping | None = None) -> None:
    """Fills in the label, profile and article of each of `entities`. A name that the user gave stays.

    `pile` holds their documents that have content, and any others to tell them apart from.
    """
    observations = {observation.id: observation for observation in run.observations}
    positions = {document.id: position for position, document in enumerate(pile.documents)}
    members = [[positions[d] for d in entity.documents if d in positions] for entity in entities]
    described = {entity.id for entity in entities}
    others = [entity for entity in run.entities if entity.id not in described]
    for entity in entities:
        entity.profile = _bare_profile([observations[document] for document in entity.documents])
    articles: Sequence[Article | None] = [None] * len(entities)
    if any(members):
        taken = {entity.article for entity in others if entity.article}
        articles = _read(run, entities, members, pile, grouping, taken)
    options = [parts_of(e.profile, len(e.documents), a) for e, a in zip(entities, articles, strict=True)]
    fallbacks = [_fallback(observations[entity.profile["typical"]]) for entity in entities]
    labels = distinct_labels(options, fallbacks, [entity.label for entity in others])
    names = {c.documents[0]: c.label for c in run.corrections if c.kind == "rename"}
    for entity, article, label in zip(entities, articles, labels, strict=True):
        entity.label = next(filter(None, map(names.get, entity.documents)), label)
        entity.article = article.title if article else None
        entity.profile["automatic_label"] = label
        if article:
            entity.profile |= {"summary": article.summary or None, "categories": article.categories[:_SHOWN]}


def _bare_profile(observations: list[Observation]) -> dict[str, Any]:
    weights: dict[str, list[float]] = {}
    for concept in chain.from_iterable(o.concepts[:_CONCEPTS_OF_A_DOCUMENT] for o in observations):
        weights.setdefault(concept.title, []).append(concept.weight)
    top = sorted(weights, key=lambda title: (-sum(weights[title]), title))[:_SHOWN]
    concepts = [
        {"title": title, "weight": round(sum(weights[title]) / len(observations), 4), "count": len(weights[title])}
        for title in top
    ]
    typical = observations[0].id
    return {"facts": [], "concepts": concepts, "categories": [], "words": [], "typical": typical, "summary": None}


def _read(
    run: Run,
    entities: Sequence[Entity],
    members: list[list[int]],
    pile: Pile,
    grouping: Grouping | None,
    taken: set[str],
) -> Sequence[Article | None]:
    """Adds what the documents say to the profiles, and returns each entity's article."""
    owners = np.full(len(pile), len(entities))
    for owner, positions in enumerate(members):
        owners[positions] = owner
    context = context_of(pile, language_of(pile, Settings(language=run.settings.get("language"))))
    wiki = wiki_phrases(pile.network.cache, context) if pile.network else None
    phrases = KeyPhrases(pile, context, owners, wiki)
    doubtful = {o.id for o in run.observations if o.flags}
    facts = [stated_facts(pile, positions) for positions in members]
    for owner, (entity, positions) in enumerate(zip(entities, members, strict=True)):
        if positions:
            ranks = {pile.documents[at].id: phrases.typicality[at] for at in positions}
            own = grouping.top_words.get(int(grouping.labels[positions[0]]), []) if grouping else []
            entity.profile |= {
                "typical": min(ranks, key=lambda document: (document in doubtful, -ranks[document], document)),
                "facts": fact_rows(pile, facts[owner]),
                "words": own[:_SHOWN] or list(islice(phrases.of(owner), _SHOWN)),
            }
    return _articles(pile, context, wiki, owners, facts, taken)


def _articles(
    pile: Pile, context: Context, wiki: WikiPhrases | None, owners: Ints, facts: list[Stated], taken: set[str]
) -> Sequence[Article | None]:
    middle_names = {fact.key for stated in facts for fact, _ in stated if fact.kind == "middle_name"}
    if not (pile.network and wiki and (candidates := candidates_for(pile.network, pile.name, middle_names))):
        return [None] * len(facts)
    return link(pile.network.cache, pile.name, evidence_of(context, wiki, owners, facts), candidates, taken)


def _fallback(observation: Observation) -> str:
    if problems := {"empty", "unreadable"}.intersection(observation.flags):
        return f"{problems.pop()}: {observation.id}"
    return " ".join((observation.title or "").split()) or observation.id
