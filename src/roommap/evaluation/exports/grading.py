"""What an arm listed for one hotel, against the breaks that are known to be there."""

from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeVar, get_args

from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.exports.harm import Topic
from roommap.evaluation.exports.known import Evidence, Known, RowKey, evidence_of, row_key
from roommap.evaluation.runs import Entry, Listed
from roommap.inputs.config import Config
from roommap.records import source_of

Fate = Literal["found", "sent_to_review", "silently_missed"]
FATES: tuple[Fate, ...] = get_args(Fate)


class _Break(Protocol):
    @property
    def evidence(self) -> Evidence: ...


_Known = TypeVar("_Known", bound=_Break)
_Alarm = TypeVar("_Alarm")


@dataclass(frozen=True)
class Graded(Generic[_Known, _Alarm]):
    """A hotel or a set: what became of each known break, and what else was listed."""

    entry: Entry
    fates: dict[_Known, Fate]
    false_alarms: dict[_Alarm, Evidence]

    def count(self, fate: Fate, evidence: Evidence | None = None) -> int:
        return sum(f == fate and evidence in (None, k.evidence) for k, f in self.fates.items())

    def alarms(self, evidence: Evidence | None = None) -> int:
        return sum(evidence in (None, each) for each in self.false_alarms.values())

    @property
    def cause(self) -> str | None:
        """The worst thing that is wrong, or None if the hotel is fully right."""
        if self.entry.refusal:
            return "refused"
        if self.count("silently_missed"):
            return "break missed"
        if self.false_alarms:
            return "false alarm"
        return "break only sent to review" if self.count("sent_to_review") else None


@dataclass(frozen=True)
class GradedHotel(Graded[Known, RowKey]):
    hotel: Hotel
    hotels = 1

    @property
    def hotels_right(self) -> int:
        return int(self.cause is None)

    def review_on(self, topic: Topic) -> int:
        """The number of review items on a topic. One that cites no note counts under names."""
        notes = set(map(source_of, self.hotel.mapping_set.notes))
        return sum(("notes" if at in notes else "names") == topic for at in self.entry.review)


def grade_hotel(entry: Entry, hotel: Hotel, config: Config) -> GradedHotel:
    """Grade one hotel. A suspect counts like a break: as found, or as a false alarm."""

    def key_of(each: Listed) -> RowKey:
        unmapped = each.reason == "no_mapping"
        return row_key(each.channel, each.code, each.target, config, unmapped=unmapped)

    listed = (entry.listed or [])[::-1]  # Of a row's several reasons, the first is its evidence.
    raised = {key_of(each): evidence_of(each.reason) for each in listed if each.state == "open"}
    withdrawn = {key_of(each) for each in listed if each.state == "withdrawn"}

    def fate_of(known: Known) -> Fate:
        if known.key in raised:
            return "found"
        is_shown = known.key in withdrawn or not _places(known, hotel).isdisjoint(entry.review)
        return "sent_to_review" if is_shown else "silently_missed"

    false_alarms = {
        key: hotel.known[key].evidence if key in hotel.known else evidence
        for key, evidence in raised.items()
        if key not in hotel.known or not hotel.known[key].is_break
    }
    return GradedHotel(entry, {each: fate_of(each) for each in hotel.breaks}, false_alarms, hotel)


def _places(known: Known, hotel: Hotel) -> set[str]:
    """The `file:line` places at which a review item would lead a person to this break.

    They are its rows and, if a note shows the break, that note.
    """
    notes = map(source_of, hotel.mapping_set.notes if known.evidence == "note" else ())
    shown_by = {note for note in notes if not known.note or known.note.endswith(note)}
    return shown_by | {source_of(row) for row in hotel.rows[known.key]}
