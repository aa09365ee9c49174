"""One hotel's or one channel's workbook, to be handed on by itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import msgspec

from roommap.checking.break_list import Break
from roommap.checking.problems import Problem
from roommap.checking.request import SplitBy
from roommap.checking.result import Report
from roommap.checking.review_list import ReviewEntry
from roommap.checking.wording import hotel_name
from roommap.outputs.channel_list import channel_lists
from roommap.outputs.picture_sheet import picture_sheet
from roommap.outputs.problem_sheet import problem_sheet
from roommap.outputs.sheet import Sheet
from roommap.outputs.sheets import lists_of

_LONGEST_STEM = 50  # characters, of up to four bytes each
_Record = TypeVar("_Record", Break, ReviewEntry, Problem)


def workbooks_of(report: Report, split_by: SplitBy) -> dict[str, list[Sheet]]:
    """Each workbook's sheets, by file name. None holds a row of another hotel or channel."""
    met: Counter[str] = Counter()
    named = {}
    for name, sheets in _hotel_lists(report) if split_by == "property" else channel_lists(report):
        stem = re.sub(r"[^\w.-]+", "_", name)[:_LONGEST_STEM]
        met[stem.casefold()] += 1  # Windows and macOS ignore case
        number = f" ({met[stem.casefold()]})" if met[stem.casefold()] > 1 else ""
        named[f"breaks-{stem}{number}.xlsx"] = sheets
    return named


def _hotel_lists(whole: Report) -> Iterator[tuple[str, list[Sheet]]]:
    closed, closed_review = _by_hotel(whole.closed), _by_hotel(whole.closed_review)
    closed_problems = _by_hotel(whole.closed_problems)
    for code, hotel in whole.by_code.items():
        shared = [entry for entry in whole.shared_review if _concerns(entry, code)]
        problems = {entry.problem for entry in shared}
        part = Report(
            checked_on=whole.checked_on,
            standard=whole.standard,
            properties=[hotel],
            remarks=[
                f"This is the list of {hotel_name(code)} alone.",
                "What was read, assumed and compared is in the whole check's workbook.",
            ],
            shared_review=[replace(entry, properties=(code,)) for entry in shared],
            shared_problems=[
                msgspec.structs.replace(problem, properties=(code,))
                for problem in whole.shared_problems
                if problem.id in problems
            ],
            closed=closed[code],
            closed_review=closed_review[code],
            closed_problems=closed_problems[code],
            annotations=whole.annotations,
            added_columns=whole.added_columns,
        )
        yield code, [problem_sheet(part), picture_sheet(part), *lists_of(part)]


def _concerns(entry: ReviewEntry, hotel: str) -> bool:
    if entry.properties:
        return hotel in entry.properties
    return entry.code not in ("TYPED_NOT_CARRIED", "REGISTER_UNMATCHED")  # they quote other hotels


def _by_hotel(records: list[_Record]) -> defaultdict[str, list[_Record]]:
    at = defaultdict(list)
    for record in records:
        at[record.property_code].append(record)
    return at
