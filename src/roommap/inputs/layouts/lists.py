"""The layout of the plain lists: notes, the register and waivers."""

from roommap.attributes import Glossary
from roommap.inputs.fields import OwnHeaders, fields_of
from roommap.inputs.files import Role
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.properties import headed_as_properties
from roommap.inputs.layouts.rules import take_described
from roommap.inputs.tables.blocks import Block, prose_block
from roommap.inputs.tables.header import ROWS_SEARCHED, Header, find_header
from roommap.inputs.tables.sheet import Sheet

_NEEDED: dict[Role, tuple[str, ...]] = {
    "notes": ("note",),
    "register": ("property", "state"),
    "waivers": ("id", "reason", "expiry"),
}


def open_list(role: Role, sheet: Sheet, own: OwnHeaders) -> Layout:
    """Under the first row that names the most of the list's columns."""
    rows = [sheet.row(index) for index in range(min(len(sheet), ROWS_SEARCHED))]
    headers = [Header(range(at, at + 1), row, [""] * len(row), 0) for at, row in enumerate(rows)]

    def merit(header: Header) -> tuple[bool, int, bool]:
        empty = Block(
            sheet, header, [column[:0] for column in sheet.columns], sheet.row_numbers[:0]
        )
        trial = lay_out_list(Layout.of(role, empty, own))
        is_bare = all(len(column.heading.ideas) == 1 for column in trial.fields.values())
        return not trial.problems, len(trial.fields), is_bare

    header = max(headers, key=merit)
    if not merit(header)[1]:
        header = find_header(rows)
        if role == "register" and len(header.titles) == 2:  # it needs no header
            header = header._replace(rows=range(header.rows.start), titles=["property", "state"])
    return Layout.of(role, prose_block(sheet, header), own)


def lay_out_list(layout: Layout) -> Layout:
    take_described(layout, fields_of(layout.role), Glossary())
    if layout.role == "register" and "property" not in layout:
        coded = [column for column in layout.free if column.heading.ideas == {"code"}]
        if named := headed_as_properties(layout) + coded:
            layout.take("property", named[0])
    for name in _NEEDED[layout.role]:
        if name not in layout and not (name == "id" and "pattern" in layout):
            layout.report_missing(name)
    return layout
