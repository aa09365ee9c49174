"""A hotel's card: its known breaks, what each run made of them, and its exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import htpy as h
from htpy import Node

from report.board.card import Card, Line, Miss, Said
from report.parts.formats import counted, words
from report.parts.runs import token_cap
from report.parts.text import fold, label, remark, verbatim
from report.study import HotelLineup
from roommap.evaluation.exports.corpus import ExportsCorpus, Hotel
from roommap.evaluation.exports.grading import GradedHotel
from roommap.evaluation.exports.known import EVIDENCE, Known, RowKey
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
    return [
        Card(
            corpus=lineup.name,
            id=hotel.id,
            families=families_of(known.evidence for known in hotel.breaks),
            break_class="",
            key=[h.p[_keyed(hotel, known)] for known in hotel.known.values()] or h.p["No break."],
            said=[_said(run, graded) for run, graded in tries[hotel.id]],
            lines=[*_lines(hotel, tries[hotel.id])],
            words=" ".join(note.text for note in hotel.mapping_set.notes),
        )
        for hotel in corpus.hotels.values()
    ]


def families_of(evidence: Iterable[str]) -> list[str]:
    shown_by = set(evidence)
    return [f"break in a {each}" for each in EVIDENCE if each in shown_by] or ["no break"]


def _row_in_words(hotel: Hotel, key: RowKey) -> str:
    row = next(iter(hotel.rows.get(key, ())), None)
    if isinstance(row, Mapping):
        return f"{row.channel} {row.code} (line {row.line}), mapped to {row.target}"
    return f"{row.kind} {row.code}" if row else " ".join(filter(None, key))


def _keyed(hotel: Hotel, known: Known) -> str:
    return f"{_row_in_words(hotel, known.key)}: {_shown_by(hotel, known)}."


def _shown_by(hotel: Hotel, known: Known) -> str:
    note = f"the note at {known.note}" if known.note else "a note"
    if not known.is_break:
        return f"no break, since {note} says that the row is only misprinted"
    if known.evidence == "note":
        return f"{note} shows a break that no column does"
    if known.evidence == "name":
        return f"its name does not fit the product{_names(hotel, known.key)}"
    return "the tables show a break"


def _names(hotel: Hotel, key: RowKey) -> str:
    for row in hotel.rows.get(key, ()):
        target = row.target if isinstance(row, Mapping) else ""
        if product := hotel.mapping_set.crs.get(row.kind, {}).get(target):
            return f" (“{row.name}”, for “{product.name}”)"
    return ""


def _said(run: Run, graded: GradedHotel) -> Said:
    hotel = graded.hotel
    misses, reasons = [], []
    for known, fate in graded.fates.items():
        if fate != "found":
            misses.append(Miss(words(fate), known.evidence))
            reasons.append(f"{FATES_IN_WORDS[fate]}: {_keyed(hotel, known)}")
    for key, evidence in graded.false_alarms.items():
        misses.append(Miss("false alarm", evidence))
        quoted = _names(hotel, key) if evidence == "name" else ""
        sound = f"it is sound, and was listed on the strength of a {evidence}{quoted}"
        why = _shown_by(hotel, hotel.known[key]) if key in hotel.known else sound
        reasons.append(f"False alarm: {_row_in_words(hotel, key)}: {why}.")
    answer: list[Node] = [[h.p(".why")[why] for why in reasons], what_else_it_said(run, graded)]
    return Said(run, graded.cause, [*dict.fromkeys(misses)], answer)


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


def _lines(hotel: Hotel, tries: list[tuple[Run, GradedHotel]]) -> Iterator[Line]:
    held = hotel.mapping_set
    listed: dict[str, dict[str, Run]] = defaultdict(dict)
    for run, graded in tries:
        found = (known.key for known, fate in graded.fates.items() if fate == "found")
        for key in (*found, *graded.false_alarms):
            for row in hotel.rows.get(key, ()):
                listed[source_of(row)][run.name] = run
    marks = _marks(hotel)
    panels: dict[str, Sequence[Row]] = {
        f"{held.master_name} MASTER": [row for rows in held.crs.values() for row in rows.values()],
        "PMS": [row for rows in held.pms.values() for row in rows.values()],
        "CHANNEL MAPPINGS": [*held.mappings, *held.unmapped_listings, *held.set_aside],
        "NOTES": held.notes,
    }
    for title, panel in panels.items():
        # A PMS row is held twice: under its own code, which comes first, and under the CRS's.
        once = [next(same) for _, same in groupby(sorted(panel, key=_PLACE), _PLACE)]
        for file, rows in groupby(once, attrgetter("file")):
            yield Line(None, f"{title}  {file}")
            for each, text in _aligned([*rows]):
                source = source_of(each)
                yield Line(each.line, text, marks.get(source, ""), [*listed[source].values()])


def _marks(hotel: Hotel) -> dict[str, str]:
    held = hotel.mapping_set
    marks: dict[str, str] = {}
    for known in hotel.known.values():
        for row in hotel.rows[known.key]:
            marks[source_of(row)] = "keyed" if known.is_break else "context"
            code = row.target if isinstance(row, Mapping) else row.code
            for master in (held.crs, held.pms):
                if product := master.get(row.kind, {}).get(code):
                    marks.setdefault(source_of(product), "context")
        marks |= {at: "deciding" for at in map(source_of, held.notes) if known.note.endswith(at)}
    return marks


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
