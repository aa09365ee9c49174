"""What changes nothing for a person either changes no finding, or raises a question."""

import csv
import random
from contextlib import suppress
from functools import cache

import pytest
import xlsxwriter
from hotel import findings_of, review_of, suspects_of
from planted import PLANTED, checked, files_of

from roommap.channels import identity
from roommap.inputs.tables.opening import read_sheets

IDLE_VALUES = {
    "Name": ["Front office", "Revenue team", "Night audit"],
    "Type": ["Manual", "Automatic"],
    "Code": [f"{letter}{number}" for letter in "ABCD" for number in range(10, 40)],
    "Status": ["Checked", "To review"],
    "Source": ["Email", "Phone", "Extranet"],
    "Sale": ["Y", "N"],
    "Room name": None,
}
IDLE_SHEETS = {
    "Meeting rooms": "Room,Name,Capacity,Size\nMR1,Boardroom,12,30\nMR2,Garden Hall,80,140",
    "Hotels": "Hotel,City,Status\nQuay House,Leith,Open\nMill Lodge,Perth,Open",
    "Commission": "Channel,Commission,Invoiced\nExpedia,18%,monthly\nBooking.com,15%,monthly",
    "Seasons": "Code,Name,From,To\nLO,Low,2027-01-01,2027-03-31\nHI,High,2027-04-01,2027-09-30",
    "Extras": "Code,Name,Price\nPARK,Parking,12.00\nPET,Dog,15.00\nLATE,Late check-out,25.00",
}


class Struck(str):
    pass


class NoSuchTableError(Exception):
    pass


class Exports:
    """A planted set as rows of cells that can be edited, with where its tables stand."""

    def __init__(self, folder, rng):
        self.rng, self.tables = rng, [t for t in first_check(folder)["plan"]["tables"] if t["role"]]
        self.books, self.merges = {}, {}
        for path in files_of(folder):
            sheets = [sheet for sheet in read_sheets(path, path.name) if not sheet.is_hidden]
            self.books[path.name] = {s.name: list(map(s.row, range(len(s)))) for s in sheets}
            self.merges |= {(path.name, sheet.name): sheet.marks.merges for sheet in sheets}
            for sheet in sheets:  # a struck cell stays struck wherever it is moved
                for row, at in sheet.marks.struck:
                    cells = self.books[path.name][sheet.name][row]
                    cells[at] = Struck(cells[at])

    def pick(self, suits=lambda table: True):
        """A table, its sheet's rows, and which of those hold its data."""
        alone = [t for t in self.tables if suits(t) and self._is_alone(t)]
        if not alone:
            raise NoSuchTableError
        table = self.rng.choice(alone)
        rows = self.books[table["file"]][table["sheet"]]
        numbers = range(table["first_row"], table["last_row"] + 1)
        data = [n - 1 for n in numbers if str(n) not in table["left_out"] and any(rows[n - 1])]
        return table, rows, data

    def _is_alone(self, table):
        beside = (
            t for t in self.tables if (t["file"], t["sheet"]) == (table["file"], table["sheet"])
        )
        return len({t["first_row"] for t in beside}) == 1 and not table["turned"]

    def save(self, folder):
        for file, sheets in self.books.items():
            if "" in sheets:
                with (folder / file).open("w", encoding="utf-8", newline="") as text:
                    csv.writer(text).writerows(sheets[""])
                continue
            with xlsxwriter.Workbook(folder / file) as book:
                strike = book.add_format({"font_strikeout": True})
                for name, rows in sheets.items():
                    sheet = book.add_worksheet(name)
                    for merge in self.merges.get((file, name), ()):
                        sheet.merge_range(*merge, "")
                    for at, row in enumerate(rows):
                        for column, cell in enumerate(row):
                            if cell:
                                sheet.write_string(
                                    at, column, cell, strike if isinstance(cell, Struck) else None
                                )


def is_a_plain_list(table):
    is_in_sections = any(len(runs) > 1 for runs in table["implied"].values())
    return not is_in_sections and not any(each["form"] == "outlined" for each in table["columns"])


def has_one_header_row(table):
    return len(table["header_rows"]) == 1


def an_idle_column(exports):
    table, rows, data = exports.pick(has_one_header_row)
    title = exports.rng.choice(list(IDLE_VALUES))
    cells = [exports.rng.choice(IDLE_VALUES[title] or [""]) for _ in data]
    if title == "Room name":  # the hotel's own, as a look-up would add it
        names = own_names(exports)
        cells = [next((names[cell] for cell in rows[at] if cell in names), "") for at in data]
    is_merged = exports.merges[table["file"], table["sheet"]]
    place = len(rows[0]) if is_merged else exports.rng.randint(1, len(rows[0]))
    added = dict(zip(data, cells, strict=True)) | {table["header_rows"][0] - 1: title}
    for at, row in enumerate(rows):
        row.insert(place, added.get(at, ""))


def own_names(exports):
    names = {}
    for table in reversed([each for each in exports.tables if each["role"] in ("crs", "pms")]):
        at = {c["field"]["chosen"].removeprefix("room_"): c["position"] for c in table["columns"]}
        rows = exports.books[table["file"]][table["sheet"]][
            table["first_row"] - 1 : table["last_row"]
        ]
        if at.keys() >= {"code", "name"}:
            names |= {row[at["code"]]: row[at["name"]] for row in rows if row[at["code"]]}
    return names


def an_idle_sheet(exports):
    name = exports.rng.choice(list(IDLE_SHEETS))
    rows = [line.split(",") for line in IDLE_SHEETS[name].splitlines()]
    book = exports.rng.choice(list(exports.books.values()))
    if "" in book:
        exports.books[f"{name}.csv"] = {"": rows}
    else:
        book.setdefault(name, rows)


def another_order_of_rows(exports):
    table, rows, data = exports.pick(is_a_plain_list)
    exports.merges[table["file"], table["sheet"]] = [
        merge for merge in exports.merges[table["file"], table["sheet"]] if merge.top < data[0]
    ]
    for at, row in zip(data, exports.rng.sample([rows[at] for at in data], len(data)), strict=True):
        rows[at] = row


def another_order_of_columns(exports):
    table, rows, _ = exports.pick(has_one_header_row)
    order = exports.rng.sample(range(len(rows[0])), len(rows[0]))
    rows[:] = ([row[at] for at in order] for row in rows)
    exports.merges[table["file"], table["sheet"]] = []


def another_file_name(exports):
    file = exports.rng.choice(list(exports.books))
    name = f"export (7).{file.rpartition('.')[2]}"
    exports.books[name] = exports.books.pop(file)
    exports.merges |= {
        (name, sheet): exports.merges.get((file, sheet), []) for sheet in exports.books[name]
    }


def a_split_file(exports):
    table, rows, data = exports.pick(lambda t: is_a_plain_list(t) and not t["sheet"])
    half = data[len(data) // 2]
    stem, _, ending = table["file"].rpartition(".")
    exports.books[f"{stem} (2).{ending}"] = {"": rows[: data[0]] + rows[half:]}
    del rows[half:]


def merged_files(exports):
    texts = [file for file, sheets in exports.books.items() if "" in sheets]
    if len(texts) < 2:
        raise NoSuchTableError
    sheets = {file.rpartition(".")[0][:31]: exports.books.pop(file)[""] for file in texts}
    exports.books["December.xlsx"] = sheets


# Those that seldom raise a question are made together, since one question excuses them all.
CHANGES = {
    "an idle column": [an_idle_column],
    "an idle sheet, other orders, merged files": [
        another_order_of_rows,
        another_order_of_columns,
        an_idle_sheet,
        merged_files,
    ],
    "a split file, another name": [a_split_file, another_file_name],
}


@cache
def first_check(folder):
    return checked(files_of(folder))


def found_in(result):
    return {
        (
            f["property_code"],
            f["class"],
            frozenset(map(identity, f["channel"].split(", "))),
            f["code"],
            f["target"],
        )
        for f in findings_of(result) + suspects_of(result)
    }


def questions_in(result):
    return {item["question"] for item in review_of(result)} - {""}


@pytest.mark.parametrize("changes", CHANGES)
@pytest.mark.parametrize("folder", PLANTED, ids=lambda folder: folder.name)
def test_it_changes_no_finding_unasked(tmp_path, folder, changes):
    exports = Exports(folder, random.Random(f"{folder.name} {changes}"))
    for change in CHANGES[changes]:
        with suppress(NoSuchTableError):
            change(exports)
    exports.save(tmp_path)
    before, after = first_check(folder), checked(tmp_path)
    if not questions_in(after) - questions_in(before):
        assert found_in(after) == found_in(before)
