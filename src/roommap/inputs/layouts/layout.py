"""A table's columns while they are being told apart."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from roommap.errors import Problem
from roommap.inputs.fields import OwnHeaders, column_line, hint
from roommap.inputs.files import Role
from roommap.inputs.headings import Heading, heading_of, key_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.tables.blocks import Block
from roommap.inputs.tables.sheet import Cells, repeated
from roommap.records import KINDS, Kind


@dataclass(eq=False)
class Layout:
    role: Role
    block: Block
    free: list[Column]
    """The columns that have no field yet."""
    fields: dict[str, Column] = field(default_factory=dict)
    inferred: list[str] = field(default_factory=list)
    """The fields that their values settled, and not their header."""
    configured: list[str] = field(default_factory=list)
    implied: dict[str, Cells] = field(default_factory=dict)
    """What no column says, but a heading or the name of the sheet or the file does."""
    property_columns: list[Column] = field(default_factory=list)
    """A table may give a hotel's id, code and name. The other tables decide between them."""
    problems: list[Problem] = field(default_factory=list)
    grid_channel: str = ""
    """In a grid, the channel whose columns these are."""
    others_columns: set[int] = field(default_factory=set)
    """The positions of those that another layout of the same table reads."""
    is_referred_to: bool = False
    """A master whose codes the other tables use."""
    holds_both_kinds: bool = False
    """A master whose rows each give a room and a rate, so that either may be blank."""

    @classmethod
    def of(cls, role: Role, block: Block, own: OwnHeaders) -> Self:
        """With the columns that a config names already placed."""
        named = {key_of(title): name for name, titles in own.items() for title in titles}
        layout = cls(role, block, [])
        for position, title in enumerate(block.header.titles):
            column = Column(position, title, heading_of(title.strip()), block.columns[position])
            if (name := named.get(key_of(title))) is None:
                layout.free += [column] if title.strip() else []
            elif name in layout.fields:
                layout.report_rivals(name, [layout.fields[name], column])
            elif name != "ignore":
                layout.fields[name] = column
                layout.configured.append(name)
        return layout

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    @property
    def is_master(self) -> bool:
        return self.role in ("crs", "pms")

    @property
    def scope(self) -> list[Column]:
        """The columns within which a product's id is its own: the hotel's and the channel's."""
        return [*self.property_columns[:1], *filter(None, [self.fields.get("channel")])]

    @property
    def names(self) -> list[str]:
        """What the table goes by: its sheet's name, its file's and its captions."""
        sheet = self.block.sheet
        return [*filter(None, [sheet.name]), sheet.stem, *self.block.captions[:8]]

    @property
    def headings(self) -> list[Heading]:
        return list(map(heading_of, self.names))

    def first_of(self, names: Iterable[str]) -> Column | None:
        return next((self.fields[name] for name in names if name in self), None)

    def kinds_with(self, field_of: Callable[[Kind], str]) -> list[Kind]:
        return [kind for kind in KINDS if field_of(kind) in self]

    def with_free(self, columns: list[Column]) -> Self:
        """A copy that goes on with these columns alone."""
        return replace(
            self,
            free=columns,
            fields=dict(self.fields),
            inferred=list(self.inferred),
            implied=dict(self.implied),
            problems=list(self.problems),
        )

    def drop(self, columns: Iterable[Column]) -> None:
        dropped = set(columns)
        self.free = [column for column in self.free if column not in dropped]

    def take(self, name: str, column: Column, *, inferred: bool = False) -> None:
        self.fields[name] = column
        self.drop([column])
        self.inferred += [name] if inferred else []

    def imply(self, name: str, value: str) -> None:
        self.implied[name] = repeated(value, len(self.block))

    def best(self, name: str, merits: Mapping[Column, tuple[float, ...]]) -> Column | None:
        """The column of most merit. Two that are level, and differ, are a problem."""
        if not merits:
            return None
        top = max(merits.values())
        first, *others = (column for column in merits if merits[column] == top)
        if rivals := [each for each in others if each.sample != first.sample]:
            self.report_rivals(name, [first, *rivals])
        return first

    def report_rivals(self, name: str, rivals: list[Column]) -> None:
        titles = [column.title.strip() for column in rivals]
        message = f"{' and '.join(map(repr, titles))} could each be the {_spoken(name)} column. "
        if len(set(titles)) < len(titles):
            message += "Rename one of them. "
        self._report("TABLE_COLUMN_AMBIGUOUS", message, name)

    def report_missing(self, name: str, cause: str = "") -> None:
        cause = cause or f"no {_spoken(name)} column"
        self._report("TABLE_COLUMN_MISSING", f"{cause}. ", name)

    def _report(self, code: str, cause: str, name: str) -> None:
        seen = ", ".join(title.strip()[:60] for title in self.block.header.titles if title.strip())
        line = column_line(self.role, name)
        message = f"{cause}Headers found: {seen}. {hint('the right one', line)}"
        self.problems.append(Problem(code, message, self.block.source, config_line=line))


def _spoken(name: str) -> str:
    return "target" if name == "maps_to" else name.replace("_", " ")
