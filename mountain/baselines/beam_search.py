"""Beam search over the decoder's words (section 5)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from mountain.baselines.network import Network
from mountain.baselines.vocabulary import BOUNDARY, PADDING, UNKNOWN


@dataclass(frozen=True, slots=True)
class Hypothesis:
    words: tuple[int, ...]
    log_probability: float

    @property
    def score(self) -> float:
        """Per token, the closing boundary included: else the shortest sentence always wins."""
        return self.log_probability / (len(self.words) + 1)


@torch.inference_mode()
def beam_search(
    network: Network,
    source: Sequence[Sequence[int]],
    width: int,
    longest: int,
    barred: Sequence[int] = (),
) -> list[Hypothesis]:
    """Up to `width` sentences of 1 to `longest` known words, none `barred`, best first."""
    encoding, state = network.encode(torch.tensor([source]))
    never = torch.tensor([PADDING, UNKNOWN, *barred])
    live = [Hypothesis((), 0.0)]
    finished: list[Hypothesis] = []
    for length in range(longest):
        previous = [hypothesis.words[-1:] or (BOUNDARY,) for hypothesis in live]
        logits, state = network.decode(torch.tensor(previous), encoding, state)
        scores = logits[:, 0].log_softmax(dim=1)
        scores[:, never] = -torch.inf
        if not length:
            scores[:, BOUNDARY] = -torch.inf
        scores += torch.tensor([[hypothesis.log_probability] for hypothesis in live])
        best = scores.flatten().topk(min(width - len(finished), scores.numel()))
        parents, extended = [], []
        for score, index in zip(best.values.tolist(), best.indices.tolist(), strict=True):
            parent, word = divmod(index, scores.shape[1])
            if score == -torch.inf:
                break
            if word == BOUNDARY:
                finished.append(Hypothesis(live[parent].words, score))
            else:
                parents.append(parent)
                extended.append(Hypothesis((*live[parent].words, word), score))
        if not (live := extended):
            break
        state = state[0][:, parents], state[1][:, parents]
    # With every word barred there is only the empty sentence.
    return sorted(
        finished or live or [Hypothesis((), 0.0)], key=lambda hypothesis: -hypothesis.score
    )
