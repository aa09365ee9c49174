"""The invented hotels that notes are written about."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from roommap.notes.events import Codes, Naming, RowName
from roommap.records import Kind

COLUMNS: dict[Kind, tuple[str, ...]] = {
    "room": ("occupancy", "beds", "view"),
    "rate": ("board", "tax", "cancellation"),
}


@dataclass(frozen=True, eq=False)
class Hotel:
    id: str
    extract_date: str
    channels: list[str]
    rooms: list[dict[str, Any]]
    """Each has a code, a pms_code, a name, its COLUMNS, and its ids by channel."""
    rates: list[dict[str, Any]]

    @property
    def products(self) -> list[tuple[Kind, dict[str, Any]]]:
        return [*(("room", room) for room in self.rooms), *(("rate", rate) for rate in self.rates)]

    @cached_property
    def codes(self) -> Codes:
        """What a reader would be given after an export of this hotel was read."""
        return Codes(
            rooms=tuple(room["code"] for room in self.rooms),
            rates=tuple(rate["code"] for rate in self.rates),
            channels=tuple(self.channels),
            rows=tuple(
                RowName(channel, code, kind, product["code"])
                for kind, product in self.products
                for channel, code in product["ids"].items()
            ),
            namings=tuple(
                Naming(
                    kind,
                    product["code"],
                    product["pms_code"],
                    (product["name"],),
                    tuple(str(product[column]) for column in COLUMNS[kind]),
                )
                for kind, product in self.products
            ),
        )


def read_hotels(file: Path) -> dict[str, Hotel]:
    return {each["id"]: Hotel(**each) for each in json.loads(file.read_text("utf-8"))}
