"""A hotel's card: its known breaks, what each run made of them, and its exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import htpy as h
from htpy import Node

from report.board.card import Card, Line, Miss, Said
from report.board.key_words import KeyInWords
from report.parts.formats import counted, words
from report.parts.runs import token_cap
from report.parts.text import fold, label, remark, verbatim
from report.study import HotelLineup
from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.grading import GradedHotel
from roommap.evaluation.exports.known import EVIDENCE, Evidence, RowKey
from roommap.evaluation.exports.set_grading import GradedSet
from roommap.evaluation.runs import Run
from roommap.records import Mapping, Note, Product, Row, source_of

_PLACE = attrgetter("file", "line")
FATES_IN_WORDS = {"sent_to_review": "Only sent to review", "silently_missed": "Silently missed"}


def hotel_cards(lineup: HotelLineup, corpus: ExportsCorpus) -> list[Card]:
    tries = defaultdict(list)
    for scores in lineup.in_order:
        for graded in (row for row in scores.rows if isinstance(row, GradedHotel)):
            tries[graded.hotel.id].append((scores.run, graded))
    keys = (KeyInWords(hotel, corpus.config) for hotel in corpus.hotels.values())
    return [_card(lineup.name, key, tries[key.hotel.id]) for key in keys]


def families_of(evidence: Iterable[str]) -> list[str]:
    shown_by = set(evidence)
    return [f"break in a {each}" for each in EVIDENCE if each in shown_by] or ["no break"]


def _card(corpus: str, key: KeyInWords, tries: list[tuple[Run, GradedHotel]]) -> Card:
    hotel = key.hotel
    return Card(
        corpus=corpus,
        id=hotel.id,
        families=families_of(known.evidence for known in hotel.breaks),
        break_class="",
        key=_key(key) or h.p["No break."],
        said=[_said(run, graded, key) for run, graded in tries],
        lines=[*_lines(key, tries)],
        words=" ".join(note.text for note in hotel.mapping_set.notes),
    )


def _key(key: KeyInWords) -> list[Node]:
    """Each break, and then the notes that it rests on, which may lie far down the listing."""
    every = key.hotel.known.values()
    notes = dict.fromkeys(filter(None, map(key.deciding_note, every)))
    return [
        *(h.p[key.reason(known).sentence] for known in every),
        *(remark(f"{source_of(note)} says ", h.q(".typed")[note.text]) for note in notes),
    ]


def _said(run: Run, graded: GradedHotel, key: KeyInWords) -> Said:
    withdrawn = {e.code.casefold() for e in graded.entry.listed or () if e.state == "withdrawn"}
    misses, reasons = [], []
    for known, fate in graded.fates.items():
        if fate != "found":
            misses.append(Miss(words(fate), known.evidence))
            why = f"{FATES_IN_WORDS[fate]}: {key.reason(known).sentence}"
            if known.key.code in withdrawn:
                why += f" The run withdrew it because of {_which_note(key, known.key)}."
            # The null arm misses all of the key, which the card already gives.
            reasons += [] if run.arm == "null" else [why]
    for row, evidence in graded.false_alarms.items():
        misses.append(Miss("false alarm", evidence))
        reasons.append(f"False alarm: {_why_sound(key, row, evidence)}")
    answer: list[Node] = [[h.p(".why")[why] for why in reasons], what_else_it_said(run, graded)]
    return Said(run, graded.cause, [*dict.fromkeys(misses)], answer)


def _why_sound(key: KeyInWords, row: RowKey, evidence: Evidence) -> str:
    if known := key.hotel.known.get(row):
        return key.reason(known).sentence
    grounds = {"note": _which_note(key, row), "name": f"its name{key.names(row)}"}
    listed = f"was listed because of {grounds.get(evidence, 'a column')}"
    return f"{key.row_in_words(row)}: it is sound, and {listed}."


def _which_note(key: KeyInWords, row: RowKey) -> str:
    places = " or ".join(map(source_of, key.notes_about(row)))
    return f"a note, probably the one at {places}" if places else "a note"


def what_else_it_said(run: Run, graded: GradedHotel | GradedSet) -> Node:
    entry = graded.entry
    answer: list[Node] = []
    if graded.fates:
        answer += [
            remark(f"Found {graded.count('found')} of {counted(len(graded.fates), 'break')}.")
        ]
    if entry.review:
        answer += [remark(f"Left for a person to read: {', '.join(entry.review)}.")]
    if entry.outcome == "truncated":
        answer += [remark(f"A reply was cut off by {token_cap(run)}.")]
    elif entry.outcome != "answered":
        answer += [remark(f"A reply could not be used: {words(entry.outcome)}. {entry.error}")]
    for call in entry.calls:
        exchange = [verbatim(call.message), label("The reply"), verbatim(call.reply)]
        answer += [fold(f"Raw reply about the {call.about}", label("The question"), exchange)]
    return answer


def _lines(key: KeyInWords, tries: list[tuple[Run, GradedHotel]]) -> Iterator[Line]:
    hotel, held = key.hotel, key.hotel.mapping_set
    listed: dict[str, dict[str, Run]] = defaultdict(dict)
    for run, graded in tries:
        found = (known.key for known, fate in graded.fates.items() if fate == "found")
        for raised in (*found, *graded.false_alarms):
            for row in hotel.rows.get(raised, ()):
                listed[source_of(row)][run.name] = run
    marks = _marks(key, [graded for _, graded in tries])
    panels: dict[str, Sequence[Row]] = {
        f"{held.master_name} MASTER": [row for rows in held.crs.values() for row in rows.values()],
        "PMS": [row for rows in held.pms.values() for row in rows.values()],
        "CHANNEL MAPPINGS": [*held.mappings, *held.unmapped_listings, *held.set_aside],
        "NOTES": held.notes,
    }
    for title, panel in panels.items():
        # A PMS row is stored under its own code and again under the CRS's. Show the first.
        once = [next(same) for _, same in groupby(sorted(panel, key=_PLACE), _PLACE)]
        for file, rows in groupby(once, attrgetter("file")):
            yield Line(None, f"{title}  {file}")
            for each, text in _aligned([*rows]):
                source = source_of(each)
                yield Line(each.line, text, marks.get(source, ""), [*listed[source].values()])


def _marks(key: KeyInWords, tries: list[GradedHotel]) -> dict[str, str]:
    """By `file:line`. Where a line earns two marks, the later one here is kept."""
    every = key.hotel.known.values()
    alarms = {row: evidence for graded in tries for row, evidence in graded.false_alarms.items()}
    misread = [row for row, by in alarms.items() if by == "note" and row not in key.hotel.known]
    about = [*key.hotel.known, *alarms]
    rows: dict[str, Iterable[Row]] = {
        "context": [
            *(each for row in about for each in (*key.hotel.rows.get(row, ()), *key.products(row))),
            *(note for row in misread for note in key.notes_about(row)),
        ],
        "keyed": (row for known in every for row in key.reason(known).rows),
        "deciding": filter(None, map(key.deciding_note, every)),
    }
    return {source_of(row): mark for mark, marked in rows.items() for row in marked}


def _aligned(rows: list[Row]) -> Iterator[tuple[Row, str]]:
    cells = [*map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row, texts in zip(rows, cells, strict=True):
        yield row, f"  {'  '.join(map(str.ljust, texts, widths))}".rstrip()


def _cells(row: Row) -> tuple[str, ...]:
    match row:
        case Note():
            return (row.text,)
        case Product():
            return row.code, row.name, f"{row.attributes}{'' if row.sellable else ' | off sale'}"
        case Mapping():
            described = " | ".join(filter(None, (row.name, str(row.attributes))))
            return row.channel, row.code, f"to {row.target}", described
