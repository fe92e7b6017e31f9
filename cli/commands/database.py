import typer

from ..output.formats import FormatOption, OutputOption, emit
from ..output.terminal import say

app = typer.Typer(help="The Neo4j server that Namesakes manages.", no_args_is_help=True)


@app.command()
def start(format: FormatOption = None, output: OutputOption = None) -> None:
    """Start the server. Commands that need it also do."""
    from ...graph.server.database import Database

    with Database() as database:
        database.connect()
    status(format, output)


@app.command()
def stop() -> None:
    """Stop the managed server."""
    from ...graph.server.home import Home

    say("Neo4j has stopped." if Home().stop() else "The managed Neo4j was not running.")


@app.command()
def status(format: FormatOption = None, output: OutputOption = None) -> None:
    """Say whether the server is up, what it holds, and how other Neo4j clients connect."""
    from ...graph.status import server_status

    found = server_status()
    rows = [{"item": item, "value": value} for item, value in found.items() if value is not None]
    emit(found, format, output, rows)
