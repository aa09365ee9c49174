"""Facts with a few named values, such as smoking or non-smoking.

A meaning is one of a fact's choices, or several joined by " or ".
"""

import re
from functools import cached_property

from roommap.attributes.flags import answer, spaced, with_header
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY

_WORDS = VOCABULARY["features"]


class Feature:
    """Reads one such fact. A bare yes is its first choice."""

    def __init__(self, choices: tuple[str, ...]) -> None:
        self._choices = choices

    def read(self, text: str) -> str | None:
        words = self._lexicon.scan(text)
        named = [word.meaning for word in words if word.role == "feature"]
        roles = [word.role for word in words]
        if not named or ("not" in roles and len(named) > 1):
            return None
        if "not" in roles:
            return self._besides(named[0]) if roles.index("not") < roles.index("feature") else None
        return " or ".join(choice for choice in self._choices if choice in named)

    def states_itself(self, text: str) -> bool:
        """Whether a cell needs no header. "No kitchen" does not, and "None" or "Full" does."""
        roles = [word.role for word in self._plain_lexicon.scan(text)]
        return "feature" in roles and len(roles) - roles.count("not") <= 2

    def combine(self, attribute: Attribute, cells: Cells, read: Read) -> Value | None:
        """Yes or no answers the header, which may be "Smoking" or "Non-smoking"."""
        if attribute not in cells:
            return None
        title, text = cells[attribute]
        value = read(attribute, text)
        reply = answer(text) if value.unrecognised else None
        if value.text and reply is None:
            return value
        asked = self.read(spaced(title))
        asked = asked if asked in self._choices else self._choices[0]
        if not value.text:
            return value._replace(denial=self._besides(asked)) if not text.strip() else None
        return with_header(cells, attribute, asked if reply else self._besides(asked))

    def _besides(self, choice: str) -> str:
        return " or ".join(other for other in self._choices if other != choice)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return self._lexicon_of(_WORDS["room"], _WORDS["rate"], _WORDS["in_cells"])

    @cached_property
    def _plain_lexicon(self) -> Lexicon:
        return self._lexicon_of(_WORDS["room"], _WORDS["rate"])

    def _lexicon_of(self, *tables: dict[str, list[str]]) -> Lexicon:
        spellings = {
            choice: [each for table in tables for each in table.get(choice, ())]
            for choice in self._choices
        }
        return Lexicon({"feature": spellings})


_CURRENCIES = Lexicon({"currency": VOCABULARY["currencies"]})
_GRADES = Lexicon({"grade": VOCABULARY["grades"]})
_PACKAGES = Lexicon({"extra": VOCABULARY["inclusions"]["extra"]})
_UNITS = Lexicon({"unit": VOCABULARY["units"]})


def read_currency(text: str) -> str | None:
    """Any three letters are taken for an ISO code. A sign may stand for several."""
    if named := _named(_CURRENCIES, "currency", text):
        return min(named, key=len)  # "USD ($)"
    return text.upper() if re.fullmatch("[a-z]{3}", text) and answer(text) is None else None


def is_a_known_currency(text: str) -> bool:
    return [word.role for word in _CURRENCIES.scan(text)] == ["currency"]


def read_grade(text: str) -> str | None:
    return " or ".join(_named(_GRADES, "grade", text)) or None


def read_package(text: str) -> str | None:
    """The extras that a rate is named for. Two packages differ if they have none in common."""
    return " or ".join(_named(_PACKAGES, "extra", text)) or None


def read_unit(text: str) -> str | None:
    named = _named(_UNITS, "unit", text)
    return " or ".join([unit for unit in named if unit != "room"] or named) or None


def _named(lexicon: Lexicon, role: str, text: str) -> list[str]:
    return sorted({word.meaning for word in lexicon.scan(text) if word.role == role})


def options(meaning: str) -> frozenset[str]:
    return frozenset(meaning.split(" or "))


def agree(one: str, other: str) -> bool:
    return not options(one).isdisjoint(options(other))


def agree_in_grade(one: str, other: str) -> bool:
    """Two words for one rung of the ladder agree, as Standard and Classic do."""
    return not rungs_of(one).isdisjoint(rungs_of(other))


def rungs_of(grade: str) -> frozenset[int]:
    return frozenset(rung for each in options(grade) for rung in VOCABULARY["rungs"][each])
