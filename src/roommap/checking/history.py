"""New, still open, changed or fixed. What was not looked at again never reads as fixed."""

from collections import Counter, defaultdict
from dataclasses import replace

from roommap.attributes import ATTRIBUTES, Comparison
from roommap.checking.break_list import Break
from roommap.checking.previous import Previous
from roommap.checking.report import InputTable
from roommap.records import MappingSet, ReviewItem

_STATUS_FIELDS = {"status", "inactive", "pseudo", "expires"}
_WATCHED_FIELDS = {*ATTRIBUTES, *_STATUS_FIELDS}


class History:
    def __init__(self, previous: Previous, inputs: list[InputTable], *, notes_read: bool) -> None:
        self.previous = previous
        self._notes_read = notes_read
        self._earlier_at: dict[str, list[Break]] = defaultdict(list)
        for earlier in previous.breaks.values():
            self._earlier_at[earlier.property_code].append(earlier)
        lost = Counter(t.role for t in previous.inputs) - Counter(t.role for t in inputs)
        self._lost_channel_table = bool(lost["mappings"] or lost["listings"])
        self._lost_notes = bool(lost["notes"])
        self._lost_columns = _lost_columns(previous.inputs, inputs)

    def follow(self, mapping_set: MappingSet, breaks: list[Break]) -> list[str]:
        """Give each break its past, and return the ids of this property's that are fixed."""
        unmet = {each.id: each for each in self._earlier_at.get(mapping_set.property_code, ())}
        for found in breaks:
            if earlier := unmet.pop(found.id, None):
                found.history = "still_open" if earlier.values == found.values else "changed"
                found.first_seen, found.comment = earlier.first_seen, earlier.comment
            else:
                found.history = "new"
        return [id_ for id_, gone in unmet.items() if self._is_fixed(gone, mapping_set)]

    def closed(self, listed_ids: set[str], fixed_ids: set[str]) -> list[Break]:
        return [
            replace(gone, history="fixed" if id_ in fixed_ids else "not_checked")
            for id_, gone in self.previous.breaks.items()
            if id_ not in listed_ids
        ]

    def column_drift(self) -> list[ReviewItem]:
        return [
            ReviewItem(
                "DRIFT_COLUMN",
                table.name,
                f'The column "{table.columns[field]}" was in the previous {table.role} table, '
                "and has vanished. What it showed was not checked.",
            )
            for table, field in self._lost_columns
        ]

    def value_drift(self, values_seen: dict[str, list[str]]) -> list[ReviewItem]:
        return [
            ReviewItem("DRIFT_VALUE", "", f'The {attribute} value "{text}" was never seen before.')
            for attribute, texts in values_seen.items()
            for text in sorted({*texts} - {*self.previous.values_seen.get(attribute, ())})
        ]

    def with_earlier(self, values_seen: dict[str, list[str]]) -> dict[str, list[str]]:
        """So that a value which goes and comes back is not new a second time."""
        earlier = self.previous.values_seen
        return {name: sorted({*now, *earlier.get(name, ())}) for name, now in values_seen.items()}

    def _is_fixed(self, gone: Break, now: MappingSet) -> bool:
        if gone.kind not in now.crs:
            return False
        lost_status = any(field in _STATUS_FIELDS for _, field in self._lost_columns)
        if gone.reason == "no_mapping":
            listing = {row.channel for row in now.mappings if row.kind == gone.kind}
            lacking = {gone.channel} if gone.channel in listing else set(gone.channel.split(", "))
            return lacking <= listing and not lost_status

        on_channel = [
            (row, comparison)
            for row, comparison in zip(now.mappings, now.comparisons, strict=True)
            if (row.channel, row.kind) == (gone.channel, gone.kind)
        ]
        same_code = [(row, comparison) for row, comparison in on_channel if row.code == gone.code]
        if not same_code:  # the mapping was removed, unless its channel or its file was
            return bool(on_channel) and not self._lost_channel_table
        match gone.reason:
            case "attribute":
                return all(_now_agrees(gone, comparison) for _, comparison in same_code)
            case "pms_differs":
                targets = {(row.kind, row.target) for row, _ in same_code}
                compared = [c for pms, c in now.pms_comparisons if (pms.kind, pms.code) in targets]
                return bool(compared) and all(_now_agrees(gone, each) for each in compared)
            case "missing_from_pms":
                return gone.kind in now.pms
            case "unsellable":
                return not lost_status
            case "stale_listing":
                note_stands = any(gone.note.startswith(note.text) for note in now.notes)
                return self._notes_read and not self._lost_notes and not note_stands
            case "shared_target" | "two_targets":
                return not self._lost_channel_table
        return True


def _now_agrees(gone: Break, comparison: Comparison) -> bool:
    return set(gone.differing) <= set(comparison.agreeing)


def _lost_columns(before: list[InputTable], now: list[InputTable]) -> list[tuple[InputTable, str]]:
    """Against the table of the same name, or else against all the tables of its role."""
    lost = []
    for table in before:
        peers = [each for each in now if each.role == table.role] if table.columns else []
        peers = [each for each in peers if each.name == table.name] or peers
        fields = {field for each in peers for field in each.columns}
        watched = (field for field in table.columns if field in _WATCHED_FIELDS)
        lost += [(table, field) for field in watched if peers and field not in fields]
    return lost
