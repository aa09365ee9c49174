"""The certification register: a JSON object, or a table of two columns. It is never written."""

import json
from collections.abc import Iterator
from pathlib import Path

from roommap.attributes.words import fold
from roommap.errors import DataError, Fault
from roommap.inputs.config import Config
from roommap.inputs.files import MAX_TABLE_BYTES, read_utf8, refuse_oversize
from roommap.standard import Standard

_Entry = tuple[str, object, str]
"""A property code, its state as written, and where."""


def read_register(path: Path, standard: Standard, config: Config | None = None) -> dict[str, str]:
    """The state of each property that the register lists."""
    is_json = path.suffix.lower() == ".json"
    entries = _json_entries(path) if is_json else _table_entries(path, config or Config())
    states = {_folded(state): state for state in standard.register_states}
    register: dict[str, str] = {}
    first_seen: dict[str, tuple[str, str]] = {}
    problems = []
    for code, written, source in entries:
        state = states.get(_folded(written)) if isinstance(written, str) else None
        if not code:
            problems.append(Fault("REGISTER_UNREADABLE", "the property is blank", source))
            continue
        if state is None:
            message = f"{code} has the unknown state {written!r}; use {', '.join(states.values())}"
            problems.append(Fault("REGISTER_STATE", message, source, code))
            continue
        earlier, where = first_seen.setdefault(code.casefold(), (state, source))
        if earlier != state:
            message = f"{code} is {state} here, but {earlier} at {where}"
            problems.append(Fault("REGISTER_REPEATED", message, source, code))
        register[code] = state
    if problems:
        raise DataError(*problems)
    return register


def _folded(state: str) -> str:
    return fold(state).removesuffix(".")


def _json_entries(path: Path) -> Iterator[_Entry]:
    refuse_oversize(path.name, path.stat().st_size, MAX_TABLE_BYTES, "REGISTER_UNREADABLE")
    text = read_utf8(path, "REGISTER_UNREADABLE")
    try:
        pairs = json.loads(text, object_pairs_hook=tuple)  # pairs, so that a repeated key shows
    except json.JSONDecodeError as error:
        source = f"{path.name}:{error.lineno}"
        raise DataError.of("REGISTER_UNREADABLE", f"not JSON: {error.msg}", source) from error
    if not isinstance(pairs, tuple):
        message = 'expected one JSON object, such as {"LW-2210": "certified"}'
        raise DataError.of("REGISTER_UNREADABLE", message, f"{path.name}:1")
    line, position = 1, 0
    for code, state in pairs:
        if (found := text.find(f'"{code}"', position)) >= 0:
            line, position = line + text.count("\n", position, found), found + 1
        yield code.strip(), state, f"{path.name}:{line}"


def _table_entries(path: Path, config: Config) -> Iterator[_Entry]:
    from roommap.exports.files import read_list  # packets do without numpy, which is slow to load

    for source, cells in read_list(path, "register", config):
        yield cells["property"], cells["state"], source
