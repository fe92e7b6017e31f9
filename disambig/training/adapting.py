"""Adapts the model to a user's own labels."""

from collections import defaultdict
from collections.abc import Sequence

from ...graph.errors import InputError
from ...graph.support.progress import task
from ..evaluation.corpora import LabelledName
from ..methods.auto.judge.model import Model
from ..methods.auto.method import Auto
from ..pile import Pile
from ..settings import Settings
from .examples import Example, vary
from .fitting import PAIRS, fit_judge

_PAIRS_PER_DOCUMENT = 20


def train(names: Sequence[LabelledName], settings: Settings | None = None) -> Model:
    """Adapts the shipped model, or that of the option `model`, to labelled names, such as those of `read_corpus`.

    Only the judges that would rate these names change.
    """
    settings = settings or Settings()
    Auto().check_options(settings)
    start, read = Auto().model(settings), defaultdict(list)
    with task("Reading the names", len(names)) as advance:
        for name in names:
            case = Auto().case(Pile(name.name, name.documents), settings)
            read[case.judge_name].append(Example.of(name, case.clues))
            advance(1)
    lessons = {judge: found for judge, found in read.items() if _show_a_contrast(found)}
    if not lessons:
        raise InputError(
            "There is too little to learn from. The labels must show, under one name, two documents about one "
            "entity, and two about different entities."
        )
    judges = dict(start.judges)
    with task("Training", len(lessons)) as advance:
        for judge, found in lessons.items():
            pairs = min(PAIRS, _PAIRS_PER_DOCUMENT * sum(len(name.judged) for name in found))
            judges[judge] = fit_judge(vary(found, mixtures=0, shapes=2), pairs, start=start.judge(judge))
            advance(1)
    return Model(judges, "trained")


def _show_a_contrast(names: Sequence[Example]) -> bool:
    return any(name.same.sum() > len(name.same) for name in names) and not all(name.same.all() for name in names)
