"""`mountain serve`."""

from typing import Annotated

import typer

from mountain.cli.shared import DEFAULT_MODEL, ModelOption
from mountain.extras import require

LOOPBACK = "127.0.0.1"

HostOption = Annotated[
    str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines connect.")
]
PortOption = Annotated[
    int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
]


def serve(
    model: ModelOption = DEFAULT_MODEL, host: HostOption = LOOPBACK, port: PortOption = 8000
) -> None:
    """Serve a model over HTTP, with a playground.

    POST /generate takes {"input": ...}, POST /nlg speaks Rasa's protocol, and /docs has the rest.
    """
    require("mountain.serving.http", extra="serve")
    from mountain.generator import Generator
    from mountain.serving.app import create_app
    from mountain.serving.http import listen

    listen(create_app(Generator.load(model)), host, port, str(model))
