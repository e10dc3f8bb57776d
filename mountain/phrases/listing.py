"""Writing several values of one slot as a list, each with its own qualifiers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mountain.language.annotation import Annotation
from mountain.meaning import Fact
from mountain.text.words import plain


@dataclass(frozen=True)
class Listing:
    """`last` is what stands before the last value, by act. `labels` frames a qualifier: "{} goals"."""

    last: Mapping[str, str]
    labels: Mapping[str, str]

    @classmethod
    def learn(cls, annotations: Iterable[Annotation], language: str) -> Listing:
        connectors: dict[str, Counter[str]] = defaultdict(Counter)
        frames: dict[str, Counter[str]] = defaultdict(Counter)
        mentions: Counter[str] = Counter()
        for annotation in annotations:
            draft = annotation.draft
            for position, site in draft.sites.items():
                if site.connectors and site.connectors[-1].strip():
                    for act in (draft.source.act, ""):
                        connectors[act][site.connectors[-1]] += 1
                if site.token is None:
                    key = _label_key(site.facts[0])
                    mentions[key] += 1
                    frames[key].update(_frames(draft.words, position))
        last = {act: counts.most_common(1)[0][0] for act, counts in connectors.items()}
        last.setdefault("", " and " if language.split("-")[0] == "en" else ", ")
        return cls(last, _telling_frames(frames, mentions))

    def parts(self, facts: Sequence[Fact], act: str) -> Iterator[tuple[str, Fact | None]]:
        """The list, piece by piece, each value with its fact."""
        for index, fact in enumerate(facts):
            if index:
                yield self.last.get(act, self.last[""]) if index == len(facts) - 1 else ", ", None
            yield fact.value or "", fact
            for number, qualifier in enumerate(fact.qualifiers):
                frame = self.labels.get(_label_key(qualifier)) or self.labels.get(qualifier.slot)
                before, _, after = (
                    frame.partition("{}") if frame else (f"{qualifier.slot}: ", "", "")
                )
                yield (", " if number else " (") + before, None
                yield qualifier.value or "", qualifier
                yield after + (")" if number == len(fact.qualifiers) - 1 else ""), None


def _label_key(qualifier: Fact) -> str:
    """One goal, two goals."""
    return f"{qualifier.slot}=1" if qualifier.value == "1" else qualifier.slot


def _frames(words: Sequence[str], position: int) -> list[str]:
    before, after = words[position - 1 : position], words[position + 1 : position + 2]
    return [f"{plain(w)} {{}}" for w in before if w.isalpha()] + [
        f"{{}} {plain(w)}" for w in after if w.isalpha()
    ]


def _telling_frames(frames: Mapping[str, Counter[str]], mentions: Counter[str]) -> dict[str, str]:
    """For each qualifier, a word that is often beside it and seldom beside another."""
    labels = {}
    for key, counts in frames.items():
        rivals = [other for other in frames if other.removesuffix("=1") != key.removesuffix("=1")]
        for frame, count in counts.most_common():
            share = count / mentions[key]
            elsewhere = max((frames[o][frame] / (mentions[o] + 5) for o in rivals), default=0)
            if count >= 3 and share >= 0.08 and elsewhere < share / 3:
                labels[key] = frame
                break
    return labels
