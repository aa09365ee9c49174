"""Turns leaks, and channels on which a hotel is wholly switched off, into suspects."""

from collections.abc import Container, Iterator

from msgspec import structs

from roommap.names import Suspect
from roommap.records import Leak, Mapping, MappingSet


def leaks_of(mapping_set: MappingSet, had: Container[str]) -> Iterator[Suspect]:
    """`had` are the channels that the hotel had at an earlier check."""
    yield from map(_suspect, mapping_set.leaks)
    for row, sisters_use_it in mapping_set.switched_off:
        if sisters_use_it or row.channel in had:
            why = "its sister hotels sell there" if sisters_use_it else "it sold there before"
            message = f"Every row of this hotel on {row.channel} is switched off, though {why}."
            whole = structs.replace(row, code="", target="", kind="room", name="")
            yield _suspect(Leak("channel_dark", "unmapped_product", whole, message))


def _suspect(leak: Leak) -> Suspect:
    row = leak.evidence
    channel, code, target = (
        (row.channel, row.code, row.target) if isinstance(row, Mapping) else ("", "", row.code)
    )
    return Suspect(
        break_class=leak.break_class,
        reason=leak.reason,
        kind=row.kind,
        channel=channel,
        code=code,
        target=target,
        rows=leak.rows,
        evidence=row,
        message=leak.message,
        resembles=None,
        facts=(),
        differing=(),
    )
