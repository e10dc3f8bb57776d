"""The `mountain` command. Each subcommand parses its options, calls the library and prints."""

from __future__ import annotations

import atexit
import gc
import keyword
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from mountain import __version__
from mountain.cli import streams
from mountain.cli.shared import Commands
from mountain.errors import MountainError

COMMANDS = (
    *("demo", "train", "translate", "check", "tune", "evaluate", "crossval", "search"),
    *("serve", "survey", "correlate", "export", "import", "upgrade"),
)


def main(args: Sequence[str] | None = None) -> NoReturn:
    args = list(sys.argv[1:] if args is None else args) or ["--help"]
    streams.prepare()
    # NumPy's matrices are small here, and its idle threads spin for a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or a model's million objects are scanned for garbage on the way out.
    atexit.register(gc.freeze)
    logger, handler = logging.getLogger("mountain"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("mountain: %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        sys.exit(_run(args))
    finally:
        logger.removeHandler(handler)


def _run(args: list[str]) -> int:
    try:
        application, status = _application(args[0]), 0
        try:
            with application.make_context("mountain", args[:]) as context:
                application.invoke(context)
        except click.exceptions.Exit as ending:
            status = ending.exit_code
        sys.stdout.flush()
    except click.ClickException as error:
        message = error.format_message()
        if not message.startswith("Usage:"):  # A group with no subcommand answers with its help.
            command = f"mountain {args[0]}" if args[0] in COMMANDS else "mountain"
            message = f"mountain: error: {' '.join(message.split())} See `{command} --help`."
        print(message, file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except (MountainError, OSError, MemoryError) as error:
        print(f"mountain: error: {_describe(error)}", file=sys.stderr)
        return 1
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else " ".join(str(error).splitlines())


def _application(first_argument: str) -> click.Group:
    """The command line. Only the subcommand that was asked for is imported."""
    application = Commands(
        help="Turn structured data into true sentences, learned from examples.\n\n"
        "Start with `mountain demo`.",
        context_settings={
            "help_option_names": ["-h", "--help"],
            "max_content_width": 100,
            "show_default": True,
        },
    )
    click.version_option(__version__, message="mountain %(version)s")(application)
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        identifier = f"{name}_" if keyword.iskeyword(name) else name
        application.add_command(getattr(import_module(f"mountain.cli.{identifier}"), identifier))
    return application
