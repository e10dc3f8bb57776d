"""The verb or noun that an English modifier hangs from (Hindle and Rooth 1993).

"From Acme" is said of a game and not of its release, though both may stand just before it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mountain.phrases.frames import LIGHT_VERBS, OBJECT, is_modifier, stem
from mountain.phrases.phrase import SAME, Frame, Phrase

if TYPE_CHECKING:
    from mountain.phrases.uses import Use

# The words since the last verb that a modifier could hang from.
Hosts = frozenset[str]
NO_HOSTS: Hosts = frozenset()

# The chance of a fault at a new host, for a modifier that has shown all of its own.
_NEW_HOST = 0.28
# Its doubt is a quarter of that at about so many uses. A few show little: most modifiers are free.
_FEW_USES = 20
_ROUNDS = 4
_BARE = " alone"
# A host needs so many of a modifier's uses, and this share of them.
_LEAST, _SLIP = 0.3, 0.06
# From this doubt on, an example's sentence is not used whole.
_LOOSE = 0.15


@dataclass(frozen=True)
class Attachment:
    """By a modifier's hinge and key: its `hosts`, and the `doubts` of any other."""

    hosts: dict[str, Hosts] = field(default_factory=dict)
    doubts: dict[str, float] = field(default_factory=dict)

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[Use]]) -> Attachment:
        seen: Counter[tuple[str, Hosts]] = Counter()
        chances: Counter[str] = Counter()
        for sentence in sentences:
            hosts = NO_HOSTS
            for use in sentence:
                if hosts and is_modifier(use.frame.hinge) and not use.shape.anchor:
                    seen[f"{use.frame.hinge} {use.shape.key}", hosts] += 1
                chances.update(hosts)
                hosts = hosts_after(hosts, use.frame)
        found, doubts = {}, {}
        for name, counts in _shared_out(seen, chances).items():
            uses = sum(counts.values())
            found[name] = frozenset(h for h, n in counts.items() if n >= max(_LEAST, _SLIP * uses))
            shown = uses / (uses + len(found[name]) + _FEW_USES)
            doubts[name] = round(_NEW_HOST * shown**2, 2)
        return cls(found, doubts)

    def mark_loose(self, sentences: Iterable[Sequence[Use]]) -> None:
        for sentence in sentences:
            hosts = NO_HOSTS
            for use in sentence:
                use.is_loose = self.doubt(hosts, use) >= _LOOSE
                hosts = hosts_after(hosts, use.frame)

    def doubt(self, hosts: Hosts, phrase: Phrase | Use, has_gap: bool = False) -> float:
        """Where a question's verb `has_gap`, a modifier settles what is asked."""
        name = f"{phrase.frame.hinge} {phrase.shape.key}"
        is_new = (
            hosts
            and not phrase.shape.anchor
            and name in self.hosts
            and hosts.isdisjoint(self.hosts[name])
        )
        return (_NEW_HOST if has_gap else self.doubts[name]) if is_new else 0.0


def hosts_after(hosts: Hosts, own: Frame) -> Hosts:
    """A name is a host only as a subject or an object, and "is" only where no noun follows.

    A verb that has its object is another host than one that has none.
    """
    is_loose = is_modifier(own.hinge)
    found = ({own.noun} if is_loose else {own.noun, own.head}) - {SAME, ""}
    if own.verb == SAME:
        is_object = found and not own.hinge
        return frozenset(map(_with_object, hosts - {"is"}) if is_object else hosts) | found
    found -= {own.subject}
    if own.verb in LIGHT_VERBS:
        return frozenset(found or ["is"])
    verb = stem(own.verb) + _BARE * (OBJECT not in own.used)
    # "A game | released in 2010" is still a game.
    return frozenset((*found, verb, *(hosts if is_loose else ())))


def _with_object(host: str) -> str:
    return host.removesuffix(_BARE)


def _shared_out(
    seen: Counter[tuple[str, Hosts]], chances: Counter[str]
) -> dict[str, dict[str, float]]:
    """By EM, each use goes to the hosts that have its modifier most often, when they could."""
    counts: dict[str, dict[str, float]] = {}
    for _ in range(_ROUNDS):
        before, counts = counts, defaultdict(lambda: defaultdict(float))
        for (name, hosts), count in seen.items():
            rates = {
                h: before[name][h] / (chances[h] + 1) if before else 1.0 for h in sorted(hosts)
            }
            total = sum(rates.values())
            for host, rate in rates.items():
                counts[name][host] += count * rate / total
    return counts
