"""What a model makes of one masked note, before the property's tables are consulted."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from roommap.notes.masking import Role

Event = Literal["none", "repoint", "correction", "concern", "several"]
EVENTS: tuple[Event, ...] = get_args(Event)
TAGS: tuple[Role | None, ...] = (None, *get_args(Role))


class WordBelief(NamedTuple):
    tag: Role | None
    """What the word helps to name, if anything."""
    involved: float
    """The log-odds that this is the event's product, or one of the channels listed as affected."""
    exempt: float
    """The log-odds that this channel is the exception, as in "all channels but Expedia"."""


@dataclass(frozen=True)
class Belief:
    events: dict[Event, float]
    """The probability of each event."""
    rest: float
    """The log-odds that the channels which the note does not name are affected."""
    words: list[WordBelief]

    @property
    def event(self) -> Event:
        return max(self.events, key=self.events.__getitem__)
