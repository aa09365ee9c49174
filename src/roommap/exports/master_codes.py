"""What the masters of all the properties hold, loosely spelt."""

from collections import defaultdict
from dataclasses import dataclass, field

from roommap.exports.table import Table
from roommap.inputs.fields import MASTER_CODES, NAMES
from roommap.inputs.headings import key_of
from roommap.inputs.spellings import loosely, split_code
from roommap.records import KINDS, Kind

_NAMES_KEPT = 20_000


@dataclass
class MasterCodes:
    role: str
    codes: dict[Kind, set[str]] = field(default_factory=lambda: defaultdict(set))
    other_spellings: dict[Kind, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Names and PMS codes, by which a mapping table may point at a product too."""

    def add(self, table: Table) -> None:
        for kind, code, name in zip(KINDS, MASTER_CODES, NAMES, strict=False):
            rows = table.column("kind", str).where(lambda said: said in ("", kind))  # noqa: B023
            for own in (each for each in (code, "code") if each in table):
                self.codes[kind].update(map(loosely, table.cells[own].take(rows).values))
            for other in (each for each in (name, "name", "pms_code") if each in table):
                spellings = table.cells[other].take(rows).values[:_NAMES_KEPT]
                self.other_spellings[kind].update(map(key_of, spellings))

    def holds(self, kind: Kind, target: str) -> bool:
        return self.holds_exactly(kind, target) or self.holds_exactly(kind, split_code(target)[0])

    def holds_exactly(self, kind: Kind, target: str) -> bool:
        return bool(target) and loosely(target) in self.codes[kind]

    def knows(self, kind: Kind, target: str) -> bool:
        return key_of(target) in self.other_spellings[kind]
