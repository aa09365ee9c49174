"""Turns cells into shared values, so that each distinct spelling is understood once."""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from roommap.attributes import view
from roommap.attributes.table import TABLE, attributes_of
from roommap.attributes.values import BLANK, Attribute, Attributes, Cells, Value
from roommap.attributes.words import VOCABULARY, fold, spelt_out

GAP = "?"
"""What a hint leaves for the user to fill in."""

_LONGEST_DESCRIPTION = 1000
_PADDING = re.compile(r"[ .()\[\]<>?*/\\#]")
_BLANKS = {"", *(_PADDING.sub("", fold(word)) for word in spelt_out(VOCABULARY["blank"]))}


class Glossary:
    """The built-in meanings, with a user's synonyms laid over them."""

    def __init__(self, *, unknown_is_text: bool = False) -> None:
        self._unknown_is_text = unknown_is_text
        self._synonyms: dict[tuple[Attribute, str], object] = {}
        self._values: dict[tuple[Attribute, str], Value] = {}
        self._rows: dict[tuple[tuple[Attribute, Value], ...], Attributes] = {}

    def define(self, attribute: Attribute, synonyms: Mapping[str, str]) -> Self:
        """Teach other spellings. A view or an inclusion may also be a wholly new one."""
        definition = TABLE[attribute]
        for spelling, plain in synonyms.items():
            is_gap = re.fullmatch(r"\W+|_+", plain)
            read = definition.read_or_quote or definition.read
            meaning = None if is_gap else read(fold(plain))
            if meaning is None:
                raise ValueError(
                    f"{plain!r} is not a known {attribute} value. Say what {spelling!r} means, "
                    f"such as {', '.join(map(repr, definition.choices))}"
                )
            self._synonyms[attribute, fold(spelling)] = meaning
        return self

    def define_opentravel_meals(self) -> Self:
        return self.define("inclusions", VOCABULARY["opentravel_meals"])

    def value(self, attribute: Attribute, text: str) -> Value:
        if (attribute, text) not in self._values:
            self._values[attribute, text] = self._read(attribute, text)
        return self._values[attribute, text]

    def understands(self, attribute: Attribute, text: str) -> bool:
        """Whether the text has a known meaning. Unlike `value`, it does not record the text."""
        return self._read(attribute, text).meaning is not None

    def row(self, kind: str, cells: Cells) -> Attributes:
        """What one row of a table says of a room or a rate. Other fields are passed over."""
        values = []
        for name in attributes_of(kind):
            if combine := TABLE[name].combine:
                value = combine(name, cells, self.value)
            else:
                value = self.value(name, cells[name][1]) if name in cells else None
            if value and (value.text or value.denial or TABLE[name].in_packets):
                values.append((name, value))
        return self.attributes(values)

    def attributes(self, cells: Iterable[tuple[Attribute, Value]]) -> Attributes:
        key = tuple(cells)
        if key not in self._rows:
            self._rows[key] = Attributes(dict(key))
        return self._rows[key]

    def spellings(self) -> dict[str, list[str]]:
        """Every value met so far, folded, for each of the standard's six attributes."""
        met = {(attribute, fold(value.text)) for (attribute, _), value in self._values.items()}
        return {
            name: sorted(text for attribute, text in met if attribute == name and text)
            for name, definition in TABLE.items()
            if definition.in_packets
        }

    def _read(self, attribute: Attribute, text: str) -> Value:
        definition, folded = TABLE[attribute], fold(text)
        words = " ".join(text.split()) if folded else ""
        if self._unknown_is_text:
            read = definition.read_or_quote or definition.read
            meaning = read(folded) if len(folded) <= _LONGEST_DESCRIPTION else None
            return Value(words, meaning or view.quote(folded), literal=True)
        meaning = self._synonyms.get((attribute, folded))
        if meaning is None and _PADDING.sub("", folded) in _BLANKS:
            return BLANK
        if meaning is None and len(folded) <= _LONGEST_DESCRIPTION:
            meaning = definition.read(folded)
        return Value(words, meaning)
