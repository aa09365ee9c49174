"""The layout of a CRS or PMS table."""

from collections.abc import Container, Mapping
from dataclasses import replace

from roommap.attributes import Glossary
from roommap.inputs.fields import MASTER_CODES, STATUS_FIELDS, attribute_fields
from roommap.inputs.layouts.contents import Column, loosely
from roommap.inputs.layouts.kinds import attribute_columns, imply_kind, take_kind_column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.rules import infer_described, take_described
from roommap.inputs.statuses import answer_of
from roommap.inputs.tables.sheet import by_value
from roommap.records import KINDS, Kind

NAMING_IDEAS = {
    *("room", "rate", "product", "type", "category", "code", "id", "number", "name"),
    *("description", "crs", "pms", "own", "property", "mapping", "to"),
}
"""Those that the header of a code or a name may hold."""

OF_A_PUBLIC_NAME = {"external", "distributed", "active", "sale"}
"""Those that a name's header may add, as "Published name" does."""

_AS_CODE, _AS_TYPE, _AS_ID, _BY_VALUES, _AS_NUMBER, _AS_NAME = range(6)


def lay_out_master(
    layout: Layout,
    glossary: Glossary,
    mentioned: Mapping[str, Kind | None],
    pms_codes: Container[str] | None,
) -> list[Layout]:
    """One layout, or two for a table that holds rooms beside rates.

    `mentioned` are the values of the other tables, each with the kind that its header names.
    `pms_codes` is None where there is one master.
    """
    take_described(layout, [*attribute_fields(), *STATUS_FIELDS], glossary)
    take_kind_column(layout)
    halves = _side_by_side(layout) or [layout]
    for half in halves:
        if not any(name in half for name in MASTER_CODES):
            _take_code(half, mentioned, has_other_master=pms_codes is not None)
        _take_name(half)
        if pms_codes is not None or layout.role == "crs":
            _take_other_systems_code(half, pms_codes or ())
        infer_described(half, glossary)
        if code := code_column(half):
            if "name" not in half and (name := name_beside(half, code)):
                half.take("name", name, inferred=True)
            used = [mentioned[key] for key in map(loosely, code.values) if key in mentioned]
            half.is_referred_to = len(used) >= len(code.values) / 2
            _infer_distribution(half, code, mentioned)
            by_header = next((kind for kind in KINDS if f"{kind}_code" in half), None)
            imply_kind(
                half, by_header, last_resort=max(set(used) - {None}, key=used.count, default=None)
            )
    return halves


def code_column(layout: Layout) -> Column | None:
    return next((layout.fields[name] for name in MASTER_CODES if name in layout), None)


def name_beside(layout: Layout, code: Column) -> Column | None:
    """A column of words next to a code, under a header that says nothing else."""
    for column in layout.free:
        heading = column.heading
        is_open = heading.ideas <= NAMING_IDEAS | OF_A_PUBLIC_NAME | {"channel"}
        is_beside = abs(column.position - code.position) == 1 and not heading.is_hotels
        is_worded = column.holds_words and not column.holds_codes
        if is_open and is_beside and is_worded and len(column.values) >= 0.7 * len(code.values):
            return column
    return None


def _side_by_side(layout: Layout) -> list[Layout]:
    """A row for each room and rate that are sold together, with the attributes of both."""
    halves = []
    for kind in KINDS:
        own = [c for c in layout.free if c.heading.kind == kind and _form(c) is not None]
        is_described = attribute_columns(layout, kind) or any(map(_is_name, own))
        if "kind" in layout or not is_described or not any(_form(c) == _AS_CODE for c in own):
            return []
        half = replace(layout, free=own, fields=dict(layout.fields), implied={}, problems=[])
        halves.append(replace(half, inferred=list(layout.inferred), holds_both_kinds=True))
    return halves


def _take_code(
    layout: Layout, mentioned: Mapping[str, Kind | None], *, has_other_master: bool
) -> None:
    forms = {column: form for column in layout.free if (form := _form(column)) is not None}
    is_headed = _AS_CODE in forms.values()

    def merit(column: Column) -> tuple[float, ...]:
        is_foreign = has_other_master and column.heading.has(_other_system(layout))
        is_used = column.share(lambda value: loosely(value) in mentioned) >= 0.5
        is_used &= forms[column] != _AS_NAME or not is_headed
        is_own = column.heading.has(layout.role) - column.heading.has(_other_system(layout))
        is_plain = not column.heading.unknown
        return _is_unique(column, layout), not is_foreign, is_used, -forms[column], is_own, is_plain

    likely = [c for c in forms if forms[c] not in (_BY_VALUES, _AS_NUMBER) or all(merit(c)[:3])]
    names = [column for column in likely if forms[column] == _AS_NAME]
    likely = [column for column in likely if column not in names[1:]]
    if chosen := layout.best("code", {column: merit(column) for column in likely}):
        kind = None if "kind" in layout else chosen.heading.kind
        layout.take(f"{kind}_code" if kind else "code", chosen, inferred=forms[chosen] > _AS_ID)
        if forms[chosen] == _AS_NAME:
            layout.fields.setdefault("name", chosen)
    else:
        layout.report_missing("code")


def _form(column: Column) -> int | None:
    """How a header could stand for the code. A lower number is likelier."""
    heading = column.heading
    may = OF_A_PUBLIC_NAME if heading.has("name") else {"external"}
    if heading.channel or not heading.ideas <= NAMING_IDEAS | may:
        return None
    if heading.has("name", "description") and not heading.has("code"):
        return _AS_NAME if column.holds_words else None
    if heading.unknown or heading.has("external") or not heading.ideas:
        return _BY_VALUES if column.holds_codes else None
    if heading.has("code", "id"):
        return _AS_CODE if heading.has("code") else _AS_ID
    if heading.has("number") or (column.share(str.isdigit) == 1 and not heading.has("type")):
        return _AS_NUMBER
    return _AS_TYPE if column.holds_codes else _AS_NAME


def _is_name(column: Column) -> bool:
    return _form(column) == _AS_NAME


def _is_unique(column: Column, layout: Layout) -> bool:
    within = (each.sample for each in layout.property_columns)
    rows = list(zip(column.sample, *within, strict=True))
    return len({row for row in rows if row[0]}) >= 0.7 * len(rows)


def _take_name(layout: Layout) -> None:
    code = code_column(layout)
    kind: Kind | None = code.heading.kind if code else None

    def merit(column: Column) -> tuple[bool, ...]:
        heading = column.heading
        is_short = column.share(lambda value: len(value) <= 80) >= 0.8
        return is_short, not heading.unknown, heading.has("name"), _is_unique(column, layout)

    names = [
        column
        for column in layout.free
        if _is_name(column)
        and not column.heading.has(_other_system(layout))
        and (kind is None or column.heading.kind in (None, kind))
        and (column.heading.has("name", "description") or _is_unique(column, layout))
    ]
    if names and "name" not in layout and merit(best := max(names, key=merit))[0]:
        layout.take("name", best)


def _take_other_systems_code(layout: Layout, pms_codes: Container[str]) -> None:
    """A CRS may give each product's PMS code, or a PMS its CRS code."""
    other = _other_system(layout)
    name, code = f"{other}_code", code_column(layout)
    if name in layout or not code:
        return

    def share(column: Column) -> float:
        return column.share(lambda value: loosely(value) in pms_codes)

    headed = [c for c in layout.free if c.heading.has(other) and _form(c) not in (None, _AS_NAME)]
    found = [c for c in layout.free if c.holds_codes and share(c) > max(share(code), 0.5)]
    if chosen := max(headed or found, key=share, default=None):
        layout.take(name, chosen, inferred=not headed)


def _infer_distribution(layout: Layout, code: Column, mentioned: Container[str]) -> None:
    """A yes or no about channels, in any words. The mapped products show which way round it is."""
    for column in layout.free if "distributed" not in layout else ():
        about = column.heading.has("distributed", "channel", "own") and not column.heading.channel
        if not about or column.share(lambda value: answer_of(value) is not None) < 1:
            continue
        rows = zip(code.sample, column.sample, strict=True)
        of_mapped = [bool(answer_of(cell)) for code, cell in rows if loosely(code) in mentioned]
        if of_mapped and not 0.2 < (share := sum(of_mapped) / len(of_mapped)) < 0.8:
            if share < 0.5:
                flipped = by_value(column.cells, lambda cell: "no" if answer_of(cell) else "yes")
                layout.implied["distributed"] = flipped
            layout.take("distributed", column, inferred=True)
            return


def _other_system(layout: Layout) -> str:
    return "pms" if layout.role == "crs" else "crs"
