"""What the worker does for Python: see `host` in runtime/worker.ts."""

from typing import Any

import worker
from pyodide.ffi import JsException, can_run_sync, run_sync


class HostError(Exception):
    """The browser could not do it. The text says why."""


def say(progress: str) -> None:
    worker.say(progress)


def wait_for(action: str, *arguments: object) -> Any:
    """The package is not asynchronous, so Python is suspended until the browser has finished."""
    if not can_run_sync():
        raise HostError("this browser is too old: it lacks WebAssembly's promise integration")
    try:
        return run_sync(getattr(worker, action)(*arguments))
    except JsException as error:
        raise HostError(error.message) from error
