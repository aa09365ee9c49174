"""Print a hotel as a packet, and read its key off what was planted."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.generator.hotel import AnyRow, ChannelRow, Hotel, MasterRow, Planted
from roommap.evaluation.key import Key, KeyedFinding, KeyedNote, Packet
from roommap.records import BY_SEVERITY, KINDS
from roommap.standard import Standard

PANEL_NAMES = {"room": "ROOM TYPES", "rate": "RATE PLANS"}
Columns = Sequence[str]


@dataclass
class Page:
    """Lines of text, and the number of the line on which each row landed."""

    lines: list[str]
    line_of: dict[AnyRow, int]

    def panel(self, heading: str, body: Sequence[Columns], rows: Sequence[AnyRow] = ()) -> None:
        """Add a panel whose last lines are `rows`."""
        widths = [max(map(len, column)) for column in zip(*body, strict=True)]
        self.lines += ["", heading]
        self.lines += ["  " + "  ".join(map(str.ljust, cells, widths)).rstrip() for cells in body]
        first = len(self.lines) - len(rows) + 1
        self.line_of |= {row: number for number, row in enumerate(rows, start=first)}


def render(hotel: Hotel, number: int, family: str, state: str, standard: Standard) -> Packet:
    packet_id = f"RTM-{number}"
    property_code = "".join(word[0] for word in hotel.name.split()) + f"-{number}"
    page = _page(hotel, packet_id, property_code)
    key = _key(hotel, page, family, state, standard)
    return Packet(packet_id, property_code, state, "\n".join(page.lines) + "\n", key)


def _page(hotel: Hotel, packet_id: str, property_code: str) -> Page:
    page = Page([f"ROOM TYPE AND RATE PLAN MAPPING PACKET  {packet_id}"], {})
    facts = {
        "Property": hotel.name,
        "Property code": property_code,
        "Region": hotel.region,
        "CRS": hotel.systems[0],
        "PMS": hotel.systems[1],
        "Live channels": ", ".join(hotel.channels),
        "Extract date": str(hotel.extracted),
        "Mapping set certified": str(hotel.certified),
    }
    page.panel("PACKET FACTS", list(facts.items()))
    for system, master, columns in (("CRS", hotel.crs, 4), ("PMS", hotel.pms, 3)):
        for kind in KINDS:
            rows = [row for row in master if row.kind == kind]
            body = [("CODE", "NAME", "ATTRIBUTES", "SELLABLE"), *map(_master_cells, rows)]
            heading = f"{system} MASTER - {PANEL_NAMES[kind]}"
            page.panel(heading, [cells[:columns] for cells in body], rows)
    header = ("CHANNEL", "CHANNEL CODE", "KIND", "MAPS TO", "CERTIFIED", "ATTRIBUTES")
    mappings = [
        (row.channel, row.code, row.kind, row.target, str(hotel.certified), _attributes(row))
        for row in hotel.mappings
    ]
    page.panel("CHANNEL MAPPINGS", [header, *mappings], hotel.mappings)
    page.panel("PRODUCT NOTES", [[note.text] for note in hotel.product_notes], hotel.product_notes)
    page.panel("CASE NOTES", [[text] for text in hotel.case_notes])
    return page


def _master_cells(row: MasterRow) -> Columns:
    return row.code, row.name, _attributes(row), "sell yes" if row.sellable else "sell no"


def _attributes(row: MasterRow | ChannelRow) -> str:
    return " | ".join(row.values.values())


def _key(hotel: Hotel, page: Page, family: str, state: str, standard: Standard) -> Key:
    line_of = page.line_of
    planted = sorted(
        hotel.planted, key=lambda plant: (BY_SEVERITY.index(plant.break_class), line_of[plant.row])
    )
    standing = [plant for plant in planted if not plant.withdrawn]
    break_class = standing[0].break_class if standing else "none"
    counted = [plant for plant in standing if plant.break_class == break_class]
    evidence = [line_of[plant.evidence or plant.row] for plant in counted]
    rule = standard.decide(state, break_class, len(counted))
    return Key(
        family=family,
        break_class=break_class,
        break_count=len(counted),
        position=rule.position,
        action=rule.action,
        rule=rule.id,
        citation=page.lines[evidence[0] - 1].strip() if counted else None,
        primary_line=evidence[0] if counted else None,
        acceptable_lines=sorted({*evidence, *(line_of[plant.row] for plant in counted)}),
        findings=[_keyed(plant, line_of[plant.row]) for plant in planted],
        notes=[
            KeyedNote(note.id, line_of[note], note.event, note.kind, note.stale, note.values)
            for note in hotel.product_notes
        ],
    )


def _keyed(plant: Planted, line: int) -> KeyedFinding:
    state = "withdrawn" if plant.withdrawn else "open"
    return KeyedFinding(plant.break_class, state, plant.row.code, line)
