import os
from contextlib import suppress
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    show_token: Annotated[bool, typer.Option("--show-token", help="Only print the token, for scripts.")] = False,
) -> None:
    """Start the HTTP API and the graph browser."""
    token = os.environ.get("NAMESAKES_TOKEN")
    if show_token:
        from ...graph.server.home import Home
        from ..service.tokens import token_for

        print(token_for(Home(), token))
        return
    from ..service import server

    with suppress(KeyboardInterrupt):
        server.serve(host, port, token=token)
