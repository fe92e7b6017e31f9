"""Chooses the judge for a pile, and gathers the evidence that it reads."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from ....graph.network.articles import read_articles
from ...articles.known_bearers import knowledge_of
from ...concepts.recognition import can_recognise
from ...language.detection import language_of, languages_of
from ...pile import Pile
from ...settings import Settings
from .encoders.catalogue import ENGLISH, MULTILINGUAL, MULTILINGUAL_LANGUAGES, EmbeddingModel
from .encoders.embedder import Embedder
from .evidence.base import Clues
from .evidence.records.clues import RecordClues, own_fields_in, record_clues
from .evidence.records.reading import is_records
from .evidence.texts.clues import TextClues
from .evidence.texts.meaning import MEANING_VIEWS, add_meaning, passages_for
from .evidence.texts.reading import read_texts
from .judge.judge import Judge
from .judge.model import ENGLISH_TEXTS, OTHER_TEXTS, RECORDS, WORDS_ALONE, Model

ENCODERS = {ENGLISH_TEXTS: ENGLISH, OTHER_TEXTS: MULTILINGUAL}

_FEW_FOREIGN = 0.12
"""Up to this share, the stray documents of an English pile are not worth the large multilingual model."""


class Case(NamedTuple):
    clues: Clues[Any]
    judge: Judge
    judge_name: str
    model: str


def open_case(pile: Pile, settings: Settings, model: Model, embeddings: bool, folder: str | None) -> Case:
    name, languages = judge_for(pile, settings, embeddings)
    judge = model.judge(name)
    if name == RECORDS:
        clues = clues_of_records(pile, languages, embeddings, folder, own_fields_in(judge.first_look.inputs))
        return Case(clues, judge, name, model.describe(name))
    return Case(text_clues(pile, languages, judge.views, ENCODERS.get(name), folder), judge, name, model.describe(name))


def consult_wiki(case: Case, pile: Pile, settings: Settings) -> None:
    """Gives the readings of short texts what the pile's network knows of them, if it has one."""
    if (network := pile.network) and can_recognise(network) and isinstance(case.clues, TextClues):
        known = knowledge_of(pile, network.cache, partial(read_articles, network.database), language_of(pile, settings))
        for reading, document, knowledge in zip(case.clues.readings, pile.documents, known, strict=True):
            # Copies share their original's reading.
            if reading.key[1] == document.id:
                reading.knowledge = knowledge


def judge_for(pile: Pile, settings: Settings, embeddings: bool) -> tuple[str, list[str]]:
    """Its name, and each document's language."""
    languages = languages_of(pile, settings)
    if is_records(pile):
        return RECORDS, languages
    return _judge_of(languages) if embeddings else WORDS_ALONE, languages


def clues_of_records(
    pile: Pile, languages: Sequence[str], embeddings: bool, folder: str | None, own_fields: Collection[str] = ()
) -> RecordClues:
    """Scholars everywhere write some titles in English and some not, so only most of a pile decides the encoder."""
    foreign = [language for language in languages if language != "en"]
    model = ENCODERS.get(_judge_of(foreign if 2 * len(foreign) > len(languages) else []))
    embedder = Embedder(model, folder, pile.vectors) if model and embeddings else None
    return record_clues(pile, languages, embedder, own_fields)


def text_clues(
    pile: Pile, languages: Sequence[str], views: Collection[str], encoder: EmbeddingModel | None, folder: str | None
) -> TextClues:
    readings = read_texts(pile, languages, {*views, *passages_for(views)})
    if encoder and readings and not set(views).isdisjoint(MEANING_VIEWS):
        originals = {reading.key: reading for reading in readings}
        add_meaning(list(originals.values()), Embedder(encoder, folder, pile.vectors), views)
    return TextClues(readings)


def _judge_of(languages: Sequence[str]) -> str:
    foreign = [language for language in languages if language != "en"]
    if len(foreign) <= _FEW_FOREIGN * len(languages):
        return ENGLISH_TEXTS
    unknown = sum(language not in MULTILINGUAL_LANGUAGES for language in foreign)
    return WORDS_ALONE if 2 * unknown > len(languages) else OTHER_TEXTS
