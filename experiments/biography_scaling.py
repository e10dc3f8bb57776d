"""Time and memory of `mountain train` as the number of Wikipedia records grows (Linux only).

python experiments/biography_scaling.py [RECORDS ...]

The larger corpora are not real: they repeat the 1,200 training records with altered values.
"""

from __future__ import annotations

import argparse
import itertools
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmark.processes import MOUNTAIN, Cost, cost_of
from markdown_table import print_table

from mountain import Fact, Pair, load_corpus

WHOLE_RELEASE = 428_748
# A value that this many records share, such as a country, would recur in a larger corpus too.
_COMMON = 10
_FIRST_WORD = re.compile(r"[^\W\d_]{3,}")


def _records(pairs: Sequence[Pair]) -> Iterator[dict[str, Any]]:
    """The records, then copy after copy in which every rare value has a new spelling."""
    holders = Counter(value for pair in pairs for value in {f.value for f in pair.meaning.facts})
    for copy in itertools.count():
        suffix = "".join(chr(ord("a") + int(digit)) for digit in str(copy)) if copy else ""
        for pair in pairs:
            rare = [fact.value for fact in pair.meaning.facts if holders[fact.value] < _COMMON]
            yield _record(pair, {value: _altered(value, suffix) for value in rare})


def _altered(value: str, suffix: str) -> str:
    return _FIRST_WORD.sub(rf"\g<0>{suffix}", value, count=1)


def _record(pair: Pair, altered: dict[str, str]) -> dict[str, Any]:
    def statement(fact: Fact) -> dict[str, Any]:
        qualifiers: dict[str, list[str]] = {}
        for qualifier in fact.qualifiers:
            qualifiers.setdefault(qualifier.slot, []).append(qualifier.value)
        return {"mainsnak": altered.get(fact.value, fact.value), "qualifiers": qualifiers}

    record: dict[str, Any] = {}
    for fact in pair.meaning.facts:
        record.setdefault(fact.slot, []).append(statement(fact))
    record["Name_ID"] = record["Name_ID"][0]["mainsnak"]
    # Common values match too, and stay, so that a rare one is not altered inside them.
    values = sorted({fact.value for fact in pair.meaning.facts}, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, values))})(?!\w)"
    text = re.sub(pattern, lambda match: altered.get(match[0], match[0]), pair.text)
    return record | {"TEXT": [sentence.split() for sentence in text.split("\n")]}


def _cost(pairs: Sequence[Pair], size: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "people.jsonl")
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(r)}\n" for r in itertools.islice(_records(pairs), size))
        return cost_of([*MOUNTAIN, "train", "--corpus", corpus, "--model", Path(folder, "model")])


def _projected(costs: dict[int, Cost]) -> Cost:
    """The straight line through the two largest runs."""
    (fewer, small), (more, large) = sorted(costs.items())[-2:]
    stretch = (WHOLE_RELEASE - more) / (more - fewer)
    return Cost(
        large.seconds + stretch * (large.seconds - small.seconds),
        large.megabytes + stretch * (large.megabytes - small.megabytes),
    )


def _row(label: str, size: int, cost: Cost) -> list[str]:
    each = 1000 * cost.seconds / size
    return [f"{size:,}, {label}", f"{cost.seconds:,.1f}", f"{each:.2f}", f"{cost.megabytes:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="*", type=int, default=[1_200, 12_000, 120_000])
    pairs = load_corpus("wikipedia-person").train
    costs = {size: _cost(pairs, size) for size in sorted(set(parser.parse_args().records))}
    rows = [
        _row("real" if size <= len(pairs) else "repeated with altered values", size, cost)
        for size, cost in costs.items()
    ]
    if len(costs) > 1:
        rows.append(_row("projected", WHOLE_RELEASE, _projected(costs)))
    print_table("The phrase realiser", ["records", "CPU s", "ms a record", "peak MB"], rows)


if __name__ == "__main__":
    main()
