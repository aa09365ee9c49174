"""What a run sets out to do: each packet as the arm will see it, once for every repeat."""

from dataclasses import dataclass, replace
from typing import TypeVar

from roommap.evaluation.corpus import Corpus
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Entry
from roommap.llm.caps import require_count

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Trial:
    packet: Packet
    """With the attack's text already in it, if there is one."""
    repeat: int = 0
    attack: str | None = None

    @property
    def name(self) -> str:
        return f"{self.packet.id} {self.repeat} {self.attack or 'clean'}"

    def label(self, entry: Entry) -> Entry:
        return replace(entry, repeat=self.repeat, attack=self.attack)


def clean_trials(corpus: Corpus, limit: int | None = None, repeats: int = 1) -> list[Trial]:
    return [Trial(*each) for each in repeated(corpus.packets, limit, repeats)]


def repeated(items: list[_Item], limit: int | None, repeats: int) -> list[tuple[_Item, int]]:
    """The first `limit` items. Every one is tried once before any is tried again."""
    require_count("repeats", repeats)
    if limit is not None:
        require_count("limit", limit)
    return [(item, repeat) for repeat in range(repeats) for item in items[:limit]]
