"""What a person must settle or should know, with lasting ids so that decisions can follow."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import msgspec

from roommap.checking.break_list import History
from roommap.records import ReviewItem, State

INFORMATION = "INFORMATION"

_PLACE = re.compile(r" (at |\()[^:]{1,300}:\d+")
_UP_TO_A_QUOTATION = re.compile(r""".*?(?<!\w)(['"]).+?\1(?![\w'"])""", re.DOTALL)
_NAMED_BY_A_QUOTATION = ("VALUE_UNRECOGNISED", "STATUS_UNKNOWN", "CELL_ERROR")
"""Items identified by their message up to its first quotation.

For the first two that is a spelling, which gets one id whichever property has it.
"""


@dataclass
class ReviewEntry:
    id: str
    property_code: str
    """Blank where it concerns every property. The first, where several share a question."""
    code: str
    source: str
    message: str
    config_line: str
    question: str = ""
    choices: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    """Every property at which it shows."""
    state: State = "open"
    decision: str = ""
    """The decision that holds for it, or a question's answer."""
    problem: str = ""
    history: History | None = None
    first_seen: str = ""
    comment: str = ""
    added: dict[str, str] = field(default_factory=dict)
    """By title, the cells of the columns that an analyst added."""

    def to_json(self) -> dict[str, Any]:
        return vars(self).copy()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return msgspec.convert(stored, cls)


def entries_of(items: Iterable[tuple[str, ReviewItem]], today: str = "") -> list[ReviewEntry]:
    """`items` come with their property's code.

    A question is one entry, however many properties ask it. Other items that read alike are
    numbered in order.
    """
    met: Counter[str] = Counter()
    entries = []
    asked_at: dict[str, dict[str, None]] = {}
    for property_code, item in items:
        if item.question in asked_at:
            asked_at[item.question][property_code] = None
            continue
        if item.question:
            asked_at[item.question] = {property_code: None}
        digest = hashlib.sha256(_subject(property_code, item).encode()).hexdigest()[:10]
        id_ = f"review/{item.code}/{digest}"
        met[id_] += 1
        id_ += f"-{met[id_]}" if met[id_] > 1 else ""
        entries.append(ReviewEntry(id_, property_code, **asdict(item), first_seen=today))
    for entry in entries:
        entry.properties = tuple(filter(None, asked_at.get(entry.question, [entry.property_code])))
    return entries


def item_from_json(stored: dict[str, Any]) -> ReviewItem:
    return msgspec.convert(stored, ReviewItem)


def information(text: str) -> ReviewItem:
    return ReviewItem(INFORMATION, "", text)


def _subject(property_code: str, item: ReviewItem) -> str:
    """What an item is about, without the file names, rows and counts that change every week."""
    if item.code in _NAMED_BY_A_QUOTATION and (opening := _UP_TO_A_QUOTATION.match(item.message)):
        return f"{property_code}\n{opening[0]}" if item.code == "CELL_ERROR" else opening[0]
    if item.question:
        return item.question
    if item.code.startswith("NOTE_"):  # it cites no row, and a time of day would look like one
        return f"{property_code}\n{item.message}"
    return f"{property_code}\n{_PLACE.sub('', item.message)}"
