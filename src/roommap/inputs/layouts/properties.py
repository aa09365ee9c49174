"""Which column says whose a row is, where tables give a hotel's id, code or name."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from roommap.inputs.headings import key_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.statuses import kind_of
from roommap.inputs.tables.sheet import Cells, by_value, combinations, distinct, firsts_of

Spellings = dict[str, str]
"""Each hotel's name in the check, by its lower-case spellings in the tables."""

_IDEAS = {"property", "code", "id", "number", "name", "description", "crs", "pms", "own"}
_FORMS = (("code",), ("id", "number"), (), ("name", "description"))
_LEADING_COLUMNS = 3


def set_property_columns_aside(layouts: list[Layout]) -> None:
    """Those headed as a hotel's, and those that hold the hotels of the other tables."""
    of_products: set[str] = set()
    for layout in sorted(layouts, key=lambda each: not each.is_master):
        headed = headed_as_properties(layout)
        if not layout.is_master:  # "Hotel code" may there be the hotel's own code for a product
            headed = [column for column in headed if not column.mostly(of_products.__contains__)]
        layout.drop(headed)
        configured = layout.fields.pop("property", None)
        layout.property_columns = [configured] if configured else headed
        if layout.is_master:
            of_products.update(value for column in layout.free for value in column.values)
            of_products.difference_update(value for column in headed for value in column.values)

    named = (value for each in layouts for c in each.property_columns for value in c.values)
    hotels = {name.casefold() for name in named if len(name) > 2} or _shared_by_all(layouts)
    for layout in (layout for layout in layouts if not layout.property_columns):
        holding = [c for c in layout.free if c.nearly_all(lambda name: name.casefold() in hotels)]
        layout.property_columns = holding[:1]
        layout.drop(holding[:1])
        layout.inferred += ["property"] if holding else []


def headed_as_properties(layout: Layout) -> list[Column]:
    """A code before an id, and an id before a name."""
    headed = (c for c in layout.free if c.heading.has("property") and c.heading.ideas <= _IDEAS)
    return sorted((c for c in headed if c.heading.is_plain and not c.heading.channel), key=_form)


def settle_properties(layouts: list[Layout]) -> None:
    """Give each table one property column, in the spelling that the most tables share."""
    hotels_in = cache(_hotels_in)

    def overlap(column: Column, hotels: Spellings) -> int:
        return len(hotels_in(column).keys() & hotels.keys())

    of_masters = [hotels_in(c) for each in layouts if each.is_master for c in each.property_columns]
    if all(len(hotels) <= 1 for hotels in of_masters):
        for layout in (each for each in layouts if each.role in ("mappings", "listings")):
            layout.property_columns = [
                column
                for column in layout.property_columns
                if any(overlap(column, hotels) for hotels in of_masters)
                or not _is_channels_number(column, layout)
            ]
    if not (owned := [layout for layout in layouts if layout.property_columns]):
        return

    def tables_sharing(column: Column) -> int:
        hotels = hotels_in(column)
        return sum(any(overlap(c, hotels) for c in each.property_columns) for each in owned)

    standard = max(owned[0].property_columns, key=tables_sharing)
    spellings = dict(hotels_in(standard))
    is_one_hotel = all(len(hotels_in(c)) == 1 for each in owned for c in each.property_columns)
    for layout in owned:
        layout.fields["property"] = chosen = max(
            layout.property_columns,
            key=lambda column: (overlap(column, hotels_in(standard)), overlap(column, spellings)),
        )
        if is_one_hotel and _nature(chosen) != _nature(standard):  # its id here, and its name there
            spellings |= dict.fromkeys(hotels_in(chosen), *hotels_in(standard).values())
        if any(spellings.get(key, key).casefold() != key for key in hotels_in(chosen)):
            layout.implied["property"] = _respelt(chosen.cells, spellings)
        for other in (column for column in layout.property_columns if column is not chosen):
            for alias, name in _other_spellings(other, chosen, spellings).items():
                spellings.setdefault(alias, name)
    for layout in (layout for layout in layouts if not layout.property_columns):
        _imply_property(layout, spellings)


def _form(column: Column) -> int:
    headed = (rank for rank, ideas in enumerate(_FORMS) if column.heading.has(*ideas))
    return next(headed, _FORMS.index(()))


def _nature(column: Column) -> tuple[bool, bool]:
    """Whether it holds numbers, codes or names."""
    return column.holds_codes, column.holds_words


def _shared_by_all(layouts: list[Layout]) -> set[str]:
    """With no header to go by: the few values by which every table's rows are grouped."""
    leading = [
        each.free[:_LEADING_COLUMNS]
        for each in layouts
        if (each.is_master or each.role == "mappings") and len(each.block) > 3
    ]
    for column in leading[0] if len(leading) > 1 else ():
        values = _folded_values(column)
        is_grouped = 1 < len(values) <= len(column.sample) / 3 and not any(map(kind_of, values))
        is_everywhere = all(values in map(_folded_values, columns) for columns in leading)
        if is_grouped and is_everywhere and column.heading.ideas <= _IDEAS | {"channel"}:
            return values
    return set()


def _folded_values(column: Column) -> set[str]:
    return {value.casefold() for value in column.values}


def _is_channels_number(column: Column, layout: Layout) -> bool:
    """A sole hotel has another number on each channel."""
    if column.share(str.isalpha) or not column.heading.has("id", "number", "code"):
        return False
    if channel := layout.fields.get("channel"):
        return len(column.values) > 1 and channel.determines(column)
    return len(column.values) == 1 and column.heading.has("id", "number")


def _hotels_in(column: Column) -> Spellings:
    """Each as it is first spelt."""
    names = (cell.strip() for cell in reversed(distinct(column.cells)))
    return {name.casefold(): name for name in names if name}


def _respelt(cells: Cells, spellings: Spellings) -> Cells:
    return by_value(cells, lambda cell: spellings.get(cell.strip().casefold(), cell))


def _other_spellings(other: Column, chosen: Column, spellings: Spellings) -> Spellings:
    """Those in another column of the same rows, where each stands for one hotel."""
    alike = combinations([other.cells, chosen.cells], len(other.cells))
    firsts = firsts_of(alike)
    aliases = (cell.strip().casefold() for cell in other.cells[firsts])
    pairs = set(zip(aliases, _respelt(chosen.cells[firsts], spellings), strict=True))
    meanings = Counter(alias for alias, _ in pairs)
    return {alias: name for alias, name in pairs if alias and meanings[alias] == 1}


def _imply_property(layout: Layout, spellings: Spellings) -> None:
    """From section headings, or from a sheet, a file or a title that is named for its hotel."""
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
