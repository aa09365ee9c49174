"""Which of the files under a folder are read, and which are not."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from roommap.inputs.files import TABLE_TYPES

_LEVELS_SEARCHED = 3


def files_at(path: Path) -> list[Path]:
    """A folder's files. If it holds only folders, as it may with one for each hotel, theirs.

    Folders with a date in their name are months, and are never read together.
    """
    if not os.path.isdir(path):
        return [path]
    entries = _visible_in(path)
    if all(each.is_dir() and not _is_dated(each) for each in entries):
        entries = [file for folder in entries for file in _visible_in(folder)]
    return [each for each in entries if not each.is_dir()]


def unread_folders(
    path: Path, read: Collection[Path], levels: int = _LEVELS_SEARCHED
) -> Iterator[Path]:
    """The folders under `path` that hold tables, none of which is among the resolved paths `read`.

    Other months and the outputs of earlier checks are left out.
    """
    for folder in filter(_can_be_listed, _visible_in(path) if _can_be_listed(path) else ()):
        if _is_dated(folder) or (folder / "result.json").exists():
            continue
        tables = [each for each in _visible_in(folder) if each.suffix.lower() in TABLE_TYPES]
        if tables and not any(each.resolve() in read for each in tables):
            yield folder
        elif levels > 1:
            yield from unread_folders(folder, read, levels - 1)


def _can_be_listed(path: Path) -> bool:
    return os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK)


def _is_dated(folder: Path) -> bool:
    from roommap.inputs.dates import undated  # its vocabulary would slow `--help`

    return undated(folder.name) != folder.name


def _visible_in(folder: Path) -> list[Path]:
    """Without hidden files, or the lock files of an open workbook."""
    return sorted(each for each in folder.iterdir() if not each.name.startswith((".", "~$")))
