"""Settles which hotel each row belongs to, and matches up a hotel's id, code and name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from roommap.inputs.fields import EVERY_HOTEL, hotel_key
from roommap.inputs.tables.column import Column, side_by_side
from roommap.plan.answers import Answers
from roommap.plan.candidate import Candidate
from roommap.plan.directory import Directory
from roommap.plan.hotel_labels import Labels, hotels_named_by
from roommap.plan.joins import Joins
from roommap.plan.profile import Profile

_OF_PRODUCTS = ("crs", "pms", "mappings", "listings")


@dataclass
class Hotels:
    """Each table is in at most one of `column_of`, `of_rows` and `shared_by`."""

    directory: Directory = field(default_factory=Directory)
    column_of: dict[Candidate, Profile] = field(default_factory=dict)
    of_rows: dict[Candidate, Column[str]] = field(default_factory=dict)
    shared_by: dict[Candidate, dict[str, Profile | None]] = field(default_factory=dict)
    """For a master that serves several hotels: each hotel, and its column of ticks if any."""
    channels_own: dict[Candidate, Profile] = field(default_factory=dict)
    """A column that is headed as the hotel, and holds each channel's own number for it."""


def settle_hotels(chosen: Sequence[Candidate], answers: Answers) -> Hotels:
    tables = sorted(
        (each for each in chosen if each.parts), key=lambda t: (t.use != "crs", t.use != "pms")
    )
    hotels = Hotels()
    _Columns(hotels, tables, Joins(chosen).hotel_lists, answers).settle()
    if not hotels.directory.hotels:
        hotels.directory = Directory(hotels_named_by(tables))
        for column in (own for table, own in hotels.column_of.items() if table.use == "notes"):
            _match_up(hotels.directory, _hotels_in(column).values(), answers)
    unplaced = [t for t in tables if t not in hotels.column_of and not t.parts[0].grid_hotel]
    _place(hotels, [each for each in unplaced if each.use != "hotels"], answers)
    for table in (each for each in tables if each.use in ("crs", "pms")):
        if table not in {*hotels.column_of, *hotels.of_rows, *hotels.shared_by}:
            _share(hotels, table, tables)
    return hotels


def _place(hotels: Hotels, tables: list[Candidate], answers: Answers) -> None:
    """Find the hotels of the tables that have no hotel column."""
    directory, labels = hotels.directory, Labels(hotels.directory)
    for table in tables:
        if ticked := labels.ticked(table):
            hotels.shared_by[table] = dict(ticked)
        elif rows := labels.of_rows(table):
            hotels.of_rows[table] = rows
            _match_up(directory, rows.values, answers)
    tables = [each for each in tables if each not in hotels.shared_by.keys() | hotels.of_rows]
    hotel_of = labels.of_tables(tables)
    for table in tables:
        key = table.survey.key("hotel")
        if answers.choice(key, [EVERY_HOTEL]):
            hotels.shared_by[table] = dict.fromkeys(directory.hotels.values())
        elif hotel := directory.spelt(answers.given.get(key, "")) or hotel_of.get(table):
            hotels.of_rows[table] = Column.repeating(hotel, len(table.survey.block.rows))


def _share(hotels: Hotels, master: Candidate, tables: list[Candidate]) -> None:
    """A system's only list of rates, which names no hotel, is the whole chain's.

    Rooms are each hotel's own, so a list of rooms is never shared unless a person says so.
    """
    system = [each for each in tables if each.use == master.use and each is not master]
    has_only_rooms = system and all(each.parts[0].sole_kind == "room" for each in system)
    if master.parts[0].sole_kind == "rate" and has_only_rooms and len(hotels.directory.hotels) > 1:
        hotels.shared_by[master] = dict.fromkeys(hotels.directory.hotels.values())


class _Columns:
    """Chooses each table's hotel column, and spells the hotels as the most tables do."""

    def __init__(
        self,
        hotels: Hotels,
        tables: list[Candidate],
        lists: dict[Candidate, list[Profile]],
        answers: Answers,
    ) -> None:
        self._hotels, self._directory, self._answers = hotels, hotels.directory, answers
        self._columns_of = {each: each.hotels for each in tables if each.hotels}
        self._lists = lists
        self._held = cache(_hotels_in)

    def settle(self) -> None:
        self._set_aside_channels_numbers()
        of_products = [each for each in self._columns_of if each.use in _OF_PRODUCTS]
        if not of_products:
            self._hotels.column_of = {each: own[0] for each, own in self._columns_of.items()}
            return
        standard = max(self._columns_of[of_products[0]], key=self._tables_sharing)
        for name in reversed(self._held(standard).values()):
            self._directory.add(name)
        self._join_one_hotel(of_products, standard)
        columns_of = self._columns_of | self._lists
        # A later table may join two earlier ones. Near matches come last, so that exact ones win.
        for is_loose in (False, False, True):
            for table, columns in columns_of.items():
                self._join(table, columns, standard, is_loose=is_loose)
        for table in of_products:
            for name in self._held(self._hotels.column_of[table]).values():
                self._directory.add(name)

    def _set_aside_channels_numbers(self) -> None:
        masters = (each for each in self._columns_of if each.use in ("crs", "pms"))
        of_masters = [self._held(column) for each in masters for column in each.hotels]
        known = [*of_masters, *(self._held(c) for own in self._lists.values() for c in own)]
        is_one_hotel = all(len(hotels) <= 1 for hotels in of_masters)
        for table in [each for each in self._columns_of if each.use in ("mappings", "listings")]:
            for column in table.hotels:
                is_foreign = not any(self._held(column).keys() & each.keys() for each in known)
                can_be_spared = len(table.hotels) > 1 or is_one_hotel
                if is_foreign and can_be_spared and _is_a_channels_number(column, table):
                    self._hotels.channels_own[table] = column
                    self._columns_of[table] = [c for c in self._columns_of[table] if c != column]
        self._columns_of = {each: own for each, own in self._columns_of.items() if own}

    def _tables_sharing(self, column: Profile) -> int:
        held = self._held(column)
        return sum(
            any(self._held(each).keys() & held for each in own) for own in self._columns_of.values()
        )

    def _join_one_hotel(self, tables: list[Candidate], standard: Profile) -> None:
        """If each table holds one hotel, a name in one and a number in another are that hotel."""
        columns = [column for table in tables for column in self._columns_of[table]]
        if all(len(self._held(column)) == 1 for column in columns):
            [hotel] = self._held(standard).values()
            for column in (each for each in columns if _nature(each) != _nature(standard)):
                self._directory.add_spelling(min(self._held(column)), hotel)

    def _join(
        self, table: Candidate, columns: list[Profile], standard: Profile, *, is_loose: bool
    ) -> None:
        def hotels_known(column: Profile) -> tuple[int, int]:
            held = self._held(column)
            return len(held.keys() & self._held(standard)), sum(map(bool, map(spelt, held)))

        spelt = self._directory.spelt
        for column in columns if is_loose and table.use in (*_OF_PRODUCTS, "notes") else ():
            _match_up(self._directory, self._held(column).values(), self._answers)
        chosen = max(columns, key=hotels_known) if len(columns) > 1 else columns[0]
        self._hotels.column_of[table] = chosen
        for other in (column for column in columns if column is not chosen):
            rows = side_by_side([other.values.whole, chosen.values.whole], len(other.values.rows))
            for spelling, name in rows.values:  # "Seehof" beside "H12" means H12
                if hotel := spelt(str(name)):
                    self._directory.add_spelling(str(spelling), hotel)


def _match_up(directory: Directory, spellings: Iterable[str], answers: Answers) -> None:
    """Match the unknown spellings in one column to the hotels that they are like.

    A column spells each hotel one way. So "Park Annex" is not the Park in a column that has "Park"
    too, and two spellings that are like one hotel are both left alone.
    """
    spellings = list(filter(None, spellings))
    taken = set(map(directory.spelt, spellings))
    like = {}
    for spelling in (each for each in spellings if not directory.spelt(each)):
        if told := answers.given.get(hotel_key(spelling)):
            if hotel := directory.spelt(told):
                directory.add_spelling(spelling, hotel)
        elif len(found := directory.like(spelling) - taken) == 1:
            like[spelling] = found.pop()
    claims = Counter(like.values())
    for spelling, hotel in like.items():
        if claims[hotel] == 1:
            directory.add_spelling(spelling, hotel)


def _hotels_in(column: Profile) -> dict[str, str]:
    """The hotels in a column, each as it is first spelt, by that spelling in lower case."""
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
