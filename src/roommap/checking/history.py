"""Following each break from one check to the next: new, still open, changed or gone."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from roommap.checking import drift
from roommap.checking.break_list import FIXED, LISTED_ONCE, Break, Closure
from roommap.checking.closures import Losses, Recheck
from roommap.checking.previous import Previous
from roommap.checking.result import InputTable, Report
from roommap.inputs.fields import STATUS_FIELDS
from roommap.names import NameReport
from roommap.records import MappingSet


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
        self._earlier_at: dict[str, list[Break]] = defaultdict(list)
        for earlier in previous.breaks.values():
            self._earlier_at[earlier.property_code].append(earlier)
        self._lost_columns = drift.lost_columns(previous.inputs, inputs)
        self._losses = Losses(
            roles=drift.lost_roles(previous.inputs, inputs) | (set() if notes_read else {"notes"}),
            status=any(field in STATUS_FIELDS for _, field in self._lost_columns),
            catalogues={table.name for table in previous.inputs if table.role == "listings"},
        )

    def follow(
        self, mapping_set: MappingSet, names: NameReport, breaks: list[Break]
    ) -> list[tuple[str, Closure]]:
        """Give each break its past, and say why each earlier one of this property is gone."""
        earlier_here = self._earlier_at.get(mapping_set.property_code, [])
        spelling = self._respellings(mapping_set, earlier_here)
        unmet = {}
        for earlier in earlier_here:
            as_now = earlier.respelt(spelling) if spelling else earlier
            unmet[as_now.id] = earlier, as_now
        for found in breaks:
            if found.id in unmet:
                _continue(found, *unmet.pop(found.id))
            else:
                found.history = "new"
        if not unmet:
            return []
        recheck = Recheck(mapping_set, names, breaks, self._losses)
        return [(earlier.id, recheck.closure(as_now)) for earlier, as_now in unmet.values()]

    def channels_of(self, mapping_set: MappingSet) -> set[str]:
        """Those that the property had last time, or had already lost then."""
        code = mapping_set.property_code
        dark = (
            each.channel for each in self._earlier_at.get(code, ()) if each.reason == "channel_dark"
        )
        return {*self.previous.live_channels.get(code, ()), *dark}

    def _respellings(self, now: MappingSet, earlier: list[Break]) -> dict[str, str]:
        """The present spelling of each channel that had another. Two that were live stay two."""
        live = set(now.live_channels)
        named = {channel for each in earlier for channel in each.channels}
        if named <= live:
            return {}
        before = set(self.previous.live_channels.get(now.property_code, ()))
        spelt = {self._identity(name): name for name in now.live_channels}
        pairs = ((old, spelt.get(self._identity(old))) for old in named - live)
        return {old: new for old, new in pairs if new and not {old, new} <= before}

    def added_to(self, report: Report, closures: dict[str, Closure]) -> Report:
        """The report, with what is gone, what has drifted and what people have typed."""
        listed = [found for each in report.properties for found in (*each.breaks, *each.suspects)]
        new_ids = {found.former_id or found.id: found.id for found in listed}
        closed = [
            _closed(gone, closures.get(id_, "not_compared"))
            for id_, gone in self.previous.breaks.items()
            if id_ not in new_ids and gone.closure not in LISTED_ONCE
        ]
        typed, seen = self.previous.annotations, self.previous.values_seen
        column_drift = drift.column_drift(self._lost_columns)
        report = replace(
            report,
            closed=closed,
            drift=column_drift + drift.value_drift(seen, report.values_seen),
            general_review=report.general_review + column_drift,
            values_seen=drift.ever_seen(seen, report.values_seen),
            annotations={id_: cells for id_, cells in typed.cells.items() if id_ not in new_ids}
            | {new_ids[id_]: cells for id_, cells in typed.cells.items() if id_ in new_ids},
            added_columns=typed.added_columns,
            answers=self.previous.answers,
        )
        gone = typed.cells.keys() - {entry.id for entry in (*report.review, *report.notices)}
        report.annotated([*listed, *closed])
        report.closed_review.extend(
            report.annotated([entry for entry in self.previous.review if entry.id in gone])
        )
        return report


def _continue(found: Break, earlier: Break, as_now: Break) -> None:
    """A digest covers the channel's spelling, so it is compared under the earlier one."""
    is_same = found.channel == as_now.channel and found.values_on(earlier.channel) == earlier.values
    found.history = "still_open" if is_same else "changed"
    found.first_seen = earlier.first_seen
    found.former_id = earlier.id if earlier.id != found.id else ""
    if is_same:
        found.former_values = tuple(
            sorted({earlier.values, *earlier.former_values} - {found.values})
        )


def _closed(gone: Break, closure: Closure) -> Break:
    return replace(gone, history="fixed" if closure in FIXED else "not_checked", closure=closure)
