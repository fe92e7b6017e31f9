from pathlib import Path
from typing import Annotated

import typer

from ...graph.errors import InputError
from ..output.formats import check_writable
from ..output.terminal import say
from .arguments import LanguageOption, MethodOptions, assignments

app = typer.Typer()


@app.command()
def train(
    corpora: Annotated[
        list[Path], typer.Argument(metavar="CORPUS...", help="Labelled documents, as `evaluate` reads them.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="Write the model to this file.")],
    language: LanguageOption = None,
    option: MethodOptions = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Adapt the default method to your own labelled documents."""
    from ...disambig.evaluation.corpora import read_corpus
    from ...disambig.settings import Settings
    from ...disambig.training.adapting import train

    check_writable(output, corpora)
    if output.exists() and not replace:
        raise InputError(f"{output} exists. Add --replace to overwrite it.")
    names = [name for corpus in corpora for name in read_corpus(corpus)]
    train(names, Settings(language=language, options=assignments(option))).save(output)
    say(f"Learned from {sum(len(name.gold) for name in names):,} documents. Use it with --option model={output}")


@app.command(hidden=True)
def rebuild(
    data: Annotated[Path, typer.Argument(help="The folder with the labelled sets and `enwiki-sample`.")],
    parts: Annotated[list[str] | None, typer.Argument(help="Default: all.", show_default=False)] = None,
) -> None:
    """For developers: train the shipped weights again, from nothing, and write them into the package."""
    from tempfile import TemporaryDirectory

    from ...disambig.training.shipped import Workshop
    from ...graph.network.network import Network
    from ...graph.server.database import Database
    from ...loader import find_dumps, load
    from ...loader.paragraphs import read_article_texts

    sample = data / "enwiki-sample"
    with TemporaryDirectory() as home, Database(home) as database:

        def loaded() -> Network:
            load(sample, database)
            return Network.open(database)

        try:
            Workshop(data, list(read_article_texts(find_dumps([sample]))), loaded).rebuild(parts or ())
        finally:
            database.home.stop()
