"""Finds each table's hotel column, and matches up a hotel's id, code and name across tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from roommap.inputs.headings import key_of
from roommap.inputs.slips import without_slips
from roommap.inputs.tables.column import Column, side_by_side
from roommap.plan.candidate import Candidate
from roommap.plan.profile import Profile
from roommap.plan.rows import section_of

_Spellings = dict[str, str]
"""From each lower-case spelling of a hotel to the spelling that the check uses."""


class Hotels(NamedTuple):
    column_of: dict[Candidate, Profile]
    channels_own: dict[Candidate, Profile]
    """A column that is headed as the hotel, and holds each channel's own number for it."""
    spellings: _Spellings

    def of_rows(self, table: Candidate) -> Column[str] | None:
        """Each row's hotel, in a table with no hotel column.

        It comes from headings between the rows, or from the sheet's name, the file's or a caption.
        """
        block = table.survey.block
        if "property" in block.sections:
            return block.sections["property"]
        by_key = {key_of(alias): name for alias, name in self.spellings.items() if len(alias) > 2}
        for phrases in table.survey.phrases:
            if len(named := {by_key[phrase] for phrase in phrases & by_key.keys()}) == 1:
                return Column.repeating(named.pop(), len(block.rows))
        return None


def settle_hotels(tables: Sequence[Candidate]) -> Hotels:
    """Choose each table's hotel column, and spell the hotels as the most tables do."""
    held = cache(_hotels_in)
    ranked = sorted(tables, key=lambda each: (each.use != "crs", each.use != "pms"))
    columns_of = {each: each.hotels for each in ranked if each.hotels}
    of_masters = [held(c) for each in columns_of if each.use in ("crs", "pms") for c in each.hotels]
    channels_own = {}
    for table in (each for each in ranked if each.use in ("mappings", "listings")):
        for column in table.hotels:
            is_foreign = not any(held(column).keys() & hotels.keys() for hotels in of_masters)
            has_other = len(table.hotels) > 1 or all(len(hotels) <= 1 for hotels in of_masters)
            if is_foreign and has_other and _is_a_channels_number(column, table):
                channels_own[table] = column
                columns_of[table] = [each for each in columns_of[table] if each is not column]
    columns_of = {each: columns for each, columns in columns_of.items() if columns}
    of_products = [
        each for each in columns_of if each.use in ("crs", "pms", "mappings", "listings")
    ]
    if not of_products:
        return Hotels(
            {each: own[0] for each, own in columns_of.items()}, channels_own, _named_hotels(ranked)
        )

    def tables_sharing(column: Profile) -> int:
        shared = (any(held(c).keys() & held(column) for c in each) for each in columns_of.values())
        return sum(shared)

    standard = max(columns_of[of_products[0]], key=tables_sharing)
    spellings, column_of = dict(held(standard)), {}
    is_one_hotel = all(len(held(c)) == 1 for each in of_products for c in columns_of[each])
    for table in [*columns_of, *columns_of]:  # twice, since a later table may join two earlier ones
        column_of[table] = chosen = max(
            columns_of[table],
            key=lambda c: (len(held(c).keys() & held(standard)), len(held(c).keys() & spellings)),
        )
        if is_one_hotel and table in of_products and _nature(chosen) != _nature(standard):
            spellings = dict.fromkeys(held(chosen), *held(standard).values()) | spellings
        for other in (column for column in columns_of[table] if column is not chosen):
            spellings = dict(_other_spellings(other, chosen, spellings)) | spellings
    for table in of_products:
        spellings = held(column_of[table]) | spellings
    return Hotels(column_of, channels_own, spellings)


def _hotels_in(column: Profile) -> _Spellings:
    """The hotels in a column, each as it is first spelt."""
    names = (cell.strip() for cell in reversed(column.values.whole.values))
    return {name.casefold(): name for name in names if name}


def _nature(column: Profile) -> tuple[float, float]:
    """Whether it holds numbers, codes or names."""
    return column.signs["codes"], column.signs["no_letters"]


def _is_a_channels_number(column: Profile, table: Candidate) -> bool:
    if column.values.share(str.isalpha) or not column.heading.has("id", "number", "code"):
        return False
    if len(table.hotels) > 1:
        return column.signs["long_numbers"] > 0.5
    if channel := table.parts[0].fields.get("channel"):
        return column.values.variety > 1 and channel.values.settles(column.values)
    return column.values.variety == 1 and column.heading.has("id", "number")


def _other_spellings(
    other: Profile, chosen: Profile, known: _Spellings
) -> Iterator[tuple[str, str]]:
    """Learn spellings from a second hotel column: "Seehof" beside "H12" means H12.

    A spelling that stands beside two different hotels is left out.
    """
    rows = side_by_side([other.values.whole, chosen.values.whole], len(other.values.rows)).values
    cells = [[str(cell).strip().casefold() for cell in row] for row in rows]
    pairs = {(alias, known[name]) for alias, name in cells if alias and name in known}
    meanings = Counter(alias for alias, _ in pairs)
    return ((alias, name) for alias, name in pairs if meanings[alias] == 1)


def _named_hotels(tables: Sequence[Candidate]) -> _Spellings:
    """Find the hotels in captions and file names, when no table has a hotel column.

    "seehof_rooms.csv" and "alpina_rooms.csv" are two hotels, if mapping files have those names too.
    """
    masters, mappings = (
        [t for t in tables if t.use in uses] for uses in (("crs", "pms"), ("mappings",))
    )
    titled = {
        section_of(caption).get("property") for t in masters for caption in t.survey.block.captions
    }
    headed = {name for t in tables for name in t.survey.block.sections.get("property", ())}
    names = {without_slips(name) for name in titled | headed if name}
    if len(names) < 2:
        in_mappings = {word for each in mappings for word in each.survey.own_words}
        shared = [[w for w in each.survey.own_words if w in in_mappings] for each in masters]
        in_all = [word for word in in_mappings if all(word in words for words in shared)]
        names = {" ".join(word for word in words if word not in in_all) for words in shared}
    return {name.casefold(): name for name in names} if len(names) > 1 and all(names) else {}
