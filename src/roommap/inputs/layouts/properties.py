"""Which column says whose a row is, where tables give a hotel's id, code or name."""

import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd

from roommap.inputs.headings import key_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.statuses import kind_of
from roommap.inputs.tables.sheet import Cells, by_value, combinations, distinct

_MASTERS = ("crs", "pms")
_IDEAS = {"property", "code", "id", "number", "name", "description", "crs", "pms", "own"}


def set_property_columns_aside(layouts: list[Layout]) -> None:
    """Those headed as a hotel's, and those that hold the hotels of the other tables."""
    of_products: set[str] = set()
    for layout in sorted(layouts, key=lambda each: each.role not in _MASTERS):
        # "Hotel code" in a mapping table may be the hotel's own code for a product.
        is_master = layout.role in _MASTERS
        headed = [
            column
            for column in headed_as_properties(layout)
            if is_master or column.share(of_products.__contains__) < 0.5
        ]
        chosen = layout.fields.pop("property", None)
        layout.property_columns = [chosen] if chosen else headed
        layout.free = [column for column in layout.free if column not in headed]
        if is_master:
            of_products.update(value for column in layout.free for value in column.values)
            of_products.difference_update(value for column in headed for value in column.values)
    known = {v.casefold() for each in layouts for c in each.property_columns for v in c.values}
    known = {value for value in known if len(value) > 2} or _shared_by_all(layouts)
    for layout in layouts:
        for column in layout.free if not layout.property_columns else ():
            if column.share(lambda value: value.casefold() in known) >= 0.8:
                layout.take("property", column, inferred=True)
                layout.property_columns = [layout.fields.pop("property")]
                break


def settle_properties(layouts: list[Layout]) -> None:
    """Give each table one property column, in the spelling that the most tables share."""
    masters = [each for each in layouts if each.role in _MASTERS]
    for layout in layouts:
        if layout not in masters and not any(each.property_columns for each in masters):
            layout.property_columns = [
                c for c in layout.property_columns if not _is_channels_number(c, layout)
            ]
    owned = [each for each in layouts if each.property_columns]
    if not owned:
        return
    values = {c: _hotels_in(c) for each in owned for c in each.property_columns}

    def tables_sharing(column: Column) -> int:
        shared = (
            any(values[c].keys() & values[column].keys() for c in each.property_columns)
            for each in owned
        )
        return sum(shared)

    standard = max(owned[0].property_columns, key=tables_sharing)
    is_one_hotel = all(len(each) <= 1 for each in values.values())
    spellings = dict(values[standard])
    for layout in owned:
        columns = layout.property_columns
        chosen = max(
            columns,
            key=lambda c: (
                len(values[c].keys() & values[standard].keys()),
                len(values[c].keys() & spellings.keys()),
            ),
        )
        layout.fields["property"] = chosen
        if is_one_hotel and spellings and _rank(chosen) != _rank(standard):  # its id, and its name
            spellings |= dict.fromkeys(values[chosen], next(iter(spellings.values())))
        if any(spellings.get(key, name).casefold() != key for key, name in values[chosen].items()):
            layout.implied["property"] = _respelt(chosen.cells, spellings)
        for other in columns:
            if other is not chosen:
                spellings = _other_spellings(other, chosen, spellings) | spellings
    for layout in layouts:
        if not layout.property_columns:
            _imply_property(layout, spellings)


def headed_as_properties(layout: Layout) -> list[Column]:
    """A code before an id, and an id before a name."""
    headed = (c for c in layout.free if c.heading.has("property") and c.heading.ideas <= _IDEAS)
    return sorted((c for c in headed if c.heading.is_plain and not c.heading.channel), key=_rank)


def _rank(column: Column) -> int:
    forms = (("code",), ("id", "number"), (), ("name", "description"))
    return next((rank for rank, ideas in enumerate(forms) if column.heading.has(*ideas)), 2)


def _shared_by_all(layouts: list[Layout]) -> set[str]:
    """With no header to go by: the few values by which every table's rows are grouped."""
    tables = [
        each for each in layouts if each.role in ("crs", "pms", "mappings") and len(each.block) > 3
    ]
    for column in tables[0].free[:3] if len(tables) > 1 else ():
        values = {value.casefold() for value in column.values}
        is_grouped = 1 < len(values) <= len(column.sample) / 3 and not any(map(kind_of, values))
        is_unexplained = column.heading.ideas <= _IDEAS | {"channel"}
        elsewhere = (
            any({v.casefold() for v in c.values} == values for c in each.free[:3])
            for each in tables[1:]
        )
        if is_grouped and is_unexplained and all(elsewhere):
            return values
    return set()


def _is_channels_number(column: Column, layout: Layout) -> bool:
    """A sole hotel has another number on each channel."""
    channel = layout.fields.get("channel")
    is_numbered = column.heading.has("id", "number", "code") and not column.share(str.isalpha)
    if not is_numbered or layout.role == "notes":
        return False
    if channel is None:
        return len(column.values) == 1 and column.heading.has("id", "number")
    return len(column.values) > 1 and channel.determines(column, [])


def _hotels_in(column: Column) -> dict[str, str]:
    """Each hotel as it is first spelt, by its folded spelling."""
    names = (cell.strip() for cell in reversed(distinct(column.cells)))
    return {name.casefold(): name for name in names if name}


def _respelt(cells: Cells, spellings: dict[str, str]) -> Cells:
    return by_value(cells, lambda cell: spellings.get(cell.strip().casefold(), cell))


def _other_spellings(other: Column, chosen: Column, spellings: dict[str, str]) -> dict[str, str]:
    """Only those that stand for one hotel."""
    alike = combinations([other.cells, chosen.cells], len(other.cells))
    firsts = ~pd.Index(alike).duplicated()
    pairs = {
        (alias.strip().casefold(), spellings.get(name.strip().casefold(), name.strip()))
        for alias, name in zip(other.cells[firsts], chosen.cells[firsts], strict=True)
    }
    meanings = Counter(alias for alias, _ in pairs)
    return {alias: name for alias, name in pairs if alias and meanings[alias] == 1}


def _imply_property(layout: Layout, spellings: dict[str, str]) -> None:
    """From section headings, or from a sheet or a file that is named for its hotel."""
    if "property" in layout.block.sections:
        layout.implied["property"] = _respelt(layout.block.sections["property"], spellings)
        return
    by_key = {key_of(alias): name for alias, name in spellings.items() if len(alias) > 2}
    for title in layout.names:
        named = {by_key[phrase] for phrase in _phrases(title) if phrase in by_key}
        if len(named) == 1:
            layout.imply("property", named.pop())
            return


def _phrases(title: str) -> Iterator[str]:
    words = re.findall(r"[^\W_]+", title)[:20]
    for start in range(len(words)):
        yield from (key_of(" ".join(words[start:end])) for end in range(start + 1, len(words) + 1))
