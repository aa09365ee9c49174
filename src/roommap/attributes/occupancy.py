"""How many guests a room holds."""

import re
from typing import NamedTuple

from roommap.attributes.flags import answer, with_header
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import BLANK, Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY, fold

_LEXICON = Lexicon(VOCABULARY["occupancy"])
_AGES = re.compile(r"(?:under \d+(?: years)?|(?:\d+ (?:to )?)?\d+ years|\( \d+ (?:to )?\d+ \)) ?")
_WHO = "adults|children|infants|extra|guests"
_NUMBER_FIRST = re.compile(rf"\b(\d{{1,3}})\b(?: ({_WHO}))?")
_LABEL_FIRST = re.compile(rf"({_WHO}) (\d+)")
_WHOLE_NUMBER = re.compile(r"(\d{1,3})(?:[.,]0+)?")


class Guests(NamedTuple):
    """A total is known, or else only the adults are, perhaps with the children."""

    total: int | None
    adults: int | None = None
    children: int | None = None
    extra: int = 0
    """Extra beds, which another system may count or leave out."""

    @property
    def most(self) -> int:
        return self.total or (self.adults or 0) + (self.children or 0)

    @property
    def stored(self) -> str:
        return str(self.most)


def read(text: str) -> Guests | None:
    text = re.sub(r"(?<=\d) a (?=\d+(?! ?c))", " to ", text.replace("(s)", ""))  # 1 à 3
    words = _LEXICON.translate(_WHOLE_NUMBER.sub(r"\1", text))
    words = re.sub(r"^(\d+) \( \d+ and \d+ \)$", r"\1", words)
    words = re.sub(r"^(\d+) \( (\d+) \)$", r"\1 to \2", words)  # 2 (max 3)
    words = re.sub(r"^(\d+) \( and (\d+) \)$", r"\1 \2 extra", _AGES.sub("", words).strip())
    if "?" in words or re.search(r"\d[.,:]\d|\d{4}", words):
        return None
    span = re.fullmatch(r"(?:guests )?(\d+) (?:to |or |slash )?(\d+)(?: (guests|adults))?", words)
    if span:
        return _party(f"{span[2]} {span[3] or ''}") if int(span[1]) < int(span[2]) else None
    parties = [_party(offer) for offer in words.split(" or ")]
    if not all(parties):
        return None
    largest = max(filter(None, parties), key=lambda party: party.most)
    return largest if len(parties) == 1 else Guests(largest.most)


def _party(words: str) -> Guests | None:
    if _LABEL_FIRST.match(words):
        words = _LABEL_FIRST.sub(r"\2 \1", words)
    words = re.sub(r"(?<!\d )\b(?=extra|infants)", "1 ", words)
    counts: dict[str, list[int]] = {}
    for number, who in _NUMBER_FIRST.findall(words):
        counts.setdefault(who or "guests", []).append(int(number))
    guests = counts.get("guests", [])
    adults, children = (max(counts.get(who, [0])) for who in ("adults", "children"))
    extra = sum(counts.get("extra", []) + counts.get("infants", []))
    if re.fullmatch(r"\d+(?: guests| adults)?(?: and \d+(?: children)?)+", words):  # 2+1
        return Guests(total) if (total := sum(guests) + adults + children) else None
    if len(guests) > 1 or not (sum(guests) or adults):
        return None
    total = guests[0] if guests else adults + children if children else 0
    return Guests(total or None, adults or None, children or None, extra)


def agree(one: Guests, other: Guests) -> bool | None:
    if one.total and other.total:
        return _is_within_extra_beds(one.total, other.total, one, other)
    if one.adults and other.adults:
        if not _is_within_extra_beds(one.adults, other.adults, one, other):
            return None if one.most == other.most else False
        if one.children == other.children or one.children is None or other.children is None:
            return True
        return one.most == other.most or (None if one.total or other.total else False)
    whole, parts = (one, other) if one.total else (other, one)
    if _is_within_extra_beds(whole.most, parts.most, whole, parts):
        return True
    too_few = whole.most + whole.extra < (parts.adults or 0)
    too_many = parts.children is not None and whole.most > parts.most
    return False if too_few or too_many else None  # adults and children need not add up


def _is_within_extra_beds(ours: int, theirs: int, one: Guests, other: Guests) -> bool:
    return -other.extra <= theirs - ours <= one.extra


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """A total beats the adults and children, which are kept for a table that has no total."""
    if "occupancy" not in cells and "adults" not in cells:
        return None
    value = read(attribute, cells["occupancy"][1]) if "occupancy" in cells else BLANK
    adults, children, extra = (count_in(cells, f) for f in ("adults", "children", "extra_beds"))
    if not value.text and adults:
        said = [with_header(cells, "adults", None).text]
        said += [with_header(cells, "children", None).text] if children else []
        value = Value(", ".join(said), Guests(None))
    elif not value.text and "adults" in cells and adults is None:
        value = read(attribute, cells["adults"][1])
    if (guests := value.meaning) is None:
        return value
    if adults:
        guests = guests._replace(adults=adults, children=children)
    return Value(value.text, guests._replace(extra=extra or guests.extra))


def count_in(cells: Cells, field: str) -> int | None:
    text = fold(cells[field][1]) if field in cells else ""
    if number := _WHOLE_NUMBER.fullmatch(text):
        return int(number[1])
    return 1 if field == "extra_beds" and answer(text) else None
