"""The TOML config: files, column names, value synonyms and scope. An unknown key is an error."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from roommap import channels
from roommap.attributes import ATTRIBUTES, GAP, Glossary, Value
from roommap.attributes.words import fold
from roommap.errors import Fault, collected
from roommap.inputs.fields import OwnHeaders, fields_of
from roommap.inputs.files import MB, Role, read_utf8, refuse_oversize
from roommap.inputs.patterns import Patterns
from roommap.records import ReviewItem

MAX_CONFIG_BYTES = 10 * MB

_NONE = Patterns(())
_Texts = str | list[str]


class _Channel(msgspec.Struct, forbid_unknown_fields=True):
    tax: str = ""
    not_for_sale: _Texts = []
    aliases: _Texts = []


class _Settings(msgspec.Struct, forbid_unknown_fields=True):
    """The config's keys, in the order in which they are applied.

    Synonyms may override the meal codes, and a channel's tax may use a synonym.
    """

    property: str = ""
    live_channels: _Texts | None = None
    not_for_sale: _Texts = []
    opentravel_meal_codes: bool = False
    files: dict[Role, _Texts] = {}
    columns: dict[Role, dict[str, _Texts]] = {}
    synonyms: dict[str, dict[str, str]] = {}
    channels: dict[str, _Channel] = {}
    pms_codes: dict[str, str] = {}
    answers: dict[str, str] = {}


@dataclass(frozen=True)
class ChannelScope:
    name: str = ""
    tax: Value | None = None
    not_for_sale: Patterns = _NONE
    aliases: tuple[str, ...] = ()

    def __or__(self, other: "ChannelScope") -> "ChannelScope":
        """Merge two [channels] entries that spell one channel differently."""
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
    answers: dict[str, str] = field(default_factory=dict)
    """By the key of the question."""

    def learn(self, answers: Mapping[str, str]) -> Iterator[ReviewItem]:
        """Add earlier checks' answers, unless the config overrides them. Yields unusable ones."""
        self.answers = {**answers, **self.answers}
        for key, answer in self.answers.items():
            topic, _, rest = key.partition(".")
            subject, _, spelling = rest.partition(".")
            is_set = subject == "status" and spelling.removesuffix(".") in self.statuses
            if topic != "synonyms" or is_set:
                continue
            try:
                if subject not in ATTRIBUTES or not self.glossary.understands(subject, spelling):
                    self.define(subject, {spelling: answer})
            except ValueError as error:
                yield ReviewItem(
                    "VALUE_ANSWER_UNUSABLE", "", f"An answer could not be used: {error}."
                )

    def define(self, subject: str, meanings: Mapping[str, str]) -> None:
        if subject in ATTRIBUTES:
            self.glossary.define(subject, meanings)
        elif subject != "status":
            raise ValueError(
                f"synonyms has no key {subject!r}; its keys are {', '.join(ATTRIBUTES)}, status"
            )
        elif set(map(fold, meanings.values())) <= {"active", "inactive"}:
            self.statuses |= {fold(word).removesuffix("."): fold(s) for word, s in meanings.items()}
        else:
            raise ValueError('a status must mean "active" or "inactive"')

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


def read_config(path: Path, problems: list[Fault]) -> Config:
    """Read the valid settings and add the faults to `problems`, so that one run reports all."""
    config, data, faults = Config(), {}, []
    with collected(problems):
        refuse_oversize(path.name, path.stat().st_size, MAX_CONFIG_BYTES, "INPUT_CONFIG")
        try:
            data = tomllib.loads(read_utf8(path, "INPUT_CONFIG"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            faults.append(str(error))
    if isinstance(data.get("columns"), dict):
        data["columns"].pop("comments", None)  # older configs name these, which were never read
    for entry in _entries(data):
        try:
            _refuse_unfinished(entry, "")
            _apply(msgspec.convert(entry, _Settings), config)
        except msgspec.ValidationError as error:
            keys = (
                ""
                if entry.keys() <= {*_Settings.__struct_fields__}
                else f"; the keys are {', '.join(_Settings.__struct_fields__)}"
            )
            faults.append(f"{_path_of(entry)}: {error}".replace("`", "'").replace("$.", "") + keys)
        except ValueError as error:
            faults.append(str(error))
    problems += [Fault("INPUT_CONFIG", fault, path.name) for fault in faults]
    return config


def _entries(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One setting at a time, in the order in which they depend on each other."""
    order = {key: number for number, key in enumerate(_Settings.__struct_fields__)}
    for key in sorted(data, key=lambda key: order.get(key, -1)):
        if key in ("columns", "synonyms", "channels") and isinstance(data[key], dict):
            yield from ({key: {name: value}} for name, value in data[key].items())
        else:
            yield {key: data[key]}


def _path_of(entry: dict[str, Any]) -> str:
    [(key, value)] = entry.items()
    return f"{key}.{next(iter(value))}" if isinstance(value, dict) and len(value) == 1 else key


def _refuse_unfinished(value: object, where: str) -> None:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else (("", v) for v in value):
            _refuse_unfinished(each, f"{where}.{key}".strip("."))
    elif value == GAP:
        raise ValueError(f"{where} is unfinished: put your answer in place of the {GAP}")
    elif isinstance(value, str) and "\0" in value:
        raise ValueError(f"{where} holds a NUL character")


def _apply(settings: _Settings, config: Config) -> None:
    config.property = settings.property.strip() or config.property
    if settings.live_channels is not None:
        config.live_channels = _texts(settings.live_channels)
    config.not_for_sale = Patterns(_texts(settings.not_for_sale)) or config.not_for_sale
    if settings.opentravel_meal_codes:
        config.glossary.define_opentravel_meals()
    config.files |= {role: _texts(paths) for role, paths in settings.files.items()}
    for role, titles in settings.columns.items():
        if unknown := titles.keys() - {*fields_of(role), "ignore"}:
            keys = f"its keys are {', '.join(fields_of(role))}, ignore"
            raise ValueError(f"columns.{role} has no key {min(unknown)!r}; {keys}")
        config.columns[role] = {name: _texts(each) for name, each in titles.items()}
    for subject, meanings in settings.synonyms.items():
        config.define(subject, meanings)
    for name, channel in settings.channels.items():
        tax = config.glossary.value("tax", channel.tax.strip())
        if tax.text and not tax.meaning:
            raise ValueError(f'channels.{name}.tax must be "inclusive" or "exclusive"')
        unsold, aliases = Patterns(_texts(channel.not_for_sale)), _texts(channel.aliases)
        config.channels.append(ChannelScope(name, tax if tax.meaning else None, unsold, aliases))
    config.pms_codes |= settings.pms_codes
    config.answers |= settings.answers


def _texts(value: _Texts) -> tuple[str, ...]:
    return tuple(map(str.strip, [value] if isinstance(value, str) else value))
