"""Fine-tune every stage at once, each against the labels. Needs the model environment."""

from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from harness.training.examples import Example, Target, Targets
from harness.training.network import Stage
from harness.training.variations import varied
from roommap.notes.belief import EVENTS, TAGS
from roommap.notes.encoder import Pieces

BATCH_TOKENS = 640
WARM_UP_STEPS = 20
EARLY_STAGE_WEIGHT = 0.3
TAG_WEIGHT = 0.2
_UNSEEN_LOSS = 4.0


class Round(NamedTuple):
    """One pass, over which the learning rate falls in a straight line."""

    sets: Sequence[tuple[Sequence[Example], float]]
    """Notes, and the share of them to draw. The draw favours those last read worst."""
    first_rate: float
    last_rate: float


class _Item(NamedTuple):
    source: str
    ids: Tensor
    pooling: Tensor
    target: Target


class Tuner:
    """Saves itself after each round, and resumes from there."""

    def __init__(self, stages: list[Stage], pieces: Pieces, seed: int, checkpoint: Path) -> None:
        self._stages, self._pieces, self._seed, self._checkpoint = stages, pieces, seed, checkpoint
        self._weights = [each for each in nn.ModuleList(stages).parameters() if each.requires_grad]
        self._optimiser = torch.optim.AdamW(self._weights, betas=(0.9, 0.98), fused=True)
        self._losses: dict[str, float] = {}
        self._rounds_done = 0
        if checkpoint.exists():
            self._rounds_done, weights, optimiser, self._losses = torch.load(checkpoint)
            self._optimiser.load_state_dict(optimiser)
            for own, saved in zip(self._weights, weights, strict=True):
                own.data.copy_(saved)

    def tune(self, rounds: Sequence[Round]) -> None:
        for each in rounds[self._rounds_done :]:
            self._tune(each, Random(f"{self._seed}/{self._rounds_done}"))
            self._rounds_done += 1
            state = (self._rounds_done, self._weights, self._optimiser.state_dict(), self._losses)
            torch.save(state, self._checkpoint)

    def _tune(self, plan: Round, rng: Random) -> None:
        everything = [note for notes, _ in plan.sets for note in notes]
        drawn = [note for notes, share in plan.sets for note in self._draw(notes, share, rng)]
        target_of = Targets(everything)
        items = [
            self._item(source, target_of(example))
            for source, example in varied(drawn, everything, rng)
        ]
        batches = list(_batches(items, rng))
        rng.shuffle(batches)
        progress = tqdm(batches, desc=f"Round {self._rounds_done + 1}", mininterval=30)
        smoothed = 0.0
        for step, batch in enumerate(progress):
            rate = plan.first_rate + (plan.last_rate - plan.first_rate) * step / len(batches)
            warmth = 1 if self._rounds_done else min((step + 1) / WARM_UP_STEPS, 1)
            self._optimiser.param_groups[0]["lr"] = rate * warmth
            loss = _losses(self._stages, batch)
            # By the square root, so that a batch of a few long notes neither rules nor vanishes.
            (loss.sum() / sqrt(len(batch))).backward()
            nn.utils.clip_grad_norm_(self._weights, 5.0)
            self._optimiser.step()
            self._optimiser.zero_grad()
            self._losses |= zip((item.source for item in batch), loss.tolist(), strict=True)
            smoothed += (loss.mean().item() - smoothed) / min(step + 1, 40)
            progress.set_postfix(loss=smoothed, refresh=False)

    def _draw(self, notes: Sequence[Example], share: float, rng: Random) -> list[Example]:
        def priority(note: Example) -> float:
            return sqrt(self._losses.get(note.text, _UNSEEN_LOSS)) * rng.random() ** 2

        return sorted(notes, key=priority, reverse=True)[: round(share * len(notes))]

    def _item(self, source: str, target: Target) -> _Item:
        ids, pooling = self._pieces(target.masked)
        return _Item(source, torch.tensor(ids), torch.from_numpy(pooling), target)


def _batches(items: list[_Item], rng: Random) -> Iterator[list[_Item]]:
    """Notes of about one length go together, so that little time is spent on padding."""
    batch: list[_Item] = []
    for item in sorted(items, key=lambda item: len(item.ids) * rng.uniform(0.97, 1.03)):
        batch.append(item)
        if len(batch) * len(item.ids) >= BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch


def _losses(stages: list[Stage], batch: list[_Item]) -> Tensor:
    states = pad_sequence([item.ids for item in batch], batch_first=True)
    padding = states == 0
    outputs = []
    with torch.autocast("cpu", torch.bfloat16):
        for stage in stages:
            states, *logits = stage(states, padding)
            outputs.append(logits)
    of_notes, of_tokens = (torch.stack(each, 1) for each in zip(*outputs, strict=True))
    losses = [
        _loss(of_note, item.pooling @ tokens[:, : len(item.ids)], item.target)
        for item, of_note, tokens in zip(batch, of_notes, of_tokens, strict=True)
    ]
    return torch.stack(losses) @ torch.tensor([EARLY_STAGE_WEIGHT] * (len(stages) - 1) + [1])


def _loss(of_note: Tensor, of_words: Tensor, target: Target) -> Tensor:
    """For each stage, how unlikely it finds the labelled reading and the marked mentions."""
    events = [EVENTS.index(event) for event in target.events]
    loss = -of_note[:, : len(EVENTS)].log_softmax(1)[:, events].logsumexp(1)
    tags = of_words[..., : len(TAGS)].log_softmax(2)[:, list(target.tags)]
    wanted = [TAGS.index(tag) for tag in target.tags.values()]
    loss = loss - TAG_WEIGHT * tags[:, range(len(wanted)), wanted].sum(1)

    def likelihood(logits: Tensor, answers: Sequence[tuple[list[int], bool]]) -> Tensor:
        return sum(
            functional.logsigmoid(logits[:, words].mean(1) * (1 if answer else -1))
            for words, answer in answers
        )

    involved, exempt = of_words[..., -2], of_words[..., -1]
    if target.products:  # so that a word which is wrongly tagged is at least not involved
        prose = [place for place, tag in target.tags.items() if tag is None]
        loss = loss - TAG_WEIGHT * functional.logsigmoid(-of_words[:, prose, -2:]).sum((1, 2)) / 2
    rest = of_note[:, -1]
    ways = []
    if target.may_be_listed:
        ways.append(functional.logsigmoid(-rest) + likelihood(involved, target.channels))
    if target.may_be_the_rest:
        spared = [(words, not affected) for words, affected in target.channels]
        ways.append(functional.logsigmoid(rest) + likelihood(exempt, spared))
    if ways:
        loss = loss - torch.stack(ways).logsumexp(0)
    return loss - likelihood(involved, target.products)
