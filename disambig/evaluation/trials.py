"""Runs methods on labelled names. The gold is used only after a method has answered."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...graph.errors import InputError, NoNetworkError
from ...graph.support.arrays import Floats, Ints
from ...graph.support.progress import log, reporting_to, task
from ...graph.support.threads import in_threads
from ..methods import get_method
from ..methods.base import Grouping, Method
from ..methods.linkage import cut
from ..pile import NEEDS_WIKI, Pile, gather
from ..results.building import check_size
from ..settings import Settings
from .corpora import LabelledName
from .results import Evaluation, NameResult
from .scores import Scores, check_measure, mean_scores

if TYPE_CHECKING:
    from ...graph.network.network import Network

THRESHOLDS = [step / 1000 for step in (*range(1, 50), *range(50, 100, 5), *range(100, 1000, 10))]
PRUNINGS = (0.0, 0.02, 0.04, 0.06, 0.08, 0.1, 0.15, 0.2)

_LARGEST_SHARED = 5000
"""Two larger piles at once may not fit in memory."""


class _Outcome(NamedTuple):
    own: NameResult
    by_threshold: list[NameResult]
    """One for each of `THRESHOLDS`, or none."""


def evaluate(
    corpus: Sequence[LabelledName],
    methods: str | Method | Sequence[str | Method] = "auto",
    settings: Settings | None = None,
    network: Network | None = None,
    *,
    leave_one_out: bool = False,
    curves: bool = False,
    measure: str = "b3_f",
) -> list[Evaluation]:
    """Scores each method. Each of `settings.options` goes to the methods that have it.

    With `leave_one_out`, a name's merging threshold is the one that is best by `measure` on the other names.
    """
    settings = settings or Settings()
    chosen = list(map(get_method, [methods] if isinstance(methods, str | Method) else methods))
    unknown = {key for key in settings.options if not any(key in method.options for method in chosen)}
    trials = []
    for method in chosen:
        options = {key: value for key, value in settings.options.items() if key in {*method.options, *unknown}}
        trials.append((method, replace(settings, options=options)))
    return _run(corpus, trials, network, leave_one_out, curves, measure)


def pruning_curve(
    corpus: Sequence[LabelledName],
    network: Network | None,
    settings: Settings | None = None,
    *,
    measure: str = "b3_f",
    prunings: Sequence[float] = PRUNINGS,
) -> dict[float, Scores]:
    """The mean scores of `ws` at each pruning threshold.

    The merging threshold is chosen by leave-one-out, unless `settings` fix it or there is only one name.
    """
    settings = settings or Settings()
    method = get_method("ws")
    others = {key: value for key, value in settings.options.items() if key in method.options}
    trials = [(method, replace(settings, options=others | {"prune": pruning})) for pruning in prunings]
    choose = settings.k is None and settings.threshold is None and len(corpus) > 1
    evaluations = _run(corpus, trials, network, choose, False, measure)
    return {pruning: evaluation.mean for pruning, evaluation in zip(prunings, evaluations, strict=True)}


def left_out_choices(values: Floats) -> Ints:
    """For each row, the column with the best sum over the other rows; the middle one of several."""
    others = values.sum(axis=0) - values
    best = [np.flatnonzero(row >= row.max() - 1e-9) for row in others]
    return np.array([columns[len(columns) // 2] for columns in best])


def _run(
    corpus: Sequence[LabelledName],
    trials: Sequence[tuple[Method, Settings]],
    network: Network | None,
    leave_one_out: bool,
    curves: bool,
    measure: str,
) -> list[Evaluation]:
    _check(corpus, trials, network, leave_one_out, measure)
    # A user's own method may not be safe on threads.
    built_in = all(type(method).__module__.startswith("namesakes.") for method, _ in trials)
    small = all(len(labelled.documents) <= _LARGEST_SHARED for labelled in corpus)
    if network and any(method.needs_network for method, _ in trials):
        network.cache  # noqa: B018 - filled here, where its progress shows
    with task("Evaluating", len(corpus) * len(trials)) as advance:

        def run_name(labelled: LabelledName) -> list[_Outcome]:
            # A labelled corpus vouches for its documents, so only the empty ones are set aside.
            documents = [replace(document, name=labelled.name) for document in labelled.documents]
            pile = gather(labelled.name, documents, network=network, window=trials[0][1].window).pile
            outcomes = []
            for method, settings in trials:
                with reporting_to(None):
                    outcomes.append(_outcome(labelled, pile, _cluster(pile, method, settings), leave_one_out or curves))
                advance(1)
            return outcomes

        rows = in_threads(run_name, corpus) if built_in and small else list(map(run_name, corpus))
    return [
        _evaluation(method.name, [row[at] for row in rows], measure if leave_one_out else None)
        for at, (method, _) in enumerate(trials)
    ]


def _check(
    corpus: Sequence[LabelledName],
    trials: Sequence[tuple[Method, Settings]],
    network: Network | None,
    leave_one_out: bool,
    measure: str,
) -> None:
    if not (corpus and trials):
        raise InputError("An evaluation needs at least one name and one method.")
    check_measure(measure)
    if leave_one_out and len(corpus) < 2:
        raise InputError("Leave-one-out needs at least two names.")
    for method, settings in trials:
        method.check_options(settings)
        if method.needs_network and network is None:
            raise NoNetworkError(NEEDS_WIKI)
        if leave_one_out and not (settings.k is None and settings.threshold is None):
            raise InputError("Leave-one-out chooses the threshold, so give neither k nor a threshold.")
    for labelled in corpus:
        check_size(labelled.name, len(labelled.documents))


def _cluster(pile: Pile, method: Method, settings: Settings) -> Grouping:
    grouping = method.cluster(pile, settings) if len(pile) else Grouping(np.empty(0, np.int64))
    if len(grouping.labels) != len(pile):
        raise InputError(f"The method {method.name} gave {len(grouping.labels)} labels for {len(pile)} documents.")
    return grouping


def _outcome(labelled: LabelledName, pile: Pile, grouping: Grouping, sweep: bool) -> _Outcome:
    entities = len(frozenset().union(*labelled.gold.values()))
    known: dict[bytes, NameResult] = {}

    def result(labels: Ints, threshold: float | None) -> NameResult:
        if (key := labels.tobytes()) not in known:
            found: dict[str, set[int | str]] = {}
            for document, label in zip(pile.documents, labels.tolist(), strict=True):
                found.setdefault(document.id, set()).add(label)
            # A document that was set aside counts as alone.
            system = {d.id: found.get(d.id, {d.id}) for d in labelled.documents if d.id in labelled.gold}
            clusters = len(set().union(*system.values()))
            scores = labelled.score.overlapping(system)
            known[key] = NameResult(labelled.name, len(labelled.gold), entities, clusters, scores)
        return replace(known[key], threshold=None if threshold is None else float(threshold))

    own = result(np.asarray(grouping.labels), grouping.threshold)
    if not sweep or grouping.merges is None:
        return _Outcome(own, [])
    size = len(grouping.labels)
    return _Outcome(own, [result(cut(grouping.merges, size, threshold=at), at) for at in THRESHOLDS])


def _evaluation(method: str, outcomes: Sequence[_Outcome], chosen_by: str | None) -> Evaluation:
    if not any(outcome.by_threshold for outcome in outcomes):
        if chosen_by:
            log.info("%s has no dendrogram to cut, so it is scored as it is.", method)
        return Evaluation(method, [outcome.own for outcome in outcomes])
    table = [outcome.by_threshold or [outcome.own] * len(THRESHOLDS) for outcome in outcomes]
    curve = {threshold: mean_scores(row[at].scores for row in table) for at, threshold in enumerate(THRESHOLDS)}
    if not chosen_by:
        return Evaluation(method, [outcome.own for outcome in outcomes], curve)
    choices = left_out_choices(np.array([[getattr(cell.scores, chosen_by) for cell in row] for row in table]))
    return Evaluation(method, [row[choice] for row, choice in zip(table, choices, strict=True)], curve)
