"""Why an earlier break is no longer found. It is fixed only if it is seen to be right."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from roommap.attributes import Comparison
from roommap.checking.break_list import LONGEST_NAME, Break, Closure
from roommap.checking.missing_pairs import pairs_by_channel
from roommap.inputs.near_misses import NearMisses
from roommap.names import NameReport, Verdict
from roommap.records import KINDS, Kind, Mapping, MappingSet

_SHARE_OF_WORDS_KEPT = 0.3
"""A note that has this much of an earlier one's words may be its rewording."""


class Losses(NamedTuple):
    """What the previous check read, and this one did not."""

    roles: set[str]
    status: bool
    catalogues: set[str]
    """The names of its listings tables."""
    read_otherwise: set[str]
    """The names of its tables whose columns are now taken for something else."""


class _Seen(NamedTuple):
    row: Mapping
    comparison: Comparison
    name: Verdict | None


class Recheck:
    """One property as it is now, indexed to look its earlier breaks up."""

    def __init__(
        self, now: MappingSet, names: NameReport, breaks: list[Break], losses: Losses
    ) -> None:
        self._now, self._names, self._losses = now, names, losses
        self._rows: dict[tuple[str, Kind], dict[str, list[_Seen]]] = defaultdict(dict)
        for seen in map(_Seen._make, zip_longest(now.mappings, now.comparisons, names.verdicts)):
            self._rows[seen.row.channel, seen.row.kind].setdefault(seen.row.code, []).append(seen)
        self._still_wrong = {(f.channel, f.kind, f.code) for f in breaks if f.state == "open"}
        self._in_pms = {(pms.kind, pms.code): compared for pms, compared in now.pms_comparisons}
        self._near_misses: dict[tuple[str, Kind], NearMisses] = {}
        self._unread_kinds = {row.kind for row in now.set_aside}
        self._lost_master = now.master_name == "PMS" and "crs" in losses.roles
        self._lost_rows = bool(losses.roles & {"mappings", "listings"})
        self._lost_status = losses.status or any(
            item.code in ("STATUS_UNKNOWN", "CELL_ERROR") for item in now.review
        )

    def closure(self, gone: Break) -> Closure:
        if gone.kind not in self._now.crs or gone.kind in self._unread_kinds or self._lost_master:
            return "not_compared"
        if any(each.rpartition(":")[0] in self._losses.read_otherwise for each in gone.sources):
            return "not_compared"
        if gone.reason == "pms_name":
            return _mended_if(self._names.pms_verdicts.get((gone.kind, gone.target)) == "agreed")
        if gone.reason == "pair_missing":
            rate = unquote(gone.id.rpartition("/")[2])
            return _mended_if((gone.target, rate) in self._pairs.get(gone.channel, ()))
        if gone.reason == "channel_dark":
            return _mended_if(any(self._rows[gone.channel, kind] for kind in KINDS))
        if gone.is_suspect and gone.reason not in ("name", "swap"):  # it has no test to pass
            return "not_compared" if self._losses.roles - {"notes"} else "not_raised"
        if gone.reason == "no_mapping":
            return self._of_unmapped(gone)
        rows = self._rows[gone.channel, gone.kind].get(gone.code, [])
        if not rows or (gone.partners and {s.row.partner for s in rows}.isdisjoint(gone.partners)):
            return self._of_absent_row(gone, is_code_gone=not rows)
        if (gone.channel, gone.kind, gone.code) in self._still_wrong:
            return "superseded"
        if gone.reason == "stale_listing":
            return self._of_stale_listing(gone, [seen.row for seen in rows])
        if all(seen.row.target != gone.target for seen in rows) and not self._is_well_relinked(
            gone, rows
        ):
            return "relinked"
        return _mended_if(self._is_right(gone, rows))

    def _is_well_relinked(self, gone: Break, rows: list[_Seen]) -> bool:
        """Whether linking the row to another product mended the break.

        The row must match its new product. For a collision, the CRS and the PMS must now agree on
        the old one.
        """
        if gone.reason == "pms_differs":
            return _agrees(gone, self._in_pms.get((gone.kind, gone.target)))
        return all(seen.comparison.agreeing or seen.name == "agreed" for seen in rows)

    def _of_unmapped(self, gone: Break) -> Closure:
        if gone.code not in self._now.crs[gone.kind]:
            return "not_compared" if "crs" in self._losses.roles else "row_deleted"
        is_seen = all(self._rows[channel, gone.kind] for channel in gone.channels)
        if not is_seen or self._lost_status:
            return "not_compared"
        codes = [
            (on, code)
            for on in gone.channels
            for code in self._codes_to[on, gone.kind, gone.target]
        ]
        if {on for on, _ in codes} != set(gone.channels):
            return "row_deleted"  # the product was only made inactive, or scoped away
        is_wrong = any((on, gone.kind, code) in self._still_wrong for on, code in codes)
        return "superseded" if is_wrong else "mended"

    def _of_absent_row(self, gone: Break, *, is_code_gone: bool) -> Closure:
        """It was deleted, unless its channel or its file is missing, or its code was damaged."""
        table = gone.channel, gone.kind
        was_listing = gone.source.rpartition(":")[0] in self._losses.catalogues
        is_seen = gone.channel in self._now.listed_channels if was_listing else self._rows[table]
        if table not in self._near_misses:
            self._near_misses[table] = NearMisses(self._rows[table])
        is_damaged = is_code_gone and self._near_misses[table].likely(gone.code)
        if not is_seen or self._lost_rows or is_damaged:
            return "not_compared"
        if gone.reason == "shared_target" and len(self._codes_to[*table, gone.target]) == 1:
            return "duplicate_deleted"
        return "row_deleted"

    def _of_stale_listing(self, gone: Break, rows: list[Mapping]) -> Closure:
        """Close a break that a note raised. Rewording or deleting the note does not fix it."""
        if "notes" in self._losses.roles:
            return "not_compared"
        if all(row.target != gone.target for row in rows):
            return "mended"
        words, code = _words(gone.note.rpartition(" (")[0]), _words(gone.target)
        if any(
            code <= note or len(words & note) >= _SHARE_OF_WORDS_KEPT * len(words)
            for note in self._note_words
        ):
            return "note_changed"
        was_said = set(gone.channel_says.split("; "))
        is_edited = all(str(row.attributes) not in was_said for row in rows) or (
            gone.channel_name and all(gone.channel_name != row.name[:LONGEST_NAME] for row in rows)
        )
        return "mended" if is_edited and not self._losses.roles else "note_deleted"

    def _is_right(self, gone: Break, rows: list[_Seen]) -> bool:
        now = self._now
        match gone.reason:
            case "name" | "swap":
                return all(seen.name == "agreed" for seen in rows)
            case "attribute":
                return all(_agrees(gone, seen.comparison) for seen in rows)
            case "pms_differs":
                return all(_agrees(gone, self._in_pms.get((gone.kind, s.row.target))) for s in rows)
            case "missing_from_pms":
                return gone.kind in now.pms or (now.master_name == "PMS" and not self._losses.roles)
            case "inactive_in_pms":
                return gone.kind in now.pms and not self._lost_status
            case "not_listed" | "inactive_on_channel":
                is_listed = gone.channel in now.listed_channels and not self._lost_rows
                return is_listed and not self._lost_status
            case "unsellable":
                return not self._lost_status
            case "shared_target" | "two_targets":
                return not self._lost_rows
        return True

    @cached_property
    def _pairs(self) -> dict[str, dict[tuple[str, str], Mapping]]:
        return pairs_by_channel(self._now)

    @cached_property
    def _codes_to(self) -> dict[tuple[str, Kind, str], set[str]]:
        codes = defaultdict(set)
        for row in self._now.mappings:
            codes[row.channel, row.kind, row.target].add(row.code)
        return codes

    @cached_property
    def _note_words(self) -> list[set[str]]:
        return [_words(note.text) for note in self._now.notes]


def _mended_if(is_right: bool) -> Closure:
    return "mended" if is_right else "not_compared"


def _agrees(gone: Break, comparison: Comparison | None) -> bool:
    return comparison is not None and set(gone.differing) <= set(comparison.agreeing)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
