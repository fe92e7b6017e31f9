"""The `namesakes` command. Command modules import their heavy needs only when they run."""

import errno
import gc
import io
import sys

import typer

from ..graph.errors import NamesakesError
from ..graph.support.own_process import tune_own_process
from ..graph.support.progress import reporting_to
from .commands import (
    annotation,
    clustering,
    database,
    demo,
    evaluation,
    indexing,
    loading,
    matching,
    network,
    review,
    runs,
    serving,
    training,
)
from .output.terminal import say, show_messages, show_task

app = typer.Typer(
    help="Which Michael Jordan is this page about? Groups documents by who or what a name means.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    demo,
    loading,
    clustering,
    indexing,
    matching,
    annotation,
    review,
    network,
    evaluation,
    training,
    serving,
):
    app.add_typer(module.app)
app.add_typer(runs.app, name="runs")
app.add_typer(database.app, name="db")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    tune_own_process()
    show_messages()
    try:
        with reporting_to(show_task):
            app(prog_name="namesakes")
    except NamesakesError as error:
        _fail(str(error))
    except OSError as error:
        advice = " Free some space and run the command again." if error.errno == errno.ENOSPC else ""
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.{advice}")
    except MemoryError:
        _fail("Out of memory. Close other programs, or give less input at a time.")
    finally:
        # Spares the collector its last rounds over everything that was imported.
        gc.freeze()


def _fail(message: str) -> None:
    say(f"Error: {message}")
    sys.exit(1)
