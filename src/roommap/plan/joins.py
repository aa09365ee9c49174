"""Looks a column's values up in the other tables, as those are read so far.

A column full of the CRS's room codes is the mapping's target, whatever its header says.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES
from roommap.inputs.files import Role
from roommap.inputs.headings import key_of
from roommap.plan.candidate import Candidate, Part, Use, stated_kinds
from roommap.plan.directory import Directory
from roommap.plan.profile import VALUES_JOINED, Profile, code_key, codes_in
from roommap.plan.survey import Survey, unknown_words
from roommap.records import KINDS, Kind

ByKind = dict[Kind | None, set[str]]
"""Codes or names by kind. The key None holds rooms and rates together."""


class Joins:
    """The other tables' codes, names and hotels. Long columns are sampled unless `thorough`."""

    def __init__(self, others: Sequence[Candidate], *, thorough: bool = False) -> None:
        self._others, self._thorough = others, thorough
        self.master: Role = "crs" if self.of("crs") else "pms"

    def of(self, *uses: Use) -> list[Candidate]:
        return [each for each in self._others if each.use in uses]

    def on(self, channels: Collection[str], use: Use) -> list[Candidate]:
        """The tables with this use, except those known to be about other channels only."""
        return [
            c
            for c in self.of(use)
            if not (channels and c.channels) or c.channels.intersection(channels)
        ]

    @cached_property
    def master_codes(self) -> ByKind:
        return self.codes(self.of(self.master), MASTER_CODES)

    @cached_property
    def any_masters_codes(self) -> ByKind:
        """The codes of both masters, including those in a "PMS code" or "CRS code" column."""
        masters = self.of("crs", "pms")
        codes = self.codes(masters, MASTER_CODES)
        for part in (part for each in masters for part in each.parts):
            if other := part.first_of(("pms_code", "crs_code")):
                for kind in (None, part.sole_kind) if part.sole_kind else (None, *KINDS):
                    codes[kind] |= other.values.many_codes
        return codes

    @cached_property
    def names_of(self) -> dict[str, set[str]]:
        """By code, the masters' names for a product."""
        names = defaultdict(set)
        for part in (part for each in self.of("crs", "pms") for part in each.parts):
            for kind, code in part.keyed(MASTER_CODES):
                if name := part.first_of((f"{kind}_name", "name")):
                    for cell, words in {*zip(code.values.sample, name.values.sample, strict=True)}:
                        names[code_key(cell)].add(words)
        return names

    @cached_property
    def master_names(self) -> ByKind:
        return {
            kind: {
                key_of(name)
                for code in codes & self.names_of.keys()
                for name in self.names_of[code]
            }
            for kind, codes in self.any_masters_codes.items()
        }

    @cached_property
    def name_words(self) -> set[str]:
        names = {name for each in self.names_of.values() for name in each}
        return {word for name in names for word in name.casefold().split() if len(word) > 2}

    @cached_property
    def used(self) -> ByKind:
        """Whatever the channels' tables hold that could be a master's code."""
        used: ByKind = {kind: set() for kind in (*KINDS, None)}
        for each in self.of("mappings") or self._others:
            of_both_kinds = [part.fields.get("maps_to") for part in each.parts]
            for column in each.survey.columns:
                said = None if column in of_both_kinds else column.heading.kind
                is_a_count = column.signs["small_numbers"] > 0.5 and not column.heading.is_hotels
                if not (is_a_count or column.signs["says_something_else"] or column in each.hotels):
                    for kind in (None, said) if said else (None, *KINDS):
                        used[kind] |= column.values.many_codes
        return used

    @cached_property
    def hotels(self) -> set[str]:
        listed = (column for own in self.hotel_lists.values() for column in own)
        return self._named.union(*(column.values.many_codes for column in listed))

    @cached_property
    def _named(self) -> set[str]:
        return set().union(*(c.values.many_codes for each in self._others for c in each.hotels))

    @cached_property
    def hotel_lists(self) -> dict[Candidate, list[Profile]]:
        """The spare tables with a row for each hotel, each with the columns that spell it."""
        lists = {}
        for table in self.of("hotels", "nothing"):
            columns = list(filter(_may_spell_hotels, table.survey.columns))
            if len(columns) > 1 and any(c.values.share_in(self._named) > 0.5 for c in columns):
                lists[table] = columns
        return lists

    @cached_property
    def directory(self) -> Directory:
        """A sample of what hotels are called, to find near matches. Spellings are not joined up.

        If one master comes several times, each copy's names are taken for a hotel's.
        """
        columns = [column for each in self._others for column in each.hotels]
        columns += [column for own in self.hotel_lists.values() for column in own]
        blocks = [each.survey.block for each in self.of("crs", "pms")]
        twins = [each.survey.block for each in self.of("crs", "pms") if each.survey.twin]
        return Directory(
            [
                *(value for column in columns for value in column.values.distinct),
                *(name for block in blocks for name in block.sections.get("property", ())),
                *(name for block in twins for name in block.names if unknown_words(name)),
            ]
        )

    @cached_property
    def column_values(self) -> list[list[set[str]]]:
        """For each table of products, a sample of the values in each of its columns."""
        tables = self.of("crs", "pms", "mappings")
        return [[set(column.values.codes) for column in each.survey.columns] for each in tables]

    @cached_property
    def labels(self) -> list[set[str]]:
        """What each table of products is called, and the values that fill a whole column of it."""
        return [_labels_of(each.survey) for each in self.of("crs", "pms", "mappings", "listings")]

    def ids(self, channels: Collection[str], use: Use) -> ByKind:
        return self.codes(self.on(channels, use), CHANNEL_IDS)

    def codes(self, tables: Sequence[Candidate], names: Sequence[str]) -> ByKind:
        """The codes in these tables' fields. `names` is a triple such as `MASTER_CODES`."""
        codes: ByKind = {kind: set() for kind in (*KINDS, None)}
        for table, part in ((each, part) for each in tables for part in each.parts):
            for kind, column in part.keyed(names):
                key = (column.values, kind, part.fields.get("kind"), self._thorough)
                if key not in table.survey.codes:
                    table.survey.codes[key] = self._by_kind(table, part, column, kind)
                for each, held in table.survey.codes[key].items():
                    codes[each] |= held
        return codes

    def _by_kind(self, table: Candidate, part: Part, column: Profile, kind: Kind | None) -> ByKind:
        cells = column.values.whole
        held = codes_in(cells.values) if self._thorough else column.values.many_codes
        if kind or not (kinds := stated_kinds(table.survey, part.fields)):
            return dict.fromkeys((None, kind) if kind else (None, *KINDS), held)
        rows = slice(None if self._thorough else VALUES_JOINED)
        cells, kinds = cells.take(rows), kinds.take(rows)
        return {None: held} | {k: codes_in(cells.take(kinds.equals(k)).values) for k in KINDS}


def _labels_of(survey: Survey) -> set[str]:
    constant = (column.values.names for column in survey.columns if column.values.variety == 1)
    return set[str]().union(*survey.phrases, *constant)


def _may_spell_hotels(column: Profile) -> bool:
    """Whether it has another name or id in each row, and not a count, a year or a remark."""
    values, signs = column.values, column.signs
    is_an_id = column.heading.has("id", "code", "property") or not signs["no_letters"]
    is_prose = signs["says_something_else"] or signs["dates"] or signs["prose"]
    return 1 < values.variety == sum(map(bool, values.sample)) and is_an_id and not is_prose
