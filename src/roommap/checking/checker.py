"""Checks the properties, in batches that know nothing of each other and so can run at once."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Self, TypeVar

from msgspec import structs

from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.checking.break_list import Break, Closure, breaks_of, suspect_of
from roommap.checking.coverage import Coverage, Outcome, Tally, coverage_table
from roommap.checking.decisions import Decisions
from roommap.checking.leaks import leaks_of
from roommap.checking.missing_pairs import missing_pairs
from roommap.checking.mistakes import Hotel, Mistake, mistakes_of
from roommap.checking.named_notes import named_notes
from roommap.checking.picture import MOST_ROWS, Link, links_of, picture_of
from roommap.checking.problems import Problem, problems_of
from roommap.checking.register_slips import register_slips
from roommap.checking.result import PropertyResult, Report
from roommap.checking.review import information_on, review_of
from roommap.checking.review_list import ReviewEntry, entries_of
from roommap.checking.sources import Source
from roommap.checking.waivers import WaiverUse
from roommap.errors import Fault, collected
from roommap.names import Suspect, candidates_for
from roommap.parallel import PROPERTIES_WORTH_SHARING, started
from roommap.readers.team import Team
from roommap.records import KINDS, Finding, MappingSet, ReviewItem
from roommap.standard import Standard
from roommap.terminal import some_of

if TYPE_CHECKING:
    from roommap.checking.history import History

_PROPERTIES_WORTH_A_PROGRESS_BAR = 200
_T = TypeVar("_T")
_BATCHES = 40


@dataclass
class Totals:
    """What the check of some properties found. Totals add up, in order."""

    checked: list[PropertyResult] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    rows: Counter[Outcome] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Counter)
    questions: list[tuple[str, ReviewItem]] = field(default_factory=list)
    """Each with the code of a property that asks it."""
    links: list[tuple[str, list[Link]]] = field(default_factory=list)
    closures: list[tuple[str, Closure]] = field(default_factory=list)
    waiver_uses: list[WaiverUse] = field(default_factory=list)
    product_notes: int = 0
    supplied: Counter[str] = field(default_factory=Counter)
    """How many properties had "CRS rooms", "PMS rates" and so on."""

    def count(self, mapping_set: MappingSet, outcomes: Counter[Outcome]) -> None:
        self.rows.update(outcomes)
        self.rows["ignored"] += mapping_set.ignored_rows
        self.product_notes += sum(note.panel == "product" for note in mapping_set.notes)
        self.supplied.update(_supplied(mapping_set))

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + vars(other)[name] for name, own in vars(self).items()})


@dataclass(frozen=True)
class Checker:
    standard: Standard
    register: dict[str, str] | None
    readers: Team
    decisions: Decisions
    history: "History | None"
    today: str
    keep_going: bool

    def check_all(self, source: Source, *, may_fork: bool) -> Totals:
        codes = source.property_codes
        check = partial(self._check, source, Coverage())
        if not may_fork or len(codes) < PROPERTIES_WORTH_SHARING:
            is_slow = len(codes) >= _PROPERTIES_WORTH_A_PROGRESS_BAR
            return check(_with_progress(codes, len(codes)) if is_slow else codes)
        bounds = pairwise(len(codes) * number // _BATCHES for number in range(_BATCHES + 1))
        jobs = [partial(check, codes[start:end]) for start, end in bounds]
        with started(jobs, is_worth_it=True) as batches:
            return sum(_with_progress(batches, _BATCHES), Totals())

    def _check(self, source: Source, coverage: Coverage, codes: Iterable[str]) -> Totals:
        totals = Totals()
        is_pictured = source.supplied_rows.total() <= MOST_ROWS
        for mapping_set in self._usable(source, codes, totals.faults):
            result = self._property(mapping_set, totals, coverage, is_pictured=is_pictured)
            totals.checked.append(result)
        totals.tally = coverage.take_tally()
        return totals

    def _usable(
        self, source: Source, property_codes: Iterable[str], faults: list[Fault]
    ) -> Iterator[MappingSet]:
        """A check that must fail still loads every property, to find the other faults."""
        faulty = {problem.property_code for problem in source.problems}
        for code in property_codes:
            with collected(faults):
                mapping_set = source.load(code)
                must_fail = source.is_unusable or ((faulty or faults) and not self.keep_going)
                if not must_fail and code not in faulty:
                    yield mapping_set

    def _property(
        self, mapping_set: MappingSet, totals: Totals, coverage: Coverage, *, is_pictured: bool
    ) -> PropertyResult:
        """Find what is wrong, group it into problems, apply the decisions, and then answer."""
        code, history = mapping_set.property_code, self.history
        readings, on_notes = self.readers.notes(mapping_set)
        findings = find_breaks(mapping_set, readings)
        names, unread, on_names = self.readers.names(mapping_set, findings)
        had = history.channels_of(mapping_set) if history else ()
        suspected = [*names.suspects, *missing_pairs(mapping_set), *leaks_of(mapping_set, had)]
        items = review_of(mapping_set, findings, readings, names) + unread
        items += coverage.add(mapping_set, names)

        breaks = breaks_of(mapping_set, findings, names, self.today)
        suspects = [suspect_of(mapping_set, suspect, self.today) for suspect in suspected]
        listed = breaks + suspects
        review = self._entries([(code, item) for item in items if not item.question])
        totals.questions += [(code, item) for item in items if item.question]
        gone = history.follow(mapping_set, listed) if history else {}

        origins: list[Finding | Suspect] = [*findings, *suspected]
        rows = {found.id: origin.rows for found, origin in zip(listed, origins, strict=True)}
        hotel = Hotel(mapping_set, rows, named_notes(mapping_set, readings))
        mistakes = mistakes_of(hotel, listed, review)
        problems = problems_of(mistakes, hotel, self.decisions, totals.waiver_uses)
        totals.closures += history.closures(gone, mapping_set, names, listed) if history else []

        findings = list(map(_as_decided, findings, breaks))
        states = [(each, found.state) for each, found in zip(suspected, suspects, strict=True)]
        outcomes = coverage.outcomes(mapping_set, findings, names, states)
        totals.count(mapping_set, outcomes)
        earlier = history.previous.links.get(code, []) if history else []
        if is_pictured:
            totals.links.append((code, links_of(mapping_set, earlier, self.today)))
        reads_names = self.readers.names_by != "off"
        has_unmapped = reads_names and any(each.reason == "no_target" for each in findings)
        has_unmapped |= reads_names and bool(mapping_set.new_channel_listings)
        state = "certified" if self.register is None else self._states.get(code.casefold(), "none")
        answer = answer_for(mapping_set, findings, state, self.standard)
        return PropertyResult(
            property_code=code,
            register_state=state,
            answer=answer,
            rule=self.standard.decide(state, answer.break_class, answer.break_count),
            breaks=breaks,
            suspects=suspects,
            review=review,
            problems=problems,
            information=[*information_on(mapping_set), *on_notes, *on_names],
            live_channels=mapping_set.live_channels,
            ignored_channels=mapping_set.ignored_channels,
            master_name=mapping_set.master_name,
            rows_not_compared=outcomes["not_compared"],
            picture=picture_of(hotel, names, listed, problems, earlier) if is_pictured else [],
            candidates=candidates_for(mapping_set) if has_unmapped else {},
        )

    def _entries(self, items: list[tuple[str, ReviewItem]]) -> list[ReviewEntry]:
        entries = entries_of(items, self.today) if items else []
        if self.history:
            self.history.follow_review(entries)
        return entries

    @cached_property
    def _states(self) -> dict[str, str]:
        return {code.casefold(): state for code, state in (self.register or {}).items()}

    def report(self, source: Source, whole: Totals, faults: list[Fault]) -> Report:
        for code in {"", *(fault.property_code or "" for fault in faults)}:
            whole.rows["not_compared"] += source.supplied_rows[code]
        if whole.rows.total() != source.supplied_rows.total():
            raise AssertionError("the outcomes do not add up to the rows supplied")
        review, problems = self._shared(source, whole)
        return Report(
            checked_on=self.today,
            standard=self.standard.name,
            properties=whole.checked,
            rows=whole.rows,
            errors=faults,
            shared_review=review,
            shared_problems=problems,
            remarks=self._remarks(whole),
            waivers=self.decisions.waivers.after(whole.waiver_uses),
            coverage=coverage_table(whole.tally),
            inputs=source.inputs,
            plan=source.plan,
            links=(self.history.previous.links if self.history else {}) | dict(whole.links),
        )

    def _shared(self, source: Source, whole: Totals) -> tuple[list[ReviewEntry], list[Problem]]:
        """The review items that no one property can settle alone, and a problem for each."""
        items = [("", item) for item in source.review] + whole.questions
        items += [("", item) for item in self.history.review] if self.history else []
        if self.register is not None:
            held = any(each.held_by_register and each.breaks for each in whole.checked)
            items += register_slips(self.register, source.property_codes, is_any_held=held)
        review = self._entries(items)
        answers = self.history.previous.answers if self.history else {}
        review += self.history.answered(review) if self.history else []
        mistakes = [Mistake([entry]) for entry in review]
        problems = problems_of(mistakes, None, self.decisions, whole.waiver_uses)
        for problem in problems:
            if problem.state == "open" and problem.question in answers:
                problem.lapse = f'The answer "{answers[problem.question]}" did not settle it.'
        return review, problems

    def _remarks(self, whole: Totals) -> list[str]:
        """What this check assumed, held back or left out."""
        remarks = []
        if self.register is None:
            remarks.append("No register was given, so every property counts as certified.")
        else:
            held = [each for each in whole.checked if each.held_by_register]
            count = sum(found.state == "open" for each in held for found in each.breaks)
            remarks.append(f"Breaks that the register holds back (action HOLD): {count:,}.")
            codes = (each.property_code for each in whole.checked)
            if unlisted := [code for code in codes if code.casefold() not in self._states]:
                remarks.append(f"Properties that the register does not list: {some_of(unlisted)}.")
        if ignored := sorted({name for each in whole.checked for name in each.ignored_channels}):
            remarks.append(f"Channels ignored where they are not live: {', '.join(ignored)}.")
        if whole.product_notes and self.readers.notes_by == "off":
            remarks.append(
                f"Product notes not read, as the reader is off: {whole.product_notes:,}."
            )
        if self.readers.names_by == "off":
            remarks.append("Names were not read, as their reader is off.")
        if whole.rows.total() > MOST_ROWS:
            remarks.append(f"No picture is drawn for more than {MOST_ROWS:,} mapping rows.")
        tables = (f"{table} {kind}s" for table in ("CRS", "PMS", "mapped") for kind in KINDS)
        if absent := [name for name in tables if not whole.supplied[name]]:
            remarks.append(f"Not supplied, so not checked: {', '.join(absent)}.")
        return remarks


def _as_decided(finding: Finding, found: Break) -> Finding:
    return finding if finding.state == found.state else structs.replace(finding, state=found.state)


def _supplied(mapping_set: MappingSet) -> list[str]:
    mapped = [kind for kind in KINDS if mapping_set.rows_to[kind]]
    kinds = {
        "PMS": [*mapping_set.pms],
        mapping_set.master_name: [*mapping_set.crs],
        "mapped": mapped,
    }
    return [f"{table} {kind}s" for table, held in kinds.items() for kind in held]


def _with_progress(steps: Iterable[_T], total: int) -> Iterable[_T]:
    if not (sys.stderr and sys.stderr.isatty()):
        return steps
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no watching thread, since workers may be forked next
    layout = "Checking {percentage:3.0f}% |{bar}| {remaining} left"
    bar: Iterable[_T] = tqdm(steps, total=total, bar_format=layout, leave=False)
    return bar
