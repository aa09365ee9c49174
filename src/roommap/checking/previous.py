"""Opening an earlier output folder, with the comments that people have typed in it since."""

from dataclasses import dataclass, field
from pathlib import Path

import orjson

from roommap.checking.break_list import Break
from roommap.checking.result import FORMAT, InputTable
from roommap.errors import DataError


@dataclass(frozen=True)
class Previous:
    breaks: dict[str, Break] = field(default_factory=dict)
    """By id: those that it listed, and those that it could not check."""
    inputs: list[InputTable] = field(default_factory=list)
    values_seen: dict[str, list[str]] = field(default_factory=dict)


def read_previous(folder: Path) -> Previous:
    try:
        stored = orjson.loads((folder / "result.json").read_bytes())
        if stored["format"] > FORMAT:
            raise ValueError("a newer roommap wrote it")
        if stored["status"] == "failed":
            raise ValueError("that check failed, and holds no break list")
        listed = [
            finding
            for each in stored["properties"]
            for finding in (*each["findings"], *each.get("suspects", ()))
        ]
        unchecked = [each for each in stored["closed"] if each["history"] == "not_checked"]
        previous = Previous(
            breaks={each["id"]: Break.from_json(each) for each in listed + unchecked},
            inputs=[InputTable(**each) for each in stored["inputs"]],
            values_seen=stored["values_seen"],
        )
    except (ValueError, KeyError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else "it is not a roommap result"
        message = f"this cannot serve as --previous: {cause}"
        raise DataError.of("INPUT_PREVIOUS", message, "result.json") from error
    _take_comments(folder, previous.breaks)
    return previous


def _take_comments(folder: Path, breaks: dict[str, Break]) -> None:
    """An edit in any list counts. If two were edited, the workbook's wins."""
    # pandas is slow to load, and packets do without it.
    from roommap.inputs.layouts.reading import read_records

    as_written = {id_: found.comment.strip() for id_, found in breaks.items()}
    for path in (folder / "breaks.csv", folder / "suspects.csv", folder / "breaks.xlsx"):
        for _, cells in read_records(path, "comments", {}) if breaks and path.exists() else ():
            id_, comment = cells["id"], cells["comment"]
            if id_ in breaks and as_written[id_] not in (comment, comment.removeprefix("'")):
                breaks[id_].comment = comment
