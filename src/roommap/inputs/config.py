"""The TOML config: column names, value synonyms and scope. A key that is not known is an error."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from roommap.attributes import ATTRIBUTES, Glossary, Value
from roommap.attributes.words import fold
from roommap.errors import DataError
from roommap.inputs.columns import OwnHeaders, fields_of
from roommap.inputs.files import ROLES, Role, read_utf8

_T = TypeVar("_T")
_KEYS = (
    *("property", "live_channels", "not_for_sale", "opentravel_meal_codes"),
    *("columns", "synonyms", "channels", "pms_codes"),
)
_TYPE_NAMES = {str: "text in quotation marks", bool: "true or false", dict: "a table"}


@dataclass(frozen=True)
class ChannelScope:
    tax: Value | None = None
    not_for_sale: tuple[str, ...] = ()


@dataclass(frozen=True)
class Config:
    property: str | None = None
    live_channels: tuple[str, ...] | None = None
    not_for_sale: tuple[str, ...] = ()
    """Patterns of CRS codes that need no mapping on any channel."""
    columns: dict[Role, OwnHeaders] = field(default_factory=dict)
    glossary: Glossary = field(default_factory=Glossary)
    statuses: dict[str, str] = field(default_factory=dict)
    channels: dict[str, ChannelScope] = field(default_factory=dict)
    """By folded channel name."""
    pms_codes: dict[str, str] = field(default_factory=dict)
    """The PMS's code for each CRS code that it spells otherwise."""


def read_config(path: Path) -> Config:
    try:
        return _config(tomllib.loads(read_utf8(path, "INPUT_CONFIG")))
    except ValueError as error:
        raise DataError.of("INPUT_CONFIG", str(error), path.name) from error


def _config(data: dict[str, Any]) -> Config:
    _table(data, "the config", _KEYS)
    synonyms = _table(data.get("synonyms", {}), "[synonyms]", (*ATTRIBUTES, "status"))
    glossary = Glossary()
    if _typed(data.get("opentravel_meal_codes", False), bool, "opentravel_meal_codes"):
        glossary.define_opentravel_meals()
    for name in ATTRIBUTES:
        glossary.define(name, _texts_by_key(synonyms.get(name, {}), f"[synonyms.{name}]"))
    statuses = _texts_by_key(synonyms.get("status", {}), "[synonyms.status]")
    if not set(statuses.values()) <= {"active", "inactive"}:
        raise ValueError('each value in [synonyms.status] must be "active" or "inactive"')
    columns = _table(data.get("columns", {}), "[columns]", ROLES)
    channels = _typed(data.get("channels", {}), dict, "[channels]")
    live = data.get("live_channels")
    return Config(
        property=_typed(data.get("property", ""), str, "property").strip() or None,
        live_channels=None if live is None else _texts(live, "live_channels"),
        not_for_sale=_texts(data.get("not_for_sale", []), "not_for_sale"),
        columns={role: _headers(role, columns[role]) for role in ROLES if role in columns},
        glossary=glossary,
        statuses={fold(spelling): status for spelling, status in statuses.items()},
        channels={name.casefold(): _scope(name, each, glossary) for name, each in channels.items()},
        pms_codes=_texts_by_key(data.get("pms_codes", {}), "[pms_codes]"),
    )


def _headers(role: Role, data: object) -> OwnHeaders:
    table = _table(data, f"[columns.{role}]", (*fields_of(role), "ignore"))
    return {name: _texts(titles, f"[columns.{role}] {name}") for name, titles in table.items()}


def _scope(channel: str, data: object, glossary: Glossary) -> ChannelScope:
    where = f"[channels.{channel}]"
    table = _table(data, where, ("tax", "not_for_sale"))
    tax = glossary.value("tax", _typed(table.get("tax", ""), str, f"{where} tax"))
    if tax.text and not tax.meaning:
        raise ValueError(f'{where} tax must be "inclusive" or "exclusive"')
    not_for_sale = _texts(table.get("not_for_sale", []), f"{where} not_for_sale")
    return ChannelScope(tax if tax.meaning else None, not_for_sale)


def _typed(value: object, expected: type[_T], where: str) -> _T:
    if not isinstance(value, expected):
        raise ValueError(f"{where} must be {_TYPE_NAMES[expected]}")
    return value


def _table(value: object, where: str, keys: Collection[str]) -> dict[str, Any]:
    table = _typed(value, dict, where)
    if unknown := [key for key in table if key not in keys]:
        raise ValueError(
            f"{where} has no key {' or '.join(map(repr, unknown))}; its keys are {', '.join(keys)}"
        )
    return table


def _texts(value: object, where: str) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(_typed(item, str, where).strip() for item in items)


def _texts_by_key(value: object, where: str) -> dict[str, str]:
    table = _typed(value, dict, where)
    return {key: _typed(text, str, f"{where} {key}") for key, text in table.items()}
