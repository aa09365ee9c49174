"""The TOML config: files, column names, value synonyms and scope. An unknown key is an error."""

import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from roommap import channels
from roommap.attributes import ATTRIBUTES, GAP, Glossary, Value
from roommap.attributes.words import fold
from roommap.errors import Problem, collected
from roommap.inputs.fields import OwnHeaders, fields_of
from roommap.inputs.files import MB, ROLES, Role, read_utf8, refuse_oversize
from roommap.inputs.patterns import Patterns

MAX_CONFIG_BYTES = 10 * MB

_T = TypeVar("_T")
_TYPE_NAMES = {str: "text in quotation marks", bool: "true or false", dict: "a table"}
_NONE = Patterns(())
_FILE_ROLES = [role for role in ROLES if role != "comments"]


@dataclass(frozen=True)
class ChannelScope:
    name: str = ""
    tax: Value | None = None
    not_for_sale: Patterns = _NONE
    aliases: tuple[str, ...] = ()

    def __or__(self, other: "ChannelScope") -> "ChannelScope":
        """Two tables of a config, for two spellings of one channel."""
        unsold = Patterns([*self.not_for_sale, *other.not_for_sale])
        return ChannelScope(self.name, self.tax or other.tax, unsold, self.aliases + other.aliases)


@dataclass
class Config:
    property: str | None = None
    live_channels: tuple[str, ...] | None = None
    not_for_sale: Patterns = _NONE
    """CRS codes that need no mapping on any channel."""
    files: dict[Role, tuple[str, ...]] = field(default_factory=dict)
    """Paths or patterns, relative to the config."""
    columns: dict[Role, OwnHeaders] = field(default_factory=dict)
    glossary: Glossary = field(default_factory=Glossary)
    statuses: dict[str, str] = field(default_factory=dict)
    channels: list[ChannelScope] = field(default_factory=list)
    pms_codes: dict[str, str] = field(default_factory=dict)
    """The PMS's code for each CRS code that it spells otherwise."""

    def declared_channels(self) -> set[str]:
        """Every spelling that it gives a channel, in lower case."""
        scoped = (name for each in self.channels for name in (each.name, *each.aliases))
        return {name.casefold() for name in (*scoped, *(self.live_channels or ()))}

    def channel_identity(self, spelling: str) -> str:
        """Equal for any two spellings of one channel."""
        for scope in self.channels:
            if spelling.strip().casefold() in map(str.casefold, scope.aliases):
                return channels.identity(scope.name)
        return channels.identity(spelling)


def read_config(path: Path, problems: list[Problem]) -> Config:
    """As much of it as is sound, so that a mistyped line hides no fault of the tables."""
    config, data, faults = Config(), {}, []
    with collected(problems):
        refuse_oversize(path.name, path.stat().st_size, MAX_CONFIG_BYTES, "INPUT_CONFIG")
        try:
            data = tomllib.loads(read_utf8(path, "INPUT_CONFIG"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            faults.append(str(error))
    # Synonyms come after the meal codes, which they may override, and before the channels' tax.
    order = list(_SETTINGS)
    for key in sorted(data, key=lambda key: order.index(key) if key in order else -1):
        is_split = key in ("columns", "synonyms", "channels") and isinstance(data[key], dict)
        for part in ({name: each} for name, each in data[key].items()) if is_split else [data[key]]:
            try:
                _table({key: part}, "the config", _SETTINGS)
                _SETTINGS[key](config, part)
            except ValueError as error:
                faults.append(str(error))
    problems += [Problem("INPUT_CONFIG", fault, path.name) for fault in faults]
    return config


def _set_property(config: Config, value: object) -> None:
    config.property = _text(value, "property") or None


def _set_live_channels(config: Config, value: object) -> None:
    config.live_channels = _texts(value, "live_channels")


def _set_not_for_sale(config: Config, value: object) -> None:
    config.not_for_sale = Patterns(_texts(value, "not_for_sale"))


def _set_meal_codes(config: Config, value: object) -> None:
    if _typed(value, bool, "opentravel_meal_codes"):
        config.glossary.define_opentravel_meals()


def _set_files(config: Config, value: object) -> None:
    table = _table(value, "[files]", _FILE_ROLES)
    config.files = {r: _texts(table[r], f"[files] {r}") for r in _FILE_ROLES if r in table}


def _set_columns(config: Config, value: object) -> None:
    roles = _table(value, "[columns]", ROLES)
    for role in (role for role in ROLES if role in roles):
        where = f"[columns.{role}]"
        table = _table(roles[role], where, (*fields_of(role), "ignore"))
        config.columns[role] = {name: _texts(t, f"{where} {name}") for name, t in table.items()}


def _set_synonyms(config: Config, value: object) -> None:
    for subject, table in _table(value, "[synonyms]", (*ATTRIBUTES, "status")).items():
        meanings = _texts_by_key(table, f"[synonyms.{subject}]")
        if subject != "status":
            config.glossary.define(subject, meanings)
        elif set(meanings.values()) <= {"active", "inactive"}:
            config.statuses = {
                fold(spelling).removesuffix("."): status for spelling, status in meanings.items()
            }
        else:
            raise ValueError('each value in [synonyms.status] must be "active" or "inactive"')


def _set_channels(config: Config, value: object) -> None:
    for name, settings in _typed(value, dict, "[channels]").items():
        where = f"[channels.{name}]"
        table = _table(settings, where, ("tax", "not_for_sale", "aliases"))
        tax = config.glossary.value("tax", _text(table.get("tax", ""), f"{where} tax"))
        if tax.text and not tax.meaning:
            raise ValueError(f'{where} tax must be "inclusive" or "exclusive"')
        unsold = Patterns(_texts(table.get("not_for_sale", []), f"{where} not_for_sale"))
        aliases = _texts(table.get("aliases", []), f"{where} aliases")
        config.channels.append(ChannelScope(name, tax if tax.meaning else None, unsold, aliases))


def _set_pms_codes(config: Config, value: object) -> None:
    config.pms_codes = _texts_by_key(value, "[pms_codes]")


_SETTINGS: dict[str, Callable[[Config, object], None]] = {
    "property": _set_property,
    "live_channels": _set_live_channels,
    "not_for_sale": _set_not_for_sale,
    "opentravel_meal_codes": _set_meal_codes,
    "files": _set_files,
    "columns": _set_columns,
    "synonyms": _set_synonyms,
    "channels": _set_channels,
    "pms_codes": _set_pms_codes,
}


def _typed(value: object, expected: type[_T], where: str) -> _T:
    if not isinstance(value, expected):
        raise ValueError(f"{where} must be {_TYPE_NAMES[expected]}")
    if value == GAP:
        raise ValueError(f"{where} is unfinished: put your answer in place of the {GAP}")
    return value


def _table(value: object, where: str, keys: Collection[str]) -> dict[str, Any]:
    table = _typed(value, dict, where)
    if unknown := [key for key in table if key not in keys]:
        raise ValueError(
            f"{where} has no key {' or '.join(map(repr, unknown))}; its keys are {', '.join(keys)}"
        )
    return table


def _text(value: object, where: str) -> str:
    if "\0" in (text := _typed(value, str, where)):
        raise ValueError(f"{where} holds a NUL character")
    return text.strip()


def _texts(value: object, where: str) -> tuple[str, ...]:
    return tuple(_text(item, where) for item in (value if isinstance(value, list) else [value]))


def _texts_by_key(value: object, where: str) -> dict[str, str]:
    table = _typed(value, dict, where)
    return {key: _typed(text, str, f"{where} {key}") for key, text in table.items()}
