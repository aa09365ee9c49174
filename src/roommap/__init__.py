"""Find and list broken room and rate mappings.

The names in `__all__` are the public interface. The modules beneath it may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from roommap.errors import CallError, DataError, RoommapError

if TYPE_CHECKING:
    from roommap.outputs.frames import CheckResult
    from roommap.run import check

__version__ = "0.2.0"
__all__ = ["CallError", "CheckResult", "DataError", "RoommapError", "__version__", "check"]


def __getattr__(name: str) -> object:
    """The checker loads on first use, so that `roommap --help` is quick."""
    if name in ("check", "CheckResult"):
        return getattr(import_module("roommap.run"), name)
    raise AttributeError(f"module 'roommap' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
