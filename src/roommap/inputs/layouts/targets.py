"""Which columns of a mapping table point at the master."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from roommap.inputs.headings import key_of
from roommap.inputs.layouts.contents import Column, loosely, split_code
from roommap.inputs.layouts.kinds import kinds_of
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import NAMING_IDEAS, code_column
from roommap.inputs.tables.sheet import distinct
from roommap.records import KINDS, Kind

_NAMED, _HEADED, _BARE, _BY_VALUES = range(4)
_NAMES_KEPT = 20_000


@dataclass
class MasterCodes:
    """What the masters of all the properties hold, loosely spelt."""

    role: str = "crs"
    codes: dict[Kind, set[str]] = field(default_factory=lambda: defaultdict(set))
    other_spellings: dict[Kind, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Names and PMS codes, by which a mapping table may point at a product too."""

    def add(self, layout: Layout) -> None:
        code, kinds = code_column(layout), kinds_of(layout)
        if not code:
            return
        for kind in KINDS:
            rows = kinds == kind
            self.codes[kind].update(map(loosely, distinct(code.cells[rows])))
            for other in (layout.fields[name] for name in ("name", "pms_code") if name in layout):
                self.other_spellings[kind].update(
                    map(key_of, distinct(other.cells[rows][:_NAMES_KEPT]))
                )

    def kind_of(self, target: str) -> Kind | None:
        held = [kind for kind in KINDS if self.holds(kind, target) or self.knows(kind, target)]
        return held[0] if len(held) == 1 else None

    def holds(self, kind: Kind, target: str) -> bool:
        return self.holds_exactly(kind, target) or self.holds_exactly(kind, split_code(target)[0])

    def holds_any(self, target: str) -> bool:
        return any(self.holds(kind, target) for kind in KINDS)

    def holds_exactly(self, kind: Kind, target: str) -> bool:
        return bool(target) and loosely(target) in self.codes[kind]

    def knows(self, kind: Kind, target: str) -> bool:
        return key_of(target) in self.other_spellings[kind]


class Fit(NamedTuple):
    """How well a column serves as one kind's target. Fits compare field by field."""

    is_masters: bool
    """Its header names the master's own system, and some of its values bear that out."""
    holds_codes: bool
    is_named: bool
    """Its header says that it is the master's code."""
    holds_names: bool
    form: int
    share: float

    @property
    def is_proven(self) -> bool:
        return self.holds_codes or self.holds_names


def take_targets(layout: Layout, master: MasterCodes) -> None:
    """The target is the column whose values are the master's codes, whatever its header."""
    if "maps_to" in layout:
        return
    fits: dict[Kind, dict[Column, Fit]] = {
        kind: {c: fit for c in layout.free if (fit := _fit(c, kind, master))}
        for kind in KINDS
        if f"{kind}_code" not in layout
    }
    chosen = {
        kind: column
        for kind, fit_of in fits.items()
        if (column := layout.best(f"{kind}_code", fit_of))
    }
    # A column that names no kind serves both, unless the other kind has one of its own.
    shared = [column for column in chosen.values() if not column.heading.kind]
    own = {kind: c for kind, c in chosen.items() if fits[kind][c].is_proven or c.heading.is_hotels}
    if shared and len(fits) == len(KINDS) and len(set(own.values())) <= 1:
        column = next(iter(own.values()), shared[0])
        if column in shared:
            layout.take("maps_to", column, inferred=_form(column) == _BY_VALUES)
            return
    for kind, column in chosen.items():
        if column.heading.kind or fits[kind][column].is_proven:
            layout.take(f"{kind}_code", column, inferred=_form(column) == _BY_VALUES)


def _fit(column: Column, kind: Kind, master: MasterCodes) -> Fit | None:
    heading = column.heading
    is_open = not heading.is_channels or heading.has("mapping", "to")
    if not is_open or heading.ideas - NAMING_IDEAS - {"channel", "external"}:
        return None
    if heading.kind not in (None, kind) and master.codes[heading.kind]:
        return None
    share, by_name = (_share(column, kind, test) for test in (master.holds, master.knows))
    form = _form(column)
    if max(share, by_name) < 0.5 and (form == _BY_VALUES or heading.kind not in (None, kind)):
        return None
    if all(value.isdigit() and len(value) < 3 for value in column.values) and form == _BY_VALUES:
        return None
    return Fit(
        is_masters=form == _NAMED and heading.has(master.role) and share > 0,
        holds_codes=share >= 0.5,
        is_named=form == _NAMED,
        holds_names=by_name >= 0.5,
        form=-form,
        share=round(share, 1),
    )


def _share(column: Column, kind: Kind, is_held: Callable[[Kind, str], bool]) -> float:
    """A column that names no kind may hold both, but must hold some of this one."""
    own = column.share(partial(is_held, kind))
    if column.heading.kind or not own:
        return own
    return column.share(lambda value: any(is_held(each, value) for each in KINDS))


def _form(column: Column) -> int:
    heading = column.heading
    if heading.unknown or heading.has("name", "description") or heading.is_channels:
        return _BY_VALUES
    if heading.is_hotels:
        return _NAMED if column.holds_codes or heading.has("code", "id") else _BY_VALUES
    if heading.kind and heading.has("code"):
        return _HEADED
    is_bare = heading.kind and not heading.has("id", "number") and column.holds_codes
    return _BARE if is_bare and column.holds_words else _BY_VALUES
