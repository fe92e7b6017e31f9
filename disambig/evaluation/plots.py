"""Plots a score against the merging and pruning thresholds."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...graph.errors import InputError
from ...graph.support.files import replacing
from .results import Evaluation
from .scores import Scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = ("svg", "png", "pdf")


def plot_format(path: Path) -> str:
    format = path.suffix.lower().lstrip(".")
    if format not in _FORMATS:
        raise InputError(f"Cannot draw {path}: a plot's name must end in .svg, .png or .pdf.")
    return format


def plot_curves(
    path: str | os.PathLike[str],
    evaluations: Sequence[Evaluation] = (),
    prunings: Mapping[str, Mapping[float, Scores]] | None = None,
    measure: str = "b3_f",
) -> None:
    """One panel for the evaluations' `curve`s, and one for any results of `pruning_curve`, by their labels."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    format = plot_format(Path(path))
    merging = {evaluation.method: evaluation.curve for evaluation in evaluations if evaluation.curve}
    panels = {label: curves for label, curves in (("merging", merging), ("pruning", prunings)) if curves}
    if not panels:
        raise InputError("There is nothing to plot: none of these methods has a merging threshold.")
    # Text stays text, and the same figures give the same file.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "namesakes", "text.parse_math": False}):
        figure = Figure(figsize=(6.4 * len(panels), 4), layout="constrained")
        for at, (label, curves) in enumerate(panels.items(), 1):
            _draw(figure.add_subplot(1, len(panels), at), label, curves, measure)
        with replacing(Path(path)) as draft:
            figure.savefig(draft, format=format, dpi=150, metadata={"Date": None} if format == "svg" else None)


def _draw(axes: Axes, kind: str, curves: Mapping[str, Mapping[float, Scores]], measure: str) -> None:
    for label, curve in curves.items():
        values = [getattr(scores, measure) for scores in curve.values()]
        axes.plot(list(curve), values, label=label, marker="o" if kind == "pruning" else "")
    if kind == "merging":
        axes.set_xscale("function", functions=(lambda x: abs(x) ** 0.5, lambda x: x**2))
        axes.set(xlim=(0, 1), xticks=[0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1])
    axes.set(xlabel=f"{kind} threshold", ylabel=f"mean {measure}")
    axes.grid(alpha=0.3)
    axes.legend()
