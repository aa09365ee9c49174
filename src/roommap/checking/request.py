"""What a check was asked to read, and the faults of the call itself."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, Self, get_args

from roommap.checking.folders import files_at
from roommap.errors import CallError, Fault
from roommap.inputs.files import NO_TABLES, TABLE_ROLES, TABLE_TYPES, Role, not_a_table
from roommap.llm.caps import ModelOptions
from roommap.readers import ANSWERERS, CALLING_A_MODEL, READER_NAMES, Answerer, ReaderName

SplitBy = Literal["property", "channel"]
SPLITS: tuple[SplitBy, ...] = get_args(SplitBy)


@dataclass(frozen=True)
class Request:
    paths: list[Path]
    """Files and folders that were given with no role: packets, or exports."""
    tables: dict[Role, list[Path]] = field(default_factory=lambda: {r: [] for r in TABLE_ROLES})
    register: Path | None = None
    previous: Path | None = None
    waivers: Path | None = None
    config: Path | None = None
    standard: Path | None = None
    reader: ReaderName = "builtin"
    keep_going: bool = False
    names: ReaderName = "builtin"
    as_of: date | str | None = None
    split_by: SplitBy | None = None
    model: ModelOptions = field(default_factory=ModelOptions)
    questions: Answerer = "person"
    proposed: Mapping[str, str] = field(default_factory=dict)
    """A model's answers, by the key of the question. A person's outweigh them."""

    @property
    def inputs(self) -> list[Path]:
        return [*self.paths, *(path for paths in self.tables.values() for path in paths)]

    @property
    def asks_a_model(self) -> bool:
        return any(each in CALLING_A_MODEL for each in (self.reader, self.names, self.questions))

    @cached_property
    def packet_files(self) -> list[Path]:
        """Empty unless the paths hold packets. A lone text file can be nothing else."""
        from roommap.inputs.packet import looks_like_a_packet  # it would slow `--help`

        files = [file for path in self.paths for file in files_at(path)]
        texts = [file for file in files if file.suffix.lower() == ".txt"]
        is_alone = files == texts and len(files) == 1 and not any(self.tables.values())
        if is_alone or any(map(looks_like_a_packet, texts)):
            return [file for file in files if file in texts or file in self.paths]
        return []

    @property
    def found_files(self) -> list[Path]:
        """The exports whose roles are for the plan to tell."""
        flagged = [
            *self.inputs[len(self.paths) :],
            self.register,
            self.waivers,
            self.config,
            self.standard,
        ]
        files = {file.resolve(): file for path in self.paths for file in files_at(path)}
        taken = {path.resolve() for path in flagged if path}
        return [file for resolved, file in files.items() if resolved not in taken]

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
        # Beside this month's folder, a config tells the roles of its files and adds no other's.
        here = {file.resolve() for file in self.found_files}
        tables = {
            role: given or [f for f in found.get(role, []) if not self.paths or f.resolve() in here]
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

    def _faults_of_flags(self) -> Iterator[Fault]:
        missing = [] if self.tables["crs"] or self.tables["pms"] else ["--crs or --pms"]
        missing += [] if self.tables["mappings"] or self.tables["listings"] else ["--mappings"]
        has_tables = any(self.tables.values())
        if self.packet_files and has_tables:
            yield Fault("INPUT_USAGE", "give packets or exports, not both")
        elif has_tables and missing and not self.paths:
            yield Fault("INPUT_USAGE", f"exports also need {', and '.join(missing)}")
        elif not self.paths and not has_tables:
            yield Fault(
                "INPUT_USAGE",
                "give a folder, or --mappings with --crs or --pms, or a config that names files",
            )
        if self.names not in READER_NAMES:
            yield Fault("INPUT_USAGE", f"--names must be one of {', '.join(READER_NAMES)}")
        if self.questions not in ANSWERERS:
            yield Fault("INPUT_USAGE", f"--questions must be {' or '.join(ANSWERERS)}")
        if self.split_by not in (None, *SPLITS):
            yield Fault("INPUT_USAGE", f"--split-by must be {' or '.join(SPLITS)}")
        if self.reader not in READER_NAMES:
            yield Fault("INPUT_USAGE", f"the reader must be one of {', '.join(READER_NAMES)}")

    def _faults_of_paths(self) -> Iterator[Fault]:
        for file in self.packet_files:
            yield from _faults_of_file(file, "a packet", (".txt",))
        for path in self.paths:
            if not os.path.isdir(path):
                if not self.packet_files:
                    yield from _faults_of_file(path, "a packet or an export", TABLE_TYPES)
            elif not any(file.suffix.lower() in TABLE_TYPES for file in files_at(path)):
                message = "the folder holds no CSV file, workbook or packet"
                others = [
                    NO_TABLES[f.suffix.lower()]
                    for f in files_at(path)
                    if f.suffix.lower() in NO_TABLES
                ]
                yield Fault(
                    "INPUT_NOT_FOUND",
                    f"{message}. Of one file, {not_a_table(others[0])}" if others else message,
                    path.name,
                )
        for role, paths in self.tables.items():
            if len({path.resolve() for path in paths}) < len(paths):
                yield Fault("INPUT_USAGE", f"--{role} names the same file twice")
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
        if self.previous and not _is_an_earlier_check(self.previous):
            message = "--previous must be an earlier output folder with its result.json, or its zip"
            yield Fault("INPUT_NOT_FOUND", message, self.previous.name)


def _is_an_earlier_check(path: Path) -> bool:
    return os.path.isfile(path if path.suffix.lower() == ".zip" else path / "result.json")


def _matching(pattern: str, folder: Path) -> list[Path]:
    """A pattern that matches nothing stays, to be reported as a missing file."""
    if os.path.isfile(folder / pattern):
        return [folder / pattern]
    found = (folder / name for name in sorted(glob.glob(pattern, root_dir=folder)))  # noqa: PTH207
    return [path for path in found if not path.name.startswith("~$")] or [folder / pattern]


def _faults_of_file(path: Path, what: str, types: tuple[str, ...]) -> Iterator[Fault]:
    if not os.path.isfile(path):
        yield Fault("INPUT_NOT_FOUND", f"there is no such file for {what}", path.name)
    elif not os.access(path, os.R_OK):
        yield Fault("INPUT_NOT_FOUND", "there is no permission to read this file", path.name)
    elif path.suffix.lower() in NO_TABLES.keys() - types and ".csv" in types:
        yield Fault("INPUT_FILE_TYPE", not_a_table(NO_TABLES[path.suffix.lower()]), path.name)
    elif path.suffix.lower() not in types:
        yield Fault("INPUT_FILE_TYPE", f"{what} must be one of {', '.join(types)}", path.name)
