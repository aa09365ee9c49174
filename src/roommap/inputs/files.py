"""What every input file must satisfy before it is parsed."""

from pathlib import Path
from typing import Literal, get_args

from roommap.errors import DataError

Role = Literal["crs", "pms", "mappings", "listings", "notes", "register", "waivers"]
"""What a table was given as."""
ROLES: tuple[Role, ...] = get_args(Role)
TABLE_ROLES = ROLES[:5]
"""The roles of the tables that make up a hotel's mapping set."""

MB = 2**20
GB = 2**30
MAX_TABLE_BYTES = GB
MAX_CELL_CHARACTERS = 32_767
WORKBOOK_TYPES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_TYPES = (".csv", ".tsv", ".txt", ".tab", ".psv", *WORKBOOK_TYPES)
NO_TABLES = {
    ".xml": "XML",
    ".json": "JSON",
    ".pdf": "a PDF",
    ".zip": "an archive",
    ".numbers": "a Numbers file",
}
"""Endings under which an export may come, and that are not read."""


def not_a_table(kind: str) -> str:
    return (
        f"this is {kind}, and no table. Export it as CSV or Excel, or open it in Excel "
        "(Data, Get Data, From File) and save the table as .xlsx"
    )


def refuse_oversize(name: str, size: int, limit: int, code: str) -> None:
    if size > limit:
        stated = f"{limit // GB} GB" if limit >= GB else f"{limit // MB} MB"
        raise DataError.of(code, f"{size:,} bytes is over the limit of {stated}", name)


def read_utf8(path: Path, code: str) -> str:
    """The text with LF line ends and no byte-order mark."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "this is not UTF-8 text: it is binary, or was saved in another encoding"
        raise DataError.of(code, message, f"{path.name}:{line}") from error
