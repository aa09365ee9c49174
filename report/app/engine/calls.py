"""What the page can ask of Python. runtime/calls.ts gives the same calls their types."""

import traceback
from pathlib import Path
from typing import get_args

import msgspec

from report.app.engine import checking, packets, preview, project
from report.app.engine.desk import Changes, Desk
from report.app.engine.reader import BrowserReader
from roommap.checking.request import SplitBy
from roommap.checking.result import Report
from roommap.errors import Fault, RoommapError

_latest: list[Report] = []
"""The last check, from which a hotel's or a channel's list is drawn."""


async def call(name: str, given: str, folder: str) -> str:
    """JSON in and out. It is `async` since only then can `host.wait_for` suspend it."""
    reader = BrowserReader()
    try:
        value = _answer(name, given, Desk(Path(folder)), reader)
        return msgspec.json.encode({"value": value, "readerFailure": reader.failure}).decode()
    except RoommapError as error:
        faults = error.problems
    except MemoryError:
        advice = "the browser ran out of memory; check these files with the roommap command"
        faults = (Fault("TABLE_TOO_LARGE", advice),)
    except Exception as error:
        traceback.print_exc()
        advice = f"an unexpected {type(error).__name__}; the browser's console has the traceback"
        faults = (Fault("INTERNAL_ERROR", advice),)
    return msgspec.json.encode({"faults": faults}).decode()


def _answer(name: str, given: str, desk: Desk, reader: BrowserReader) -> object:
    decode = msgspec.json.decode
    match name:
        case "check":
            _latest.clear()
            _latest.append(checking.check(desk, decode(given, type=Changes), reader))
            return _latest[0].errors
        case "preview":
            return preview.preview(desk, decode(given, type=Changes))
        case "project":
            project.record(decode(given, type=Changes).edits, desk)
            desk.hand_over({"project.zip": project.zipped(desk)})
            return None
        case "listNames":
            return {by: checking.list_names(_latest[0], by) for by in get_args(SplitBy)}
        case "list":
            desk.hand_over(checking.one_list(_latest[0], *decode(given, type=tuple[SplitBy, str])))
            return None
        case "decide":
            return packets.decide(decode(given, type=packets.Edited), reader)
        case _:
            from report.app.engine import asking  # its libraries are a part of their own

            question = decode(given, type=asking.Question)
            return asking.ask(question, reader) if name == "ask" else asking.estimate(question)
