"""A corpus of independent sets: each a folder of exports in its own layout, with its own key.

Nothing here reads the exports, so a run is scored without any of the code that it measures.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Self

from roommap.channels import identity
from roommap.errors import DataError, Fault
from roommap.evaluation.corpus import SEED, Recipe
from roommap.evaluation.exports.corpus import KNOWN, digest_of
from roommap.evaluation.exports.known import EVIDENCE, Evidence, records_in
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Listed

FILES, SEAL = "files", "seal.json"
_EVIDENCE: dict[str, Evidence] = {"absence": "column", **{each: each for each in EVIDENCE}}


@dataclass(frozen=True)
class KeyRow:
    """One true break. A blank property or channel fits any."""

    property_code: str
    channel: str
    code: str
    target: str
    evidence: Evidence
    what: str
    source: str

    def is_at(self, property_code: str) -> bool:
        return self.property_code.casefold() in ("", property_code.casefold())

    def fits(self, listed: Listed) -> bool:
        """Either code will do. A row with neither is a hotel that has gone dark on a channel."""
        channels = map(identity, listed.channel.split(", "))
        return (
            self.is_at(listed.property_code)
            and (not self.channel or identity(self.channel) in channels)
            and (
                listed.code == (self.code or None)
                or listed.target == (self.target or None)
                or not (self.code or self.target or listed.code)
            )
        )


@dataclass(frozen=True)
class ExportSet:
    id: str
    folder: Path
    """All that an arm is given."""
    breaks: tuple[KeyRow, ...]
    as_of: date | None = None

    def spelt_as(self, spellings: Mapping[str, str]) -> Self:
        """With the hotels as an arm spells them: it may list a name where the key has a code."""
        respelt = (
            replace(
                row, property_code=spellings.get(row.property_code.casefold(), row.property_code)
            )
            for row in self.breaks
        )
        return replace(self, breaks=tuple(respelt))


@dataclass(frozen=True)
class Seal:
    """What the free check answered when the corpus was first scored."""

    frozen_commit: str
    answers_sha256: str


@dataclass(frozen=True)
class SetsCorpus:
    sets: dict[str, ExportSet]
    """In a seeded order, so that the first so many are a fair sample."""
    sha256: str
    recipe: Recipe | None = None
    seal: Seal | None = None

    @property
    def name(self) -> str:
        return self.recipe.name if self.recipe else "own"


def holds_sets(folder: Path) -> bool:
    return any((key.parent / FILES).is_dir() for key in folder.glob(f"*/{KNOWN}"))


def load_sets(folder: Path) -> SetsCorpus:
    stamp = json.loads((folder / SEAL).read_text("utf-8")) if (folder / SEAL).is_file() else {}
    as_of = date.fromisoformat(stamp["as_of"]) if stamp else None
    keys = sorted(folder.glob(f"*/{KNOWN}"), key=lambda key: sha256_of([SEED, key.parent.name]))
    sets = {
        key.parent.name: ExportSet(key.parent.name, key.parent / FILES, read_key(key), as_of)
        for key in keys
    }
    held = (path for key in keys for path in (key, *(key.parent / FILES).glob("*")))
    digests = ((p.relative_to(folder).as_posix(), digest_of(p)) for p in held if p.is_file())
    sha256 = sha256_of(sorted(digests))
    if stamp.get("sha256") != sha256:  # an edited copy is its editor's own
        return SetsCorpus(sets, sha256)
    seal = Seal(stamp["frozen_commit"], stamp["answers_sha256"])
    return SetsCorpus(sets, sha256, Recipe("headline", SEED, len(sets)), seal)


def read_key(path: Path) -> tuple[KeyRow, ...]:
    rows, problems = [], []
    for source, cells in records_in(path):
        source = f"{path.parent.name}/{source}"
        if evidence := _EVIDENCE.get(cells.get("evidence", "").lower() or "column"):
            place = (cells.get(name, "") for name in ("property", "channel", "code", "target"))
            owner, channel, code, target = place
            what = cells.get("what", "")
            rows.append(KeyRow(owner, channel, code, target, evidence, what, source))
        else:
            message = f"evidence must be one of {', '.join(_EVIDENCE)}"
            problems.append(Fault("CORPUS_KEY", message, source))
    if problems:
        raise DataError(*problems)
    return tuple(rows)
