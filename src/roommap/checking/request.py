"""What a check was asked to read, and the faults of the call itself."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from roommap.errors import CallError, Problem
from roommap.inputs.files import TABLE_TYPES, Role

ReaderName = Literal["builtin", "model", "off"]
READER_NAMES: tuple[ReaderName, ...] = get_args(ReaderName)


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

    @property
    def packet_files(self) -> list[Path]:
        return [file for path in self.packets for file in _packets_at(path)]

    def validate(self) -> None:
        if problems := [*self._faults_of_flags(), *self._faults_of_paths()]:
            raise CallError(*problems)

    def _faults_of_flags(self) -> Iterator[Problem]:
        missing = [f"--{role}" for role in ("crs", "pms", "mappings") if not self.tables[role]]
        has_tables = any(self.tables.values())
        if self.packets and has_tables:
            yield Problem("INPUT_USAGE", "give packets or exports, not both")
        elif has_tables and missing:
            yield Problem("INPUT_USAGE", f"exports also need {' and '.join(missing)}")
        elif not self.packets and not has_tables:
            yield Problem("INPUT_USAGE", "give packets, or --crs, --pms and --mappings")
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
