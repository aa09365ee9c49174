"""How any arm checks a hotel of a corpus of exports: as `roommap check` does, with its readers."""

from pathlib import Path
from time import perf_counter

import roommap
from roommap.breaks import find_breaks
from roommap.checking.missing_pairs import missing_pairs
from roommap.checking.review import review_of
from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Entry, Listed
from roommap.names import NameReport
from roommap.notes.events import NoteReader, is_abstention
from roommap.notes.tracker import read_notes
from roommap.readers.model_names import NameReader

_PACKAGE = Path(roommap.__file__).parent


def check_hotel(hotel: Hotel, notes: NoteReader | None, names: NameReader | None) -> Entry:
    """The known breaks are never looked at."""
    mapping_set, start = hotel.mapping_set, perf_counter()
    readings = read_notes(mapping_set, notes)
    findings = find_breaks(mapping_set, readings)
    report, unread = names(mapping_set, findings) if names else (NameReport(), [])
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


def reader_hashes() -> dict[str, str]:
    """They show a reader that has changed since a corpus was sealed."""
    return {
        "notes_sha256": _hash_of("notes/*.py"),
        "names_sha256": _hash_of("names/**/*.py"),
        "vocabulary_sha256": _hash_of("resources/vocabulary/*.toml"),
    }


def _hash_of(pattern: str) -> str:
    files = (path for path in _PACKAGE.glob(pattern) if path.name != "model.py")
    return sha256_of({p.relative_to(_PACKAGE).as_posix(): p.read_text("utf-8") for p in files})
