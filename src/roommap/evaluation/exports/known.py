"""known.csv: the true breaks of a corpus of exports. A check's own CSV files can serve as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from roommap.errors import DataError, Fault
from roommap.inputs.config import Config
from roommap.inputs.tables.opening import read_sheets

Evidence = Literal["column", "name", "note"]
EVIDENCE: tuple[Evidence, ...] = get_args(Evidence)

_EVIDENCE_OF_REASON: dict[str, Evidence] = {
    "stale_listing": "note",
    **dict.fromkeys(("name", "swap", "pms_name"), "name"),
}
_OTHER_HEADERS = {"property_code": "property", "channel_code": "code", "master_code": "target"}
_NEEDED = ("property", "channel", "code", "target")


class RowKey(NamedTuple):
    """What a listed break and a known one must share. The class is not graded."""

    channel: str
    code: str
    target: str


@dataclass(frozen=True)
class Known:
    property_code: str
    key: RowKey
    evidence: Evidence
    note: str
    """Ends with the `file:line` of the note that shows it, if that is known."""
    is_break: bool
    """False for a row that only looks broken, and that a note withdraws."""
    source: str


def row_key(channel: str, code: str, target: str, config: Config, *, unmapped: bool) -> RowKey:
    """The key of a break. An unmapped product has one key, however many channels lack it."""
    if unmapped:
        return RowKey("", target.casefold(), target.casefold())
    return RowKey(channel and config.channel_identity(channel), code.casefold(), target.casefold())


def evidence_of(reason: str) -> Evidence:
    return _EVIDENCE_OF_REASON.get(reason, "column")


def read_known(path: Path, config: Config, problems: list[Fault]) -> Iterator[Known]:
    for source, cells in records_in(path):
        evidence = cells.get("evidence", "").lower() or evidence_of(cells.get("reason", ""))
        channel, code, target = (cells[name] for name in _NEEDED[1:])
        if evidence not in EVIDENCE:
            message = f"evidence must be one of {', '.join(EVIDENCE)}, and not {evidence!r}"
            problems.append(Fault("CORPUS_KEY", message, source))
        elif not (code or target):
            problems.append(Fault("CORPUS_KEY", "it names no code", source))
        else:
            unmapped = cells.get("reason") == "no_mapping" or bool(channel and not code)
            is_break = cells.get("state", "").lower() != "withdrawn"
            yield Known(
                property_code=cells.get("property", ""),
                key=row_key(channel, code, target, config, unmapped=unmapped),
                evidence=evidence if is_break else "note",
                note=cells.get("note", "").removesuffix(")"),
                is_break=is_break,
                source=source,
            )


def records_in(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    sheet = read_sheets(path, path.name)[0]
    # A check's CSV puts an apostrophe before what a spreadsheet could take for a formula.
    rows = ([cell.removeprefix("'").strip() for cell in sheet.row(i)] for i in range(len(sheet)))
    lines = sheet.row_numbers.tolist()
    filled = [(line, row) for line, row in zip(lines, rows, strict=True) if any(row)]
    titles = ["_".join(title.lower().split()) for title in filled[0][1]] if filled else []
    names = [_OTHER_HEADERS.get(title, title) for title in titles]
    if not set(_NEEDED[1:]) <= set(names):
        message = "its first row must name the columns property, channel, channel code, master code"
        raise DataError.of("CORPUS_KEY", message, path.name)
    for line, row in filled[1:]:
        if any(cell for name, cell in zip(names, row, strict=True) if not name):
            message = (
                "the row has more cells than the header; quote a cell that holds the separator"
            )
            raise DataError.of("TABLE_ROW_TOO_LONG", message, f"{path.name}:{line}")
        yield f"{path.name}:{line}", dict(zip(names, row, strict=True))
