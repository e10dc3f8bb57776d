"""Writing several values of one slot as a list, each with its own qualifiers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mountain.language.annotation import Annotation
from mountain.language.settings import Settings
from mountain.meaning import Fact
from mountain.text.english import is_english
from mountain.text.words import plain


@dataclass(frozen=True)
class Listing:
    """`last` stands before the last value, by act. `labels` frames a qualifier: "{} goals"."""

    last: Mapping[str, str]
    labels: Mapping[str, str]
    english: bool

    @classmethod
    def learn(cls, annotations: Iterable[Annotation], settings: Settings, language: str) -> Listing:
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
                    key = site.facts[0].slot
                    mentions[key] += 1
                    frames[key].update(_frames(draft.words, position))
        last = {act: counts.most_common(1)[0][0] for act, counts in connectors.items()}
        last.setdefault("", " and " if is_english(language) else ", ")
        given = {
            n: s.wording.replace("{value}", "{}") for n, s in settings.slots.items() if s.wording
        }
        return cls(last, {**_telling_frames(frames, mentions), **given}, is_english(language))

    def parts(self, facts: Sequence[Fact], act: str) -> Iterator[tuple[str, Fact | None]]:
        """The list, piece by piece, each value with its fact."""
        for index, fact in enumerate(facts):
            if index:
                yield self.last.get(act, self.last[""]) if index == len(facts) - 1 else ", ", None
            yield fact.value or "", fact
            for number, qualifier in enumerate(fact.qualifiers):
                frame = self.labels.get(qualifier.slot)
                before, _, after = (
                    frame.partition("{}") if frame else (f"{qualifier.slot}: ", "", "")
                )
                if self.english and qualifier.value == "1":
                    after = after.removesuffix("s")
                yield (", " if number else " (") + before, None
                yield qualifier.value or "", qualifier
                yield after + (")" if number == len(fact.qualifiers) - 1 else ""), None


def _frames(words: Sequence[str], position: int) -> list[str]:
    before, after = words[position - 1 : position], words[position + 1 : position + 2]
    return [f"{plain(w)} {{}}" for w in before if w.isalpha() and len(w) > 3] + [
        f"{{}} {plain(w)}" for w in after if w.isalpha() and len(w) > 3
    ]


def _telling_frames(frames: Mapping[str, Counter[str]], mentions: Counter[str]) -> dict[str, str]:
    """For each qualifier, a word that is often beside it and seldom beside another."""
    labels = {}
    for key, counts in frames.items():
        rivals = [other for other in frames if other != key]
        for frame, count in counts.most_common():
            share = count / mentions[key]
            elsewhere = max((frames[o][frame] / (mentions[o] + 5) for o in rivals), default=0)
            if count >= 8 and share >= 0.03 and elsewhere < share / 3:
                labels[key] = frame
                break
    return labels
