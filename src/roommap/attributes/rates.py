"""Inclusions, tax and cancellation. Each reader takes folded text, and gives None if unsure."""

import re

from roommap.attributes.values import Inclusions
from roommap.attributes.words import SYNONYMS, any_of, by_spelling, without

_INCLUSIONS = by_spelling(SYNONYMS["inclusions"]["words"])
_INCLUDED_ITEM = re.compile(
    rf"({any_of(_INCLUSIONS)})(?:(?: included)? ?(?:for |x ?|\()(\d{{1,2}})\b)?"
)
_TAX = by_spelling(SYNONYMS["tax"]["words"])
_TERMS = by_spelling(SYNONYMS["cancellation"]["words"])
_HOURS_IN = by_spelling(SYNONYMS["cancellation"]["hours_in"])


def read_inclusions(text: str) -> Inclusions | None:
    found = _INCLUDED_ITEM.findall(text)
    left_over = without(SYNONYMS["inclusions"]["noise"], _INCLUDED_ITEM.sub(" ", text))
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
    return _TAX.get(without(SYNONYMS["tax"]["noise"], text.replace(".", " ")))


def read_cancellation(text: str) -> str | None:
    term = without(SYNONYMS["cancellation"]["noise"], re.sub(r"[():]|\.(?!\d)", " ", text))
    notice = re.fullmatch(r"(\d{1,4}) ?([a-z]+)", term)
    if notice and notice[2] in _HOURS_IN:
        return f"{int(notice[1]) * int(_HOURS_IN[notice[2]])}h"
    return _TERMS.get(text) or _TERMS.get(term)
