"""The default method: a learned judge of pairs, and a stopping point chosen for each name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from ....graph.support.arrays import Floats, Ints
from ...pile import Pile
from ...settings import Settings
from ..base import Grouping, Method
from .cases import Case, consult_wiki, judge_for, open_case
from .grouping.blocks import UNPLACED, extend, group, sureness
from .grouping.copies import Originals
from .judge.model import Model
from .weighing import weigh


class Auto(Method):
    name = "auto"
    rates_are_probabilities = True
    options: ClassVar[Mapping[str, Any]] = {"model": None, "embeddings": True, "embedding_folder": None, "wiki": True}
    """`model` is a file from `namesakes train`. `embedding_folder` holds copies of the embedding models."""

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        case = self.case(pile, settings)
        originals = Originals(case.clues)
        if (settings.k or 0) > len(originals.clues):
            originals = Originals(case.clues, np.arange(len(pile)))
        return _signed(originals.spread(group(originals.clues, case.judge, settings)), case)

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        case = self.case(pile, settings)
        originals = Originals(case.clues, np.concatenate([earlier, np.full(len(pile) - len(earlier), UNPLACED)]))
        grouping = extend(originals.clues, case.judge, settings, originals.labels)
        if UNPLACED not in originals.labels:
            grouping.confidence = sureness(originals.clues, case.judge, originals.labels)
        return _signed(originals.spread(grouping), case)

    def rate(self, pile: Pile, settings: Settings) -> Floats:
        case = self.case(pile, settings)
        originals = Originals(case.clues)
        return case.judge.rate(originals.clues).chances[np.ix_(originals.places, originals.places)]

    def confidence(self, pile: Pile, settings: Settings, labels: Ints, ratings: Floats | None = None) -> Floats:
        if ratings is not None:
            judge = self.model(settings).judge(judge_for(pile, settings, self.option(settings, "embeddings"))[0])
            # Copies have the same ratings.
            _, firsts, places = np.unique(np.column_stack([ratings, labels]), True, True, axis=0)
            return judge.sureness(ratings[np.ix_(firsts, firsts)], labels[firsts])[places]
        case = self.case(pile, settings)
        originals = Originals(case.clues, labels)
        return sureness(originals.clues, case.judge, originals.labels)[originals.places]

    def weigh_pair(self, pile: Pile, settings: Settings, a: int, b: int) -> dict[str, Any]:
        return weigh(pile, self.case(pile, settings), a, b)

    def model(self, settings: Settings) -> Model:
        path = self.option(settings, "model")
        return Model() if path is None else Model.load(str(path))

    def case(self, pile: Pile, settings: Settings) -> Case:
        folder = self.option(settings, "embedding_folder")
        embeddings = self.option(settings, "embeddings")
        case = open_case(pile, settings, self.model(settings), embeddings, str(folder) if folder else None)
        if self.option(settings, "wiki"):
            consult_wiki(case, pile, settings)
        return case


def by_words_alone(settings: Settings) -> Settings:
    return replace(settings, options=settings.options | {"embeddings": False})


def _signed(grouping: Grouping, case: Case) -> Grouping:
    found = case.clues.views() & case.judge.views
    grouping.evidence = [kind for kind, views in case.clues.kinds.items() if found.intersection(views)]
    grouping.evidence += case.clues.outside_kinds()
    grouping.model = case.model
    return grouping
