"""Packets or exports, opened as one series of mapping sets."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from roommap.checking.request import Request
from roommap.checking.result import InputTable
from roommap.errors import DataError, Problem, collected
from roommap.inputs.config import Config
from roommap.inputs.headings import key_of
from roommap.inputs.packet import read_packet
from roommap.records import MappingSet, ReviewItem

if TYPE_CHECKING:
    from roommap.inputs.exports import Estate
    from roommap.inputs.layouts.reading import Exports


@dataclass
class Source:
    property_codes: list[str] = field(default_factory=list)
    load: Callable[[str], MappingSet] = field(default=dict[str, MappingSet]().__getitem__)
    """Raises a DataError for a property whose rows cannot be used."""
    inputs: list[InputTable] = field(default_factory=list)
    supplied_rows: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    review: list[ReviewItem] = field(default_factory=list)
    is_unusable: bool = False
    """A fault touches every property, so `--keep-going` has nothing to go on with."""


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


def open_exports(request: Request, config: Config, today: date) -> Source:
    # pandas is slow to load, and packets do without it.
    from roommap.inputs.exports import Estate
    from roommap.inputs.layouts.reading import read_exports

    names = _distinct_names([path for paths in request.tables.values() for path in paths])
    exports = read_exports(request.tables, names, config)
    source = Source(inputs=list(_inputs(exports)), problems=list(exports.problems))
    ownerless = []
    if exports.tables:
        with collected(source.problems):
            estate = Estate(exports, config, today, needs_name=request.register is not None)
            source.problems += estate.problems
            ownerless = estate.ownerless
            if exports.problems:  # what the readable tables lack is then no fault of theirs
                source.problems += estate.repeated_codes()
            else:
                source.property_codes, source.load = estate.property_codes, estate.mapping_set
                source.supplied_rows = estate.supplied_rows
                source.review = [*estate.review[""], *_unmatched(config, source.inputs, estate)]
    source.is_unusable = any(problem.property_code is None for problem in source.problems)
    source.problems += ownerless
    return source


def _inputs(exports: "Exports") -> Iterator[InputTable]:
    """The first table of a file names the sheets that were passed over."""
    first_of = {file.layouts[0]: file for file in exports.files}
    for table in exports.tables:
        layout, file = table.layout, first_of.get(table.layout)
        yield InputTable(
            role=table.role,
            name=table.label,
            rows=len(table),
            columns={name: table.title(name) for name in table.titles},
            ignored_columns=table.ignored_titles,
            skipped_rows=layout.block.skipped_rows,
            skipped_sheets=file.skipped_sheets if file else [],
            hidden_sheets=file.hidden_sheets if file else [],
            inferred=[name for name in layout.inferred if name in table.titles],
            implied=table.constants,
        )


def _unmatched(config: Config, inputs: list[InputTable], estate: "Estate") -> Iterator[ReviewItem]:
    """A setting that matches nothing is probably mistyped, and would hide a break."""
    unmet = (each for each in config.channels if not estate.channel_names.in_exports(each.name))
    settings = [f"channels.{each.name}" for each in unmet]
    for role, own in config.columns.items():
        found = [table.columns for table in inputs if table.role == role]
        read = {key_of(title) for columns in found for title in columns.values()}
        settings += [
            f"columns.{role}.{name}"
            for name, titles in own.items()
            if found and name != "ignore" and read.isdisjoint(map(key_of, titles))
        ]
    for setting in settings:
        message = f"The config's {setting} matches nothing in the exports. Is it spelt otherwise?"
        yield ReviewItem("CONFIG_UNMATCHED", "", message)


def _distinct_names(paths: list[Path]) -> dict[Path, str]:
    """Results never hold a full path, so a second file of one name gets a number."""
    seen: Counter[str] = Counter()
    names = {}
    for path in dict.fromkeys(paths):
        seen[path.name] += 1
        names[path] = path.name if seen[path.name] == 1 else f"{path.name} ({seen[path.name]})"
    return names
