"""From a model's probabilities to a reading that the property's codes allow, or an abstention."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal, NamedTuple, get_args

from roommap.notes.events import Codes, Correction, Reading, Repoint, RowName, Undecided
from roommap.notes.mentions import Masked, Name

Event = Literal["none", "repoint", "repoint_unnamed", "correction", "several"]
"""`repoint_unnamed` also leaves stale every live channel that the note does not name."""
EVENTS: tuple[Event, ...] = get_args(Event)

MAX_CODES = 10
_UNSURE = "the reader cannot tell what it establishes"


@dataclass(frozen=True)
class Belief:
    """What a model makes of one masked note."""

    events: dict[Event, float]
    involved: dict[Name, float]
    """That a code is the repointed room, a stale channel, or a name of the corrected row."""


class Guess(NamedTuple):
    reading: Reading
    confidence: float

    def decided_at(self, threshold: float) -> Reading:
        if self.confidence >= threshold or isinstance(self.reading, Undecided):
            return self.reading
        return Undecided(_UNSURE)


def best_guess(belief: Belief, masked: Masked, codes: Codes) -> Guess:
    """The likeliest reading, summing over every choice of codes that leads to it."""
    names = list(belief.involved)
    if belief.events["none"] >= 0.5:
        # Every event names a room, a rate or a row.
        could_be_event = any(name.role != "channel" for name in (*names, *masked.doubtful))
        return Guess(None, belief.events["none"] if could_be_event else 1.0)
    if len(names) > MAX_CODES:
        return Guess(Undecided(f"it may record an event, but names over {MAX_CODES} codes"), 1.0)
    rows = [row for row in codes.rows if any(_names_row(name, row) for name in names)]
    unnamed = {channel for channel in codes.channels if Name("channel", channel) not in names}
    chances: dict[Reading, float] = defaultdict(float)
    chances[None] = belief.events["none"]
    chances[Undecided("it reads as more than one event")] = belief.events["several"]
    for choice in product((True, False), repeat=len(names)):
        chosen = [name for name, taken in zip(names, choice, strict=True) if taken]
        chance = prod(p if name in chosen else 1 - p for name, p in belief.involved.items())
        chances[_repoint(chosen, set(), rows, codes)] += chance * belief.events["repoint"]
        chances[_repoint(chosen, unnamed, rows, codes)] += chance * belief.events["repoint_unnamed"]
        chances[_correction(chosen, rows)] += chance * belief.events["correction"]
    reading = max(chances, key=chances.__getitem__)
    doubtful = [name.code for name in masked.doubtful if name.role == "channel"]
    if isinstance(reading, Repoint) and doubtful:
        return Guess(Undecided(f"it reads as a repoint, and may or may not name {doubtful[0]}"), 1)
    return Guess(reading, chances[reading])


def _names_row(name: Name, row: RowName) -> bool:
    if name.role == "channel":
        return name.code == row.channel
    return name.code == row.code or name == (row.kind, row.target)


def _repoint(chosen: list[Name], unnamed: set[str], rows: list[RowName], codes: Codes) -> Reading:
    rooms = {code for role, code in chosen if role == "room"}
    stale = unnamed | {code for role, code in chosen if role == "channel"}
    for name in chosen:
        if name.role == "row":
            meant = [row for row in rows if row.code == name.code and row.kind == "room"]
            rooms |= {row.target for row in meant}
            # A code that several channels use says nothing of which is stale.
            if len(meant) == 1:
                stale.add(meant[0].channel)
    if len(rooms) != 1:
        return Undecided("it reads as a repoint, but not of exactly one known room code")
    if stale.isdisjoint(codes.channels):
        return Undecided("it reads as a repoint, but names no live channel as stale")
    return Repoint(rooms.pop(), frozenset(stale.intersection(codes.channels)))


def _correction(chosen: list[Name], rows: list[RowName]) -> Reading:
    roles = {name.role for name in chosen}
    meant = [row for row in rows if all(_names_row(name, row) for name in chosen)]
    if len(meant) == 1 and ("row" in roles or ("channel" in roles and len(roles) > 1)):
        return Correction(meant[0])
    return Undecided("it reads as a correction, but not of exactly one known row")
