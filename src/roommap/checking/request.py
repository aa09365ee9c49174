"""What a check was asked to read, and the faults of the call itself."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Literal, Self, get_args

from roommap.errors import CallError, Problem
from roommap.inputs.files import TABLE_TYPES, Role
from roommap.llm.caps import ModelOptions
from roommap.readers import READER_NAMES, ReaderName

SplitBy = Literal["property", "channel"]
SPLITS: tuple[SplitBy, ...] = get_args(SplitBy)


@dataclass(frozen=True)
class Request:
    packets: list[Path]
    tables: dict[Role, list[Path]]
    register: Path | None
    previous: Path | None
    waivers: Path | None
    config: Path | None
    standard: Path | None
    reader: ReaderName
    keep_going: bool
    names: ReaderName = "builtin"
    as_of: date | str | None = None
    split_by: SplitBy | None = None
    model: ModelOptions = field(default_factory=ModelOptions)

    @property
    def inputs(self) -> list[Path]:
        return [*self.packets, *(path for paths in self.tables.values() for path in paths)]

    @property
    def packet_files(self) -> list[Path]:
        return [file for path in self.packets for file in _packets_at(path)]

    @property
    def has_usable_config(self) -> bool:
        return bool(self.config and not any(_faults_of_file(self.config, "--config", (".toml",))))

    def day(self, today: date) -> date:
        """The one against which dates are judged."""
        try:
            return date.fromisoformat(str(self.as_of or today)[:10])
        except ValueError as error:
            raise CallError.of("INPUT_USAGE", "write --as-of as YYYY-MM-DD") from error

    def with_files(self, patterns: Mapping[Role, Sequence[str]], folder: Path) -> Self:
        """With a config's files, for each table that no flag gave."""
        found = {
            role: [f for p in each for f in _matching(p, folder)] for role, each in patterns.items()
        }
        tables = {
            role: given or ([] if self.packets else found.get(role, []))
            for role, given in self.tables.items()
        }
        if several := [role for role in ("register", "waivers") if len(found.get(role, [])) > 1]:
            raise CallError.of("INPUT_USAGE", f"the config's files.{several[0]} must be one file")
        return replace(
            self,
            tables=tables,
            register=self.register or next(iter(found.get("register", [])), None),
            waivers=self.waivers or next(iter(found.get("waivers", [])), None),
        )

    def validate(self) -> None:
        if problems := [*self._faults_of_flags(), *self._faults_of_paths()]:
            raise CallError(*problems)

    def _faults_of_flags(self) -> Iterator[Problem]:
        missing = [] if self.tables["crs"] or self.tables["pms"] else ["--crs or --pms"]
        missing += [] if self.tables["mappings"] else ["--mappings"]
        has_tables = any(self.tables.values())
        if self.packets and has_tables:
            yield Problem("INPUT_USAGE", "give packets or exports, not both")
        elif has_tables and missing:
            yield Problem("INPUT_USAGE", f"exports also need {', and '.join(missing)}")
        elif not self.packets and not has_tables:
            yield Problem(
                "INPUT_USAGE",
                "give packets, or --mappings with --crs or --pms, or a config that names the files",
            )
        if self.names not in READER_NAMES:
            yield Problem("INPUT_USAGE", f"--names must be one of {', '.join(READER_NAMES)}")
        if self.split_by not in (None, *SPLITS):
            yield Problem("INPUT_USAGE", f"--split-by must be {' or '.join(SPLITS)}")
        if self.reader not in READER_NAMES:
            yield Problem("INPUT_USAGE", f"the reader must be one of {', '.join(READER_NAMES)}")

    def _faults_of_paths(self) -> Iterator[Problem]:
        for path in self.packets:
            if not (files := _packets_at(path)):
                yield Problem("INPUT_NOT_FOUND", "the folder holds no .txt packets", path.name)
            for file in files:
                yield from _faults_of_file(file, "a packet", (".txt",))
        for role, paths in self.tables.items():
            if len({path.resolve() for path in paths}) < len(paths):
                yield Problem("INPUT_USAGE", f"--{role} names the same file twice")
            for path in paths:
                yield from _faults_of_file(path, f"--{role}", TABLE_TYPES)
        for option, types in (
            ("register", (".json", *TABLE_TYPES)),
            ("waivers", TABLE_TYPES),
            ("config", (".toml",)),
            ("standard", (".toml",)),
        ):
            if path := getattr(self, option):
                yield from _faults_of_file(path, f"--{option}", types)
        if self.previous and not os.path.isfile(self.previous / "result.json"):
            message = "--previous must be an earlier output folder, with its result.json"
            yield Problem("INPUT_NOT_FOUND", message, self.previous.name)


def _matching(pattern: str, folder: Path) -> list[Path]:
    """A pattern that matches nothing stays, to be reported as a missing file."""
    if os.path.isfile(folder / pattern):
        return [folder / pattern]
    found = (folder / name for name in sorted(glob.glob(pattern, root_dir=folder)))  # noqa: PTH207
    return [path for path in found if not path.name.startswith("~$")] or [folder / pattern]


def _packets_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    visible = (file for file in path.iterdir() if not file.name.startswith("."))
    return sorted(file for file in visible if file.suffix.lower() == ".txt" and not file.is_dir())


def _faults_of_file(path: Path, what: str, types: tuple[str, ...]) -> Iterator[Problem]:
    if not os.path.isfile(path):
        yield Problem("INPUT_NOT_FOUND", f"there is no such file for {what}", path.name)
    elif not os.access(path, os.R_OK):
        yield Problem("INPUT_NOT_FOUND", "there is no permission to read this file", path.name)
    elif path.suffix.lower() not in types:
        yield Problem("INPUT_FILE_TYPE", f"{what} must be one of {', '.join(types)}", path.name)
