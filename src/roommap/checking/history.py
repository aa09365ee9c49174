"""Following each item from one check to the next: new, still open, changed, reopened or gone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import msgspec

from roommap.checking import drift
from roommap.checking.break_list import FIXED, LISTED_ONCE, Break, Closure, of_the_standard
from roommap.checking.closures import Losses, Recheck
from roommap.checking.mistakes import Item
from roommap.checking.previous.stored import Previous
from roommap.checking.problems import Problem
from roommap.checking.result import InputTable, Report
from roommap.checking.review_list import ReviewEntry
from roommap.inputs.fields import STATUS_FIELDS
from roommap.names import NameReport
from roommap.records import MappingSet, ReviewItem


class History:
    def __init__(
        self,
        previous: Previous,
        inputs: list[InputTable],
        channel_identity: Callable[[str], str],
        *,
        notes_read: bool,
    ) -> None:
        self.previous = previous
        self._identity = channel_identity
        self._earlier_at: dict[str, list[Break]] = defaultdict(list)
        for earlier in previous.breaks.values():
            self._earlier_at[earlier.property_code].append(earlier)
        self._lost_columns = drift.lost_columns(previous.inputs, inputs)
        self._losses = Losses(
            roles=drift.lost_roles(previous.inputs, inputs) | (set() if notes_read else {"notes"}),
            status=any(field in STATUS_FIELDS for _, field in self._lost_columns),
            catalogues={table.name for table in previous.inputs if table.role == "listings"},
            read_otherwise=drift.read_otherwise(previous.inputs, inputs),
        )

    @property
    def review(self) -> list[ReviewItem]:
        """Review items for vanished columns, and for typed text that could not be carried over."""
        return [
            *drift.column_drift(self._lost_columns, self.previous.answers),
            *self.previous.not_carried,
        ]

    def follow(self, mapping_set: MappingSet, breaks: list[Break]) -> dict[str, Break]:
        """Set each break's history. Return the earlier breaks that are gone, by their old ids."""
        earlier_here = self._earlier_at.get(mapping_set.property_code, [])
        spelling = self._respellings(mapping_set, earlier_here)
        unmet = {}
        for earlier in earlier_here:
            as_now = earlier.respelt(spelling) if spelling else earlier
            unmet[as_now.id] = earlier, as_now
        for found in breaks:
            if found.id in unmet:
                _continue(found, *unmet.pop(found.id))
            else:
                self._begin(found)
        return {earlier.id: as_now for earlier, as_now in unmet.values()}

    def follow_review(self, entries: list[ReviewEntry]) -> None:
        for entry in entries:
            if earlier := self.previous.review.get(entry.id):
                entry.history, entry.problem = "still_open", earlier.problem
                entry.first_seen = earlier.first_seen
            else:
                self._begin(entry)

    def _begin(self, item: Item) -> None:
        item.history = "reopened" if item.id in self.previous.gone else "new"
        item.problem = self.previous.gone.get(item.id, "")

    def closures(
        self, gone: dict[str, Break], now: MappingSet, names: NameReport, breaks: list[Break]
    ) -> list[tuple[str, Closure]]:
        """Why each is gone. Call it once today's `breaks` have their decisions."""
        if not gone:
            return []
        recheck = Recheck(now, names, breaks, self._losses)
        return [(id_, recheck.closure(as_now)) for id_, as_now in gone.items()]

    def answered(self, asked: list[ReviewEntry]) -> list[ReviewEntry]:
        """The questions already answered. They stay listed, so that an answer can be changed."""
        answers, still_asked = self.previous.answers, {entry.question for entry in asked}
        return [
            replace(entry, state="waived", decision=answers[entry.question], history="still_open")
            for entry in self.previous.review.values()
            if entry.question in answers and entry.question not in still_asked
        ]

    def channels_of(self, mapping_set: MappingSet) -> set[str]:
        """The channels that were live here last time, or were already reported as switched off."""
        code = mapping_set.property_code
        dark = (
            each.channel for each in self._earlier_at.get(code, ()) if each.reason == "channel_dark"
        )
        return {*self.previous.live_channels.get(code, ()), *dark}

    def _respellings(self, now: MappingSet, earlier: list[Break]) -> dict[str, str]:
        """From a channel's old spelling to today's. Two that were both live are never merged."""
        live = set(now.live_channels)
        named = {channel for each in earlier for channel in each.channels}
        if named <= live:
            return {}
        before = set(self.previous.live_channels.get(now.property_code, ()))
        spelt = {self._identity(name): name for name in now.live_channels}
        pairs = ((old, spelt.get(self._identity(old))) for old in named - live)
        return {old: new for old, new in pairs if new and not {old, new} <= before}

    def added_to(self, report: Report, closures: dict[str, Closure]) -> Report:
        """The report, with what is gone, what has drifted and what people have typed."""
        previous = self.previous
        listed = [found for each in report.properties for found in (*each.breaks, *each.suspects)]
        new_ids = {found.former_id or found.id: found.id for found in listed}
        closed = [
            _closed(gone, closures.get(id_, "not_compared"))
            for id_, gone in previous.breaks.items()
            if id_ not in new_ids and gone.closure not in LISTED_ONCE
        ]
        fixed = {gone.id for gone in closed if gone.history == "fixed"}
        problem_of = {id_: each.id for each in report.problems for id_ in each.items}
        problem_of |= {old: problem_of[new] for old, new in new_ids.items()}
        ever_listed = previous.gone | {id_: item.problem for id_, item in previous.items.items()}
        report = replace(
            report,
            closed=closed,
            closed_problems=list(_closed_problems(previous.problems, problem_of, closed)),
            gone={id_: problem for id_, problem in ever_listed.items() if id_ not in problem_of},
            drift=drift.column_drift(self._lost_columns, self.previous.answers)
            + drift.value_drift(previous.values_seen, report.values_seen),
            values_seen=drift.ever_seen(previous.values_seen, report.values_seen),
            annotations=self._annotations(new_ids, problem_of),
            added_columns=previous.added_columns,
            decisions={
                new_ids.get(id_, id_): decision
                for id_, decision in previous.decisions.items()
                if id_ not in fixed
            },
            answers=previous.answers,
            has_the_same_files=drift.are_the_same_files(previous.inputs, report.inputs),
        )
        not_raised = report.annotations.keys() & report.gone.keys() - {e.id for e in report.notices}
        report.closed_review.extend(e for e in previous.review.values() if e.id in not_raised)
        report.annotate(listed, closed, report.entries, report.closed_review)
        report.annotate(report.problems, report.closed_problems)
        return report

    def _annotations(
        self, new_ids: dict[str, str], problem_of: dict[str, str]
    ) -> dict[str, dict[str, str]]:
        """People's comments and added cells, under today's ids.

        If a problem has merged into another, its text is appended to the other's.
        """
        typed = self.previous.annotations
        now = {id_: dict(cells) for id_, cells in typed.items() if id_ not in new_ids}
        now |= {new_ids[id_]: dict(cells) for id_, cells in typed.items() if id_ in new_ids}
        present = set(problem_of.values())
        for earlier in self.previous.problems:
            heir = next((problem_of[id_] for id_ in earlier.items if id_ in problem_of), None)
            if heir and earlier.id not in present:
                for title, text in now.pop(earlier.id, {}).items():
                    cells = now.setdefault(heir, {})
                    cells[title] = f"{cells.get(title, '')}\n{text}".strip()
        return now


def _continue(found: Break, earlier: Break, as_now: Break) -> None:
    """Carry an earlier break's history over to today's.

    `values` hashes the channel's name too, so the two are compared under the earlier spelling.
    """
    values = found.values_on(earlier.channel)
    if not earlier.problem:  # release 0.1.0
        values = of_the_standard(values)
    is_same = found.channel == as_now.channel and values == earlier.values
    found.history = "still_open" if is_same else "changed"
    if earlier.closure in LISTED_ONCE:
        found.history = "reopened"
    found.first_seen, found.problem = earlier.first_seen, earlier.problem
    found.former_id = earlier.id if earlier.id != found.id else ""
    if is_same:
        found.former_values = tuple(
            sorted({earlier.values, *earlier.former_values} - {found.values})
        )


def _closed(gone: Break, closure: Closure) -> Break:
    history = "fixed" if closure in FIXED else "not_checked"
    return msgspec.structs.replace(gone, history=history, closure=closure)


def _closed_problems(
    earlier: Iterable[Problem], problem_of: dict[str, str], closed: list[Break]
) -> Iterator[Problem]:
    """The earlier problems with no item left. One is fixed only if all its leads are."""
    by_id = {gone.id: gone for gone in closed}
    for problem in earlier:
        if problem_of.keys().isdisjoint(problem.items):
            leads = [by_id.get(id_) for id_ in problem.items if id_ not in problem.follow_ons]
            closures = [gone.closure if gone else "not_raised" for gone in leads]
            closure = next((each for each in closures if each not in FIXED), closures[0])
            history = "fixed" if closure in FIXED else "not_checked"
            yield msgspec.structs.replace(problem, history=history, closure=closure)
