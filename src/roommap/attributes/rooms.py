"""Occupancy, beds and view. Each reader takes folded text, and gives None if it cannot tell."""

import re
from collections import Counter
from typing import NamedTuple

from roommap.attributes.values import Cells, Items, Read, Value
from roommap.attributes.words import VOCABULARY, by_spelling, without

_BEDS = by_spelling(VOCABULARY["beds"]["words"])
_VIEWS = by_spelling(VOCABULARY["view"]["words"])
_AND = r"[,+&;]|\b(?:and|plus|with)\b"
_BED_SHORTHAND = (
    (r"\u00d7", "x"),
    (r"\(s\)", ""),
    (r"\bw/", " with "),
    (r"\b(\d+) \(\1\)", r"\1"),  # one (1) king
    (r"(?<=[a-z]) ?\((\d+)\)", r" x\1"),  # queen (2)
    (r"(?<=[a-z])(?<!\bor)(?<!\bx) ?(?=\d+ ?[a-z])", " + "),  # 1K1SB
    (r"^(double|queen|king|twin) ?/? ?\1$", r"2 \1"),
)
_TOTAL_THEN_LIST = re.compile(r"(\d{1,3}) beds? ?[(:](.*?)\)?")
_COUNTED_BED = re.compile(
    r"(?:(?P<before>\d{1,3}) ?(?:x )?)?(?P<name>\D+?)(?: ?x ?(?P<after>\d{1,3}))?"
)


class Beds(NamedTuple):
    layouts: tuple[Items, ...]


def same_beds(one: object, other: object) -> bool:
    if isinstance(one, Beds) and isinstance(other, Beds):
        return not set(one.layouts).isdisjoint(other.layouts)
    return one == other


def combine_beds(cells: Cells, read: Read) -> Value | None:
    if "beds" not in cells:
        return None
    beds, count = cells["beds"][1], cells.get("bed_count", ("", ""))[1].strip()
    return read("beds", f"{count} {beds}" if count and beds[:1].isalpha() else beds)


def as_text(text: str) -> str:
    return repr(" + ".join(sorted(part.strip().removesuffix(" view") for part in text.split("+"))))


def read_occupancy(text: str) -> str | None:
    number = without(VOCABULARY["occupancy"]["noise"], text).strip(".: ")
    match = re.fullmatch(r"0*([1-9]\d{0,2})(?:[.,]0+)?", number)
    return match[1] if match else None


def read_beds(text: str) -> Beds | None:
    text = re.sub(r"^beds? ?: ?", "", text).removesuffix(".")
    for shorthand, in_full in _BED_SHORTHAND:
        text = re.sub(shorthand, in_full, text)
    total = _TOTAL_THEN_LIST.fullmatch(text)
    offers = [_read_layout(offer) for offer in re.split(r"\bor\b", total[2] if total else text)]
    layouts = [layout for layout in offers if layout]
    if len(layouts) < len(offers):
        return None
    if len(layouts) > 1:
        layouts += _other_readings(text, layouts)
    if total and all(sum(dict(layout).values()) != int(total[1]) for layout in layouts):
        return None
    return Beds(tuple(sorted(set(layouts))))


def _other_readings(text: str, layouts: list[Items]) -> list[Items]:
    """ "A or B, and C" may add C to both offers; and in "double or twin", a twin is two beds."""
    extras = re.split(_AND, text.rpartition(" or ")[2], maxsplit=1)[1:]
    readings = [
        _read_layout(f"{offer} + {extra}") for extra in extras for offer in text.split(" or ")[:-1]
    ]
    if (("single", 1),) in layouts and not re.search(r"\d", text):
        readings.append((("single", 2),))
    return [layout for layout in readings if layout]


def _read_layout(text: str) -> Items | None:
    beds: Counter[str] = Counter()
    for part in filter(None, map(str.strip, re.split(_AND, text))):
        if not (counted := _read_bed(part)):
            return None
        beds[counted[0]] += counted[1]
    return tuple(sorted((+beds).items()))


def _read_bed(text: str) -> tuple[str, int] | None:
    if re.fullmatch(r"(\w)\1+", text) and text[0] in _BEDS:  # KK is two kings
        return _BEDS[text[0]], len(text)
    if not (match := _COUNTED_BED.fullmatch(text)):
        return None
    count = match["before"] or match["after"]
    if not count and match["name"].endswith("s") and match["name"] not in _BEDS:
        return None  # "twin beds" does not say how many
    name = without(VOCABULARY["beds"]["noise"], match["name"])
    bed = _BEDS.get(name) or _BEDS.get(name.removesuffix("s")) or _BEDS.get(name.removeprefix("x"))
    return (bed, int(count or 1)) if bed else None


def read_view(text: str) -> str | None:
    text = text.removesuffix(".")
    if text in _VIEWS:
        return _VIEWS[text]
    views = set()
    for part in re.split(_AND, text):
        name = without(VOCABULARY["view"]["noise"], re.sub(r"views?\b|[()]", " ", part))
        outlook = without(VOCABULARY["view"]["partial"], name)
        if outlook not in _VIEWS:
            return None
        views.add(_VIEWS[outlook] if outlook == name else f"partial {_VIEWS[outlook]}")
    return " + ".join(sorted(views))
