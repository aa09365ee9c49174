"""What a check works through: a series of mapping sets, from packets or from exports."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from roommap.checking.result import InputTable
from roommap.errors import DataError, Fault, collected
from roommap.inputs.files import Role
from roommap.inputs.packet import read_packet
from roommap.plan.record import Plan
from roommap.records import MappingSet, ReviewItem


@dataclass
class Source:
    property_codes: list[str] = field(default_factory=list)
    load: Callable[[str], MappingSet] = field(default=dict[str, MappingSet]().__getitem__)
    """Raises a DataError for a property whose rows cannot be used."""
    inputs: list[InputTable] = field(default_factory=list)
    supplied_rows: Counter[str] = field(default_factory=Counter)
    problems: list[Fault] = field(default_factory=list)
    review: list[ReviewItem] = field(default_factory=list)
    is_unusable: bool = False
    """A fault touches every property, so `--keep-going` has nothing to go on with."""
    plan: Plan | None = None
    lists: dict[Role, Path] = field(default_factory=dict)
    """The register and the waivers, if they were found among the exports."""


def open_packets(paths: list[Path]) -> Source:
    source = Source()
    mapping_sets: dict[str, MappingSet] = {}
    first_seen: dict[str, tuple[str, str]] = {}
    for path in paths:
        with collected(source.problems):
            mapping_set = read_packet(path)
            code = mapping_set.property_code
            line = next(n for n, text in enumerate(mapping_set.lines, 1) if _names_property(text))
            place = f"{path.name}:{line}"
            source.inputs.append(InputTable("packet", path.name, mapping_set.supplied_rows))
            if earlier := first_seen.get(code.casefold()):
                message = f"property {code} is given twice; it is also at {earlier[1]}"
                raise DataError.of("PACKET_PROPERTY_REPEATED", message, place, earlier[0])
            first_seen[code.casefold()] = code, place
            mapping_sets[code] = mapping_set
            source.supplied_rows[code] = mapping_set.supplied_rows
    source.property_codes, source.load = list(mapping_sets), mapping_sets.pop
    return source


def _names_property(line: str) -> bool:
    return line.strip().lower().startswith("property code")
