"""Runs on disk: results/<run id>/<arm>.json, versioned, hashed and written atomically."""

import json
import re
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from pathlib import Path
from typing import Any

import msgspec

from roommap.errors import CallError, DataError
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Entry, Run

FORMAT = 1
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")


def run_path(results_dir: Path, run_id: str, arm: str) -> Path:
    for name in (run_id, arm):
        if not isinstance(name, str):
            message = f"{name!r} must be text: with papermill, pass an id by -r and not by -p"
            raise CallError.of("RUN_ID", message)
        if not _NAME.fullmatch(name):
            message = f"{name!r} is not a name: use up to 80 letters, digits, dots and dashes"
            raise CallError.of("RUN_ID", message)
    return results_dir / run_id / f"{arm}.json"


def refuse_if_finished(results_dir: Path, run_id: str, arm: str) -> None:
    path = run_path(results_dir, run_id, arm)
    if path.exists() and read_run(path).status == "finished":
        message = "this run is finished, and is never overwritten: choose a new run id"
        raise CallError.of("RUN_EXISTS", message, _source(path))


def save_run(run: Run, results_dir: Path) -> Path:
    """Write the run, or replace an unfinished one. A crash leaves the old record or the new."""
    refuse_if_finished(results_dir, run.id, run.arm)
    return replace_run(run, results_dir)


def replace_run(run: Run, results_dir: Path) -> Path:
    """Write the run, even over a finished one."""
    path = run_path(results_dir, run.id, run.arm)
    header = _stored(replace(run, entries=[]))
    entries = [_stored(entry) for entry in run.entries]
    del header["entries"]
    content = {"format": FORMAT, **header, "entries": entries}
    head = json.dumps({"format": FORMAT, "sha256": sha256_of(content), **header}, indent=1)
    # One entry a line, so that the file is small and a diff of it can be read.
    body = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in entries)
    aside = path.with_suffix(".tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        aside.write_text(f'{head[:-2]},\n "entries": [\n{body}\n]}}\n', "utf-8", newline="\n")
        return aside.replace(path)
    except OSError as error:
        with suppress(OSError):
            aside.unlink()
        message = f"the record cannot be written: {error.strerror}"
        raise CallError.of("OUTPUT_WRITE", message, _source(path)) from error


def load_run(results_dir: Path, run_id: str, arm: str) -> Run:
    path = run_path(results_dir, run_id, arm)
    if not path.exists():
        raise CallError.of("RUN_MISSING", "there is no such run", _source(path))
    return read_run(path)


def load_runs(results_dir: Path, run_id: str | None = None) -> list[Run]:
    """Every run, or every arm under one id, oldest first. One damaged record fails them all."""
    pattern = run_path(Path(), run_id, "any").with_stem("*") if run_id is not None else "*/*.json"
    runs = [read_run(path) for path in sorted(results_dir.glob(str(pattern)))]
    if run_id is not None and not runs:
        raise CallError.of("RUN_MISSING", "there is no such run", run_id)
    return sorted(runs, key=lambda run: run.started)


def read_run(path: Path) -> Run:
    source = _source(path)
    try:
        content = json.loads(path.read_text("utf-8"))
        if content["format"] != FORMAT:
            message = f"it has format {content['format']}, and this version reads format {FORMAT}"
            raise DataError.of("RUN_FORMAT", message, source)
        if content.pop("sha256") != sha256_of(content):
            raise DataError.of("RUN_HASH", "it fails its hash: it was edited or damaged", source)
        del content["format"]
        run = msgspec.convert(content, Run)
    except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
        raise DataError.of("RUN_DAMAGED", f"it is not a run record: {error}", source) from error
    if (run.id, run.arm) != (path.parent.name, path.stem):
        raise DataError.of("RUN_MOVED", f"it is the record of {run.name}", source)
    return run


def _stored(record: Run | Entry) -> dict[str, Any]:
    """The record's fields, without those that hold their default."""
    stored = {}
    for field in fields(record):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        value: Any = getattr(record, field.name)
        if value != default:
            stored[field.name] = msgspec.to_builtins(value)
    return stored


def _source(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
