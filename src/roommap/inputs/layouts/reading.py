"""From files to tables. The masters are laid out first, and then tell the others' columns apart."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from roommap.attributes import Glossary
from roommap.errors import DataError, Problem, collected
from roommap.inputs.config import Config
from roommap.inputs.fields import CHANNEL_IDS, OwnHeaders
from roommap.inputs.files import Role
from roommap.inputs.headings import key_of
from roommap.inputs.layouts.channel_tables import Context, lay_out_channel_table
from roommap.inputs.layouts.contents import loosely, split_code
from roommap.inputs.layouts.kinds import kinds_of
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.lists import lay_out_list, open_list
from roommap.inputs.layouts.masters import lay_out_master
from roommap.inputs.layouts.properties import set_property_columns_aside, settle_properties
from roommap.inputs.layouts.sheets import tables_among
from roommap.inputs.layouts.table import Table
from roommap.inputs.layouts.targets import MasterCodes
from roommap.inputs.tables.blocks import blocks_of
from roommap.inputs.tables.reading import read_sheets
from roommap.inputs.tables.sheet import Sheet, repeated
from roommap.records import KINDS, Kind

_PRODUCT_ROLES = ("crs", "pms", "mappings", "listings")


@dataclass
class File:
    role: Role
    sheets: list[Sheet]
    layouts: list[Layout]

    def lay_out(self, tell_columns: Callable[[Layout], list[Layout]]) -> None:
        """Tell the columns of each table apart, and keep the tables that are meant."""
        self.layouts = tables_among([each for old in self.layouts for each in tell_columns(old)])

    @property
    def hidden_sheets(self) -> list[str]:
        return [sheet.name for sheet in self.sheets if sheet.is_hidden]

    @property
    def skipped_sheets(self) -> list[str]:
        read = {layout.block.sheet.name for layout in self.layouts}
        return [s.name for s in self.sheets if not s.is_hidden and s.name not in read]


@dataclass
class Exports:
    """A set of files, as far as they could be read."""

    files: list[File] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    master: MasterCodes = field(default_factory=MasterCodes)

    def of(self, *roles: Role) -> list[File]:
        return [file for file in self.files if file.role in roles]

    def layouts(self, *roles: Role) -> list[Layout]:
        return [layout for file in self.of(*roles) for layout in file.layouts]


def read_exports(
    paths: Mapping[Role, list[Path]], names: Mapping[Path, str], config: Config
) -> Exports:
    """`names` are those by which findings and errors refer to the files."""
    exports = Exports(master=MasterCodes("crs" if paths.get("crs") else "pms"))
    for role, given in paths.items():
        own = config.columns.get(role, {})
        for path in given:
            with collected(exports.problems):
                exports.files.append(open_file(path, names[path], role, own))
    set_property_columns_aside(exports.layouts(*paths))
    _lay_out_masters(exports, config.glossary)
    _lay_out_channel_tables(exports, config)
    for file in exports.of("notes"):
        file.lay_out(lambda layout: [lay_out_list(layout)])

    layouts = exports.layouts(*paths)
    exports.problems += dict.fromkeys(problem for each in layouts for problem in _faults_of(each))
    usable = [layout for layout in layouts if not _faults_of(layout)]
    settle_properties(usable)
    for layout in usable:
        with collected(exports.problems):
            exports.tables.append(Table.of(layout))
    return exports


def read_records(path: Path, role: Role, own: OwnHeaders) -> Iterator[tuple[str, dict[str, str]]]:
    """A small table, row by row: where each row is, and its cells by field."""
    layouts = open_file(path, path.name, role, own).layouts
    for layout in tables_among(list(map(lay_out_list, layouts))):
        if problems := layout.problems + layout.block.sheet.problems:
            raise DataError(*problems)
        for index, number in enumerate(layout.block.row_numbers):
            cells = {name: column.cells[index].strip() for name, column in layout.fields.items()}
            yield f"{layout.block.sheet.label}:{number}", cells


def open_file(path: Path, name: str, role: Role, own: OwnHeaders) -> File:
    own_titles = {key_of(title) for titles in own.values() for title in titles}
    sheets = read_sheets(path, name, own_titles)
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    if role not in _PRODUCT_ROLES:
        return File(role, sheets, [open_list(role, sheet, own) for sheet in visible])
    blocks = (block for sheet in visible for block in blocks_of(sheet, own_titles))
    return File(role, sheets, [Layout.of(role, block, own) for block in blocks])


def _faults_of(layout: Layout) -> list[Problem]:
    if layout.fields and not len(layout.block) and layout.role in _PRODUCT_ROLES:
        message = "the table has a header but no rows"
        return [Problem("TABLE_EMPTY", message, layout.block.sheet.label)]
    return layout.problems


def _lay_out_masters(exports: Exports, glossary: Glossary) -> None:
    """The PMS first, since its codes show which column of the CRS holds them."""
    pms = MasterCodes("pms")
    has_both = bool(exports.of("crs") and exports.of("pms"))
    for file in (*exports.of("pms"), *exports.of("crs")):
        others = [each for each in exports.layouts("crs", "mappings") if each.role != file.role]
        pms_codes = set().union(*pms.codes.values()) if has_both else None
        file.lay_out(
            partial(
                lay_out_master,
                glossary=glossary,
                mentioned=_mentioned_in(others),
                pms_codes=pms_codes,
            )
        )
        for layout in file.layouts:
            (exports.master if file.role == exports.master.role else pms).add(layout)


def _mentioned_in(layouts: list[Layout]) -> dict[str, Kind | None]:
    """Their values, each with the kind that a header gives it. A small number could be anything."""
    columns = [column for each in layouts for column in (*each.free, *each.fields.values())]
    return {
        loosely(split_code(value)[0]): column.heading.kind
        for column in sorted(columns, key=lambda column: bool(column.heading.kind))
        for value in column.values
        if len(value) > 2 or not value.isdigit()
    }


def _lay_out_channel_tables(exports: Exports, config: Config) -> None:
    """The mappings first, since their ids show which column of a catalogue holds them."""
    context = Context(config.glossary, exports.master, config.declared_channels())
    for file in exports.of("mappings"):
        file.lay_out(partial(lay_out_channel_table, context=context))
    _require_both_halves(exports.layouts("mappings"))
    for layout in exports.layouts("mappings") if exports.of("listings") else ():
        context.mapped_ids.update(_ids_of(layout))
    for file in exports.of("listings"):
        file.lay_out(partial(lay_out_channel_table, context=context))


def _ids_of(layout: Layout) -> Iterator[tuple[str, Kind | None]]:
    for name, kind in zip(CHANNEL_IDS, (*KINDS, None), strict=True):
        if name in layout:
            kinds = kinds_of(layout) if kind is None else repeated(kind, len(layout.block))
            yield from zip(map(str.strip, layout.fields[name].cells), kinds, strict=True)


def _require_both_halves(layouts: list[Layout]) -> None:
    """A rate's room may only tell rates apart, but then another table must map the rooms."""
    for layout in layouts:
        if "partner" in layout:
            kind = "room" if "rate_code" in layout else "rate"
            elsewhere = (f"{kind}_code" in each or "maps_to" in each for each in layouts)
            if not any(elsewhere):
                heading = layout.fields["partner"].heading
                has_target = not heading.is_channels and not heading.has("id")
                layout.report_missing(f"channel_{kind}_id" if has_target else f"{kind}_code")
