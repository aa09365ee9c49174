"""How any arm checks a hotel of a corpus of exports: as `roommap check` does, with its readers."""

from time import perf_counter

from roommap.breaks import find_breaks
from roommap.checking.missing_pairs import missing_pairs
from roommap.checking.review import review_of
from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.runs import Entry, Listed
from roommap.notes.builtin import read_builtin
from roommap.notes.events import is_abstention
from roommap.readers.team import Team


def names_alone() -> Team:
    return Team("off", "builtin", read_builtin)


def check_hotel(hotel: Hotel, team: Team) -> Entry:
    """The known breaks are never looked at."""
    mapping_set, start = hotel.mapping_set, perf_counter()
    readings = team.notes(mapping_set).readings
    findings = find_breaks(mapping_set, readings)
    report, unread, _ = team.names(mapping_set, findings)
    suspects = [*report.suspects, *missing_pairs(mapping_set)]
    review = review_of(mapping_set, findings, readings, report) + unread
    return Entry(
        hotel.id,
        listed=[
            *(Listed(f.reason, f.channel, f.code, f.target, f.state) for f in findings),
            *(Listed(s.reason, s.channel, s.code, s.target) for s in suspects),
        ],
        # This item cites the first row of a kind, and leads nobody to a break in that row.
        review=[item.source for item in review if item.code != "NOTHING_COMPARED"],
        undecided=sum(is_abstention(reading) for _, reading in readings),
        withdrawn=sum(finding.state == "withdrawn" for finding in findings),
        seconds={"check": round(perf_counter() - start, 5)},
    )
