"""`mountain serve`."""

from functools import partial
from pathlib import Path

import click

from mountain.cli.shared import PATH, WholeNumber, inputs_option, model_option
from mountain.errors import MountainError
from mountain.extras import require

LOOPBACK = "127.0.0.1"

host_option = click.option(
    "--host", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 lets other machines connect."
)
port_option = partial(
    click.option,
    "--port",
    type=WholeNumber(0, 65535),
    metavar="P",
    help="0 takes any free port.",
)


@click.command()
@model_option
@host_option
@port_option(default=8000)
@click.option(
    "--responses",
    type=PATH,
    metavar="DOMAIN",
    help="Rasa's domain.yml or its folder: for buttons, forms, and what the model lacks.",
)
@click.option(
    "--edit", is_flag=True, help="Let the workbench correct, approve and ban; loopback only."
)
@inputs_option
def serve(
    model: Path, host: str, port: int, responses: Path | None, edit: bool, inputs: Path | None
) -> None:
    """Serve a model over HTTP, with a workbench.

    POST /generate takes {"input": ...}, POST /nlg speaks Rasa's protocol, and /docs has the rest.
    A model that is trained into the folder is taken up without a restart.
    """
    require("mountain.serving.http", extra="serve")
    from mountain.model_folder import recover
    from mountain.serving.app import create_app
    from mountain.serving.http import listen
    from mountain.serving.loopback import is_loopback
    from mountain.serving.model import watch_model

    if edit and not is_loopback(host):
        raise MountainError(f"--edit writes files, so it listens on loopback only, not on {host}")
    if inputs and not edit:
        raise MountainError("--inputs names the inputs to review, so it needs --edit")
    if edit:
        recover(model)
    domain = None
    if responses:
        domain = require("mountain.serving.rasa_files", extra="serve").watch_domain(responses)
    app = create_app(watch_model(model), domain, edit=edit, inputs=inputs)
    listen(app, host, port, str(model))
