"""A corpus: packets with their register states and their key, generated or a user's own."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal

from roommap.errors import CallError
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.key import Packet

SEED = 20260903
CORE_SIZE = 62
WIDE_SIZE = 620


@dataclass(frozen=True)
class Recipe:
    """The settings that generate a corpus again. The headline corpus's recipe only names it."""

    name: Literal["core", "wide", "field", "headline"]
    seed: int
    size: int
    notes: bool = True

    def __post_init__(self) -> None:
        if self.name not in ("core", "wide", "field", "headline"):
            raise _refused(f"corpus must be core, wide or field, not {self.name!r}")
        if type(self.seed) is not int or type(self.size) is not int or self.size < 1:
            raise _refused("seed and size must be whole numbers, and size at least 1")
        if self.name == "core" and (self.size, self.notes) != (CORE_SIZE, True):
            raise _refused(f"the core corpus is always {CORE_SIZE} packets with notes: use wide")


def _refused(message: str) -> CallError:
    return CallError.of("CORPUS_RECIPE", message)


CORE = Recipe("core", SEED, CORE_SIZE)
WIDE = Recipe("wide", SEED, WIDE_SIZE)


@dataclass(frozen=True)
class Corpus:
    packets: list[Packet]
    recipe: Recipe | None = None
    """None for a corpus that the generator did not make."""

    @cached_property
    def by_id(self) -> dict[str, Packet]:
        return {packet.id: packet for packet in self.packets}

    @cached_property
    def sha256(self) -> str:
        return sha256_of([asdict(self.by_id[name]) for name in sorted(self.by_id)])

    @property
    def name(self) -> str:
        return self.recipe.name if self.recipe else "own"

    def cluster_of(self, packet: Packet) -> str:
        """The packet's cluster. Wide packets with the same note are not independent tests."""
        shared = self.name == "wide" and packet.key.notes
        return f"note {packet.key.notes[0].id}" if shared else packet.id
