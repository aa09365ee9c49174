"""`--previous`: what an earlier check stored, brought up to date with what was typed since."""

import hashlib
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from roommap.checking.break_list import Break
from roommap.checking.decisions import Decision
from roommap.checking.mistakes import Item
from roommap.checking.picture import Link
from roommap.checking.previous.edits import Edits, Stray, TypedCells
from roommap.checking.previous.folder import Files, files_at
from roommap.checking.previous.released import FIRST_TITLES, RELEASED_TITLES
from roommap.checking.previous.returned import ENDINGS, UNREADABLE, open_returned
from roommap.checking.previous.rulings import Rulings
from roommap.checking.problems import Problem
from roommap.checking.result import COMMENT, DECISION, FORMAT, UNTIL, InputTable
from roommap.checking.review_list import ReviewEntry, entries_of, information, item_from_json
from roommap.errors import DataError
from roommap.records import ReviewItem
from roommap.terminal import some_of

_MOST_QUOTED = 10


@dataclass(frozen=True)
class Previous:
    breaks: dict[str, Break]
    """By id, the breaks that the previous check listed, or closed without seeing them fixed."""
    review: dict[str, ReviewEntry]
    problems: list[Problem]
    gone: dict[str, str]
    """From item id to problem id, for items that had already gone by the previous check."""
    annotations: dict[str, TypedCells]
    """By id: its comment and added cells, where they are not blank."""
    added_columns: dict[str, list[str]]
    decisions: dict[str, Decision]
    """By item."""
    answers: dict[str, str]
    """By question: those that it stored, overlaid by those typed since."""
    not_carried: list[ReviewItem]
    links: dict[str, list[Link]]
    """By property."""
    live_channels: dict[str, list[str]]
    inputs: list[InputTable]
    values_seen: dict[str, list[str]]

    @property
    def items(self) -> dict[str, Item]:
        return {**self.breaks, **self.review}


def read_previous(path: Path) -> Previous:
    try:
        with files_at(path) as files:
            stored = msgspec.json.decode(files["result.json"]())
            if stored["format"] > FORMAT:
                raise ValueError("a newer roommap wrote it")
            if stored["status"] == "failed":
                raise ValueError("that check failed, and holds no break list")
            return _previous(stored, files)
    except (zipfile.BadZipFile, RuntimeError) as error:  # the second, if it has a password
        message = "this cannot serve as --previous: it cannot be opened as a zip"
        raise DataError.of("INPUT_PREVIOUS", message, path.name) from error
    except (ValueError, KeyError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else "it is not a roommap result"
        message = f"this cannot serve as --previous: {cause}"
        raise DataError.of("INPUT_PREVIOUS", message, "result.json") from error


def _previous(stored: dict[str, Any], files: Files) -> Previous:
    properties = stored["properties"]
    listed = [found for each in properties for found in each["findings"] + each.get("suspects", [])]
    every_break = list(map(Break.from_json, listed + stored["closed"]))
    review = {entry.id: entry for entry in _review(stored)}
    problems = msgspec.convert(stored.get("problems", []), list[Problem])
    items: dict[str, Item] = {**{each.id: each for each in every_break}, **review}

    edits = Edits(
        written=_written(stored, items, problems),
        summaries={each.id: each.summary for each in problems},
        own_titles=stored.get("own_columns")
        or (RELEASED_TITLES if "annotations" in stored else FIRST_TITLES),
        added_columns=stored.get("added_columns", {}),
        review_ids={(e.property_code, e.message.strip()): e.id for e in review.values()},
    )
    _read_returned(files, {each["name"]: each["sha256"] for each in stored["outputs"]}, edits)
    decisions = msgspec.convert(stored.get("decisions", {}), dict[str, Decision])
    rulings = Rulings(decisions, stored.get("answers", {}), items, edits)
    for problem in problems:
        rulings.take(problem)
    return Previous(
        breaks={each.id: each for each in every_break if each.history != "fixed"},
        review=review,
        problems=problems,
        gone={each.id: each.problem for each in every_break if each.history == "fixed"}
        | stored.get("gone", {}),
        annotations=edits.annotations(),
        added_columns={sheet: titles for sheet, titles in edits.added_columns.items() if titles},
        decisions=rulings.decisions,
        answers=rulings.answers,
        not_carried=list(_reports_of(edits.strays)),
        links=msgspec.convert(stored.get("links", {}), dict[str, list[Link]]),
        live_channels={each["property_code"]: each.get("live_channels", []) for each in properties},
        inputs=[InputTable(**each) for each in stored["inputs"]],
        values_seen=stored["values_seen"],
    )


def _review(stored: dict[str, Any]) -> list[ReviewEntry]:
    properties = stored["properties"]
    notices = [("", item_from_json(e)) for e in stored["drift"] if e["code"] == "DRIFT_VALUE"]
    notices += [(p["property_code"], information(t)) for p in properties for t in p["information"]]
    listed = [("", each) for each in stored["review"]]
    listed += [(p["property_code"], each) for p in properties for each in p["review"]]
    if "problems" in stored:
        entries = [*(each for _, each in listed), *stored["settled"]]
        return [*map(ReviewEntry.from_json, entries), *entries_of(notices)]
    # The ids are derived again, since the first release stored none.
    items = [(code, item_from_json(each)) for code, each in listed]
    return entries_of([*items, *notices], stored["checked_on"])


def _written(
    stored: dict[str, Any], items: dict[str, Item], problems: list[Problem]
) -> dict[str, TypedCells]:
    """By id, the cells that people type in, as the check wrote them."""
    closed = (each["id"] for each in stored.get("closed_problems", ()))
    written: dict[str, TypedCells] = {id_: {} for id_ in closed}
    written |= {id_: {COMMENT: item.comment} if item.comment else {} for id_, item in items.items()}
    written |= stored.get("annotations", {})
    for each in problems:
        rulings = {DECISION: each.decision or "", UNTIL: each.until}
        written[each.id] = written.get(each.id, {}) | rulings
    return written


def _read_returned(files: Files, digests: dict[str, str], edits: Edits) -> None:
    for name, read in files.items():
        # Excel and macOS keep files of their own beside a workbook.
        if not name.lower().endswith(ENDINGS) or name.startswith(("~$", ".")):
            continue
        content = read()
        if hashlib.sha256(content).hexdigest() == digests.get(name) or name == "exceptions.xlsx":
            continue
        try:
            edits.read(open_returned(name, content), is_original=name in digests)
        except UNREADABLE as error:
            if name in digests:
                message = "this list cannot be opened, so what was typed in it would be lost"
                raise DataError.of("INPUT_PREVIOUS", message, name) from error
            edits.strays.append(Stray(name, "", "It cannot be opened. Has it a password?"))


def _reports_of(strays: list[Stray]) -> Iterator[ReviewItem]:
    """Report the text that was not carried over, in one item for each sheet and reason."""
    alike: dict[tuple[str, str], list[Stray]] = defaultdict(list)
    for stray in strays:
        alike[stray.place.rpartition(":")[0] or stray.place, stray.why].append(stray)
    for (sheet, why), own in alike.items():
        quoted = [
            f'"{each.text}" in row {each.place.rpartition(":")[2]}' for each in own if each.text
        ]
        what = f": {some_of(quoted, _MOST_QUOTED)}" if quoted else ""
        message = f"What was typed in {sheet} was not carried{what}. {why}"
        yield ReviewItem("TYPED_NOT_CARRIED", own[0].place, message)
