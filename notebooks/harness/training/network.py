"""The base encoder, cut into stages that each end in heads. Needs the model environment."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from harness.training import BASE_MODEL, BASE_REVISION
from roommap.notes.belief import EVENTS, TAGS

STAGE_ENDS = (6, 8, 10)
"""The base model's last two layers are left out, for size and speed."""
FROZEN_LAYERS = 3
WIDTH, HEADS = 768, 12
SPAN = 48
"""Tokens further apart than this count as equally far."""
RANK, GAIN = 16, 2


def _in_bytes(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Each row as int8, and the scale that restores it."""
    scale = rows.abs().amax(1, keepdim=True).float().clamp(min=1e-20) / 127
    return rows.float().div(scale).round_().to(torch.int8), scale


def _product(rows: Tensor, weights: Tensor, weight_scale: Tensor) -> Tensor:
    small, scale = _in_bytes(rows)
    return (
        torch._int_mm(small, weights.T)
        .bfloat16()
        .mul_(scale.bfloat16())
        .mul_(weight_scale.T.bfloat16())
    )


class _Frozen(torch.autograd.Function):
    """The product with weights that do not learn. Both ways it is in int8, which is far faster."""

    @staticmethod
    def forward(context: Any, rows: Tensor, layer: "Adapted") -> Tensor:
        context.layer = layer
        return _product(rows, *layer.forwards).add_(layer.base.bias.bfloat16())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _product(gradient, *context.layer.backwards), None


class Adapted(nn.Module):
    """A frozen linear layer with a low-rank correction (LoRA)."""

    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.forwards = _in_bytes(base.weight)
        self.backwards = _in_bytes(base.weight.T.contiguous())
        self.down = nn.Linear(base.in_features, RANK, bias=False)
        self.up = nn.Parameter(torch.zeros(RANK, base.out_features))

    def forward(self, given: Tensor) -> Tensor:
        rows = given.flatten(0, 1).bfloat16()
        result = _Frozen.apply(rows, self)
        if self.up.requires_grad:
            result = result.addmm_(self.down(rows), self.up.bfloat16(), alpha=GAIN)
        return result.unflatten(0, given.shape[:2])

    def merged(self) -> nn.Linear:
        self.base.weight.data += GAIN * self.up.data.T @ self.down.weight.data
        return self.base


class Layer(nn.Module):
    """A DeBERTa layer whose position keys and queries are computed once, not for every note."""

    def __init__(self, base: Any, positions: Tensor) -> None:
        super().__init__()
        attention = base.attention.self
        parts = (attention.query_proj, attention.key_proj, attention.value_proj)
        project = nn.Linear(WIDTH, 3 * WIDTH).requires_grad_(False)
        project.weight.data = torch.cat([part.weight for part in parts])
        project.bias.data = torch.cat([part.bias for part in parts])
        self.position_queries, self.position_keys = (
            nn.Buffer(part(positions).view(2 * SPAN, HEADS, -1).permute(1, 2, 0).contiguous())
            for part in parts[:2]
        )
        linears = (project, base.attention.output.dense, base.intermediate.dense, base.output.dense)
        self.linears = nn.ModuleList(map(Adapted, linears))
        self.norms = nn.ModuleList([base.attention.output.LayerNorm, base.output.LayerNorm])

    def forward(self, states: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
        project, mix, widen, narrow = self.linears
        batch, size = len(states), WIDTH // HEADS
        projected = project(states).view(batch, -1, 3 * HEADS, size).transpose(1, 2)
        queries, keys, values = projected.split(HEADS, 1)
        scores = (
            queries @ keys.transpose(2, 3)
            + (queries @ self.position_keys).gather(3, distances)
            + (keys @ self.position_queries).transpose(2, 3).gather(2, distances)
        ) * (3 * size) ** -0.5
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None], -1e4)
        attended = (scores.softmax(3) @ values).transpose(1, 2).reshape(batch, -1, WIDTH)
        states = self.norms[0](states + mix(attended))
        return self.norms[1](states + narrow(functional.gelu(widen(states))))


class Stage(nn.Module):
    """Gives its states, the logits of the whole note, and those of each token."""

    def __init__(self, entry: nn.Module, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.entry = entry
        self.layers = nn.ModuleList(layers)
        # A learnt weighting, so that one item among long minutes is not averaged away.
        self.salience = nn.Linear(WIDTH, 1)
        self.of_note = nn.Linear(WIDTH, len(EVENTS) + 1)
        self.of_tokens = nn.Linear(WIDTH, len(TAGS) + 2)

    def forward(self, given: Tensor, padding: Tensor | None = None) -> tuple[Tensor, ...]:
        states = self.entry(given)
        order = torch.arange(states.shape[1])
        distances = (order[:, None] - order + SPAN).clamp(0, 2 * SPAN - 1)
        distances = distances.expand(len(states), HEADS, -1, -1)
        for layer in self.layers:
            states = layer(states, distances, padding)
        with torch.autocast("cpu", enabled=False):
            salience = self.salience(states)
            if padding is not None:
                salience = salience.masked_fill(padding[..., None], -1e4)
            pooled = (states * salience.softmax(1)).sum(1)
            return states, self.of_note(pooled), self.of_tokens(states)


def pretrained_stages() -> list[Stage]:
    base = AutoModel.from_pretrained(BASE_MODEL, revision=BASE_REVISION, dtype=torch.float32)
    positions = base.requires_grad_(False).encoder.get_rel_embedding()
    middle = len(positions) // 2
    layers = [
        Layer(each, positions[middle - SPAN : middle + SPAN])
        for each in base.encoder.layer[: STAGE_ENDS[-1]]
    ]
    nn.ModuleList(layers[:FROZEN_LAYERS]).requires_grad_(False)
    embed = nn.Sequential(base.embeddings.word_embeddings, base.embeddings.LayerNorm)
    return [
        Stage(nn.Identity() if start else embed, layers[start:end])
        for start, end in pairwise((0, *STAGE_ENDS))
    ]
