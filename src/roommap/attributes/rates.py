"""Inclusions, tax and cancellation. Each reader takes folded text, and gives None if unsure."""

import re
from typing import NamedTuple

from roommap.attributes.values import Cells, Items, Read, Value
from roommap.attributes.words import VOCABULARY, any_of, by_spelling, fold, without

_INCLUSIONS = by_spelling(VOCABULARY["inclusions"]["words"])
_INCLUDED_ITEM = re.compile(
    rf"({any_of(_INCLUSIONS)})(?:(?: included)? ?(?:for |x ?|\()(\d{{1,2}})\b)?"
)
_TAX = by_spelling(VOCABULARY["tax"]["words"])
_TERMS = by_spelling(VOCABULARY["cancellation"]["words"])
_HOURS_IN = by_spelling(VOCABULARY["cancellation"]["hours_in"])


class Inclusions(NamedTuple):
    items: Items


def same_inclusions(one: Inclusions, other: Inclusions) -> bool:
    guests = dict(other.items)
    return dict(one.items).keys() == guests.keys() and all(
        not count or guests[item] in (0, count) for item, count in one.items
    )


def combine_inclusions(cells: Cells, read: Read) -> Value | None:
    parts = [cells[field][1] for field in ("meals", "inclusions") if field in cells]
    return read("inclusions", " + ".join(filter(fold, parts))) if parts else None


def combine_tax(cells: Cells, read: Read) -> Value | None:
    if "tax" not in cells:
        return None
    title, cell = cells["tax"]
    value, answer = read("tax", cell), by_spelling(VOCABULARY["answers"]).get(fold(cell))
    if value.meaning or not answer or not (asks := re.search("inc|exc", fold(title))):
        return value
    included = (answer == "yes") == (asks[0] == "inc")
    return Value(f"{title.strip()}: {value.text}", "inclusive" if included else "exclusive")


def as_text(text: str) -> Inclusions:
    parts = sorted(part.strip() for part in text.split("+"))
    known = (read_inclusions(part) or Inclusions(((repr(part), 0),)) for part in parts)
    return Inclusions(tuple(sorted({item for each in known for item in each.items})))


def read_inclusions(text: str) -> Inclusions | None:
    found = _INCLUDED_ITEM.findall(text)
    left_over = without(VOCABULARY["inclusions"]["noise"], _INCLUDED_ITEM.sub(" ", text))
    if not found or left_over.strip(" +,&;.()/"):
        return None
    items: dict[str, int] = {}
    for spelling, guests in found:
        for item in _INCLUSIONS[spelling].split(" + "):
            items[item] = max(int(guests or 0), items.get(item, 0))
    if items.pop("nothing", None) is not None and items.keys() & {"breakfast", "lunch", "dinner"}:
        return None  # "breakfast (none)"
    return Inclusions(tuple(sorted(items.items())))


def read_tax(text: str) -> str | None:
    return _TAX.get(without(VOCABULARY["tax"]["noise"], text.replace(".", " ")))


def read_cancellation(text: str) -> str | None:
    term = without(VOCABULARY["cancellation"]["noise"], re.sub(r"[():]|\.(?!\d)", " ", text))
    notice = re.fullmatch(r"(\d{1,4}) ?([a-z]+)", term)
    if notice and notice[2] in _HOURS_IN:
        return f"{int(notice[1]) * int(_HOURS_IN[notice[2]])}h"
    return _TERMS.get(text) or _TERMS.get(term)
