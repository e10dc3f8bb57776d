"""Every phrase pair that is consistent with a word alignment (Koehn 2010, section 5.2)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mountain.smt.alignment import AlignedPair, Links


class Block(NamedTuple):
    """Where a phrase pair lies in a sentence pair. `links` count from the block's corner."""

    source_start: int
    source_end: int
    target_start: int
    target_end: int
    links: Links


def extract_blocks(pair: AlignedPair, longest: int) -> Iterator[Block]:
    """Blocks of at most `longest` words a side that hold a link, and that no link leaves."""
    sources_of: list[list[int]] = [[] for _ in pair.target]
    # links_before[s] is the number of links of the source words before s.
    links_before = [0] * (len(pair.source) + 1)
    for source, target in pair.links:
        sources_of[target].append(source)
        for later in range(source + 1, len(links_before)):
            links_before[later] += 1

    for target_start in range(len(pair.target)):
        links: list[tuple[int, int]] = []
        low, high = len(pair.source), 0
        for offset, sources in enumerate(sources_of[target_start : target_start + longest]):
            for source in sources:
                links.append((source, offset))
                low, high = min(low, source), max(high, source + 1)
            if high - low > longest:
                break
            if not links or links_before[high] - links_before[low] != len(links):
                continue
            # Unaligned source words on either side may join the phrase.
            for start in range(low, max(high - longest, 0) - 1, -1):
                if links_before[start] != links_before[low]:
                    break
                shifted = tuple([(source - start, target) for source, target in links])
                for end in range(high, min(start + longest, len(pair.source)) + 1):
                    if links_before[end] != links_before[high]:
                        break
                    yield Block(start, end, target_start, target_start + offset + 1, shifted)
