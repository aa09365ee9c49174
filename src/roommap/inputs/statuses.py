"""The words with which a cell says yes, no, on sale, retired, or nothing at all."""

from roommap.attributes.words import VOCABULARY, by_spelling, fold
from roommap.inputs.headings import heading_of
from roommap.records import Kind

_ANSWERS = by_spelling(VOCABULARY["answers"])
_STATUSES = by_spelling(VOCABULARY["status"])
_PADDING = " .()<>[]*?/#"
_PLACEHOLDERS = {"", *(fold(word).strip(_PADDING) for word in VOCABULARY["unmapped"]["words"])}
_LONGEST = 60


def answer_of(cell: str) -> bool | None:
    answer = _ANSWERS.get(_folded(cell))
    return answer == "yes" if answer else None


def status_of(cell: str) -> str | None:
    """Active, inactive or pseudo. A remark, as in "Closed (refit)", is passed over."""
    words = _folded(cell)
    return _STATUSES.get(words) or _STATUSES.get(words.partition("(")[0].strip())


def is_placeholder(cell: str) -> bool:
    """Whether the cell is blank, or stands for "nothing here", as "n/a" and "-" do."""
    return not cell.isdigit() and _folded(cell) in _PLACEHOLDERS


def says_unmapped(cell: str) -> bool:
    """As a status. A lone word, such as "Pending", may mean something else there."""
    words = _folded(cell)
    return is_placeholder(cell) and (not words.isalpha() or words.startswith("un"))


def kind_of(cell: str) -> Kind | None:
    heading = heading_of(cell.strip())
    is_only_a_kind = heading.ideas <= {"room", "rate", "type", "category", "code", "mapping"}
    return heading.kind if is_only_a_kind and heading.is_plain else None


def _folded(cell: str) -> str:
    return fold(cell[:_LONGEST]).strip(_PADDING)
