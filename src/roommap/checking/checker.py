"""Checks a share of the properties. Shares know nothing of each other, so they can run at once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.checking.break_list import break_of
from roommap.checking.coverage import Coverage, Outcome, Tally, Unrecognised
from roommap.checking.history import History
from roommap.checking.parallel import worked_ahead
from roommap.checking.report import PropertyResult
from roommap.checking.review import information_on, review_of
from roommap.checking.sources import Source
from roommap.checking.waivers import Waivers, WaiverUse
from roommap.errors import Problem, collected
from roommap.notes.events import NoteReader, Reading, read_notes
from roommap.records import KINDS, MappingSet, Note
from roommap.standard import Standard
from roommap.terminal import some_of


@dataclass
class Share:
    """What the check of some properties found. Shares add up, in order."""

    checked: list[PropertyResult] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    rows: Counter[Outcome] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Counter)
    unrecognised: list[Unrecognised] = field(default_factory=list)
    fixed_ids: list[str] = field(default_factory=list)
    waiver_uses: list[WaiverUse] = field(default_factory=list)
    product_notes: int = 0
    supplied: Counter[str] = field(default_factory=Counter)
    """How many properties had "CRS rooms", "PMS rates" and so on."""

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + vars(other)[name] for name, own in vars(self).items()})


@dataclass(frozen=True)
class Checker:
    standard: Standard
    register: dict[str, str] | None
    """By folded property code."""
    reader: NoteReader | None
    waivers: Waivers
    history: History | None
    today: str
    keep_going: bool

    def check(self, source: Source, property_codes: Iterable[str], threads: int = 1) -> Share:
        """With several `threads`, the notes of that many properties are read at once."""
        share, coverage = Share(), Coverage()
        usable = self._usable(source, property_codes, share.problems)
        read = partial(read_notes, reader=self.reader)
        # The reader spreads several notes over its own threads. Ctrl-C can stop it only from here.
        with closing(worked_ahead(read, usable, threads, _has_one_note)) as with_readings:
            for mapping_set, readings in with_readings:
                self._check_property(mapping_set, readings, share, coverage)
        share.tally = coverage.tally()
        return share

    def _usable(
        self, source: Source, property_codes: Iterable[str], problems: list[Problem]
    ) -> Iterator[MappingSet]:
        """A check that must fail still loads every property, to find the other faults."""
        faulty = {problem.property_code for problem in source.problems}
        for code in property_codes:
            with collected(problems):
                mapping_set = source.load(code)
                doomed = source.spoilt or ((faulty or problems) and not self.keep_going)
                if not doomed and code not in faulty:
                    yield mapping_set

    def _check_property(
        self,
        mapping_set: MappingSet,
        readings: list[tuple[Note, Reading]],
        share: Share,
        coverage: Coverage,
    ) -> None:
        findings = find_breaks(mapping_set, readings)
        breaks = [break_of(mapping_set, finding, self.today) for finding in findings]
        if self.history:
            share.fixed_ids += self.history.follow(mapping_set, breaks)
        if self.waivers.listed:
            earlier = self.history.previous.breaks if self.history else {}
            for found in breaks:
                share.waiver_uses += self.waivers.apply(found, earlier.get(found.id))
            findings = [replace(f, state=b.state) for f, b in zip(findings, breaks, strict=True)]

        share.unrecognised += coverage.add(mapping_set)
        share.rows.update(coverage.outcomes(mapping_set, findings))
        share.rows["ignored"] += mapping_set.ignored_rows
        share.product_notes += sum(note.panel == "product" for note in mapping_set.notes)
        share.supplied.update(_supplied(mapping_set))

        code = mapping_set.property_code
        state = "certified" if self.register is None else self.register.get(code.casefold(), "none")
        answer = answer_for(mapping_set, findings, state, self.standard)
        share.checked.append(
            PropertyResult(
                property_code=code,
                register_state=state,
                answer=answer,
                rule=self.standard.decide(state, answer.break_class, answer.break_count),
                breaks=breaks,
                review=review_of(mapping_set, findings, readings),
                information=information_on(mapping_set),
                ignored_channels=mapping_set.ignored_channels,
            )
        )

    def remarks(self, whole: Share) -> list[str]:
        """What this check assumed, held back or left out."""
        remarks = []
        if self.register is None:
            remarks.append("No register was given, so every property counts as certified.")
        else:
            held = [each for each in whole.checked if each.held_by_register]
            count = sum(found.state == "open" for each in held for found in each.breaks)
            remarks.append(f"Breaks that the register holds back (action HOLD): {count:,}.")
            codes = (each.property_code for each in whole.checked)
            if unlisted := [code for code in codes if code.casefold() not in self.register]:
                remarks.append(f"Properties that the register does not list: {some_of(unlisted)}.")
        if ignored := sorted({name for each in whole.checked for name in each.ignored_channels}):
            remarks.append(f"Channels ignored where they are not live: {', '.join(ignored)}.")
        if whole.product_notes and not self.reader:
            remarks.append(
                f"Product notes not read, as the reader is off: {whole.product_notes:,}."
            )
        tables = (f"{table} {kind}s" for table in ("CRS", "PMS", "mapped") for kind in KINDS)
        if absent := [name for name in tables if not whole.supplied[name]]:
            remarks.append(f"Not supplied, so not checked: {', '.join(absent)}.")
        return remarks


def _has_one_note(mapping_set: MappingSet) -> bool:
    return sum(note.panel == "product" for note in mapping_set.notes) == 1


def _supplied(mapping_set: MappingSet) -> list[str]:
    mapped = [kind for kind in KINDS if mapping_set.rows_to[kind]]
    kinds = {"CRS": list(mapping_set.crs), "PMS": list(mapping_set.pms), "mapped": mapped}
    return [f"{table} {kind}s" for table, held in kinds.items() for kind in held]
