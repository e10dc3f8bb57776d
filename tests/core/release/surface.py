"""Prints the names that a program may rely on. `surface.txt` holds those of release 1."""

import dataclasses
import inspect
import tempfile
import tomllib
from pathlib import Path

import mountain
from mountain import cli
from mountain.options import Options


def callable_names(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        is_positional = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        yield f"{name}({parameter.name}{f' at {place}' * is_positional})"


def python_names():
    for name in mountain.__all__:
        thing = getattr(mountain, name)
        yield name
        if inspect.isfunction(thing) or dataclasses.is_dataclass(thing) and name != "Generator":
            yield from callable_names(name, thing)
        for member, function in vars(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and inspect.isfunction(function):
                yield from callable_names(f"{name}.{member}", function)
    yield from (f"train({field.name})" for field in dataclasses.fields(Options))


def flags(path, command):
    yield from (f"{path} {flag}" for each in command.params for flag in each.opts)
    for name, below in getattr(command, "commands", {}).items():
        yield from flags(f"{path} {name}", below)


def model_names():
    generator = mountain.train("demo")
    yield from (f"weight {name}" for name in generator.weights)
    with tempfile.TemporaryDirectory() as folder:
        generator.save(Path(folder) / "model")
        settings = tomllib.loads((Path(folder) / "model" / "internal-language.toml").read_text())
    yield from (f"setting {name}" for name in settings)


def names():
    commands = (cli._application(name) for name in cli.COMMANDS)
    found = (each for command in commands for each in flags("mountain", command))
    return sorted({*python_names(), *found, *model_names()})


if __name__ == "__main__":
    print("\n".join(names()))
