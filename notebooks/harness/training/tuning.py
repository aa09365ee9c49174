"""Fine-tune every stage at once, each against the labels. Needs the model environment."""

import random
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from harness.training.examples import Example, one_epoch
from harness.training.labelled import Labelled
from harness.training.network import Stage
from roommap.notes.decide import EVENTS
from roommap.notes.encoder import Pieces

BATCH_SIZE = 16
HEAD_SPEED = 5
FROZEN_LAYERS = 1
EARLY_STAGE_WEIGHT = 0.3


class _Item(NamedTuple):
    number: int
    """Its place in the round."""
    ids: Tensor
    pooling: Tensor
    event: int
    involved: Tensor


def fine_tune(
    stages: list[Stage],
    pieces: Pieces,
    notes: Sequence[Labelled],
    rng: random.Random,
    *,
    rounds: Sequence[float],
    rate: float,
) -> None:
    """Each round is a share of the notes. A short round favours those last read worst."""
    network = nn.ModuleList(stages).train()
    layers = nn.ModuleList(layer for stage in stages for layer in stage.layers)
    heads = nn.ModuleList(head for stage in stages for head in (stage.event, stage.involved))
    layers[:FROZEN_LAYERS].requires_grad_(False)
    groups = [
        {"params": layers[FROZEN_LAYERS:].parameters(), "lr": rate},
        {"params": heads.parameters(), "lr": HEAD_SPEED * rate},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    losses = [1.0] * len(notes)
    steps = sum(ceil(len(one_epoch(notes, rng)) * share / BATCH_SIZE) for share in rounds)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 15, steps)
    for share in rounds:
        ranked = sorted(range(len(notes)), key=lambda at: -sqrt(losses[at]) * rng.random() ** 2)
        chosen = ranked[: round(share * len(notes))]
        examples = one_epoch([notes[at] for at in chosen], rng)
        items = [_item(number, example, pieces) for number, example in enumerate(examples)]
        for batch in tqdm(list(_batches(items, rng)), desc="Fine-tuning", mininterval=30):
            loss = _losses(stages, batch)
            loss.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            for item, value in zip(batch, loss.tolist(), strict=True):
                if item.number < len(chosen):
                    losses[chosen[item.number]] = value
    network.eval()


def _item(number: int, example: Example, pieces: Pieces) -> _Item:
    masked = example.masked()
    ids, pooling = pieces(masked)
    involved = [float(name.code.strip("{}") in example.involved) for name in masked.places]
    event = EVENTS.index(example.event)
    return _Item(
        number, torch.tensor(ids), torch.from_numpy(pooling), event, torch.tensor(involved)
    )


def _batches(items: list[_Item], rng: random.Random) -> Iterator[list[_Item]]:
    """Notes of about one length go together, so that little time is spent on padding."""
    items.sort(key=lambda item: len(item.ids) * rng.uniform(0.93, 1.07))
    starts = range(0, len(items), BATCH_SIZE)
    for start in rng.sample(starts, len(starts)):
        yield items[start : start + BATCH_SIZE]


def _losses(stages: list[Stage], batch: list[_Item]) -> Tensor:
    states = pad_sequence([item.ids for item in batch], batch_first=True)
    padding = states == 0
    losses = []
    for stage in stages:
        states, events, tokens = stage(states, padding)
        losses.append(_stage_losses(events, tokens, batch))
    return EARLY_STAGE_WEIGHT * sum(losses[:-1]) + losses[-1]


def _stage_losses(events: Tensor, tokens: Tensor, batch: list[_Item]) -> Tensor:
    targets = torch.tensor([item.event for item in batch])
    of_codes = [
        functional.binary_cross_entropy_with_logits(
            item.pooling @ logits[: len(item.ids)], item.involved, reduction="sum"
        )
        for item, logits in zip(batch, tokens, strict=True)
    ]
    # Where nothing happened, no code is more or less involved than another.
    is_event = targets != EVENTS.index("none")
    of_events = functional.cross_entropy(events, targets, reduction="none")
    return of_events + is_event * torch.stack(of_codes)
