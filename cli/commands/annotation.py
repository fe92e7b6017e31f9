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
    min_probability: Annotated[float, typer.Option(min=0, max=1, help="Leave out less likely links.")] = 0.25,
    candidates: Annotated[int, typer.Option(min=0, help="List up to this many other articles for each link.")] = 0,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Link the phrases of documents to Wikipedia's concepts, and weigh those."""
    from ...disambig import annotation

    check_writable(output, inputs)
    annotated = annotation.annotate(
        inputs,
        columns=named_columns(column),
        name=name,
        min_weight=min_weight,
        min_probability=min_probability,
        candidates=candidates,
    )
    data = [{"id": document.id, "concepts": [c.to_dict() for c in concepts]} for document, concepts in annotated]
    rows = (
        concept.to_dict()
        | {"id": document.id, "mentions": len(concept.spans)}
        | {"candidates": "; ".join(f"{title} ({chance:.2f})" for title, chance in concept.candidates or ())}
        for document, concepts in annotated
        for concept in concepts
    )
    headings = ("id", "title", "weight", "text", "mentions", "probability", *["candidates"] * (candidates > 0))
    emit(data, format, output, ({heading: row[heading] for heading in headings} for row in rows), headings)
