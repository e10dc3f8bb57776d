"""From aligned sentences to scored phrase pairs (Koehn 2010, section 5.2.5)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from mountain.progress import track
from mountain.smt.alignment import AlignedPair, Links
from mountain.smt.lexical_weighting import WordTranslations
from mountain.smt.phrase_extraction import extract_blocks
from mountain.smt.phrase_table import PhrasePair
from mountain.smt.reordering import landmarks, observed_orientations, orientation_probabilities

# A large corpus gives a source phrase thousands of targets seen once; the decoder tries twenty.
TARGETS_KEPT = 100

# One occurrence of a phrase pair: its links, and its orientations towards its two neighbours.
_Sighting: TypeAlias = tuple[Links, tuple[int, int]]


def score_phrases(pairs: Sequence[AlignedPair], longest: int) -> Iterator[PhrasePair]:
    """The likeliest targets of each source phrase, with their four scores and reordering."""
    sightings, target_counts = _collect(pairs, longest)
    words = WordTranslations(pairs)
    for source in track(sorted(sightings), "Scoring phrases"):
        targets = sightings.pop(source)
        source_words = tuple(source.split())
        source_count = sum(map(len, targets.values()))
        ranked = sorted((-len(seen), target_counts[t], t) for t, seen in targets.items())
        for _, target_count, target in ranked[:TARGETS_KEPT]:
            seen = targets[target]
            count = len(seen)
            links = _commonest_links(seen)
            inverse, direct = words.weights(AlignedPair(source_words, tuple(target.split()), links))
            yield PhrasePair(
                source,
                target,
                translation=(count / target_count, inverse, count / source_count, direct),
                reordering=_reordering(seen),
                alignment=" ".join([f"{s}-{t}" for s, t in links]),
                counts=f"{target_count} {source_count} {count}",
            )


def _collect(
    pairs: Sequence[AlignedPair], longest: int
) -> tuple[dict[str, dict[str, list[_Sighting]]], Counter[str]]:
    """The sightings by source and target phrase, and how often each target phrase was seen."""
    sightings: dict[str, dict[str, list[_Sighting]]] = defaultdict(lambda: defaultdict(list))
    # Millions of sightings take a few thousand forms; sharing them saves most of the memory.
    shared: dict[_Sighting, _Sighting] = {}
    target_counts: Counter[str] = Counter()
    for pair in track(pairs, "Extracting phrases"):
        linked = landmarks(pair)
        for block in extract_blocks(pair, longest):
            source = " ".join(pair.source[block.source_start : block.source_end])
            target = " ".join(pair.target[block.target_start : block.target_end])
            sighting = block.links, observed_orientations(block, linked)
            sightings[source][target].append(shared.setdefault(sighting, sighting))
            target_counts[target] += 1
    return sightings, target_counts


def _commonest_links(seen: Sequence[_Sighting]) -> Links:
    if len(seen) == 1:
        return seen[0][0]
    return Counter(links for links, _ in seen).most_common(1)[0][0]


def _reordering(seen: Sequence[_Sighting]) -> tuple[float, ...]:
    previous, following = [0, 0, 0], [0, 0, 0]
    for _, (towards_previous, towards_next) in seen:
        previous[towards_previous] += 1
        following[towards_next] += 1
    return (*orientation_probabilities(previous), *orientation_probabilities(following))
