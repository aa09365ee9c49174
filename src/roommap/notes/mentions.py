"""Find a property's codes in a note, and mask each by its role.

The encoder never sees a hotel's own codes, so nothing that it learnt depends on them.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from roommap.notes.events import Codes

Role = Literal["channel", "room", "rate", "row"]

# "channel b" and "room x" read as English to a pretrained encoder, and tell two codes apart.
_LETTERS: dict[Role, str] = {"channel": "bcdefgh", "room": "xyzw", "rate": "rtv", "row": "pqk"}
# A reader is not told the extract date, so every date becomes one that implies no tense.
_ANY_DAY = "tuesday"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{2,4}}"
    rf"|{_DAY}[ -]{_MONTH}(?:,?[ -]\d{{4}})?|{_MONTH} {_DAY}(?:,? \d{{4}})?)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+")
_JOINT = re.compile(r"[\s_./\u2010-\u2015-]{1,3}")


class Name(NamedTuple):
    role: Role
    code: str


class _Span(NamedTuple):
    start: int
    end: int
    name: Name | None
    """None is a date."""


@dataclass(frozen=True)
class Masked:
    text: str
    places: dict[Name, list[int]]
    """For each code named, where in `text` the letters that stand for it are."""
    doubtful: tuple[Name, ...]
    """Codes that the note may or may not name, such as a channel DIRECT and the word "direct"."""


def words_of(text: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(text)]


class Masker:
    """Masks one property's codes. A code that is also an `ordinary` word must keep its case."""

    def __init__(self, codes: Codes, ordinary: Container[str]) -> None:
        self._ordinary = ordinary
        # A channel's code that repeats a CRS code is read as the CRS code, which comes first.
        names = [
            *(Name("channel", code) for code in (*codes.channels, *codes.other_channels)),
            *(Name("room", code) for code in codes.rooms),
            *(Name("rate", code) for code in codes.rates),
            *(Name(row.kind, row.target) for row in codes.rows),
            *(Name("row", row.code) for row in codes.rows),
        ]
        self._spelt: dict[tuple[str, ...], dict[str, Name]] = defaultdict(dict)
        for name in names:
            self._spelt[tuple(words_of(name.code))].setdefault(name.code, name)
        self._most_words = max(map(len, self._spelt), default=0)

    def mask(self, note: str) -> Masked:
        doubtful: list[Name] = []
        spans = list(self._spans(note, doubtful))
        places: dict[Name, list[int]] = {}
        text, done = "", 0
        for start, end, name in spans:
            if name and _is_part_of_another_code(note, start, end, spans):
                continue
            text += note[done:start]
            done = end
            if name is None:
                text += _ANY_DAY
                continue
            places.setdefault(name, [])
            letters = _LETTERS[name.role]
            rank = [other for other in places if other.role == name.role].index(name)
            gap = " " if text and not text[-1].isspace() else ""
            text += f"{gap}{name.role} {letters[rank % len(letters)]}"
            places[name].append(len(text) - 1)
        unsettled = tuple(name for name in doubtful if name not in places)
        return Masked(text + note[done:], places, unsettled)

    def _spans(self, note: str, doubtful: list[Name]) -> Iterator[_Span]:
        """Left to right, the longest code or date at each word."""
        words = list(_WORD.finditer(note))
        done = 0
        for index, word in enumerate(words):
            if word.start() < done:
                continue
            span = self._code_at(note, words[index : index + self._most_words], doubtful)
            date = _DATE.match(note, word.start())
            if date and (span is None or span.end < date.end()):
                span = _Span(*date.span(), None)
            if span:
                done = span.end
                yield span

    def _code_at(self, note: str, words: list[re.Match[str]], doubtful: list[Name]) -> _Span | None:
        for count in range(len(words), 0, -1):
            spellings = self._spelt.get(tuple(word[0].casefold() for word in words[:count]))
            if not spellings:
                continue
            start, end = words[0].start(), words[count - 1].end()
            for code in sorted(spellings, key=len, reverse=True):
                at = note.find(code, max(end - len(code), 0), start + len(code))
                if at >= 0:
                    return _Span(at, at + len(code), spellings[code])
            if not all(map(_JOINT.fullmatch, _WORD.split(note[start:end])[1:-1])):
                continue
            name, *rivals = spellings.values()
            if not rivals and self._is_meant(note[start:end], name):
                return _Span(start, end, name)
            doubtful.extend(spellings.values())
        return None

    def _is_meant(self, typed: str, name: Name) -> bool:
        """Whether a code, typed in another case or with other punctuation, is still that code."""
        is_prose = all(word.isalpha() and word in self._ordinary for word in typed.lower().split())
        if not is_prose:
            return True
        return name.role == "channel" and not typed.islower()


def _is_part_of_another_code(note: str, start: int, end: int, spans: list[_Span]) -> bool:
    """DLXK in ZZ-DLXK or DLXK-2, neither of which the property holds."""
    before = re.search(r"(?<![^\W_])[A-Z\d]+[-_]$", note[max(start - 20, 0) : start])
    after = re.match(r"[-_][A-Z\d]{1,3}\b", note[end:])
    return bool(
        (before and all(span.end != start - 1 for span in spans))
        or (after and all(span.start != end + 1 for span in spans))
    )
