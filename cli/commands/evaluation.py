import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...disambig.methods import METHODS
from ...graph.errors import InputError
from ..output.formats import Format, FormatOption, OutputOption, Row, check_writable, chosen_format, destination, emit
from ..output.terminal import say
from .arguments import (
    KOption,
    LanguageOption,
    LinkageOption,
    MethodOptions,
    SeedOption,
    ThresholdOption,
    WindowOption,
    assignments,
)
from .inputs import ColumnOption, Inputs, named_columns

if TYPE_CHECKING:
    from ...disambig.evaluation.results import Evaluation

app = typer.Typer()
_HEADINGS = {
    "b3_f": "B3 F",
    "b3_precision": "B3 P",
    "b3_recall": "B3 R",
    "b3_f02": "B3 F.2",
    "purity_f": "pur. F",
    "purity": "pur.",
    "inverse_purity": "inv.",
    "accuracy": "acc.",
}


@app.command()
def evaluate(
    corpus: Annotated[Path, typer.Argument(help="A WePS corpus, Senseval-2 XML, or documents with an `entity` field.")],
    method: Annotated[
        list[str] | None,
        typer.Option(help=f"{', '.join(METHODS)}, or module:Class. Repeat it to compare. Default: auto."),
    ] = None,
    system: Annotated[
        list[Path] | None,
        typer.Option(help="Score a folder of WePS clusterings, or the JSON of `cluster`. May be repeated."),
    ] = None,
    name: Annotated[list[str] | None, typer.Option(help="Score only this name. May be repeated.")] = None,
    leave_one_out: Annotated[
        bool, typer.Option("--leave-one-out", help="Choose each name's threshold on the other names.")
    ] = False,
    measure: Annotated[str, typer.Option(help="What leave-one-out, the plot and the interval use.")] = "b3_f",
    plot: Annotated[Path | None, typer.Option(help="Draw score against threshold: .svg, .png or .pdf.")] = None,
    k: KOption = None,
    threshold: ThresholdOption = None,
    linkage: LinkageOption = "average",
    window: WindowOption = None,
    language: LanguageOption = None,
    seed: SeedOption = 0,
    option: MethodOptions = None,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Score methods, or ready-made clusterings, against gold labels."""
    from ...disambig.evaluation import plots, trials
    from ...disambig.evaluation.corpora import read_corpus
    from ...disambig.evaluation.scores import check_measure
    from ...disambig.evaluation.systems import score_system
    from ...disambig.settings import Settings
    from ...graph.network.network import Network

    for written in output, plot:
        check_writable(written, [corpus, *(system or ())])
    check_measure(measure)
    if plot:
        plots.plot_format(plot)
    settings = Settings(k, threshold, linkage, window, language, seed, assignments(option))
    methods = [part.strip() for given in method or ([] if system else ["auto"]) for part in given.split(",")]
    if not methods and (leave_one_out or plot or settings != Settings()):
        raise InputError("A ready-made clustering has no settings or thresholds. Add --method, or leave them out.")
    names = read_corpus(corpus, names=name, columns=named_columns(column))
    systems = [score_system(names, path) for path in system or ()]
    network = Network.open_if_loaded() if methods else None
    evaluations = []
    if methods:
        evaluations = trials.evaluate(
            names, methods, settings, network, leave_one_out=leave_one_out, curves=bool(plot), measure=measure
        )
    _emit(evaluations + systems, measure, format, output)
    if plot:
        prunes = any(evaluation.method == "ws" for evaluation in evaluations)
        prunings = {"ws": trials.pruning_curve(names, network, settings, measure=measure)} if prunes else None
        plots.plot_curves(plot, evaluations, prunings, measure)


@app.command()
def conflate(
    inputs: Inputs,
    name: Annotated[
        list[str], typer.Option(help='A name to hide, with any other spellings: "European Union|EU". Give two or more.')
    ],
    pseudo_name: Annotated[str | None, typer.Option(help="What stands in their place.")] = None,
    window: Annotated[
        int | None, typer.Option(help="Cut contexts of so many words on each side. Default: whole documents.")
    ] = None,
    balance: Annotated[bool, typer.Option("--balance", help="Keep equally many for every name.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="For shuffling and balancing.")] = 0,
    column: ColumnOption = None,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Default: by the ending of -o, else JSON Lines.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Build a labelled set from your own documents, by hiding several names behind one."""
    from ...disambig.evaluation import conflation
    from ...disambig.readers import iter_documents

    check_writable(output, inputs)
    documents = iter_documents(inputs, columns=named_columns(column))
    made = conflation.conflate(documents, name, pseudo_name=pseudo_name, window=window, balance=balance, seed=seed)
    rows = [{"id": d.id, "name": d.name, "text": d.text, "entity": min(made.gold[d.id])} for d in made.documents]
    if format or chosen_format(format, output) != Format.table:
        emit(rows, format, output)
    else:
        with destination(output) as stream:
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    counts = Counter(row["entity"] for row in rows)
    say(f"{made.name}: {', '.join(f'{count:,} of {entity}' for entity, count in counts.most_common())}.")


def _emit(evaluations: Sequence[Evaluation], measure: str, format: str | None, output: Path | None) -> None:
    first = evaluations[0]
    data = [evaluation.to_dict(None if evaluation is first else first) for evaluation in evaluations]
    if chosen_format(format, output) == Format.table:
        rows: Iterable[Row] = _table(data, measure)
    else:
        rows = (
            {"method": one["method"]} | row for one in data for row in [*one["names"], {"name": "mean"} | one["mean"]]
        )
    emit(data if len(data) > 1 else data[0], format, output, rows)


def _table(data: Sequence[dict[str, Any]], measure: str) -> Iterator[Row]:
    """One method by name, or several by their means. JSON and CSV have everything."""

    def shown(scores: Row) -> dict[str, Any]:
        return {heading: scores[key] for key, heading in ({measure: measure} | _HEADINGS).items()}

    def span(interval: Row | None, sign: str = "") -> str:
        return " to ".join(f"{end:{sign}.3f}" for end in interval[measure]) if interval else ""

    if len(data) == 1:
        for row in data[0]["names"]:
            yield {"name": row["name"], "found/true": f"{row['clusters']}/{row['entities']}"} | shown(row)
        yield {"name": "mean"} | shown(data[0]["mean"])
        if interval := data[0]["interval"]:
            for end, label in enumerate(("95% from", "95% to")):
                yield {"name": label} | shown({key: ends[end] for key, ends in interval.items()})
        return
    for one in data:
        lead = span(one.get("lead", {}).get("interval"), "+")
        spans = {f"{measure} 95%": span(one["interval"]), f"lead over {data[0]['method']}": lead}
        yield {"method": one["method"]} | shown(one["mean"]) | spans
