"""The words with which a cell says yes, no, on sale, retired, or nothing at all."""

import re
from typing import Literal

from roommap import channels
from roommap.attributes.words import VOCABULARY, any_of, by_spelling, fold
from roommap.inputs.headings import heading_of
from roommap.records import Kind

_ANSWERS = by_spelling(VOCABULARY["answers"])
_STATUSES, _DISTRIBUTION = (
    by_spelling({meaning: VOCABULARY["status"][meaning] for meaning in meanings})
    for meanings in (("active", "inactive", "pseudo"), ("everywhere", "withheld"))
)
_PARTS = re.compile(r" [-\u2013] |[/,;:(]")
_PADDING = " .()<>[]*?/#"
_PLACEHOLDERS = {"", *(fold(word).strip(_PADDING) for word in VOCABULARY["unmapped"]["words"])}
_PSEUDO, _PRIVATE = (
    re.compile(any_of(VOCABULARY["status"][each])) for each in ("pseudo", "private")
)
_LONGEST = 60


def answer_of(cell: str) -> bool | None:
    answer = _ANSWERS.get(_folded(cell))
    return answer == "yes" if answer else None


def status_of(cell: str) -> str | None:
    """Active, inactive or pseudo. "Mapped - Active" and "Closed (refit)" are read part by part."""
    if whole := _status_word(_folded(cell)):
        return whole
    first, *others = parts = [_status_word(_folded(p)) for p in _PARTS.split(cell[:_LONGEST])]
    if "inactive" in parts or (first and all(others)):
        return "inactive" if "inactive" in parts else first
    return None


def is_distributed(cell: str) -> bool | None:
    """Of a cell that says where a product is sold, as "All channels" and "Direct only" do."""
    if word := _DISTRIBUTION.get(_folded(cell)):
        return word == "everywhere"
    return True if channels.mentions(cell[:_LONGEST]) else None


def audience_of(words: str) -> Literal["", "pseudo", "private"]:
    """Whether a name or segment marks a product as never sold (pseudo) or not public (private)."""
    folded = fold(words[:_LONGEST])
    return "pseudo" if _PSEUDO.search(folded) else "private" if _PRIVATE.search(folded) else ""


def is_placeholder(cell: str) -> bool:
    """Whether the cell is blank, or stands for "nothing here", as "n/a" and "-" do."""
    return not cell.isdigit() and _folded(cell) in _PLACEHOLDERS


def says_unmapped(cell: str) -> bool:
    """Whether a status cell says "not mapped". A lone word such as "Pending" does not count."""
    words = _folded(cell)
    return is_placeholder(cell) and (not words.isalpha() or words.startswith("un"))


def kind_of(cell: str) -> Kind | None:
    heading = heading_of(cell.strip())
    is_only_a_kind = heading.ideas <= {"room", "rate", "type", "category", "code", "mapping"}
    is_an_id = any(map(str.isdigit, cell[:_LONGEST]))  # such as rm_5520
    kind = heading.kind or ("room" if heading.ideas == {"category"} else None)
    return kind if is_only_a_kind and heading.is_plain and not is_an_id else None


def _status_word(words: str) -> str | None:
    """Unpublished is inactive. Unmapped is not: that product is on sale, and maps to nothing."""
    if words in _STATUSES or words in _PLACEHOLDERS:
        return _STATUSES.get(words)
    rests = (words.removeprefix(negation) for negation in VOCABULARY["status"]["negations"])
    negated = (rest for rest in rests if len(rest) > 3 and _STATUSES.get(rest) == "active")
    return "inactive" if any(not heading_of(rest).is_hotels for rest in negated) else None


def _folded(cell: str) -> str:
    return fold(cell.strip()[:_LONGEST]).strip(_PADDING)
