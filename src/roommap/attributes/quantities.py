"""Facts that are numbers: adults, children, bedrooms, nights, floors and floor area."""

import re
from typing import NamedTuple

from roommap.attributes import occupancy
from roommap.attributes.flags import answer, spaced, with_header
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY, fold

_LEXICON = Lexicon(VOCABULARY["quantities"])
_AREA_UNITS = Lexicon(VOCABULARY["area"])
_SQUARE_METRES_IN = {"metres": 1.0, "feet": 0.092903}
_FEWEST_SQUARE_FEET = 70
_AREA_TOLERANCE = 1.25
"""The smaller of two areas may be a fifth less than the larger."""
_FIGURES = re.compile(r"(\d{1,3})(?:[.,]0+)?(?: (?:to )?(\d{1,3}))?")
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")
MANY = 99


class Span(NamedTuple):
    """Any number from `low` to `high`. Two spans agree if they overlap."""

    low: float
    high: float


NONE, SOME = Span(0, 0), Span(1, MANY)
FLOORS = {"ground floor": NONE, "low floor": Span(0, 5), "high floor": Span(6, MANY)}


def agree(one: Span, other: Span) -> bool:
    return one.low <= other.high and other.low <= one.high


def read(text: str) -> Span | None:
    """A number or a range, with or without the word for what it counts."""
    words = _LEXICON.translate(text)
    if found := _FIGURES.fullmatch(words):
        low, high = int(found[1]), int(found[2] or found[1])
        return Span(low, high) if low <= high else None
    return NONE if words in ("not", "nothing") else None


def read_nights(text: str) -> Span | None:
    """No minimum stay is one night."""
    nights = read(text)
    return nights and Span(max(nights.low, 1), max(nights.high, 1))


def read_floor(text: str) -> Span | None:
    return FLOORS.get(_LEXICON.translate(text)) or read(text)


def agree_in_floor(one: Span, other: Span) -> bool | None:
    """Compare floors. "High floor" against 3 cannot be told, since buildings differ."""
    if agree(one, other):
        return True
    is_relative = {one, other} & {FLOORS["low floor"], FLOORS["high floor"]}
    return None if is_relative and not {one, other} <= {*FLOORS.values()} else False


def read_area(text: str) -> tuple[Span, ...] | None:
    """In square metres. A figure with no unit has a reading in each."""
    words = _AREA_UNITS.translate(_THOUSANDS.sub("", text))
    found = re.match(r"(\d{1,5}(?:[.,]\d+)?)(?: (?:to )?(\d{1,5}))?(?: (metres|feet)\b|$)", words)
    if not found or not (low := float(found[1].replace(",", "."))):
        return None
    high = max(float(found[2] or 0), low)
    units = [found[3]] if found[3] else ["metres"] + ["feet"] * (low >= _FEWEST_SQUARE_FEET)
    scales = (_SQUARE_METRES_IN[unit] for unit in units)
    return tuple(Span(round(low * scale, 1), round(high * scale, 1)) for scale in scales)


def agree_in_area(one: tuple[Span, ...], other: tuple[Span, ...]) -> bool:
    return any(
        ours.low <= theirs.high * _AREA_TOLERANCE and theirs.low <= ours.high * _AREA_TOLERANCE
        for ours in one
        for theirs in other
    )


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """A bare figure is shown with its header."""
    value = read(attribute, cells[attribute][1]) if attribute in cells else None
    if not value or not value.text:
        return None
    is_bare = value.meaning and not any(map(str.isalpha, value.text))
    return with_header(cells, attribute, value.meaning) if is_bare else value


def combine_area(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """A bare figure takes its unit from the header. Systems write 0 for an unknown area."""
    title, text = cells.get(attribute, ("", ""))
    if not text.strip("0., "):
        return None
    units = {word.role for word in _AREA_UNITS.scan(spaced(title))} & _SQUARE_METRES_IN.keys()
    if len(units) == 1 and not any(map(str.isalpha, text)):
        unit = VOCABULARY["area"][units.pop()][0].partition(" | ")[0]
        if area := read_area(fold(f"{text} {unit}")):
            return with_header(cells, attribute, area)
    return combine(attribute, cells, read)


def combine_adults(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """Without a total beside them, the adults are compared as the occupancy."""
    has_total = "occupancy" in cells and read("occupancy", cells["occupancy"][1]).text
    adults = _with_extra_beds(attribute, cells, read) if has_total else None
    return adults if adults and adults.meaning != NONE else None


def combine_children(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    if "adults_only" in cells and answer(cells["adults_only"][1]):
        return with_header(cells, "adults_only", NONE)
    children = _with_extra_beds(attribute, cells, read)
    if children and children.unrecognised and answer(children.text):
        return with_header(cells, attribute, SOME)
    if not children and "adults_only" in cells and answer(cells["adults_only"][1]) is False:
        return with_header(cells, "adults_only", SOME)
    return children


def _with_extra_beds(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """Another system may count the guest in an extra bed."""
    value = combine(attribute, cells, read)
    if not value or not value.meaning:
        return value
    extra = occupancy.count_in(cells, "extra_beds") or 0
    return value._replace(meaning=Span(value.meaning.low, value.meaning.high + extra))
