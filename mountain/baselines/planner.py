"""The sentence planner: a Markov chain over slots that orders and divides them (section 4)."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

END = "<end>"

Plan = list[tuple[str, ...]]

# The paper gives no constants; these gave the best F1 on validation records, of six settings tried.
# Each penalty shrinks by its step with every other token.
_END_PENALTY, _END_STEP = 0.6, 0.2
_NAME_PENALTY, _NAME_STEP = 1.0, 0.03
_GREEDY_SHARE = 0.5


@dataclass(frozen=True)
class Planner:
    """`following` gives the next token's probabilities after two tokens, one, or none (the start).

    `name` is the token of the subject, which a plan may repeat.
    """

    following: Mapping[tuple[str, ...], Mapping[str, float]]
    name: str

    @classmethod
    def estimate(cls, plans: Iterable[Plan], name: str) -> Planner:
        counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for plan in plans:
            sequence = flattened(plan)
            for position, token in enumerate(sequence):
                for context in _contexts(sequence[max(0, position - 2) : position]):
                    counts[context][token] += 1
        return cls({context: _normalised(seen) for context, seen in counts.items()}, name)

    def plan(self, tokens: Sequence[str], *, stochastic: bool = False, seed: int = 0) -> Plan:
        """Token sentences for `tokens`, which repeat once for each value of a slot."""
        chance = random.Random(f"{seed} {sorted(tokens)}")
        remaining = Counter(sorted(tokens))
        repeatable = {END, self.name} if self.name in remaining else {END}
        penalties = {END: _END_PENALTY, self.name: 0.0}
        sequence: list[str] = []
        while remaining and len(sequence) < 2 * len(tokens):
            choices = self._choices(sequence[-2:], remaining.keys() | repeatable, penalties)
            if not choices:
                token = chance.choice(list(remaining))
            elif stochastic and chance.random() > _GREEDY_SHARE:
                (token,) = chance.choices(list(choices), list(choices.values()))
            else:
                token = max(choices, key=choices.__getitem__)
            sequence.append(token)
            remaining -= Counter([token])
            penalties = {
                END: _END_PENALTY if token == END else penalties[END] - _END_STEP,
                self.name: _NAME_PENALTY
                if token == self.name
                else penalties[self.name] - _NAME_STEP,
            }
        return _divided(sequence)

    def _choices(
        self, history: Sequence[str], allowed: set[str], penalties: Mapping[str, float]
    ) -> dict[str, float]:
        """The allowed tokens that keep some probability, after the longest context with any."""
        for context in _contexts(history):
            choices = {
                token: left
                for token, probability in self.following.get(context, {}).items()
                if token in allowed and (left := probability - max(penalties.get(token, 0), 0)) > 0
            }
            if choices:
                return choices
        return {}


def _contexts(history: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(history[start:]) for start in range(len(history))] or [()]


def _normalised(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    return {token: counts[token] / total for token in sorted(counts)}


def flattened(plan: Plan) -> list[str]:
    return [token for sentence in plan for token in (*sentence, END)]


def _divided(sequence: Iterable[str]) -> Plan:
    sentences: list[list[str]] = [[]]
    for token in sequence:
        if token == END:
            sentences.append([])
        else:
            sentences[-1].append(token)
    return [tuple(sentence) for sentence in sentences if sentence]


@dataclass(frozen=True)
class PlanScores:
    recall: float
    precision: float
    accuracy: float
    f1: float


def score_plan(plan: Plan, reference: Plan) -> PlanScores:
    """The measures of appendix B: accuracy compares positions, the others sets of tokens."""
    planned, wanted = flattened(plan), flattened(reference)
    shared = len(set(planned) & set(wanted))
    if not shared:
        return PlanScores(0.0, 0.0, 0.0, 0.0)
    recall, precision = shared / len(set(wanted)), shared / len(set(planned))
    in_place = sum(ours == theirs for ours, theirs in zip(planned, wanted, strict=False))
    return PlanScores(
        recall, precision, in_place / len(planned), 2 * recall * precision / (recall + precision)
    )
