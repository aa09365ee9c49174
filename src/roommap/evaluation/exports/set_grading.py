"""What an arm listed for one set of exports, against that set's key."""

from dataclasses import dataclass

from roommap.evaluation.exports.grading import Fate, Graded
from roommap.evaluation.exports.harm import Topic
from roommap.evaluation.exports.known import evidence_of
from roommap.evaluation.exports.sets import ExportSet, KeyRow
from roommap.evaluation.runs import Entry, Listed


@dataclass(frozen=True)
class GradedSet(Graded[KeyRow, Listed]):
    export_set: ExportSet

    @property
    def hotels(self) -> int:
        """A set that was refused still has the hotels that its key names."""
        keyed = {row.property_code.casefold() for row in self.fates} - {""}
        return max(self.entry.hotels, len(keyed), 1)

    @property
    def hotels_right(self) -> int:
        missed = (row for row, fate in self.fates.items() if fate != "found")
        faults: list[KeyRow | Listed] = [*missed, *self.false_alarms]
        wrong = {each.property_code.casefold() for each in faults}
        return 0 if self.entry.refusal else max(0, self.hotels - len(wrong))

    def review_on(self, topic: Topic) -> int:
        return sum(topic_of(code) == topic for code in self.entry.review_codes)


def topic_of(review_code: str) -> Topic:
    by_family: dict[str, Topic] = {
        "NOTE": "notes",
        "NAMES": "names",
        "VALUE": "values",
        "STATUS": "values",
    }
    return by_family.get(review_code.partition("_")[0], "tables")


def grade_set(entry: Entry, export_set: ExportSet) -> GradedSet:
    """A suspect counts as a break does. A refused set lists nothing, so all of it is missed."""
    export_set = export_set.spelt_as(entry.hotel_spellings)
    listed, key = entry.listed or [], export_set.breaks
    raised = [each for each in listed if each.state == "open"]
    shown = [each for each in listed if each.state in ("withdrawn", "review") and each.target]
    noted = [
        e.property_code for e in listed if e.state == "review" and topic_of(e.reason) == "notes"
    ]

    def fate_of(row: KeyRow) -> Fate:
        if any(map(row.fits, raised)):
            return "found"
        # The key does not say which note shows a break, so any of the hotel's takes it to review.
        is_noted = row.evidence == "note" and any(map(row.is_at, noted))
        return "sent_to_review" if is_noted or any(map(row.fits, shown)) else "silently_missed"

    unkeyed = (each for each in raised if not any(row.fits(each) for row in key))
    false_alarms = {each: evidence_of(each.reason) for each in unkeyed}
    return GradedSet(entry, {row: fate_of(row) for row in key}, false_alarms, export_set)
