"""The loop of `mountain translate`."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from mountain.generator import Generator
from mountain.pauses import collect_only_young_objects, for_good
from mountain.provenance import require_default_model
from mountain.streaming.answers import Style, answer
from mountain.streaming.arrivals import arrivals_from
from mountain.streaming.requests import Request, is_known_name, read_requests

_INPUTS_REMEMBERED = 10_000


def translate_stream(
    model: Path, inputs: BinaryIO, output: TextIO, messages: TextIO, style: Style, jobs: int
) -> bool:
    """Answer each input in order. Returns whether all of them could be answered."""
    collect_only_young_objects()
    with for_good():
        generator = Generator.load(model)
    if style.explain:
        require_default_model(generator, "--explain")
    if inputs.isatty():
        example = f", such as {generator.examples[0]}" if generator.examples else ""
        print(f"Type one input on each line{example}\nCtrl-D ends.", file=messages)
    lines = arrivals_from(inputs, partial(is_known_name, generator.summary))
    requests = read_requests(lines, generator)
    if style.seed is not None:
        requests = _seeded(requests, style.seed)
    if jobs == 1:
        answers = (answer(request, generator, style) for request in requests)
    else:
        from mountain.streaming.workers import answer_in_parallel

        answers = answer_in_parallel(requests, lines, model, generator, style, jobs)
    succeeded = True
    with closing(answers):
        for each in answers:
            if each.messages:
                messages.write(each.messages)
                succeeded = succeeded and not each.failed
            output.write(each.output)
            output.flush()
    return succeeded


def _seeded(requests: Iterable[Request], seed: int) -> Iterator[Request]:
    """Each time that an input comes again it gets the next seed, and so another text."""
    times_seen: OrderedDict[int, int] = OrderedDict()
    for request in requests:
        key = hash(request.source)
        times = times_seen.pop(key, 0)
        times_seen[key] = times + 1
        if len(times_seen) > _INPUTS_REMEMBERED:
            times_seen.popitem(last=False)
        yield replace(request, seed=seed + times)
