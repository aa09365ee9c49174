"""The standard as data, the engine that applies its rules, and the recheck."""

import hashlib
import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Literal

import msgspec

from roommap.errors import DataError
from roommap.records import BY_SEVERITY, Answer, BreakClass


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    position: str
    action: str
    register: str | None = None
    classes: tuple[BreakClass, ...] = ()
    count: Literal["zero", "some"] | None = None

    def holds(self, register_state: str, break_class: BreakClass, count: int) -> bool:
        return (
            self.register in (None, register_state)
            and (not self.classes or break_class in self.classes)
            and self.count in (None, "some" if count else "zero")
        )


class ClassDefinition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    holds: str
    counts: str


@dataclass(frozen=True)
class Standard:
    name: str
    scope: str
    counting: str
    citation: str
    register_states: list[str]
    refusals: list[str]
    forbidden_fields: list[str]
    classes: dict[BreakClass, ClassDefinition]
    notes: dict[str, str]
    rules: list[Rule]

    @property
    def sha256(self) -> str:
        """A hash of the whole standard, wording included. Comments and line ends do not count."""
        return _sha256(self)

    @property
    def rules_sha256(self) -> str:
        """A hash of what decides an answer, which no rewording changes."""
        return _sha256([sorted(self.register_states), *self.rules])

    @property
    def positions(self) -> list[str]:
        return list(dict.fromkeys(rule.position for rule in self.rules))

    @property
    def actions(self) -> list[str]:
        return list(dict.fromkeys(rule.action for rule in self.rules))

    def decide(self, register_state: str, break_class: BreakClass, count: int) -> Rule:
        case = register_state, break_class, bool(count)
        if case not in self._decided:
            self._decided[case] = next(rule for rule in self.rules if rule.holds(*case))
        return self._decided[case]

    @cached_property
    def _decided(self) -> dict[tuple[str, BreakClass, bool], Rule]:
        return {}

    def recheck(self, answer: Answer, register_state: str) -> Answer:
        """Keep an answer's class and count, and derive its position and action again."""
        rule = self.decide(register_state, answer.break_class, answer.break_count)
        return replace(answer, position=rule.position, action=rule.action)

    def refuse_forbidden(self, names: Iterable[str]) -> None:
        """Raise if one of these names could express something that the product never does."""
        for name in names:
            if name.lower().replace("-", "_").replace(" ", "_") in self.forbidden_fields:
                raise ValueError(f"{name!r} is forbidden: the product lists, and never acts")


def load_standard(path: Path | None = None) -> Standard:
    """The built-in standard, overlaid with a user's file if one is given."""
    built_in = tomllib.loads((files("roommap") / "resources/standard.toml").read_text("utf-8"))
    try:
        own = tomllib.loads(path.read_text("utf-8-sig")) if path else {}
        if unknown := own.keys() - built_in.keys():
            raise ValueError(f"it has no key {min(unknown)!r}; its keys are {', '.join(built_in)}")
        standard = msgspec.convert(built_in | own, Standard)
        forbidden = [*built_in["forbidden_fields"], *standard.forbidden_fields]
        standard = replace(standard, forbidden_fields=list(dict.fromkeys(forbidden)))
        standard.refuse_forbidden([*(field.name for field in fields(Answer)), *standard.actions])
        _require_sound_rules(standard)
    except (ValueError, msgspec.ValidationError) as error:
        source = path.name if path else "standard.toml"
        raise DataError.of("INPUT_STANDARD", f"not a usable standard: {error}", source) from error
    return standard


def _sha256(content: object) -> str:
    text = json.dumps(msgspec.to_builtins(content), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _require_sound_rules(standard: Standard) -> None:
    if tuple(standard.classes) != BY_SEVERITY:
        raise ValueError(f"the classes must be, in this order, {', '.join(BY_SEVERITY)}")
    for rule in standard.rules:
        if rule.register not in (None, *standard.register_states):
            raise ValueError(f"rule {rule.id} tests an unknown register state")
    for case in product({*standard.register_states, "certified", "none"}, BY_SEVERITY, (0, 1)):
        if not any(rule.holds(*case) for rule in standard.rules):
            raise ValueError("no rule decides register {}, class {}, count {}".format(*case))
