"""New, still open, changed or fixed. What was not looked at again never reads as fixed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from urllib.parse import unquote

from roommap.attributes import Comparison, columns_of
from roommap.checking.break_list import Break
from roommap.checking.missing_pairs import has_pair
from roommap.checking.previous import Previous
from roommap.checking.result import InputTable, Report
from roommap.inputs.fields import STATUS_FIELDS
from roommap.inputs.near_misses import NearMisses
from roommap.names import NameReport
from roommap.records import KINDS, MappingSet, ReviewItem

_SUBJECT_OF = dict.fromkeys(STATUS_FIELDS, "status") | {
    field: attribute for kind in KINDS for field, attribute in columns_of(kind).items()
}
"""The columns whose loss would hide a break, and what each tells."""


class History:
    def __init__(
        self,
        previous: Previous,
        inputs: list[InputTable],
        channel_identity: Callable[[str], str],
        *,
        notes_read: bool,
    ) -> None:
        self.previous = previous
        self._identity = channel_identity
        self._notes_read = notes_read
        self._earlier_at: dict[str, list[Break]] = defaultdict(list)
        for earlier in previous.breaks.values():
            self._earlier_at[earlier.property_code].append(earlier)
        self._lost_roles = _lost_roles(previous.inputs, inputs)
        self._catalogues = {table.name for table in previous.inputs if table.role == "listings"}
        self._lost_columns = _lost_columns(previous.inputs, inputs)

    def follow(self, mapping_set: MappingSet, names: NameReport, breaks: list[Break]) -> list[str]:
        """Give each break its past, and return the ids of this property's that are fixed."""
        earlier_here = self._earlier_at.get(mapping_set.property_code, ())
        spelt = {self._identity(name): name for name in mapping_set.live_channels}
        unmet = {each.id: each for each in earlier_here}
        # A channel that is spelt otherwise this week is the same channel.
        now = {
            id_: gone
            if gone.channel in ("", *mapping_set.live_channels)
            else gone.on_channel(spelt.get(self._identity(gone.channel), gone.channel))
            for id_, gone in unmet.items()
        }
        former_ids = {gone.id: id_ for id_, gone in now.items()}
        for found in breaks:
            if earlier := unmet.pop(former_ids.get(found.id, ""), None):
                is_same = earlier.values == found.values or earlier.id != found.id
                found.history = "still_open" if is_same else "changed"
                found.first_seen, found.comment = earlier.first_seen, earlier.comment
                found.former_id = earlier.id if earlier.id != found.id else ""
            else:
                found.history = "new"
        return [id_ for id_ in unmet if self._is_fixed(now[id_], mapping_set, names)]

    def added_to(self, report: Report, fixed_ids: set[str]) -> Report:
        """The report, with what is gone and what has drifted."""
        listed = {
            found.id for each in report.properties for found in (*each.breaks, *each.suspects)
        }
        listed |= {
            found.former_id
            for each in report.properties
            for found in (*each.breaks, *each.suspects)
        }
        closed = [
            replace(gone, history="fixed" if id_ in fixed_ids else "not_checked")
            for id_, gone in self.previous.breaks.items()
            if id_ not in listed
        ]
        return replace(
            report,
            closed=closed,
            drift=self._column_drift() + self._value_drift(report.values_seen),
            general_review=report.general_review + self._column_drift(),
            values_seen=self._with_earlier(report.values_seen),
        )

    def _column_drift(self) -> list[ReviewItem]:
        return [
            ReviewItem(
                "DRIFT_COLUMN",
                table.name,
                f'The column "{table.columns[field]}" was in the previous {table.role} table, '
                "and has vanished. What it showed was not checked.",
            )
            for table, field in self._lost_columns
        ]

    def _value_drift(self, values_seen: dict[str, list[str]]) -> list[ReviewItem]:
        return [
            ReviewItem("DRIFT_VALUE", "", f'The {attribute} value "{text}" was never seen before.')
            for attribute, texts in values_seen.items()
            for text in sorted({*texts} - {*self.previous.values_seen.get(attribute, ())})
        ]

    def _with_earlier(self, values_seen: dict[str, list[str]]) -> dict[str, list[str]]:
        """So that a value which goes and comes back is not new a second time."""
        earlier = self.previous.values_seen
        return {name: sorted({*now, *earlier.get(name, ())}) for name, now in values_seen.items()}

    def _is_fixed(self, gone: Break, now: MappingSet, names: NameReport) -> bool:
        if gone.kind not in now.crs or any(row.kind == gone.kind for row in now.set_aside):
            return False
        lost_channel_table = bool(self._lost_roles & {"mappings", "listings"})
        lost_status = any(field in STATUS_FIELDS for _, field in self._lost_columns) or any(
            item.code in ("STATUS_UNKNOWN", "CELL_ERROR") for item in now.review
        )
        if gone.reason == "pms_name":
            return names.pms_verdicts.get((gone.kind, gone.target)) == "agreed"
        if gone.reason == "pair_missing":
            return has_pair(now, gone.channel, gone.target, unquote(gone.id.rpartition("/")[2]))
        if gone.reason == "no_mapping":
            listing = {row.channel for row in now.mappings if row.kind == gone.kind}
            lacking = {gone.channel} if gone.channel in listing else set(gone.channel.split(", "))
            is_held = gone.code in now.crs[gone.kind] or "crs" not in self._lost_roles
            return lacking <= listing and is_held and not lost_status

        on_channel = [
            (row, comparison)
            for row, comparison in zip(now.mappings, now.comparisons, strict=True)
            if (row.channel, row.kind) == (gone.channel, gone.kind)
        ]
        same_code = [(row, comparison) for row, comparison in on_channel if row.code == gone.code]
        if not same_code:  # the mapping was removed, unless its channel or its file was
            was_listing = gone.source.rpartition(":")[0] in self._catalogues
            is_seen = gone.channel in now.listed_channels if was_listing else bool(on_channel)
            is_respelt = NearMisses(row.code for row, _ in on_channel).likely(gone.code)
            return is_seen and not lost_channel_table and not is_respelt
        match gone.reason:
            case "name" | "swap":
                rows = {row for row, _ in same_code}
                verdicts = zip_longest(now.mappings, names.verdicts)
                return all(verdict == "agreed" for row, verdict in verdicts if row in rows)
            case "attribute":
                return all(_now_agrees(gone, comparison) for _, comparison in same_code)
            case "pms_differs":
                targets = {(row.kind, row.target) for row, _ in same_code}
                compared = [c for pms, c in now.pms_comparisons if (pms.kind, pms.code) in targets]
                return bool(compared) and all(_now_agrees(gone, each) for each in compared)
            case "missing_from_pms":
                return gone.kind in now.pms or (now.master_name == "PMS" and not self._lost_roles)
            case "inactive_in_pms":
                return gone.kind in now.pms and not lost_status
            case "not_listed" | "inactive_on_channel":
                is_listed = gone.channel in now.listed_channels and not lost_channel_table
                return is_listed and not lost_status
            case "unsellable":
                return not lost_status
            case "stale_listing":
                note_stands = any(gone.note.startswith(note.text) for note in now.notes)
                return self._notes_read and "notes" not in self._lost_roles and not note_stands
            case "shared_target" | "two_targets":
                return not lost_channel_table
        return True


def _now_agrees(gone: Break, comparison: Comparison) -> bool:
    return set(gone.differing) <= set(comparison.agreeing)


def _lost_roles(before: list[InputTable], now: list[InputTable]) -> set[str]:
    """Where there are fewer tables, or one is gone and others stay. All may be renamed at once."""
    lost = set()
    for role in {table.role for table in before}:
        had, has = ({t.name for t in tables if t.role == role} for tables in (before, now))
        if len(has) < len(had) or (had & has and had - has):
            lost.add(role)
    return lost


def _lost_columns(before: list[InputTable], now: list[InputTable]) -> list[tuple[InputTable, str]]:
    """Against the table of the same name, or else against all the tables of its role."""
    lost = []
    for table in before:
        watched = [field for field in table.columns if field in _SUBJECT_OF]
        peers = [each for each in now if each.role == table.role] if watched else []
        peers = [each for each in peers if each.name == table.name] or peers
        told = {_SUBJECT_OF.get(field) for each in peers for field in each.columns}
        lost += [(table, field) for field in watched if peers and _SUBJECT_OF[field] not in told]
    return lost
