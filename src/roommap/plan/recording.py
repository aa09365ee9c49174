"""Turns the winning candidates into a `Plan`, so complete that `exports` need guess nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from roommap.attributes import columns_of
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES, NAMES, TARGETS
from roommap.inputs.files import Role
from roommap.inputs.tables.column import Column
from roommap.plan import doubts
from roommap.plan.answers import Answers
from roommap.plan.candidate import Candidate, Part
from roommap.plan.forms import forms_of
from roommap.plan.hotels import Hotels, settle_hotels
from roommap.plan.implied import BY_FILE_NAME, channel_of, kinds_of
from roommap.plan.joins import Joins
from roommap.plan.profile import Profile
from roommap.plan.record import Choice, ColumnPlan, Doubt, Form, Plan, Run, TablePlan
from roommap.plan.rows import HEADER, RULE
from roommap.plan.scores import ANSWERED, Score
from roommap.plan.shared import Shared, shared_columns
from roommap.records import KINDS

_KEYS = {*CHANNEL_IDS, *MASTER_CODES, *TARGETS, "note"}
_HEADED = {"said", "bare", "says_code", "says_id", "says_name", "says_type"}
_HEADED |= {"says_hotels", "says_channel", "says_property"}


def recorded(readings: Sequence[Sequence[Candidate]], answers: Answers) -> Plan:
    """`readings` holds each table's candidates, the chosen one first."""
    chosen = [ranked[0] for ranked in readings]
    hotels = settle_hotels(chosen, answers)
    shared = shared_columns(chosen, answers)
    tables: list[TablePlan] = []
    asked: dict[str, Doubt] = {}
    for table, *others in readings:
        joins = Joins([each for each in chosen if each is not table], thorough=True)
        recorder = _Recorder(table, others, joins, hotels, answers)
        if table.use in ("hotels", "nothing"):
            tables.append(recorder.passed_over())
        else:
            tables += [recorder.plan_of(part, shared.get(part, Shared())) for part in table.parts]
        asked = {doubt.key: doubt for doubt in recorder.doubts} | asked
    unanswered = (each for each in asked.values() if each.choices or each.key not in answers.given)
    by_margin = sorted(unanswered, key=lambda doubt: doubt.margin)
    return Plan(tuple(tables), hotels.directory.other_spellings, tuple(by_margin))


class _Recorder:
    def __init__(
        self,
        table: Candidate,
        others: list[Candidate],
        joins: Joins,
        hotels: Hotels,
        answers: Answers,
    ) -> None:
        self._table, self._joins, self._hotels, self._answers = table, joins, hotels, answers
        self._survey, self._block = table.survey, table.survey.block
        self._why = Choice(table.use, table.score.evidence, others[0].use if others else "")
        self._intended = next((each for each in others if each.seems_meant), None)
        self.doubts = list(doubts.about_role([table, *others]))
        if table.parts:
            self.doubts += [*doubts.about_groups(table.survey), *doubts.about_hotel_column(table)]

    def passed_over(self) -> TablePlan:
        meant = self._intended
        return replace(
            self._outline({}),
            ignored=self._titles_besides(()),
            lacking=meant.parts[0].lacking if meant else (),
            meant_as=meant.use if meant else None,
        )

    def plan_of(self, part: Part, shared: Shared) -> TablePlan:
        table, fields = self._table, self._fields(part)
        forms, read = forms_of(fields, part), fields | shared.as_facts | shared.as_text
        self.doubts += (doubts.about_echo(table, *each) for each in shared.as_facts.items())
        of_other_parts = (c for p in table.parts if p is not part for c in p.fields.values())
        ticks = filter(None, self._hotels.shared_by.get(table, {}).values())
        self.doubts += [*doubts.about_shape(table, part), *doubts.about_columns(table, part)]
        return replace(
            self._outline(fields),
            role=cast("Role", table.use),
            shape=Choice(part.shape, part.score.evidence, getattr(part.runner_up, "shape", "")),
            is_named=table.use in self._survey.given_as,
            columns=tuple(_column_plan(n, c, part, forms.get(n, "")) for n, c in read.items()),
            ignored=self._titles_besides([*read.values(), *of_other_parts, *ticks]),
            implied={name: self._runs(c) for name, c in self._implied(part, fields) if c},
            retired_rows=self._retired(fields),
            is_grid=bool(part.grid_label),
            shared_by=self._shared_by(),
            lacking=part.lacking,
        )

    def _outline(self, fields: dict[str, Profile]) -> TablePlan:
        """The part of a plan that every table has, whatever its role: its file, sheet and rows."""
        block, sheet, numbers = self._block, self._block.sheet, self._block.sheet.row_numbers
        left_out = {
            at: why for at, why in block.left_out.items() if not _is_a_note(at, why, fields)
        }
        return TablePlan(
            file=sheet.file,
            sheet=sheet.name,
            role=None,
            why=self._why,
            shape=Choice(""),
            is_named=False,
            turned=block.turned,
            header_rows=tuple(numbers[block.header.rows].tolist()),
            first_row=int(numbers[block.body.start]) if block.body else 0,
            last_row=int(numbers[block.body.stop - 1]) if block.body else 0,
            left_out={int(numbers[at]): why for at, why in left_out.items()},
            hidden_rows=sum(row in block.body for row in sheet.marks.hidden_rows),
            is_empty=len(block.filled) <= len(left_out),
            role_key=self._survey.key("role"),
            hotel_key=self._survey.key("hotel"),
            labels={column.position: column.label for column in self._survey.columns},
        )

    def _titles_besides(self, read: Iterable[Profile]) -> tuple[str, ...]:
        taken = {column.position for column in read}
        titles = (c.title.strip() for c in self._survey.columns if c.position not in taken)
        return tuple(filter(None, titles))

    def _fields(self, part: Part) -> dict[str, Profile]:
        """The columns to read. Adds the hotel's, and drops (say) beds from a table of rates."""
        other = [kind for kind in KINDS if part.sole_kind not in (None, kind)]
        unused = {name for kind in other for name in columns_of(kind)}
        own = {"property": self._hotels.column_of, "channel_hotel_id": self._hotels.channels_own}
        fields = {name: held[self._table] for name, held in own.items() if self._table in held}
        fields |= {name: column for name, column in part.fields.items() if name not in unused}
        is_master = self._table.use in ("crs", "pms")
        for code, name in zip(MASTER_CODES, NAMES, strict=True):
            if is_master and code in fields and fields[code].signs["words"] > 0.5:
                fields.setdefault(name, fields[code])
        return dict(sorted(fields.items(), key=lambda each: each[1].position))

    def _implied(
        self, part: Part, fields: dict[str, Profile]
    ) -> Iterator[tuple[str, Column[str] | None]]:
        table, survey, sections = self._table, self._survey, self._block.sections
        if label := part.grid_hotel:
            hotel = self._hotels.directory.hinted_at_in(label) or label
            yield "property", Column.repeating(hotel, len(self._block.rows))
        else:
            yield "property", self._hotels.of_rows.get(table)
        if table.use in ("mappings", "listings") and "channel" not in fields:
            if "channel" in sections and not part.grid_channel:
                yield "channel", sections["channel"]
            else:
                channel = channel_of(table, part, self._joins)
                told = "" if part.grid_channel else self._answers.given.get(survey.key("channel"))
                if channel.evidence == (BY_FILE_NAME,) and not survey.channel_like_name:
                    self.doubts.append(doubts.about_channel(survey, channel.chosen))
                name = told if told and channel.evidence == (BY_FILE_NAME,) else channel.chosen
                yield "channel", Column.repeating(name, len(self._block.rows))
        if table.use in ("crs", "pms", "mappings", "listings") and not part.lacking:
            yield "kind", kinds_of(table, part, self._joins)

    def _shared_by(self) -> dict[str, int | None]:
        ticks = self._hotels.shared_by.get(self._table, {})
        is_told = self._survey.key("hotel") in self._answers.given
        if ticks and not any(ticks.values()) and not is_told:
            self.doubts.append(doubts.about_shared_rates(self._survey, list(ticks)))
        return {hotel: column.position if column else None for hotel, column in ticks.items()}

    def _runs(self, cells: Column[str]) -> tuple[Run, ...]:
        starts = np.flatnonzero(np.diff(cells.merged().places, prepend=-1)).tolist()
        numbers = self._block.sheet.row_numbers[self._block.rows]
        return tuple(Run(int(numbers[at]), cells[at]) for at in starts)

    def _retired(self, fields: dict[str, Profile]) -> tuple[int, ...]:
        """The rows whose own code or id is struck through, or whose target is."""
        sheet, survey = self._block.sheet, self._survey
        keys = [c for name, c in fields.items() if name in _KEYS]
        struck = {
            row: cell
            for row, at in sorted(sheet.marks.struck, reverse=True)
            if row in self._block.body and any(key.position == at for key in keys)
            if (cell := sheet.columns[at][row].strip())
        }
        rows = sorted(struck.keys() & self._block.rows.tolist()) if struck else []
        told = self._answers.choice(survey.key("struck"), (doubts.RETIRED, doubts.LIVE))
        if rows and not told:
            self.doubts.append(doubts.about_struck_rows(survey, [struck[row] for row in rows]))
        return () if told == doubts.LIVE else tuple(sheet.row_numbers[rows].tolist())


def _is_a_note(index: int, what: str, fields: dict[str, Profile]) -> bool:
    """Whether a row that looked like a total or a remark holds a note, and so must be kept."""
    note = fields.get("note")
    return bool(note and note.values.of_sheet[index].strip()) and what not in (HEADER, RULE)


def _column_plan(name: str, column: Profile, part: Part, form: Form) -> ColumnPlan:
    scores = part.scores.get(name, {})
    score = scores.get(column, Score(0, "property" if name == "property" else "", column.signs))
    rivals = [each for each in scores if each is not column and scores[each].total > 0]
    runner_up = max(rivals, key=lambda each: scores[each].total, default=None)
    is_answered = score.total > ANSWERED / 2
    is_headed = any(map(score.signs.get, _HEADED)) and not column.heading.unknown
    choice = Choice(name, score.evidence, runner_up.label if runner_up else "")
    return ColumnPlan(
        column.position, column.title, choice, not (is_headed or is_answered), is_answered, form
    )
