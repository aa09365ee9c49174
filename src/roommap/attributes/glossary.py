"""Turns cells into shared values, so that each distinct spelling is understood once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self

from roommap.attributes import rates, rooms
from roommap.attributes.values import ATTRIBUTES, Attribute, Attributes, Inclusions, Meaning, Value
from roommap.attributes.words import SYNONYMS, fold

_READERS: dict[Attribute, Callable[[str], Meaning | None]] = {
    "occupancy": rooms.read_occupancy,
    "beds": rooms.read_beds,
    "view": rooms.read_view,
    "inclusions": rates.read_inclusions,
    "tax": rates.read_tax,
    "cancellation": rates.read_cancellation,
}
_OPEN_ENDED = ("view", "inclusions")
_LONGEST_DESCRIPTION = 300


class Glossary:
    """The built-in meanings, with a user's synonyms laid over them."""

    def __init__(self, *, unknown_is_text: bool = False) -> None:
        self._unknown_is_text = unknown_is_text
        self._synonyms: dict[tuple[Attribute, str], Meaning] = {}
        self._values: dict[tuple[Attribute, str], Value] = {}
        self._rows: dict[tuple[tuple[Attribute, Value], ...], Attributes] = {}

    def define(self, attribute: Attribute, synonyms: Mapping[str, str]) -> Self:
        """Teach other spellings. A view or an inclusion may also be a wholly new one."""
        for spelling, plain in synonyms.items():
            meaning = _READERS[attribute](fold(plain))
            if meaning is None and attribute not in _OPEN_ENDED:
                raise ValueError(f"{plain!r} is not a known {attribute} value")
            self._synonyms[attribute, fold(spelling)] = meaning or _as_text(attribute, fold(plain))
        return self

    def define_opentravel_meals(self) -> Self:
        return self.define("inclusions", SYNONYMS["opentravel_meals"])

    def value(self, attribute: Attribute, text: str) -> Value:
        if (attribute, text) not in self._values:
            words = " ".join(text.split()) if fold(text) else ""
            self._values[attribute, text] = Value(words, self._meaning(attribute, fold(text)))
        return self._values[attribute, text]

    def attributes(self, cells: Iterable[tuple[Attribute, Value]]) -> Attributes:
        key = tuple(cells)
        if key not in self._rows:
            self._rows[key] = Attributes(dict(key))
        return self._rows[key]

    def spellings(self) -> dict[str, list[str]]:
        """Every value met so far, folded, by attribute."""
        met = {(attribute, fold(text)) for attribute, text in self._values}
        return {
            name: sorted(text for attribute, text in met if attribute == name and text)
            for name in ATTRIBUTES
        }

    def _meaning(self, attribute: Attribute, text: str) -> Meaning | None:
        meaning = self._synonyms.get((attribute, text))
        if meaning is None and 0 < len(text) <= _LONGEST_DESCRIPTION:
            meaning = _READERS[attribute](text)
        if meaning is None and self._unknown_is_text:
            return _as_text(attribute, text)
        return meaning


def _as_text(attribute: Attribute, text: str) -> Meaning:
    """Unknown words are quoted, so that they equal no known meaning. Order does not matter."""
    parts = sorted(part.strip().removesuffix(" view") for part in text.split("+"))
    if attribute != "inclusions":
        return repr(" + ".join(parts))
    known = (rates.read_inclusions(part) or Inclusions(((repr(part), 0),)) for part in parts)
    return Inclusions(tuple(sorted({item for each in known for item in each.items})))
