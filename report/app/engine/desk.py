"""One request from the page: its files, set out in folders, and what the reader has changed."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec

from roommap.checking.request import Request


class Edit(msgspec.Struct):
    """All that is typed beside one problem."""

    id: str
    summary: str
    decision: str
    until: str
    comment: str


class Pin(msgspec.Struct):
    """A correction of how a table is read. It is kept as the answer to a question."""

    key: str
    choice: str
    """Blank to take an earlier answer back."""


class Changes(msgspec.Struct):
    day: date
    """When the files were first checked. Deciding a problem later does not move it."""
    edits: list[Edit] = []
    pins: list[Pin] = []


@dataclass(frozen=True)
class Desk:
    root: Path

    @property
    def exports(self) -> Path:
        return self.root / "exports"

    @property
    def outputs(self) -> Path:
        """Those of the latest check of these exports, with any list that a colleague returned."""
        return self.root / "outputs"

    @property
    def previous(self) -> Path | None:
        """Last month's project, which came as a folder or as one zip."""
        files = list((self.root / "previous").glob("*"))
        if len(files) == 1 and files[0].suffix.lower() == ".zip":
            return files[0]
        return files[0].parent if files else None

    @property
    def request(self) -> Request:
        """A hotel with a faulty row is named and left out, so that the others are still listed."""
        config = min(self.exports.glob("*.toml"), default=None)
        return Request([self.exports], config=config, keep_going=True)

    def hand_over(self, files: dict[str, bytes]) -> None:
        """The worker passes whatever is in this folder to the page."""
        (folder := self.root / "made").mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
