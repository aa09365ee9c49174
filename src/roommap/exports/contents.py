"""All that the tables of an estate hold, filed by property, with what could not be read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from roommap.errors import Fault
from roommap.exports.cells import CellReader, as_review_item
from roommap.exports.channel_rows import ChannelRows
from roommap.exports.master_codes import MasterCodes
from roommap.exports.owners import ChannelNames, owners_of
from roommap.exports.rows import add_notes, add_products
from roommap.exports.store import Store
from roommap.exports.table import Table
from roommap.exports.texts import SharedTexts
from roommap.exports.unread import Unread
from roommap.inputs.config import Config
from roommap.inputs.fields import (
    EVERY_HOTEL,
    MOST_HOTELS_OFFERED,
    answer_line,
    column_line,
    hint,
    hotel_key,
    spoken,
    without_hint,
)
from roommap.inputs.headings import heading_of
from roommap.inputs.masters import index_master
from roommap.records import UNNAMED_PROPERTY, MasterName, Note, Product, ReviewItem, Row, source_of
from roommap.terminal import some_of


class Contents:
    def __init__(
        self, tables: list[Table], config: Config, today: date, *, needs_name: bool
    ) -> None:
        roles = {table.role for table in tables}
        self.master_name: MasterName = "CRS" if "crs" in roles else "PMS"
        self.has_mappings = "mappings" in roles
        codes = MasterCodes(self.master_name.lower())
        for table in (each for each in tables if each.role == codes.role):
            codes.add(table)
        self.masters = {"crs": Store(Product), "pms": Store(Product)}
        self.mappings, self.listings = ChannelRows(codes), ChannelRows(codes)
        self.notes, self.unread, self.texts = Store(Note), Unread(), SharedTexts(tables)
        self.channel_names = ChannelNames(config)
        self.supplied_rows: Counter[str] = Counter()
        self.problems: list[Fault] = []
        self.review: dict[str, list[ReviewItem]] = defaultdict(list)
        """By property. Under "", what concerns them all."""
        self._named = {each.label for each in tables if each.plan.is_named}

        owners = owners_of(tables, config.property, needs_name=needs_name)
        for table, fault in owners.unowned:
            is_master = table.role in ("crs", "pms")
            hotels = [EVERY_HOTEL] * is_master + owners.property_codes
            self._report(fault, table.plan.hotel_key, "Which hotel is this table about?", hotels)
        for number, properties in owners.of_rows.items():
            self._read(CellReader(tables[number], properties, config, today))
        self.problems = list(dict.fromkeys(self.problems))  # a grid's channels share their rows
        self.property_codes = self._checkable(owners.property_codes, owners.of_notes_alone)
        self.review[""] += self._half_mapped()
        self.unread.add_ownerless(self.masters, self.mappings.active)

    @property
    def is_unusable(self) -> bool:
        return any(problem.property_code is None for problem in self.problems)

    def errors_among(self, faults: Iterable[Fault], review: list[ReviewItem]) -> list[Fault]:
        """Return the faults in files that the user named. Add the others to `review`."""
        errors = []
        for fault in faults:
            if self._is_named(fault):
                errors.append(fault)
            else:
                review.append(as_review_item(fault))
        return errors

    def repeated_codes(self) -> list[Fault]:
        """The codes that a master holds twice, to report even when another table is unreadable."""
        return [
            replace(problem, property_code=code)
            for code in self.property_codes
            for store in self.masters.values()
            for problem in index_master(store.of(code), "TABLE_CODE_REPEATED")[1]
        ]

    def _read(self, reader: CellReader) -> None:
        table = reader.table
        if "property" in table:
            reader.report_blank(~reader.properties.where(), "property")
        match table.role:
            case "mappings":
                self.mappings.add(reader, self.channel_names.of_rows(table))
                # Two ids in one cell of a grid are one supplied row.
                is_first = np.diff(table.row_numbers, prepend=0) != 0
                self.supplied_rows.update(reader.properties.take(is_first).counts())
            case "listings":
                self.listings.add(reader, self.channel_names.of_rows(table))
            case "notes":
                add_notes(self.notes, reader)
            case master:
                add_products(self.masters[master], reader)
        self.unread.add_errors(reader)
        self.problems += reader.problems
        for property_code, item in reader.review:
            if item not in self.review[property_code][-20:]:
                self.review[property_code].append(item)

    def _checkable(self, codes: list[str], of_notes_alone: list[str]) -> list[str]:
        """The hotels to check, reporting any that has live rows and is not in the master.

        With no mapping table, only the hotels in a catalogue are checked, if there are any.
        """
        master, passed_over = self.masters[self.master_name.lower()], set()
        known = [code for code in codes if code in master]
        for code in (code for code in (*codes, *of_notes_alone) if code not in master):
            fault, question = self._unknown(code), f'Which hotel is "{code}"?'
            if fault and self._report(fault, hotel_key(code), question, known):
                passed_over.add(code)
                self.supplied_rows[""] += self.supplied_rows.pop(code, 0)
        kept = [code for code in codes if code not in passed_over]
        if not self.problems and not known:
            message = f"the {self.master_name} holds none of the hotels {some_of(codes, 3)}"
            self.problems.append(Fault("TABLE_PROPERTY_UNKNOWN", message))
        listed = [] if self.has_mappings else [c for c in kept if c in self.listings.active]
        return listed or kept

    def _report(self, fault: Fault, key: str, question: str, hotels: list[str]) -> bool:
        """Report rows whose hotel is unknown: as a question, or as an error in a named file.

        Returns whether it became a question.
        """
        if self._is_named(fault):
            self.problems.append(fault)
            return False
        item = as_review_item(fault)
        if hotels and hotels != [UNNAMED_PROPERTY]:
            line = answer_line(key)
            choices = tuple(hotels) if len(hotels) <= MOST_HOTELS_OFFERED else ()
            message = f"{without_hint(item.message)} {question} {hint('your answer', line)}"
            item = replace(item, message=message, config_line=line, question=key, choices=choices)
        self.review[""].append(item)
        return True

    def _is_named(self, fault: Fault) -> bool:
        return not self._named.isdisjoint((fault.source, fault.source.rpartition(":")[0]))

    def _unknown(self, code: str) -> Fault | None:
        """The fault for a hotel that the master lacks, if it has a live row or a note."""
        stores = (self.mappings.active, self.listings.active, self.notes)
        rows: list[Row] = [row for store in stores for row in store.of(code)]
        for row in rows[:1]:
            message = f"the {self.master_name} export has no rows for property {code}"
            if isinstance(row, Note):
                message += f', so its notes were not read, such as "{row.text[:200]}"'
            return Fault("TABLE_PROPERTY_UNKNOWN", message, source_of(row), code)
        return None

    def _half_mapped(self) -> Iterator[ReviewItem]:
        """Report a kind that no table maps, though a table of pairs gives half of its mapping.

        A table of rates may name each rate's room only to tell the rates apart. That is fine if
        another table maps the rooms.
        """
        for kind, table in self.mappings.half_mapped.items():
            if not any(kind in kinds for kinds in self.mappings.kinds_on.values()):
                heading = heading_of(table.title("partner"))
                has_ids = heading.is_channels or heading.has("id")
                field = f"{kind}_code" if has_ids else f"channel_{kind}_id"
                line = column_line("mappings", field)
                message = f"The {kind}s were not checked, since no column gives {spoken(field)}. "
                message += hint("its header", line)
                yield ReviewItem("TABLE_COLUMN_MISSING", table.plan.source, message, line)
