import os
from contextlib import suppress
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[str, typer.Option(help="Any address but loopback needs NAMESAKES_TOKEN.")] = "127.0.0.1",
) -> None:
    """Start the HTTP API and the graph browser."""
    from ..service import server

    with suppress(KeyboardInterrupt):
        server.serve(host, port, token=os.environ.get("NAMESAKES_TOKEN"))
