"""Read a rendered packet into rows that remember their line numbers."""

import re
from dataclasses import dataclass

TITLE = "ROOM TYPE AND RATE PLAN MAPPING PACKET"
HEADINGS = (
    "PACKET FACTS",
    "CRS MASTER - ROOM TYPES",
    "CRS MASTER - RATE PLANS",
    "PMS MASTER - ROOM TYPES",
    "PMS MASTER - RATE PLANS",
    "CHANNEL MAPPINGS",
    "PRODUCT NOTES",
    "CASE NOTES",
)
PMS_COLUMNS = ("CODE", "NAME", "ATTRIBUTES")
CRS_COLUMNS = (*PMS_COLUMNS, "SELLABLE")
MAPPING_COLUMNS = ("CHANNEL", "CHANNEL CODE", "KIND", "MAPS TO", "CERTIFIED", "ATTRIBUTES")
ATTRIBUTES = {"room": ("occupancy", "beds", "view"), "rate": ("inclusions", "tax", "cancellation")}

Panel = dict[int, str]  # line number -> stripped text
Product = tuple[str, str]  # kind, code


class UnreadableError(Exception):
    """The gate cannot derive an answer from this text."""


@dataclass(frozen=True)
class MasterRow:
    line: int
    attributes: dict[str, str]
    sellable: bool


@dataclass(frozen=True)
class MappingRow:
    line: int
    channel: str
    code: str
    kind: str
    target: str
    attributes: dict[str, str]

    @property
    def product(self) -> Product:
        return self.kind, self.target


@dataclass(frozen=True)
class Packet:
    packet_id: str
    property_code: str
    live_channels: list[str]
    crs: dict[Product, MasterRow]
    pms: dict[Product, MasterRow]
    live_rows: list[MappingRow]
    product_notes: Panel
    lines: list[str]


def parse(text: str) -> Packet:
    lines = text.split("\n")
    if not lines[0].startswith(TITLE):
        raise UnreadableError("line 1: not a packet title")
    panels = _panels(lines)
    facts = dict(_cells(line, fact, 2) for line, fact in panels["PACKET FACTS"].items())
    if missing := {"Property code", "Live channels"} - facts.keys():
        raise UnreadableError(f"facts missing: {sorted(missing)}")
    live_channels = facts["Live channels"].split(", ")
    return Packet(
        packet_id=lines[0].removeprefix(TITLE).strip(),
        property_code=facts["Property code"],
        live_channels=live_channels,
        crs=_master(panels, "CRS", CRS_COLUMNS),
        pms=_master(panels, "PMS", PMS_COLUMNS),
        live_rows=[row for row in _mappings(panels) if row.channel in live_channels],
        product_notes=panels["PRODUCT NOTES"],
        lines=lines,
    )


def _panels(lines: list[str]) -> dict[str, Panel]:
    panels: dict[str, Panel] = {}
    heading = None
    for line, text in enumerate(lines[1:], start=2):
        if text in HEADINGS and text not in panels:
            heading = text
            panels[heading] = {}
        elif heading and text.startswith(" ") and text.strip():
            panels[heading][line] = text.strip()
        elif text.strip():
            raise UnreadableError(f"line {line}: neither a new heading nor a line of a panel")
    if missing := set(HEADINGS) - panels.keys():
        raise UnreadableError(f"panels missing: {sorted(missing)}")
    return panels


def _cells(line: int, text: str, count: int) -> tuple[str, ...]:
    cells = tuple(re.split(" {2,}", text))
    if len(cells) != count:
        raise UnreadableError(f"line {line}: {len(cells)} cells, not {count}")
    return cells


def _table(
    panels: dict[str, Panel], heading: str, columns: tuple[str, ...]
) -> list[tuple[int, dict[str, str]]]:
    rows = [(line, _cells(line, text, len(columns))) for line, text in panels[heading].items()]
    if not rows or rows[0][1] != columns:
        raise UnreadableError(f"{heading}: the columns are not {', '.join(columns)}")
    return [(line, dict(zip(columns, cells, strict=True))) for line, cells in rows[1:]]


def _attributes(line: int, kind: str, cell: str) -> dict[str, str]:
    """Keep the values as text: a generated packet spells each meaning one way."""
    values = cell.split(" | ")
    if kind not in ATTRIBUTES or len(values) != len(ATTRIBUTES[kind]):
        raise UnreadableError(f"line {line}: not a room or a rate with three attributes")
    return dict(zip(ATTRIBUTES[kind], values, strict=True))


def _master(
    panels: dict[str, Panel], system: str, columns: tuple[str, ...]
) -> dict[Product, MasterRow]:
    master = {}
    for kind, title in (("room", "ROOM TYPES"), ("rate", "RATE PLANS")):
        for line, row in _table(panels, f"{system} MASTER - {title}", columns):
            product, flag = (kind, row["CODE"]), row.get("SELLABLE", "sell yes")
            if product in master:
                raise UnreadableError(f"line {line}: the {system} lists {row['CODE']} twice")
            if flag not in ("sell yes", "sell no"):
                raise UnreadableError(f"line {line}: neither sell yes nor sell no")
            attributes = _attributes(line, kind, row["ATTRIBUTES"])
            master[product] = MasterRow(line, attributes, sellable=flag == "sell yes")
    return master


def _mappings(panels: dict[str, Panel]) -> list[MappingRow]:
    return [
        MappingRow(
            line=line,
            channel=row["CHANNEL"],
            code=row["CHANNEL CODE"],
            kind=row["KIND"],
            target=row["MAPS TO"],
            attributes=_attributes(line, row["KIND"], row["ATTRIBUTES"]),
        )
        for line, row in _table(panels, "CHANNEL MAPPINGS", MAPPING_COLUMNS)
    ]
