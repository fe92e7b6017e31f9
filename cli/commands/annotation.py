from typing import Annotated

import typer

from ..output.formats import FormatOption, OutputOption, check_writable, emit
from .inputs import ColumnOption, Inputs, named_columns

app = typer.Typer()


@app.command()
def annotate(
    inputs: Inputs,
    name: Annotated[str, typer.Option(help="Pass over the mentions of this name.", show_default=False)] = "",
    min_weight: Annotated[float, typer.Option(min=0, max=1, help="Leave out lighter concepts.")] = 0.0,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Find and weigh Wikipedia's concepts in documents."""
    from ...disambig import annotation

    check_writable(output)
    annotated = annotation.annotate(inputs, columns=named_columns(column), name=name, min_weight=min_weight)
    data = [{"id": document.id, "concepts": [c.to_dict() for c in concepts]} for document, concepts in annotated]
    rows = (
        {"id": document.id, "title": c.title, "weight": c.weight, "text": c.text, "mentions": len(c.spans)}
        for document, concepts in annotated
        for c in concepts
    )
    emit(data, format, output, rows, ("id", "title", "weight", "text", "mentions"))
