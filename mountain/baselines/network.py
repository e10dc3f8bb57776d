"""A bidirectional LSTM encoder, and an LSTM decoder with Luong's attention (section 5)."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from mountain.baselines.vocabulary import PADDING

State = tuple[Tensor, Tensor]

_DROPOUT = 0.25


@dataclass(frozen=True)
class Encoding:
    """`memory` and `keys` are (batch, position, hidden); `padding` is (batch, position)."""

    memory: Tensor
    keys: Tensor
    padding: Tensor


class Network(nn.Module):
    def __init__(self, source_size: int, target_size: int, hidden_size: int) -> None:
        super().__init__()
        half = hidden_size // 2
        hidden = 2 * half
        self.source_embedding = nn.Embedding(source_size, half, padding_idx=PADDING)
        self.target_embedding = nn.Embedding(target_size, half)
        self.encoder = nn.LSTM(half, half, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(half, hidden, batch_first=True)
        self.attention = nn.Linear(hidden, hidden, bias=False)
        self.combination = nn.Linear(2 * hidden, half)
        self.output_bias = nn.Parameter(torch.zeros(target_size))
        self.dropout = nn.Dropout(_DROPOUT)
        # The target embedding is also the output layer, so it starts small and is scaled on input.
        nn.init.normal_(self.target_embedding.weight, std=half**-0.5)
        self._scale = half**0.5

    def encode(self, source: Tensor) -> tuple[Encoding, State]:
        """`source` is (batch, position, 2): a position is a token and a value, which are summed."""
        padding = source[:, :, 0] == PADDING
        embedded = self.dropout(self.source_embedding(source).sum(dim=2))
        packed = pack_padded_sequence(
            embedded, (~padding).sum(dim=1).cpu(), batch_first=True, enforce_sorted=False
        )
        output, final = self.encoder(packed)
        memory, _ = pad_packed_sequence(output, batch_first=True)
        hidden, cell = (torch.cat(tuple(directions), dim=1).unsqueeze(0) for directions in final)
        return Encoding(memory, self.attention(memory), padding), (hidden, cell)

    def decode(self, previous: Tensor, encoding: Encoding, state: State) -> tuple[Tensor, State]:
        """The logits of the word after each of `previous`, which is (batch, length)."""
        embedded = self.dropout(self.target_embedding(previous) * self._scale)
        output, state = self.decoder(embedded, state)
        scores = output @ encoding.keys.transpose(1, 2)
        weights = scores.masked_fill(encoding.padding.unsqueeze(1), -torch.inf).softmax(dim=2)
        combined = self.combination(torch.cat([output, weights @ encoding.memory], dim=2))
        attended = self.dropout(combined.tanh())
        return nn.functional.linear(attended, self.target_embedding.weight, self.output_bias), state
