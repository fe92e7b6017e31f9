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
