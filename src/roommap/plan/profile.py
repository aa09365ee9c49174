"""What a column's header says and what its values look like, from a sample of its rows."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from roommap import channels
from roommap.attributes.words import VOCABULARY
from roommap.inputs.headings import Heading, heading_of, key_of
from roommap.inputs.spellings import is_error, looks_like_code, loosely, split_code
from roommap.inputs.statuses import answer_of, is_placeholder, kind_of, status_of
from roommap.inputs.tables.column import Column, Numbers
from roommap.plan.blocks import Block
from roommap.plan.scores import Score
from roommap.records import KINDS

VALUES_JOINED = 10_000
NAMING_IDEAS = {
    *("room", "rate", "product", "type", "category", "code", "id", "number", "name"),
    *("description", "crs", "pms", "own", "property", "mapping", "to", "channel", "external"),
}
"""The ideas that may appear in the header of a code, an id or a name."""

_OF_A_PUBLIC_NAME = {"distributed", "active", "sale"}  # as in "Published name"
_ROWS_SAMPLED, _RUNS_SAMPLED = 1_000, 10
_CHARACTERS_SAMPLED, _VALUES_TESTED = 1_000, 60
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d\d|\d\d?[ -][A-Za-z]{3,9}[ -]\d\d")
_AMOUNT = re.compile(r"(?!\d+\.0$)\W?\d+[.,]\d\d?\W{0,2}|.*%")
_AMBIGUOUS = set(map(key_of, VOCABULARY["titles"]["ambiguous"]))


@dataclass(frozen=True, eq=False)
class Values:
    """A column's cells, apart from its header."""

    of_sheet: Column[str]
    rows: Numbers
    """The sheet's rows that belong to this table."""
    sample: list[str]
    """From the same rows in every column of a table."""
    tested: dict[object, float] = field(default_factory=dict)

    @cached_property
    def whole(self) -> Column[str]:
        return self.of_sheet.take(self.rows)

    @cached_property
    def many_codes(self) -> set[str]:
        """Up to `VALUES_JOINED` codes, for other tables to look their values up in.

        The sample would not do, since two tables' samples may cover different hotels.
        """
        is_sampled = len(self.sample) < len(self.rows)
        return codes_in(self.whole.values[:VALUES_JOINED] if is_sampled else set(self.sample))

    @cached_property
    def distinct(self) -> list[str]:
        """Up to 60 different values from the sample, without blanks, placeholders or errors."""
        said = [cell for cell in dict.fromkeys(self.sample) if cell]
        some = said[:: len(said) // _VALUES_TESTED + 1]
        return [cell for cell in some if not is_placeholder(cell) and not is_error(cell)]

    @cached_property
    def variety(self) -> int:
        return len(set(self.sample) - {""})

    @cached_property
    def codes(self) -> list[str]:
        return [code_key(value) for value in self.distinct]

    @cached_property
    def names(self) -> list[str]:
        return list(map(key_of, self.distinct))

    def share(self, test: Callable[[str], object]) -> float:
        passed = sum(bool(test(value)) for value in self.distinct)
        return passed / len(self.distinct) if passed else 0

    def share_in(self, codes: Container[str]) -> float:
        return sum(map(codes.__contains__, self.codes)) / max(len(self.codes), 1)

    def share_named(self, names: Container[str]) -> float:
        return sum(map(names.__contains__, self.names)) / max(len(self.names), 1)

    def settles(self, other: "Values", within: Sequence["Values"] = ()) -> bool:
        """Whether each value here nearly always goes with one value of `other`.

        A channel's id settles its target in this way. Only rows that agree in the `within` columns,
        such as the hotel, are held against each other.
        """
        if (key := (other, *within)) not in self.tested:
            columns = (each.sample for each in (other, self, *within))
            rows = {row for row in zip(*columns, strict=True) if row[0] and row[1]}
            self.tested[key] = bool(rows) and len({row[1:] for row in rows}) >= 0.8 * len(rows)
        return bool(self.tested[key])

    @cached_property
    def signs(self) -> dict[str, float]:
        filled = [cell for cell in self.sample if cell]
        counted = [cell for cell in filled if cell.isdecimal() and len(cell) < 6 and cell[0] != "0"]
        kinds = Counter(map(kind_of, self.distinct)) if self.variety <= 12 else Counter()
        is_few = self.variety <= 12 or self.variety <= len(filled) / 2.4
        return {
            "empty": not self.distinct,
            "gaps": 1 - len(filled) / max(len(self.sample), 1),
            "codes": self.share(looks_like_code),
            "long_numbers": self.share(lambda value: value.isdecimal() and len(value) > 3),
            "small_numbers": self.share(
                lambda value: value.isdecimal() and len(value.removeprefix("0")) == len(value) < 3
            ),
            "words": self.share(_is_worded),
            "no_letters": self.share(lambda value: not any(map(str.isalpha, value))),
            "prose": self.share(lambda value: len(value) > 80),
            "sentences": self.share(lambda value: value.count(" ") > 4),
            "dates": self.share(_DATE.match),
            "amounts": self.share(_AMOUNT.fullmatch),
            "answers": is_few
            and (len(counted) > self.variety or not counted)
            and self.share(lambda value: answer_of(value) is not None) >= 0.8,
            "statuses": is_few
            and self.share(
                lambda value: len(value) > 1 and status_of(value) in ("active", "inactive")
            ),
            "channels": is_few and self.share(lambda value: channels.well_known(value[:40])),
            "only_kinds": bool(kinds) and not kinds[None],
            "both_kinds": bool(kinds["room"] and kinds["rate"]),
            "repeats": 0 < self.variety <= len(filled) / 2.4,
            "all_differ": self.variety == len(filled) > 3,
            "row_numbers": len(counted) > 3
            and set(np.diff(list(map(int, counted))).tolist()) in ({1}, {10})
            and int(counted[0]) <= 10,
        }


@dataclass(frozen=True, eq=False)
class Profile:
    """One column of a table: its header, its values and the signs that they give."""

    position: int
    title: str
    """As it is typed."""
    label: str
    """How a question refers to it. No two columns of a table have the same."""
    heading: Heading
    values: Values
    scores: dict[object, Score] = field(default_factory=dict, init=False)
    """A cache of the scores that depend only on `signs`."""

    @cached_property
    def signs(self) -> dict[str, float]:
        """The signs from this column's header and values alone."""
        heading, ideas = self.heading, self.heading.ideas
        says_name = heading.has("name", "description") and not heading.has("code")
        is_bare = not heading.has("code", "id", "number", "name", "description")
        is_bare &= heading.has("room", "rate", "product", "type", "category", "external") or bool(
            heading.channel
        )
        may_hold = NAMING_IDEAS | _OF_A_PUBLIC_NAME if says_name else NAMING_IDEAS
        values = self.values.signs
        return values | {
            "says_code": heading.has("code") and not heading.has("id"),
            "says_id": heading.has("id") and not says_name,
            "says_number": heading.has("number") and not heading.has("id", "code"),
            "says_name": says_name and (1 if heading.has("name") else 0.6),
            "worded_name": says_name * (1 - values["codes"]),
            "bare": is_bare and not heading.unknown,
            "bare_codes": (is_bare and not heading.unknown)
            * (values["codes"] - values["no_letters"]),
            "says_hotels": heading.is_hotels,
            "says_channels": heading.is_channels and not heading.has("mapping", "to"),
            "names_a_channel": bool(heading.channel),
            "says_property": heading.has("property") and not heading.has(*KINDS),
            "says_row": ideas <= {"number", "mapping", "id"}
            and ideas > ideas & {"id"}
            and not (heading.channel or heading.unknown),
            "says_another_product": heading.has("former", "parent"),
            "says_something_else": not ideas <= may_hold,
            "ticks": bool(values["answers"] and heading.channel and not ideas),
            "unknown_words": bool(heading.unknown),
            # "Sale" may mean on sale or on offer, and "Source" a channel or who typed the row.
            "ambiguous": key_of(self.title) in _AMBIGUOUS,
        }


def profiles_of(block: Block) -> list[Profile]:
    """A profile of each column that has a title or holds anything."""
    rows = block.rows
    if len(rows) > _ROWS_SAMPLED:  # in runs, so that repeats show
        runs = np.array_split(rows, _RUNS_SAMPLED)
        rows = np.concatenate([run[: _ROWS_SAMPLED // _RUNS_SAMPLED] for run in runs])
    profiles, met = [], Counter[str]()
    for position, title in enumerate(block.header.titles):
        column = block.sheet.columns[position]
        cells = map(column.values.__getitem__, column.places[rows].tolist())
        sample = [cell[:_CHARACTERS_SAMPLED].strip() for cell in cells]
        name = " ".join(title.split())[:80] or f"column {position + 1}"
        met[name] += 1
        label = name if met[name] == 1 else f"{name} ({met[name]})"
        if title.strip() or any(sample):
            heading = heading_of(title.strip())
            profiles.append(
                Profile(position, title, label, heading, Values(column, block.rows, sample))
            )
    return profiles


@lru_cache(maxsize=2**12)
def code_key(cell: str) -> str:
    """A key to match codes by: "DBL", "dbl " and "Sea Double (DBL)" all give "dbl"."""
    return loosely(split_code(cell[:_CHARACTERS_SAMPLED])[0])


def codes_in(cells: Iterable[str]) -> set[str]:
    return set(map(code_key, cells)) - {""}


def _is_worded(value: str) -> bool:
    return not looks_like_code(value) and any(map(str.isalpha, value))
