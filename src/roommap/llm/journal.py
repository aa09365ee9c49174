"""An append-only file of what a batch has sent and received, from which it resumes.

A request is written down before it leaves, at the most that it could cost, and settled when its
fate is known. One that a crash or a time-out leaves unsettled therefore still counts as spent.
"""

import json
import os
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from roommap.errors import DataError
from roommap.llm.exchange import Reply
from roommap.llm.usage import Price, Tokens


@dataclass(frozen=True)
class Spend:
    calls: int = 0
    usd: float = 0

    def __add__(self, other: Self) -> "Spend":
        return Spend(self.calls + other.calls, self.usd + other.usd)

    def __neg__(self) -> "Spend":
        return Spend(-self.calls, -self.usd)


class Journal:
    """Safe to share between threads. Keeping other processes out is the caller's job."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.spent = Spend()
        self.replies: dict[str, Reply] = {}
        self._lock = threading.Lock()
        if path.exists():
            self._replay()

    def charge(self, spend: Spend) -> None:
        self._append({"spend": asdict(spend)})

    def keep(self, key: str, reply: Reply, correction: Spend) -> None:
        self._append({"spend": asdict(correction), "key": key, "reply": asdict(reply)})

    def _append(self, line: dict[str, Any]) -> None:
        with self.path.open("ab") as file:
            with self._lock:
                file.write(json.dumps(line).encode() + b"\n")
                file.flush()
                self._apply(line)
            if "reply" in line:
                os.fsync(file.fileno())

    def _apply(self, line: dict[str, Any]) -> None:
        self.spent += Spend(**line["spend"])
        if stored := line.get("reply"):
            price = stored["price"] and Price(**stored["price"])
            reply = Reply(**stored | {"tokens": Tokens(**stored["tokens"]), "price": price})
            self.replies[line["key"]] = reply

    def _replay(self) -> None:
        content = self.path.read_bytes()
        whole_lines = content[: content.rfind(b"\n") + 1]
        for number, line in enumerate(whole_lines.splitlines(), 1):
            try:
                self._apply(json.loads(line))
            except (ValueError, KeyError, TypeError) as error:
                source = f"{self.path.parent.name}/{self.path.name}:{number}"
                raise DataError.of("RUN_JOURNAL", "the line is damaged", source) from error
        # A crash can leave half a line, which the next one must not be joined to.
        os.truncate(self.path, len(whole_lines))
