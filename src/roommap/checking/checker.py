"""Checks one property after another, and gathers the report."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.checking.break_list import break_of
from roommap.checking.coverage import Coverage, Outcome
from roommap.checking.history import History
from roommap.checking.report import PropertyResult
from roommap.checking.review import information_on, review_of
from roommap.checking.waivers import Waivers
from roommap.notes.events import NoteReader, read_notes
from roommap.records import KINDS, MappingSet
from roommap.standard import Standard


@dataclass
class Checker:
    standard: Standard
    register: dict[str, str] | None
    """By folded property code."""
    reader: NoteReader | None
    waivers: Waivers
    history: History | None
    today: date
    coverage: Coverage = field(default_factory=Coverage)
    rows: Counter[Outcome] = field(default_factory=Counter)
    unread_notes: int = 0
    supplied: set[tuple[str, str]] = field(default_factory=set)
    """Each (table, kind) that any property had."""

    def check(self, mapping_set: MappingSet) -> PropertyResult:
        readings = read_notes(mapping_set, self.reader)
        findings = find_breaks(mapping_set, readings)
        breaks = [break_of(mapping_set, finding, self.today.isoformat()) for finding in findings]
        if self.history:
            self.history.follow(mapping_set, breaks)
        if self.waivers.listed:
            earlier = self.history.previous.breaks if self.history else {}
            for found in breaks:
                self.waivers.apply(found, earlier.get(found.id))
            findings = [replace(f, state=b.state) for f, b in zip(findings, breaks, strict=True)]

        review = review_of(mapping_set, findings, readings) + self.coverage.add(mapping_set)
        self.rows.update(self.coverage.outcomes(mapping_set, findings))
        self._note_what_was_supplied(mapping_set)
        state = self._register_state(mapping_set.property_code)
        answer = answer_for(mapping_set, findings, state, self.standard)
        return PropertyResult(
            property_code=mapping_set.property_code,
            register_state=state,
            answer=answer,
            rule=self.standard.decide(state, answer.break_class, answer.break_count),
            breaks=breaks,
            review=review,
            information=information_on(mapping_set),
            ignored_channels=mapping_set.ignored_channels,
        )

    def remarks(self, checked: list[PropertyResult]) -> list[str]:
        """What this check assumed, held back or left out."""
        remarks = []
        if self.register is None:
            remarks.append("No register was given, so every property counts as certified.")
        else:
            held = [each for each in checked if each.held_by_register]
            count = sum(found.state == "open" for each in held for found in each.breaks)
            remarks.append(f"Breaks that the register holds back (action HOLD): {count:,}.")
        if ignored := sorted({name for each in checked for name in each.ignored_channels}):
            remarks.append(f"Channels ignored where they are not live: {', '.join(ignored)}.")
        if self.unread_notes:
            remarks.append(f"Product notes not read, as the reader is off: {self.unread_notes:,}.")
        if absent := [
            f"{table} {kind}s"
            for table in ("CRS", "PMS", "mapped")
            for kind in KINDS
            if (table, kind) not in self.supplied
        ]:
            remarks.append(f"Not supplied, so not checked: {', '.join(absent)}.")
        return remarks

    def _register_state(self, code: str) -> str:
        return "certified" if self.register is None else self.register.get(code.casefold(), "none")

    def _note_what_was_supplied(self, mapping_set: MappingSet) -> None:
        if self.reader is None:
            self.unread_notes += sum(note.panel == "product" for note in mapping_set.notes)
        self.supplied.update(("CRS", kind) for kind in mapping_set.crs)
        self.supplied.update(("PMS", kind) for kind in mapping_set.pms)
        if not self.supplied.issuperset(("mapped", kind) for kind in KINDS):
            self.supplied.update(("mapped", row.kind) for row in mapping_set.mappings)
