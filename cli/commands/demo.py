import shlex
from typing import Annotated

import typer

from ..output.formats import FormatOption, OutputOption
from ..output.runs import emit_runs
from ..output.terminal import say

app = typer.Typer()


@app.command()
def demo(
    method: Annotated[str, typer.Option(help="As for `cluster`.")] = "auto",
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Load a miniature wiki, and sort twelve documents about three Michael Jordans."""
    from ..demo import demo_database, run_demo

    database = demo_database()
    say("The wiki and the documents were written for this demo.")
    try:
        run = run_demo(database, method)
    finally:
        database.close()
        database.home.stop()
    emit_runs([run], format, output)
    setting = f"NAMESAKES_HOME={shlex.quote(str(database.home.folder))}"
    say(f"To explore this run in a browser:\n  {setting} namesakes serve")
