"""An append-only file of what a batch has sent and received, from which it resumes.

Before a request is sent, it is charged at the most that it could cost. The charge is corrected when
the outcome is known. So a request lost to a crash or a time-out still counts as spent.
"""

import json
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from roommap.errors import CallError, DataError
from roommap.llm.caps import Spend
from roommap.llm.exchange import Reply

_LINE_START = b'{"spend":'
_MIN_FREE_MB = 10
"""Disk space for the replies in flight, and for the run record that is made from them."""


class Journal:
    """Safe to share between threads. `open_journal` keeps other processes out."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.spent = Spend()
        self.replies: dict[str, Reply] = {}
        self.finished = False
        """Set it once the replies are stored elsewhere, and the file goes when it is closed."""
        self._length = 0
        self._lock = threading.Lock()
        if path.exists():
            self._replay()

    def require_room(self) -> None:
        """Raise if the disk is nearly full, so that no reply is paid for and then lost."""
        if shutil.disk_usage(self.path.parent).free < _MIN_FREE_MB * 1e6:
            raise _unwritable(self.path, f"its disk has under {_MIN_FREE_MB} MB free")

    def charge(self, spend: Spend) -> None:
        self._append({"spend": asdict(spend)})

    def keep(self, key: str, reply: Reply, correction: Spend) -> None:
        self._append({"spend": asdict(correction), "key": key, "reply": asdict(reply)})

    def _append(self, line: dict[str, Any]) -> None:
        content = json.dumps(line).encode() + b"\n"
        with _writing(self.path), self.path.open("ab", buffering=0) as file:
            with self._lock:
                # A crash or a full disk can leave half a line, which this must not be joined to.
                file.truncate(self._length)
                if file.write(content) < len(content):
                    raise _unwritable(self.path, "there is no room for it")
                self._length += len(content)
                self._apply(line)
            if "reply" in line:
                os.fsync(file.fileno())

    def _apply(self, line: dict[str, Any]) -> None:
        self.spent += msgspec.convert(line["spend"], Spend)
        if "reply" in line:
            self.replies[line["key"]] = msgspec.convert(line["reply"], Reply)

    def _replay(self) -> None:
        *lines, torn = self.path.read_bytes().split(b"\n")
        if not _LINE_START.startswith(torn[: len(_LINE_START)].rstrip(b"\0")):
            # This is no half-written entry, so the file is no journal. Refuse it, and do not
            # truncate it.
            lines.append(torn)
        for number, line in enumerate(lines, 1):
            try:
                self._apply(json.loads(line))
            except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
                source = f"{_source(self.path)}:{number}"
                message = "the line is damaged, or this is no journal"
                raise DataError.of("RUN_JOURNAL", message, source) from error
            self._length += len(line) + 1


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open a journal, locked against other processes. The lock is released if this one dies."""
    if os.path.isdir(path):
        raise _unwritable(path, "it is a folder")
    lock = FileLock(f"{path}.lock", blocking=False)
    try:
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                message = "another process is running it now"
                raise CallError.of("RUN_BUSY", message, _source(path)) from None
            journal = Journal(path)
        yield journal
        if journal.finished:
            path.unlink(missing_ok=True)
    finally:
        lock.release()
    if journal.finished:
        with suppress(OSError):
            Path(lock.lock_file).unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror or type(error).__name__) from error


def _unwritable(path: Path, why: str) -> CallError:
    message = f"the journal cannot be written: {why}. Put that right, and run it again to resume"
    return CallError.of("OUTPUT_WRITE", message, _source(path))


def _source(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
