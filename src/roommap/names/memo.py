"""A cache for look-ups that an estate makes a million times."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """Forgets everything when it is full. An `lru_cache` is slower, as each hit reorders it."""

    def __init__(self, work_out: Callable[[_Key], _Value], size: int) -> None:
        self._work_out, self._size = work_out, size

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
