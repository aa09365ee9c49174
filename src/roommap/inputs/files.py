"""What every input file must satisfy before it is parsed."""

from pathlib import Path
from typing import Literal, get_args

from roommap.errors import DataError

Role = Literal["crs", "pms", "mappings", "listings", "notes", "register", "waivers", "comments"]
"""What a table was given as."""
ROLES: tuple[Role, ...] = get_args(Role)

MB = 2**20
GB = 2**30
MAX_TABLE_BYTES = GB
MAX_CELL_CHARACTERS = 32_767
WORKBOOK_TYPES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_TYPES = (".csv", ".tsv", ".txt", ".tab", ".psv", *WORKBOOK_TYPES)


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
