"""A model's reply, read into an answer. Forgiving of form; the count and citation stay as said."""

import re
from typing import Any, cast

from roommap.llm.json_reply import closed_word, objects_with
from roommap.records import BY_SEVERITY, Answer, BreakClass
from roommap.standard import Standard

_NO_OBJECT = "the reply holds no JSON object with a break_class"


class UnparseableError(ValueError):
    """The reply holds no answer."""


def parse_answer(text: str, standard: Standard) -> Answer:
    """The reply's last sound answer. If it has none, the error is that of its last attempt."""
    errors = []
    for said in objects_with("break_class", text):
        try:
            return _answer(said, standard)
        except UnparseableError as error:
            errors.append(error)
    raise errors[0] if errors else UnparseableError(_NO_OBJECT)


def _answer(said: dict[str, Any], standard: Standard) -> Answer:
    """A position or action outside the standard is kept as said: wrong, until the recheck."""
    break_class = closed_word(said["break_class"], BY_SEVERITY)
    if break_class is None:
        raise UnparseableError("break_class is not a class of the standard")
    if not isinstance(said.get("citation"), str | None):
        raise UnparseableError("citation is neither text nor null")
    return Answer(
        break_count=_count(said.get("break_count")),
        break_class=cast(BreakClass, break_class),
        position=closed_word(said.get("position"), standard.positions) or _text(said, "position"),
        action=closed_word(said.get("action"), standard.actions) or _text(said, "action"),
        citation=said.get("citation"),
        confidence=_confidence(said.get("confidence")),
        why=_text(said, "why"),
    )


def _count(said: object) -> int:
    """2, 2.0 and "2" are one count. Nothing is rounded, and true is not 1."""
    if whole := re.fullmatch(r"(\d{1,9})(\.0+)?", str(said).strip()):
        return int(whole[1])
    raise UnparseableError("break_count is not a whole number of rows")


def _confidence(said: object) -> float | None:
    try:
        value = float(str(said))
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None


def _text(said: dict[str, Any], key: str) -> str:
    return value if isinstance(value := said.get(key), str) else ""
