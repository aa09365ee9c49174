"""Which of the plan's doubts are worth a person's time: those that would change the findings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial

from roommap.breaks import find_breaks
from roommap.errors import DataError
from roommap.exports.estate import Estate
from roommap.inputs.fields import answer_line
from roommap.names import read_names
from roommap.plan.record import Doubt
from roommap.records import ReviewItem
from roommap.terminal import counted

_ROWS_FOR_TRIALS, _MOST_TRIALS = 100_000, 20
"""Past either, the remaining doubts are asked without a trial."""

_Found = frozenset[tuple[object, ...]]


def questions_among(
    doubts: Iterable[Doubt], estate_with: Callable[[Mapping[str, str]], Estate | None], rows: int
) -> Iterator[ReviewItem]:
    """`estate_with` reads the files again with more answers, if they then make an estate."""
    meanwhile = cache(partial(_found, estate_with, {}))
    is_system_asked = False
    for trials, doubt in enumerate(doubts, start=1):
        # One answer says which of two masters is which, for all of their tables.
        is_about_systems = {*doubt.choices[:2]} == {"CRS", "PMS"}
        if is_about_systems and is_system_asked:
            continue
        effect = "The findings may depend on it."
        if trials <= _MOST_TRIALS and (trials + 1) * rows <= _ROWS_FOR_TRIALS:
            runner_up = doubt.choices[1] if doubt.choices else "another channel"
            before, after = meanwhile(), _found(estate_with, {doubt.key: runner_up})
            if after is None or after == before:
                continue
            if doubt.choices and before is not None:
                gone, new = counted(len(before - after), "finding"), len(after - before)
                effect = f'With "{runner_up}", {gone} would go and {new:,} would come.'
        is_system_asked |= is_about_systems
        message = f"{doubt.question} {effect}"
        yield ReviewItem(
            "TABLE_QUESTION",
            doubt.source,
            message,
            answer_line(doubt.key),
            doubt.key,
            doubt.choices,
        )


def _found(
    estate_with: Callable[[Mapping[str, str]], Estate | None], answers: Mapping[str, str]
) -> _Found | None:
    """None if the files cannot be checked when read in that way."""
    with suppress(DataError):
        if estate := estate_with(answers):
            found: set[tuple[object, ...]] = set()
            for mapping_set in map(estate.mapping_set, estate.contents.property_codes):
                findings = find_breaks(mapping_set, [])
                suspects = (
                    read_names(mapping_set, findings).suspects if mapping_set.has_names else []
                )
                owner = mapping_set.property_code
                found |= {(owner, f.break_class, f.channel, f.code, f.target) for f in findings}
                found |= {(owner, s.reason, s.channel, s.code, s.target) for s in suspects}
                for leak in mapping_set.leaks:
                    row = leak.evidence
                    found.add((owner, leak.reason, getattr(row, "channel", row.kind), row.code))
            return frozenset(found)
    return None
