"""The default method: a learned judge of pairs, and a stopping point chosen for each name."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ....graph.support.arrays import Ints
from ...language.rarity import reading_language
from ...pile import Pile
from ...settings import Settings
from ..base import Grouping, Method
from .encoders.catalogue import ENGLISH, SECOND_ENGLISH, model_for
from .encoders.embedding import Embedder, embed_again, embed_readings
from .encoders.encoder import if_available
from .encoders.topics import add_topics
from .evidence.comparison import EVIDENCE
from .evidence.reading import Reading, read_pile
from .grouping.blocks import extend, group
from .judge.model import Judge, Model, shipped_model
from .weighing import weigh


class Auto(Method):
    name = "auto"
    options: ClassVar[Mapping[str, Any]] = {"model": None, "embeddings": True, "embedding_folder": None}
    """`model` is a file from `namesakes train`. `embedding_folder` holds copies of the embedding models."""

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        readings, judge = self._prepare(pile, settings)
        return _with_evidence(group(readings, judge, settings), readings, judge)

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        readings, judge = self._prepare(pile, settings)
        return _with_evidence(extend(readings, judge, settings, earlier), readings, judge)

    def weigh_pair(self, pile: Pile, settings: Settings, a: int, b: int) -> dict[str, Any]:
        return weigh(pile, *self._prepare(pile, settings), a, b)

    def model(self, settings: Settings) -> Model:
        path = self.option(settings, "model")
        return shipped_model() if path is None else Model.load(str(path))

    def _prepare(self, pile: Pile, settings: Settings) -> tuple[list[Reading], Judge]:
        model, readings = self.model(settings), read_and_embed(pile, settings)
        return readings, model.judge(readings)


def read_and_embed(pile: Pile, settings: Settings) -> list[Reading]:
    """A pile in a language that no embedding model knows goes without."""
    language = reading_language(pile, settings)
    readings = read_pile(pile, language)
    model = model_for(language) if Auto().option(settings, "embeddings") else None
    if model and (embedder := if_available(Embedder, model, settings)):
        embed_readings(readings, embedder)
        if model == ENGLISH:
            add_topics(readings, embedder)
            embed_again(readings, if_available(Embedder, SECOND_ENGLISH, settings))
    return readings


def _with_evidence(grouping: Grouping, readings: list[Reading], judge: Judge) -> Grouping:
    found = {view for reading in readings for view, bag in reading.bags.items() if len(bag.terms)}
    found |= {view for reading in readings for view in reading.vectors}
    found |= {"initials" for reading in readings if reading.initials}
    found &= {name.partition("/")[0] for name in judge.first_look.inputs}
    grouping.evidence[:0] = [kind for kind, views in EVIDENCE.items() if found.intersection(views)]
    return grouping
