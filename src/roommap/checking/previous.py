"""Opening an earlier output folder, with what people have typed in it since."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from roommap.checking.annotations import Annotations, Lists
from roommap.checking.break_list import Break
from roommap.checking.result import ANSWER, COMMENT, FORMAT, InputTable
from roommap.checking.review_list import ReviewEntry, entries_of, information, item_from_json
from roommap.errors import DataError


@dataclass(frozen=True)
class Previous:
    breaks: dict[str, Break]
    """By id: those that it listed, and those that it did not see to be right."""
    review: list[ReviewEntry]
    annotations: Annotations
    answers: dict[str, str]
    """By question: those that it stored, overlaid by those typed since."""
    live_channels: dict[str, list[str]]
    """By property."""
    inputs: list[InputTable]
    values_seen: dict[str, list[str]]


def read_previous(folder: Path) -> Previous:
    try:
        stored = msgspec.json.decode((folder / "result.json").read_bytes())
        if stored["format"] > FORMAT:
            raise ValueError("a newer roommap wrote it")
        if stored["status"] == "failed":
            raise ValueError("that check failed, and holds no break list")
        return _previous(stored, folder)
    except (ValueError, KeyError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else "it is not a roommap result"
        message = f"this cannot serve as --previous: {cause}"
        raise DataError.of("INPUT_PREVIOUS", message, "result.json") from error


def _previous(stored: dict[str, Any], folder: Path) -> Previous:
    properties = stored["properties"]
    listed = [
        finding for each in properties for finding in (*each["findings"], *each.get("suspects", ()))
    ]
    listed += stored["closed"]
    review = _review(stored)
    comments = {each["id"]: {COMMENT: each["comment"]} for each in listed if each["comment"]}
    lists = Lists(
        folder,
        digests={each["name"]: each["sha256"] for each in stored["outputs"]},
        is_from_release="annotations" not in stored,
        review_ids={(each.property_code, each.message.strip()): each.id for each in review},
    )
    written = Annotations(stored.get("annotations", comments), stored.get("added_columns", {}))
    typed = lists.annotations(written)
    answers = dict(stored.get("answers", {}))
    for entry in review:
        if answer := typed.cells.get(entry.id, {}).pop(ANSWER, ""):
            answers[entry.question] = answer
    return Previous(
        breaks={each["id"]: Break.from_json(each) for each in listed if each["history"] != "fixed"},
        review=review,
        annotations=typed,
        answers=answers,
        live_channels={each["property_code"]: each.get("live_channels", []) for each in properties},
        inputs=[InputTable(**each) for each in stored["inputs"]],
        values_seen=stored["values_seen"],
    )


def _review(stored: dict[str, Any]) -> list[ReviewEntry]:
    """Ids are derived again, since release 0.1.0 stored none."""
    items = [("", item_from_json(each)) for each in stored["review"]]
    items += [
        ("", item_from_json(each)) for each in stored["drift"] if each["code"] == "DRIFT_VALUE"
    ]
    for each in stored["properties"]:
        own = (*map(item_from_json, each["review"]), *map(information, each["information"]))
        items += [(each["property_code"], one) for one in own]
    return entries_of(items)
