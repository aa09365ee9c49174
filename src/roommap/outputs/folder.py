"""Writes the outputs to a draft folder, checks them, and then moves them into place.

If two checks race for one folder, only the first writes to it.
"""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from roommap.checking.request import SplitBy
from roommap.checking.result import Report
from roommap.errors import CallError
from roommap.inputs.files import MB
from roommap.terminal import some_of

_DRAFT = ".roommap-"
"""Starts the name of a folder that outputs are built in. A kill can leave one behind."""
_CLAIM = ".roommap.moving"


def require_unused(folder: Path) -> None:
    """Refuse a folder that cannot take the outputs, before any work is done."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir() or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        message = f"{nearest.name} is not a folder that can be written to"
        raise CallError.of("OUTPUT_UNUSABLE", message, folder.name)
    if nearest == folder and (held := _held_by(folder)):
        message = f"the output folder already holds {some_of(held, 3)}; name a new or empty one"
        raise CallError.of("OUTPUT_NOT_EMPTY", message, folder.name)


def publish(report: Report, folder: Path, split_by: SplitBy | None = None) -> None:
    from roommap.outputs.files import files_of  # its libraries would slow `--help`

    require_unused(folder)
    try:
        _publish(files_of(report, split_by), folder.resolve())
    except OSError as error:
        require_unused(folder)  # another check may have come first
        message = f"the outputs could not be written: {error.strerror or error}"
        raise CallError.of("OUTPUT_WRITE", message, folder.name) from error


def _publish(files: dict[str, bytes], folder: Path) -> None:
    in_place = os.path.isdir(folder) and not _can_be_replaced(folder)
    stem = f"{_DRAFT}{hashlib.sha256(os.fsencode(folder.name)).hexdigest()[:8]}-"
    draft = (folder if in_place else folder.parent) / f"{stem}{uuid.uuid4().hex[:12]}"
    try:
        draft.mkdir(parents=True)
        for name, content in files.items():
            _write(draft / name, content)
        if in_place:
            _move_in(draft, files)
        else:
            if folder.exists():
                shutil.copymode(folder, draft)
            draft.rename(folder)  # which replaces an empty folder, and fails on any other
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    # Remove other drafts for this folder. Their checks were killed, or have just lost the race.
    for stale in draft.parent.glob(f"{_DRAFT if in_place else stem}*"):
        shutil.rmtree(stale, ignore_errors=True)


def _move_in(draft: Path, names: Iterable[str]) -> None:
    """Move the finished files into the output folder.

    If two checks race, the first wins and the second gets `FileExistsError`.
    """
    folder = draft.parent
    claim = draft.rename(folder / _CLAIM)
    if _held_by(folder) != [_CLAIM]:
        shutil.rmtree(claim, ignore_errors=True)
        raise FileExistsError
    for name in names:  # result.json comes last, and marks the set as whole
        (claim / name).rename(folder / name)
    with suppress(OSError):
        claim.rmdir()


def _held_by(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith(_DRAFT))


def _can_be_replaced(folder: Path) -> bool:
    """Whether the draft can be renamed over it in one step, which Windows never allows."""
    in_use = folder == Path.cwd() or os.path.ismount(folder) or any(folder.iterdir())
    return os.name == "posix" and not in_use and os.access(folder.parent, os.W_OK)


def _write(path: Path, content: bytes) -> None:
    """Write under a temporary name and then rename, so that a kill leaves no half-written file."""
    partial = path.with_name("partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with partial.open("rb") as file:
        blocks = range(0, len(content) + 1, MB)
        if any(file.read(MB) != content[start : start + MB] for start in blocks):
            raise OSError(f"{path.name} does not read back as it was written")
    partial.rename(path)
