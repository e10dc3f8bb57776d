"""Training the network: early stopping, and the average of the last checkpoints (7.3.1)."""

from __future__ import annotations

import copy
import itertools
import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from mountain.baselines.network import Network
from mountain.baselines.vocabulary import BOUNDARY, PADDING
from mountain.progress import track

_LEARNING_RATE = 0.003
_LABEL_SMOOTHING = 0.05
_AVERAGED = 5
_MOST_CHECKPOINTS = 200
# A checkpoint follows each epoch, but never after fewer or more updates than these.
_FEWEST_UPDATES, _MOST_UPDATES = 60, 400
# The learning rate halves when the loss falls by less than this; so many halvings end training.
_LEAST_GAIN, _PATIENCE = 0.003, 4


@dataclass(frozen=True, slots=True)
class Example:
    source: tuple[tuple[int, ...], ...]
    target: tuple[int, ...]


@dataclass(frozen=True)
class Checkpoint:
    """A network on the CPU, and its cross-entropy on the development examples, in nats a token."""

    network: Network
    loss: float


@dataclass(frozen=True)
class Fit:
    best: Checkpoint
    averaged: Checkpoint
    epochs: float


def fit(
    network: Network,
    examples: Sequence[Example],
    development: Sequence[Example],
    epochs: int | None,
    seed: int,
) -> Fit:
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, fused=True)
    batch_size = 16 if len(examples) < 2000 else 32
    per_epoch = math.ceil(len(examples) / batch_size)
    interval = min(max(per_epoch, _FEWEST_UPDATES), _MOST_UPDATES)
    most_updates = epochs * per_epoch if epochs else _MOST_CHECKPOINTS * max(interval, per_epoch)
    batches = _shuffled_batches(examples, batch_size, random.Random(seed))
    recent: deque[Network] = deque(maxlen=_AVERAGED)
    best = Checkpoint(network, math.inf)
    updates = stalls = 0
    for _ in track(range(math.ceil(most_updates / interval)), "Training the network"):
        for batch in itertools.islice(batches, min(interval, most_updates - updates)):
            _update(network, optimiser, batch)
            updates += 1
        latest = _checkpoint(network, development)
        recent.append(latest.network)
        if latest.loss > best.loss - _LEAST_GAIN:
            stalls += 1
            optimiser.param_groups[0]["lr"] /= 2
        best = min(best, latest, key=lambda checkpoint: checkpoint.loss)
        if stalls == _PATIENCE:
            break
    return Fit(best, _checkpoint(average(recent), development), updates / per_epoch)


def average(networks: Sequence[Network]) -> Network:
    states = [network.state_dict() for network in networks]
    mean = copy.deepcopy(networks[0])
    mean.load_state_dict(
        {name: torch.stack([state[name] for state in states]).mean(dim=0) for name in states[0]}
    )
    return mean


def _shuffled_batches(
    examples: Sequence[Example], size: int, chance: random.Random
) -> Iterator[Sequence[Example]]:
    """Batches without end. Each holds targets of about one length, which saves on padding."""
    while True:
        ordered = sorted(examples, key=lambda example: len(example.target) * chance.uniform(1, 1.2))
        batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        chance.shuffle(batches)
        yield from batches


def _update(network: Network, optimiser: torch.optim.Optimizer, batch: Sequence[Example]) -> None:
    network.train()
    optimiser.zero_grad()
    torch.autograd.backward(_summed_loss(network, batch, _LABEL_SMOOTHING) / len(batch))
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
    optimiser.step()


def _checkpoint(network: Network, development: Sequence[Example]) -> Checkpoint:
    network.eval()
    ordered = sorted(development, key=lambda example: len(example.target))
    with torch.no_grad():
        loss = sum(
            _summed_loss(network, ordered[start : start + 64], 0.0).item()
            for start in range(0, len(ordered), 64)
        )
    tokens = sum(len(example.target) + 1 for example in ordered)
    return Checkpoint(copy.deepcopy(network).cpu(), loss / tokens)


def _summed_loss(network: Network, batch: Sequence[Example], smoothing: float) -> Tensor:
    def padded(rows: Sequence[Sequence[object]]) -> Tensor:
        tensors = [torch.tensor(row) for row in rows]
        return pad_sequence(tensors, True, PADDING).to(network.output_bias.device)

    target = padded([(BOUNDARY, *example.target, BOUNDARY) for example in batch])
    encoding, state = network.encode(padded([example.source for example in batch]))
    logits, _ = network.decode(target[:, :-1], encoding, state)
    return torch.nn.functional.cross_entropy(
        logits.flatten(end_dim=1),
        target[:, 1:].flatten(),
        ignore_index=PADDING,
        reduction="sum",
        label_smoothing=smoothing,
    )
