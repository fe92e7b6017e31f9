from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...graph.errors import InputError
from ..output.formats import FormatOption, OutputOption, chosen_format, destination, emit
from ..output.terminal import say
from .arguments import LimitOption, assignments

app = typer.Typer()
Title = Annotated[str, typer.Argument(help="An article's title, or a redirect to it.")]


class GraphFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    graphml = "graphml"


@app.command()
def relate(
    a: Annotated[str | None, typer.Argument(help="A title.")] = None,
    b: Annotated[str | None, typer.Argument(help="Another title.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="A table whose first two columns are titles.")] = None,
    cache: Annotated[bool, typer.Option(help="With --no-cache, Neo4j intersects the inlinks.")] = True,
    limit: Annotated[int, typer.Option(min=0, help="How many shared inlinks to name.")] = 10,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """How related two concepts are, from 0 to 1."""
    from ...graph.network.network import Network

    if pairs and a is None:
        from ...disambig.concepts.title_pairs import relate_file

        rows = [{"a": a, "b": b, "relatedness": value} for a, b, value in relate_file(pairs, cache=cache)]
        emit(rows, format, output, columns=("a", "b", "relatedness"))
    elif a is not None and b is not None and not pairs:
        network = Network.open()
        relation = vars(network.relate(a, b, cache=cache))
        emit([relation | {"shared_inlinks": network.shared_inlinks(a, b, limit, cache=cache)}], format, output)
    else:
        raise InputError("Give two titles, or --pairs FILE.")


@app.command()
def related(title: Title, limit: LimitOption = 20, format: FormatOption = None, output: OutputOption = None) -> None:
    """The concepts that are most related to one."""
    from ...graph.network.network import Network

    rows = [vars(concept) for concept in Network.open().related(title, limit)]
    emit(rows, format, output, columns=("title", "relatedness", "inlinks", "shared"))


@app.command()
def neighbours(
    title: Title,
    limit: LimitOption = 50,
    format: Annotated[GraphFormat | None, typer.Option(case_sensitive=False)] = None,
    output: OutputOption = None,
) -> None:
    """The concepts that link to one or that it links to, most related first."""
    from ...graph.network.network import Network

    around = Network.open().neighbours(title, limit)
    if around.total > limit:
        say(f"These are {limit:,} of its {around.total:,} neighbours; --limit shows more.")
    if chosen_format(format, output) == GraphFormat.graphml:
        from ...graph.runs.graphml import to_graphml

        with destination(output) as stream:
            stream.write(to_graphml(around))
    else:
        rows = [vars(neighbour) for neighbour in around.neighbours]
        emit(rows, format, output, columns=("title", "direction", "relatedness", "inlinks"))


@app.command()
def query(
    cypher: str,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="""A $parameter: JSON, or else text. n=7 is a number, n='"7"' text."""),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes.")] = False,
    timeout: Annotated[float | None, typer.Option(min=0.001, help="Give up after so many seconds.")] = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Run Cypher, read-only unless --write."""
    from ...graph.cypher import user_query

    result = user_query.query(cypher, assignments(param), write=write, timeout=timeout)
    if result.changes:
        say(", ".join(f"{count} {what.replace('_', ' ')}" for what, count in result.changes.items()))
    emit(result.rows, format, output, columns=result.columns)
