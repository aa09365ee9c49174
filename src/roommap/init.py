"""`roommap init`: prints the plan for some files, asks its questions, and writes `roommap.toml`."""

import os
import tempfile
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import roommap
from roommap.attributes import GAP
from roommap.checking.exports import open_files
from roommap.checking.request import Request
from roommap.checking.review_list import item_from_json
from roommap.errors import CallError, DataError, Fault
from roommap.exports.files import Files
from roommap.inputs.config import read_config
from roommap.inputs.fields import quoted
from roommap.inputs.files import ROLES
from roommap.inputs.headings import key_of
from roommap.plan.record import Plan, TablePlan
from roommap.records import ReviewItem
from roommap.standard import load_standard
from roommap.terminal import printable

CONFIG_NAME = "roommap.toml"
Ask = Callable[[str], str]

_MOST_QUESTIONS = 50
_WIDTH = 100
_PREAMBLE = f"""\
# Check with: roommap check --config {CONFIG_NAME}
# Paths are relative to this file. A pattern, such as "mappings_*.csv", finds next week's too.
"""


class _Trial(NamedTuple):
    files: Files
    plan: Plan
    open_items: list[ReviewItem]


def init(given: Sequence[Path], folder: Path, ask: Ask | None) -> str:
    """Write the config in `folder`, and return what to tell the user. With no `ask`, never wait."""
    config = folder / CONFIG_NAME
    if os.path.lexists(config):
        message = "this file already exists, and is never overwritten; move it away first"
        raise CallError.of("OUTPUT_NOT_EMPTY", message, CONFIG_NAME)
    request = Request(paths=list(given))
    request.validate()
    answers: list[str] = []
    asked = {""}
    trial = _try_out(request, answers)
    while (
        ask and len(asked) <= _MOST_QUESTIONS
    ):  # an answer may settle other doubts, or raise new ones
        if not (item := next((i for i in trial.open_items if i.config_line not in asked), None)):
            break
        asked.add(item.config_line)
        if line := _answer_to(item, ask):
            answers.append(line)
            trial = _try_out(request, answers)
    try:
        with config.open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in _config_lines(trial, folder, answers))
    except OSError as error:
        message = f"the config could not be written: {error.strerror}"
        raise CallError.of("OUTPUT_WRITE", message, CONFIG_NAME) from error
    return "\n".join(map(printable, _summary(trial)))


def _try_out(request: Request, answers: list[str]) -> _Trial:
    """Run a check that writes nothing, to find the questions still open."""
    with _as_a_file(answers) as path:
        config = read_config(path, [])
        files = open_files(request, config, load_standard())
        try:
            result = roommap.check(request.paths, config=path, reader="off").to_dict()
        except (DataError, CallError) as error:
            items = [ReviewItem(p.code, p.source, p.message, p.config_line) for p in error.problems]
        else:
            listed = (item for each in (result, *result["properties"]) for item in each["review"])
            items = [item_from_json(item) for item in listed if item["config_line"]]
    first_of_each = {item.config_line or item.message: item for item in reversed(items)}
    return _Trial(files, files.planner.plan(config.answers), [*reversed(first_of_each.values())])


def _answer_to(item: ReviewItem, ask: Ask) -> str:
    """Ask until the answer makes a valid config line, and return it. Enter alone gives ""."""
    choices = f" ({', '.join(item.choices)})" if item.choices else ""
    prompt = f"\n{GAP}{printable(choices)} (Enter to skip): "
    question = f"\n{printable(_described(item))}{prompt}"
    while answer := ask(question).strip():
        line = item.config_line.removesuffix(f'"{GAP}"') + quoted(answer)
        problems: list[Fault] = []
        with _as_a_file([line]) as path:
            read_config(path, problems)
        is_offered = not line.startswith("answers.") or key_of(answer) in map(
            key_of, item.choices or [answer]
        )
        if is_offered and not problems:
            return line
        question = (
            printable(problems[0].message if problems else "That is none of the choices.") + prompt
        )
    return ""


@contextmanager
def _as_a_file(lines: list[str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, CONFIG_NAME)
        path.write_text("\n".join(lines), "utf-8")
        yield path


def _config_lines(trial: _Trial, folder: Path, answers: list[str]) -> Iterator[str]:
    """Dotted keys only, so that a line from any message can be pasted anywhere."""
    yield _PREAMBLE
    files = trial.files
    for role in ROLES:
        paths = [files.paths[t.file] for t in trial.plan.tables if role in (t.role, t.meant_as)]
        paths += [files.json_register] if role == "register" and files.json_register else []
        if listed := [quoted(_from(folder, path)) for path in dict.fromkeys(paths)]:
            yield f"files.{role} = [{', '.join(listed)}]"
    yield from (printable(f"# Left out {quoted(name)}: {why}.") for name, why in _left_out(trial))
    yield from ["", *answers] if answers else []
    for item in trial.open_items:
        yield from ("", f"# {printable(_described(item).removesuffix(item.config_line).rstrip())}")
        if item.question.endswith(".role"):
            yield "# If that is wrong, move its file to another of the lines above."
        elif item.config_line:
            yield from (
                [printable(f"# The choices: {', '.join(item.choices)}")] if item.choices else []
            )
            yield f"# {item.config_line}"


def _from(folder: Path, path: Path) -> str:
    """On Windows, no relative path leads to another drive."""
    with suppress(ValueError):
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    return path.resolve().as_posix()


def _left_out(trial: _Trial) -> Iterator[tuple[str, str]]:
    read = {table.file for table in trial.plan.tables if table.role or table.meant_as}
    for name, path in trial.files.paths.items():
        if name not in read and path != trial.files.json_register:
            yield (
                name,
                trial.files.passed_over.get(name, "it holds no rooms, rates, mappings or notes"),
            )


def _summary(trial: _Trial) -> Iterator[str]:
    for role in ROLES:
        for table in (each for each in trial.plan.tables if each.role == role):
            yield f"{role:<9} {table.label}"
            for line in _reading_of(table):
                yield from textwrap.wrap(
                    line, _WIDTH, initial_indent=" " * 10, subsequent_indent=" " * 12
                )
    yield from (f"{'left out':<9} {name}: {why}" for name, why in _left_out(trial))
    yield from (f"To settle: {_described(item)}" for item in trial.open_items)
    left = len(trial.open_items)
    yield ""
    yield f"Wrote {CONFIG_NAME}" + (f", with {left:,} to settle in its comments." if left else ".")
    yield f"Next: roommap check --config {CONFIG_NAME}"


def _reading_of(table: TablePlan) -> Iterator[str]:
    yield from [f"since {', and '.join(table.why.evidence)}"] if table.why.evidence else []
    implied = [f"{name} {value}" for name, value in table.implied_throughout.items()]
    columns = (
        f"{c.title.strip()} = {c.field.chosen}{' (inferred)' * c.is_inferred}"
        for c in table.columns
    )
    yield ", ".join([*implied, *columns])
    yield from [f"ignored: {', '.join(table.ignored)}"] if table.ignored else []


def _described(item: ReviewItem) -> str:
    return f"{item.source}: {item.message}" if item.source else item.message
