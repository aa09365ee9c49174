"""What people have typed into a check's lists, and what they typed where it cannot be kept."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from roommap.checking.previous.released import RELEASED_TITLES
from roommap.checking.previous.returned import Grid, Returned
from roommap.checking.result import (
    BREAK_COLUMNS,
    COMMENT,
    DECISION,
    ID,
    SENTENCE,
    SUSPECT_COLUMNS,
    UNTIL,
)
from roommap.errors import DataError

TypedCells = dict[str, str]
"""One row's text, by column title."""

_TYPED_IN = (COMMENT, DECISION, UNTIL)
_CSV_LISTS = {"Breaks": BREAK_COLUMNS, "Suspects": SUSPECT_COLUMNS}
_NEWER_TITLES = ("Problem", "PMS code", "Master code", "Ended by")
"""A person's column in an older workbook may have one of these titles, which are now ours."""
_REVIEW_MESSAGE = "What to settle"
_ROWS_ABOVE_A_HEADER = 50
_LONGEST_SENTENCE = 1_000
_STATES = ("", "open", "withdrawn", "waived")


class Edit(NamedTuple):
    text: str
    place: str
    replaces: bool
    """Whether it overwrites the stored text. If its list did not show that text, it is added."""


class Stray(NamedTuple):
    """Typed text that cannot be carried into the next check, and is reported instead."""

    place: str
    text: str
    why: str


class _Header(NamedTuple):
    sheet: str
    """Which of our lists it is, whatever it is called now."""
    row: int
    ours: dict[int, str]
    theirs: dict[int, str]
    """The columns that people are to type in, and those that they added."""


@dataclass
class Edits:
    """Gathers the edits of every returned file, against what the check wrote."""

    written: Mapping[str, TypedCells]
    """By id, the cells that people are to type in. Every id that the check listed is a key."""
    summaries: Mapping[str, str]
    """By problem."""
    own_titles: Mapping[str, Collection[str]]
    added_columns: dict[str, list[str]]
    """By sheet. It is brought up to date."""
    review_ids: Mapping[tuple[str, str], str]
    """By property and message, since the first release gave a review item no id."""
    found: dict[tuple[str, str], list[Edit]] = field(default_factory=lambda: defaultdict(list))
    """By id and title."""
    strays: list[Stray] = field(default_factory=list)

    def read(self, file: Returned, *, is_original: bool) -> None:
        """A file is ours if it has our seal or one of our lists. Any other is passed over."""
        headers = [self._header_of(sheet, file, is_original) for sheet in file.sheets]
        if not (file.seal or any(headers)):
            return
        for sheet, header in zip(file.sheets, headers, strict=True):
            label = f"{file.name}[{sheet.name}]" if sheet.name else file.name
            listed = self._read_list(file, sheet, header, label, is_original) if header else set()
            for (row, _), text in sheet.notes.items():
                if row not in listed:
                    self.strays.append(Stray(f"{label}:{row + 1}", text, _OUTSIDE_A_LIST))
            for row, cells in enumerate(sheet.rows):
                if row not in listed and not (header and row == header.row):
                    self._read_loose(file, cells, f"{label}:{row + 1}")

    def _header_of(self, sheet: Grid, file: Returned, is_original: bool) -> _Header | None:
        lists = self.own_titles if sheet.name else {**self.own_titles, **_CSV_LISTS}
        for at, cells in enumerate(sheet.rows[:_ROWS_ABOVE_A_HEADER]):
            name = max(lists, key=lambda n: (n == sheet.name, len({*cells} & {*lists[n]})))
            if len({*cells} & {*lists[name]}) < 2:
                continue
            header = self._columns(name, at, sheet.rows, lists[name])
            ids = list(self._ids(header, sheet))
            if any(id_ in self.written for id_ in ids) or (ids and file.seal):
                return header
            if name == sheet.name and (file.seal or is_original) and not ids:
                if ID in header.ours.values():
                    return header
                if COMMENT in header.theirs.values():
                    message = "the Id column is gone, so its comments cannot be placed; put it back"
                    raise DataError.of("INPUT_PREVIOUS", message, f"{file.name}[{name}]")
        return None

    def _columns(self, name: str, at: int, rows: list[list[str]], own: Collection[str]) -> _Header:
        """Sort the columns into ours and those people type in. A clashing title gets " (added)"."""
        header = _Header(name, at, {}, {})
        reserved = {*self.own_titles[name], *BREAK_COLUMNS, *SUSPECT_COLUMNS, *_NEWER_TITLES}
        reserved |= RELEASED_TITLES.get(name, set())
        for column, written in enumerate(rows[at]):
            title = {"id": ID, "comment": COMMENT}.get(written.lower(), written)
            is_first = title not in (*header.ours.values(), *header.theirs.values())
            if is_first and (title == COMMENT or (title in _TYPED_IN and title in own)):
                header.theirs[column] = title
            elif is_first and written in own:
                header.ours[column] = title
            elif written or any(row[column] for row in rows[at:] if column < len(row)):
                title = written or "Untitled"
                while title in reserved or title in header.theirs.values():
                    title += " (added)"
                header.theirs[column] = title
        return header

    def _ids(self, header: _Header, sheet: Grid) -> Iterator[str]:
        """One for each row beneath the header, or none at all if the list has lost its ids."""
        at = {title: column for column, title in header.ours.items()}
        for cells in sheet.rows[header.row + 1 :]:
            if ID in at:
                yield cells[at[ID]] if at[ID] < len(cells) else ""
            elif {"Property", _REVIEW_MESSAGE} <= at.keys():
                whole = [*cells, *[""] * max(at.values())]
                yield self.review_ids.get((whole[at["Property"]], whole[at[_REVIEW_MESSAGE]]), "")

    def _read_list(
        self, file: Returned, sheet: Grid, header: _Header, label: str, is_original: bool
    ) -> set[int]:
        """Collect one list's edits, and return the indices of its rows that have an id."""
        added = [title for title in header.theirs.values() if title not in _TYPED_IN]
        had = self.added_columns.get(header.sheet, [])
        # A column that is deleted from the whole check's workbook is gone for good.
        is_whole = file.name == "breaks.xlsx"
        dropped = [title for title in had if is_whole and title not in added]
        kept = (title for title in (*had, *added) if title not in dropped)
        self.added_columns[header.sheet] = list(dict.fromkeys(kept))
        notes = defaultdict(list)
        for (row, _), text in sorted(sheet.notes.items()):
            notes[row].append(text)
        # The page's file of decisions holds whole rows, so a blank there is meant.
        shows_all = is_original or (not sheet.name and DECISION in header.theirs.values())

        listed = set()
        for row, id_ in enumerate(self._ids(header, sheet), header.row + 1):
            if not id_:
                continue
            listed.add(row)
            cells, place = dict(enumerate(sheet.rows[row])), f"{label}:{row + 1}"
            typed = {title: cells.get(column, "") for column, title in header.theirs.items()}
            shown = {title: cells.get(column, "") for column, title in header.ours.items()}
            for title, text in (dict.fromkeys(dropped, "") | typed).items():
                if edit := self._edit(file, id_, title, text, place, shows_all):
                    if title in (DECISION, UNTIL) and (why := self._unfit(file, id_, shown)):
                        self.strays.append(Stray(place, text, why))
                    else:
                        self._keep(id_, title, edit)
            for text in notes[row]:
                self._keep(id_, COMMENT, Edit(text, place, replaces=False))
            for title, text in shown.items():
                if _is_typed_over(file, id_, title, text):
                    why = f"The {title} column is written anew at each check."
                    self.strays.append(Stray(place, text, why))
        return listed

    def _edit(
        self, file: Returned, id_: str, title: str, text: str, place: str, shows_all: bool
    ) -> Edit | None:
        stored, seal = self.written.get(id_, {}).get(title, ""), file.seal
        if text.split() == stored.split() or (text and seal and seal.holds(id_, title, text)):
            return None
        replaces = seal.holds(id_, title, stored) if seal else bool(text) or shows_all
        return Edit(text, place, replaces) if text or replaces else None

    def _unfit(self, file: Returned, id_: str, shown: TypedCells) -> str:
        """Why a problem cannot be decided in this row, if it cannot."""
        if id_ not in self.summaries:
            return ""
        if file.seal and not file.seal.holds("", "", DECISION):
            return "A channel's list takes comments, and no decisions."
        summary = " ".join(self.summaries[id_].split())[:_LONGEST_SENTENCE]
        if not " ".join(shown.get(SENTENCE, summary).split()).startswith(summary):
            return "That list does not show the problem as it was last found."
        return ""

    def _keep(self, id_: str, title: str, edit: Edit) -> None:
        if id_ in self.written:
            self.found[id_, title].append(edit)
        else:
            self.strays.append(Stray(edit.place, edit.text, "That check lists no such Id."))

    def _read_loose(self, file: Returned, cells: list[str], place: str) -> None:
        if (seal := file.seal) and seal.is_whole:
            strange = (text for text in cells if text and not seal.holds("", "", text))
            self.strays += (Stray(place, text, _OUTSIDE_A_LIST) for text in strange)

    def annotations(self) -> dict[str, TypedCells]:
        """By id, each comment and added cell. Different edits of one cell are all kept."""
        now = {id_: dict(cells) for id_, cells in self.written.items() if cells}
        for (id_, title), edits in self.found.items():
            cells = now.setdefault(id_, {})
            texts = [] if any(edit.replaces for edit in edits) else [cells.get(title, "")]
            for edit in sorted(edits, key=lambda edit: not edit.replaces):
                if not any(f"\n{edit.text}\n" in f"\n{text}\n" for text in texts):
                    texts.append(edit.text)
            cells[title] = "\n".join(filter(None, texts))
        return {id_: kept for id_, cells in now.items() if (kept := self._remarks(id_, cells))}

    def _remarks(self, id_: str, cells: TypedCells) -> TypedCells:
        rulings = (DECISION, UNTIL) if id_ in self.summaries else ()
        return {title: text for title, text in cells.items() if text and title not in rulings}


_OUTSIDE_A_LIST = "Only a row that has an Id is carried."


def _is_typed_over(file: Returned, id_: str, title: str, text: str) -> bool:
    """Whether someone overwrote a cell that the check wrote.

    Unless the seal covers every cell, this can be told only for a break's State.
    """
    if file.seal and file.seal.is_whole:
        return bool(text) and not file.seal.holds(id_, title, text)
    return title.lower() == "state" and "/" in id_ and text not in _STATES
