"""A corpus: packets, a register and a key, in memory or as a folder."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal

from roommap.evaluation.key import Packet


@dataclass(frozen=True)
class Recipe:
    """All that is needed to generate a corpus again."""

    name: Literal["core", "wide"]
    seed: int
    size: int
    notes: bool = True


@dataclass(frozen=True)
class Corpus:
    packets: list[Packet]
    recipe: Recipe | None = None

    @cached_property
    def files(self) -> dict[str, str]:
        register = {packet.property_code: packet.register_state for packet in self.packets}
        return {f"packets/{packet.file}": packet.text for packet in self.packets} | {
            "properties.json": json.dumps(register, indent=2) + "\n",
            "gold.jsonl": "".join(map(_gold_line, self.packets)),
            "corpus.json": json.dumps({"format": 1, **asdict(self.recipe)}, indent=2) + "\n",
        }


def _gold_line(packet: Packet) -> str:
    names = {
        "packet_id": packet.id,
        "property_code": packet.property_code,
        "register_state": packet.register_state,
    }
    return json.dumps(names | asdict(packet.key), ensure_ascii=False) + "\n"
