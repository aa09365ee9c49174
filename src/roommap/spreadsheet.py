"""What both the writing and the reading back of a spreadsheet rely on."""

import struct
import zlib
from collections.abc import Iterable
from typing import Self

_FORMULA_STARTS = "=+-@"


def as_text(cell: str) -> str:
    """For a CSV: with a leading apostrophe where a spreadsheet could take it for a formula.

    Some programs look past leading white space.
    """
    return f"'{cell}" if cell and (cell[0] in _FORMULA_STARTS or cell[0].isspace()) else cell


class Seal:
    """The checksums of the cells that a workbook was written with, kept on a hidden sheet in it.

    They tell what a person has typed since, however the workbook was renamed, sorted or delayed.
    A cell is known by its row's id and its column's title. Outside a list both are blank.
    """

    SHEET = "roommap"
    _PIECE = 32_000  # characters, to fit a cell

    def __init__(self, *, is_whole: bool, checksums: Iterable[int] = ()) -> None:
        self.is_whole = is_whole
        """False for a huge workbook, which seals only the cells that people are to type in."""
        self._checksums = set(checksums)

    def add(self, id_: str, title: str, text: str) -> None:
        self._checksums.add(_checksum(id_, title, text))

    def holds(self, id_: str, title: str, text: str) -> bool:
        return _checksum(id_, title, text) in self._checksums

    def to_cells(self) -> list[str]:
        packed = struct.pack(f"<{len(self._checksums)}I", *sorted(self._checksums))
        text = packed.hex()
        pieces = (f"x{text[at : at + self._PIECE]}" for at in range(0, len(text), self._PIECE))
        return ["whole" if self.is_whole else "in part", *pieces]

    @classmethod
    def from_cells(cls, cells: list[str]) -> Self:
        """Raises ValueError or struct.error if they are not a seal's."""
        packed = bytes.fromhex("".join(piece[1:] for piece in cells[1:]))
        checksums = (each for (each,) in struct.iter_unpack("<I", packed))
        return cls(is_whole=cells[:1] == ["whole"], checksums=checksums)


def _checksum(id_: str, title: str, text: str) -> int:
    """White space is left out, since each spreadsheet program saves it in its own way."""
    return zlib.crc32("".join(f"{id_}|{title}|{text}".split()).encode("utf-8", "replace"))
