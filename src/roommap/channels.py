"""The well-known channels, which keep one identity under their spellings and nicknames."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from roommap.attributes.words import fold

_LONGEST_NAME = 4  # words
_CONNECTION = re.compile(r"\b(xml|api|extranet|ltd|b\.?v|inc|gmbh)\b", re.IGNORECASE)


class Channel(NamedTuple):
    name: str
    type: str
    """Its table in `channels.toml`, such as ota, wholesaler or direct."""
    spellings: tuple[str, ...]


@lru_cache(maxsize=2**12)
def well_known(spelling: str) -> Channel | None:
    return _by_key().get(_key(spelling))


def identity(spelling: str) -> str:
    """Equal for any two spellings of one channel."""
    channel = well_known(_CONNECTION.sub("", spelling))
    return channel.name if channel else spelling.strip().casefold()


def named_in(text: str) -> Channel | None:
    """The one well-known channel that a header or the name of a sheet or file mentions."""
    found = {channel for channel, _ in mentions(text)}
    return found.pop() if len(found) == 1 else None


def mentions(text: str) -> list[tuple[Channel, slice]]:
    """Each well-known channel in a short text, with the characters that spell it."""
    words = list(re.finditer(r"[^\W\d_]+|\d+", text))
    found, start = [], 0
    while start < len(words):
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            span = slice(words[start].start(), words[end - 1].end())
            if channel := well_known(text[span]):
                found.append((channel, span))
                start = end - 1
                break
        start += 1
    return found


def _key(spelling: str) -> str:
    return re.sub(r"\W", "", fold(spelling))


@cache
def _by_key() -> dict[str, Channel]:
    types = tomllib.loads((files("roommap") / "resources/channels.toml").read_text("utf-8"))
    return {
        _key(spelling): Channel(name, type_, (name, *others))
        for type_, channels in types.items()
        for name, others in channels.items()
        for spelling in (name, *others)
    }
