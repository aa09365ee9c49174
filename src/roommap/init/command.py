"""Says how each file would be read, asks about real doubts, and writes `roommap.toml`."""

import os
import tempfile
import textwrap
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import roommap
from roommap.attributes import GAP
from roommap.checking.result import InputTable
from roommap.checking.review_list import item_from_json
from roommap.errors import CallError, DataError, Problem
from roommap.init.roles import Roles, roles_of
from roommap.inputs.config import read_config
from roommap.inputs.fields import quoted
from roommap.inputs.files import ROLES, TABLE_TYPES
from roommap.records import ReviewItem
from roommap.terminal import printable

CONFIG_NAME = "roommap.toml"
Ask = Callable[[str], str]
Doubt = Problem | ReviewItem

_ROUNDS_OF_QUESTIONS = 3
_WIDTH = 100
_PREAMBLE = f"""\
# Check with: roommap check --config {CONFIG_NAME}
# Paths are relative to this file. A pattern, such as "mappings_*.csv", finds next week's too.
"""


def init(given: Sequence[Path], folder: Path, ask: Ask | None) -> str:
    """Write the config in `folder`, and return what to tell the user. With no `ask`, never wait."""
    config = folder / CONFIG_NAME
    if os.path.lexists(config):
        message = "this file already exists, and is never overwritten; move it away first"
        raise CallError.of("OUTPUT_NOT_EMPTY", message, CONFIG_NAME)
    roles = roles_of(list(dict.fromkeys(file for path in given for file in _files_at(path))))
    if ask:
        _ask_whose(roles, ask)

    answers: list[str] = []
    declined: set[str] = set()
    inputs, doubts = _try_out(roles, answers)
    for _ in range(_ROUNDS_OF_QUESTIONS if ask else 0):  # a settled column may raise new doubts
        unasked = [each for each in doubts if each.config_line not in ("", *declined)]
        if ask and unasked:
            declined.update(each.config_line for each in unasked)
            answers += filter(None, (_answer_to(doubt, ask) for doubt in unasked))
            inputs, doubts = _try_out(roles, answers)
    try:
        with config.open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in _config_lines(roles, folder, answers, doubts))
    except OSError as error:
        message = f"the config could not be written: {error.strerror}"
        raise CallError.of("OUTPUT_WRITE", message, CONFIG_NAME) from error
    return "\n".join(map(printable, _summary(roles, inputs, doubts)))


def _files_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        if not os.path.isfile(path):
            raise CallError.of("INPUT_NOT_FOUND", "there is no such file or folder", path.name)
        return [path]
    visible = (file for file in path.iterdir() if not file.name.startswith((".", "~$")))
    tables = sorted(
        f for f in visible if f.is_file() and f.suffix.lower() in (*TABLE_TYPES, ".json")
    )
    if not tables:
        raise CallError.of("INPUT_NOT_FOUND", "the folder holds no CSV file or workbook", path.name)
    return tables


def _ask_whose(roles: Roles, ask: Ask) -> None:
    for path in list(roles.undecided):
        answer = ask(f"Is {printable(path.name)} from the crs or the pms? (Enter to skip) ")
        for role in ROLES[:2]:
            if answer.strip().lower() == role:
                roles.files[role].append(path)
                roles.undecided.remove(path)


def _answer_to(doubt: Doubt, ask: Ask) -> str:
    """The completed line, once the config accepts it, or nothing."""
    question = f"\n{printable(_described(doubt))}\n{GAP} (Enter to skip): "
    while answer := ask(question).strip():
        line = doubt.config_line.removesuffix(f'"{GAP}"') + quoted(answer)
        problems: list[Problem] = []
        with tempfile.TemporaryDirectory() as scratch:
            read_config(_written([line], scratch), problems)
        if not problems:
            return line
        question = f"{printable(problems[0].message)}\n{GAP} (Enter to skip): "
    return ""


def _try_out(roles: Roles, answers: list[str]) -> tuple[list[InputTable], list[Doubt]]:
    """A check that writes nothing, for how it reads the files and what it cannot settle."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            config = _written([*_file_lines(roles, Path(scratch)), *answers], scratch)
            result = roommap.check(config=config, reader="off").to_dict()
        except (DataError, CallError) as error:
            first_of_each: dict[str, Doubt] = {}
            for problem in error.problems:
                first_of_each.setdefault(problem.message, problem)
            return [], list(first_of_each.values())
    review = [
        *result["review"],
        *(item for each in result["properties"] for item in each["review"]),
    ]
    doubts = {item["config_line"]: item_from_json(item) for item in review if item["config_line"]}
    return [InputTable(**table) for table in result["inputs"]], list(doubts.values())


def _written(lines: list[str], folder: str) -> Path:
    path = Path(folder, CONFIG_NAME)
    path.write_text("\n".join(lines), "utf-8")
    return path


def _config_lines(
    roles: Roles, folder: Path, answers: list[str], doubts: list[Doubt]
) -> Iterator[str]:
    """Dotted keys only, so that a line from any message can be pasted anywhere."""
    yield _PREAMBLE
    yield from _file_lines(roles, folder)
    for path, why in roles.passed_over.items():
        yield printable(f"# Left out {quoted(path.name)}: {why}.")
    for path in roles.undecided:
        yield printable(f"# Add {quoted(os.path.relpath(path, folder))} to files.crs or files.pms.")
    yield from ["", *answers] if answers else []
    for doubt in doubts:
        cause = _described(doubt).removesuffix(doubt.config_line).rstrip()
        yield from ("", f"# {printable(cause)}")
        yield from [f"# {doubt.config_line}"] if doubt.config_line else []


def _file_lines(roles: Roles, folder: Path) -> Iterator[str]:
    for role in (role for role in ROLES if roles.files[role]):
        paths = (os.path.relpath(path.resolve(), folder.resolve()) for path in roles.files[role])
        yield f"files.{role} = [{', '.join(quoted(Path(path).as_posix()) for path in paths)}]"


def _summary(roles: Roles, inputs: list[InputTable], doubts: list[Doubt]) -> Iterator[str]:
    for role in ROLES:
        for path in roles.files[role]:
            yield f"{role:<9} {path.name}"
            for table in (each for each in inputs if each.role == role):
                if table.name == path.name or table.name.startswith(f"{path.name}["):
                    yield from _reading_of(table, table.name.removeprefix(path.name))
    yield from (f"{GAP:<9} {path.name}: a master, but whose?" for path in roles.undecided)
    yield from (f"{'left out':<9} {path.name}: {why}" for path, why in roles.passed_over.items())
    yield from (f"To settle: {_described(doubt)}" for doubt in doubts)
    left = len(doubts) + len(roles.undecided)
    yield ""
    yield f"Wrote {CONFIG_NAME}" + (f", with {left:,} to settle in its comments." if left else ".")
    yield f"Next: roommap check --config {CONFIG_NAME}"


def _reading_of(table: InputTable, sheet: str) -> Iterator[str]:
    lines = [f"{sheet} {table.rows:,} rows: {', '.join(table.readings)}".strip()]
    lines += [f"ignored: {', '.join(table.ignored_columns)}"] if table.ignored_columns else []
    for line in lines:
        yield from textwrap.wrap(line, _WIDTH, initial_indent=" " * 10, subsequent_indent=" " * 12)


def _described(doubt: Doubt) -> str:
    return f"{doubt.source}: {doubt.message}" if doubt.source else doubt.message
