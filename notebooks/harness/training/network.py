"""The base encoder, cut into stages that each end in heads. Needs the model environment."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel

from harness.training import BASE_MODEL, BASE_REVISION
from roommap.notes.decide import EVENTS

STAGE_ENDS = (6, 8, 10, 12)
WIDTH, HEADS = 384, 6
SPAN = 48
"""Tokens further apart than this count as equally far."""


class Layer(nn.Module):
    """A DeBERTa layer whose position keys and queries are computed once, not for every note."""

    def __init__(self, base: Any, positions: Tensor) -> None:
        super().__init__()
        attention = base.attention.self
        parts = (attention.query_proj, attention.key_proj, attention.value_proj)
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.project.weight.data = torch.cat([part.weight.data for part in parts])
        self.project.bias.data = torch.cat([part.bias.data for part in parts])
        self.position_queries, self.position_keys = (
            nn.Parameter(part(positions).view(2 * SPAN, HEADS, -1).permute(1, 2, 0).contiguous())
            for part in parts[:2]
        )
        self.mix, self.widen, self.narrow = base.attention.output, base.intermediate, base.output

    def forward(self, states: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
        batch, size = len(states), WIDTH // HEADS
        projected = self.project(states).view(batch, -1, 3 * HEADS, size).transpose(1, 2)
        queries, keys, values = projected.split(HEADS, 1)
        scores = (
            queries @ keys.transpose(2, 3)
            + (queries @ self.position_keys).gather(3, distances)
            + (keys @ self.position_queries).transpose(2, 3).gather(2, distances)
        ) * (3 * size) ** -0.5
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None], -1e4)
        attended = (scores.softmax(3) @ values).transpose(1, 2).reshape(batch, -1, WIDTH)
        states = self.mix(attended, states)
        return self.narrow(self.widen(states), states)


class Stage(nn.Module):
    """Gives its states, logits for the note's event, and a logit for each token's involvement."""

    def __init__(self, entry: nn.Module, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.entry = entry
        self.layers = nn.ModuleList(layers)
        self.event = nn.Linear(WIDTH, len(EVENTS))
        self.involved = nn.Linear(WIDTH, 1)

    def forward(self, given: Tensor, padding: Tensor | None = None) -> tuple[Tensor, ...]:
        states = self.entry(given)
        order = torch.arange(states.shape[1])
        distances = (order[:, None] - order + SPAN).clamp(0, 2 * SPAN - 1)
        distances = distances.expand(len(states), HEADS, -1, -1)
        for layer in self.layers:
            states = layer(states, distances, padding)
        if padding is None:
            mean = states.mean(1)
        else:
            mean = (states * ~padding[..., None]).sum(1) / (~padding).sum(1, keepdim=True)
        return states, self.event(mean), self.involved(states)[..., 0]


def pretrained_stages(piece_ids: list[int]) -> list[Stage]:
    base = AutoModel.from_pretrained(BASE_MODEL, revision=BASE_REVISION)
    positions = base.encoder.get_rel_embedding().detach()
    middle = len(positions) // 2
    layers = [Layer(each, positions[middle - SPAN : middle + SPAN]) for each in base.encoder.layer]
    pieces = nn.Embedding.from_pretrained(base.embeddings.word_embeddings.weight[piece_ids])
    embed = nn.Sequential(pieces, base.embeddings.LayerNorm, base.embeddings.dropout)
    return [
        Stage(nn.Identity() if start else embed.requires_grad_(False), layers[start:end])
        for start, end in pairwise((0, *STAGE_ENDS))
    ]
