"""Split a note into words, and mask each of the property's codes and channels by its role.

The encoder never sees a hotel's own codes, so nothing that it learnt depends on them. Only what
is certain is masked. Names, and codes typed like ordinary words, are left for it to find.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from roommap.channels import named_in, well_known
from roommap.notes.events import Codes, RowName

Role = Literal["room", "rate", "channel"]

# "channel b" and "room z" read as prose to a pretrained encoder, and tell two codes apart.
_LETTERS: dict[Role, str] = {"room": "zwvxyq", "rate": "kmprt", "channel": "bcdfhgj"}
_WORD = re.compile(r"[^\W_]+")
_WORD_OR_MARK = re.compile(r" ?(?:[^\W_]+|\S)")
_JOINT = re.compile(r"[\s_./\u2010-\u2015-]{1,3}")
_LONGEST_PLAIN_NUMBER = 2


class Name(NamedTuple):
    role: Role
    code: str


class Word(NamedTuple):
    """A word or a punctuation mark."""

    text: str
    """With the space before it, if there is one."""
    at: int
    """Where in the tidied note it, or the code that it masks, begins."""
    masks: Name | None = None


class Meaning(NamedTuple):
    """What a spelling stands for. A channel's id stands for both a channel and a product."""

    names: tuple[Name, ...]
    rows: tuple[RowName, ...] = ()


class _Span(NamedTuple):
    start: int
    end: int
    meaning: Meaning


@dataclass(frozen=True)
class Masked:
    words: list[Word]
    rows: frozenset[RowName]
    """The mapping rows that the note names by the channel's own id."""

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()


def tidied(note: str) -> str:
    """The note as one line of visible text, so that it reads the same in a packet and a table."""
    visible = (c for c in unicodedata.normalize("NFC", note) if unicodedata.category(c) != "Cf")
    return " ".join("".join(visible).split())


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(text))


def spellings_of(codes: Codes) -> dict[str, Meaning]:
    """What each code, id and channel nickname of the property stands for.

    Where two things share a spelling, channels win, then CRS codes, PMS codes, ids and nicknames.
    """
    channels = (*codes.channels, *codes.other_channels)
    named = [
        *((channel, Name("channel", channel)) for channel in channels),
        *((code, Name("room", code)) for code in codes.rooms),
        *((code, Name("rate", code)) for code in codes.rates),
        *((row.target, Name(row.kind, row.target)) for row in codes.rows),
        *((each.pms_code, Name(each.kind, each.code)) for each in codes.namings),
    ]
    meanings = {spelling: Meaning((name,)) for spelling, name in reversed(named) if spelling}
    rows_of, channels_of = defaultdict(list), defaultdict(set)
    for row in codes.rows:
        rows_of[row.code].append(row)
    for code, rows in rows_of.items():
        on = {Name("channel", row.channel) for row in rows}
        of = {Name(row.kind, row.target) for row in rows}
        if len(of) == 1:
            meanings.setdefault(code, Meaning((*on, *of) if len(on) == 1 else (*of,), (*rows,)))
    for channel in channels:
        known = well_known(channel) or named_in(channel)
        nicknames = (
            *dict(codes.channel_aliases).get(channel, ()),
            *(known.spellings if known else ()),
        )
        for nickname in nicknames:
            channels_of[nickname].add(Name("channel", channel))
    for nickname, meant in channels_of.items():
        if len(meant) == 1:
            meanings.setdefault(nickname, Meaning((*meant,)))
    return meanings


class Masker:
    """Masks one property's codes. A code that is also an `ordinary` word must match in case."""

    def __init__(self, codes: Codes, ordinary: Container[str]) -> None:
        self._ordinary = ordinary
        products_with: dict[str, set[str]] = defaultdict(set)
        for naming in codes.namings:
            for word in words_of(" ".join(naming.names)):
                products_with[word].add(naming.code)
        self._spelt: dict[tuple[str, ...], dict[str, Meaning]] = defaultdict(dict)
        for spelling, meaning in spellings_of(codes).items():
            # Too ambiguous to mask: BAR may start "BAR with Breakfast", and 2 may count guests.
            in_another_name = products_with[spelling.casefold()] - {meaning.names[-1].code}
            is_number = spelling.isdigit() and len(spelling) <= _LONGEST_PLAIN_NUMBER
            if not (in_another_name or is_number):
                self._spelt[words_of(spelling)][spelling] = meaning
        self._most_words = max(map(len, self._spelt), default=0)

    def mask(self, note: str) -> Masked:
        note = tidied(note)
        spans = list(self._spans(note))
        spans = [span for span in spans if not _is_part_of_another_code(note, span, spans)]
        words: list[Word] = []
        ranks: dict[Role, dict[Name, int]] = defaultdict(dict)
        done = 0
        for start, end, meaning in spans:
            words += _plain_words(note, done, start)
            done = end
            for name in meaning.names:
                rank = ranks[name.role].setdefault(name, len(ranks[name.role]))
                letter = _LETTERS[name.role][rank % len(_LETTERS[name.role])]
                words += [Word(f" {name.role}", start, name), Word(f" {letter}", start, name)]
        words += _plain_words(note, done, len(note))
        return Masked(words, frozenset(row for span in spans for row in span.meaning.rows))

    def _spans(self, note: str) -> Iterator[_Span]:
        """The codes in a note, from left to right. The longest one at each word wins."""
        words = list(_WORD.finditer(note))
        done = 0
        for index, word in enumerate(words):
            if word.start() >= done and (
                span := self._code_at(note, words[index : index + self._most_words])
            ):
                done = span.end
                yield span

    def _code_at(self, note: str, words: list[re.Match[str]]) -> _Span | None:
        for count in range(len(words), 0, -1):
            spellings = self._spelt.get(tuple(word[0].casefold() for word in words[:count]))
            if not spellings:
                continue
            start, end = words[0].start(), words[count - 1].end()
            for code in sorted(spellings, key=len, reverse=True):
                at = note.find(code, max(end - len(code), 0), start + len(code))
                if at >= 0:
                    return _Span(at, at + len(code), spellings[code])
            meaning, *rivals = set(spellings.values())
            is_joined = all(map(_JOINT.fullmatch, _WORD.split(note[start:end])[1:-1]))
            if is_joined and not rivals and self._is_meant(note[start:end], meaning):
                return _Span(start, end, meaning)
        return None

    def _is_meant(self, typed: str, meaning: Meaning) -> bool:
        """Whether a code, typed in another case or with other punctuation, is still that code."""
        is_prose = all(word.isalpha() and word in self._ordinary for word in typed.lower().split())
        return not is_prose or (meaning.names[-1].role == "channel" and not typed.islower())


def _plain_words(note: str, start: int, end: int) -> Iterator[Word]:
    for found in _WORD_OR_MARK.finditer(note, start, end):
        text = found[0] if found.start() else f" {found[0]}"
        yield Word(text, found.end() - len(found[0].lstrip()))


def _is_part_of_another_code(note: str, span: _Span, spans: list[_Span]) -> bool:
    """Whether a code is only part of a longer, unknown one, as DLXK is in ZZ-DLXK or DLXK-2."""
    start, end, _ = span
    before = re.search(r"(?<![^\W_])[A-Z\d]+[-_]$", note[max(start - 20, 0) : start])
    after = re.match(r"[-_][A-Z\d]{1,3}\b", note[end : end + 5])
    return bool(
        (before and all(other.end != start - 1 for other in spans))
        or (after and all(other.start != end + 1 for other in spans))
    )
