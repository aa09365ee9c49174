"""Outputs are built aside and read back, and then appear together."""

import os
import shutil
import uuid
from pathlib import Path

from roommap.checking.result import Report
from roommap.errors import CallError


def require_unused(folder: Path) -> None:
    """Refuse a folder that cannot take the outputs, before any work is done."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir() or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        message = f"{nearest.name} is not a folder that can be written to"
        raise CallError.of("OUTPUT_UNUSABLE", message, folder.name)
    if nearest == folder and any(folder.iterdir()):
        message = "the output folder already holds files; name a new or empty one"
        raise CallError.of("OUTPUT_NOT_EMPTY", message, folder.name)


def publish(report: Report, folder: Path) -> None:
    from roommap.checking.outputs.files import files_of  # its libraries would slow `--help`

    require_unused(folder)
    folder = folder.resolve()
    in_place = os.path.isdir(folder) and not _can_be_replaced(folder)
    aside = (folder if in_place else folder.parent) / f".roommap-{uuid.uuid4().hex[:12]}"
    try:
        files = files_of(report)
        aside.mkdir(parents=True)
        for name, content in files.items():
            _write(aside / name, content)
        if in_place:
            for name in files:  # result.json comes last, and marks the set as whole
                (aside / name).rename(folder / name)
        else:
            if folder.exists():
                shutil.copymode(folder, aside)
                folder.rmdir()
            aside.rename(folder)
    except OSError as error:
        message = f"the outputs could not be written: {error.strerror or error}"
        raise CallError.of("OUTPUT_WRITE", message, folder.name) from error
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _can_be_replaced(folder: Path) -> bool:
    in_use = folder == Path.cwd() or os.path.ismount(folder)
    return not in_use and os.access(folder.parent, os.W_OK)


def _write(path: Path, content: bytes) -> None:
    """Under another name until it is whole, so that a kill leaves no half of a break list."""
    partial = path.with_name("partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if partial.read_bytes() != content:
        raise OSError(f"{path.name} does not read back as it was written")
    partial.rename(path)
