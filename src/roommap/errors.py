"""One exception tree. Each error carries stable codes and the exit status that it earns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Self


@dataclass(frozen=True)
class Fault:
    """One thing that a person can put right, and where it is."""

    code: str
    message: str
    source: str = ""
    property_code: str | None = None
    config_line: str = ""
    """The line that would settle it, with a gap for the answer."""

    @property
    def stage(self) -> str:
        return self.code.partition("_")[0].lower()

    def __str__(self) -> str:
        place = f"{self.source}: " if self.source else ""
        return f"{place}{self.message} [{self.code}]"


class RoommapError(Exception):
    """Raised as itself only for a fault that nobody foresaw."""

    exit_code: ClassVar[int] = 4

    def __init__(self, *problems: Fault) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def of(
        cls, code: str, message: str, source: str = "", property_code: str | None = None
    ) -> Self:
        return cls(Fault(code, message, source, property_code))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class DataError(RoommapError):
    """The content of a file cannot be used."""

    exit_code = 2


class CallError(RoommapError):
    """A flag, a path, a file type, a setting or the output folder is wrong."""

    exit_code = 3


@contextmanager
def collected(problems: list[Fault]) -> Iterator[None]:
    """Keep a data error for later, so that one run reports every fault."""
    try:
        yield
    except DataError as error:
        problems += error.problems
