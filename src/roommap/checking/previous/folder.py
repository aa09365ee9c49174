"""The files of an earlier check, in its output folder or in a zip of that folder."""

import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from roommap.inputs.files import MAX_TABLE_BYTES, refuse_oversize

Files = dict[str, Callable[[], bytes]]
"""By name, a way to read each."""


@contextmanager
def files_at(path: Path) -> Iterator[Files]:
    """Raises ValueError for a zip that holds no one check."""
    if path.is_dir():
        yield {file.name: file.read_bytes for file in sorted(path.iterdir()) if file.is_file()}
        return
    with zipfile.ZipFile(path) as archive:
        # Some Windows programs write a backslash between folders.
        members = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
        folders = [posixpath.dirname(n) for n in members if posixpath.basename(n) == "result.json"]
        if len(folders) != 1:
            raise ValueError(f"the zip holds {len(folders)} files named result.json, and not one")
        own = {n: each for n, each in members.items() if posixpath.dirname(n) == folders[0]}
        unpacked = sum(member.file_size for member in own.values())
        refuse_oversize(path.name, unpacked, MAX_TABLE_BYTES, "INPUT_PREVIOUS")
        yield {posixpath.basename(n): partial(archive.read, own[n]) for n in sorted(own)}
