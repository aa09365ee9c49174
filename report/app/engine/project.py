"""The project: a check's output folder, with the decisions that it does not show yet."""

import csv
import io
import zipfile

import msgspec

from report.app.engine.desk import Desk, Edit
from roommap.checking.result import COMMENT, DECISION, ID, SENTENCE, UNTIL
from roommap.spreadsheet import as_text

_DECISIONS = "decisions made in the browser.csv"


def record(edits: list[Edit], desk: Desk) -> None:
    """Put them in the output folder, where any later check reads them as a returned list."""
    if not edits:
        return
    latest = {edit.id: msgspec.structs.astuple(edit) for edit in edits}
    with (desk.outputs / _DECISIONS).open("w", encoding="utf-8-sig", newline="") as file:
        rows = [(ID, SENTENCE, DECISION, UNTIL, COMMENT), *latest.values()]
        csv.writer(file).writerows(map(as_text, row) for row in rows)


def zipped(desk: Desk) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(desk.outputs.iterdir()):
            archive.write(path, path.name)
    return content.getvalue()
