"""Which breaks have one cause, so that one edit may mend them all."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from roommap.attributes import compare
from roommap.records import Finding

_MOST_VERSIONS = 8
"""How many different descriptions of one product a finding is tried against."""


def first_of_each_cause(findings: list[Finding]) -> Iterator[int]:
    """For each finding, the index of the first that has its cause."""
    firsts: dict[Hashable, list[int]] = defaultdict(list)
    for index, finding in enumerate(findings):
        earlier = firsts[finding.break_class, finding.reason, finding.kind, _at_fault(finding)]
        for first in earlier[:_MOST_VERSIONS]:
            if _say_the_same(finding, findings[first]):
                yield first
                break
        else:
            earlier.append(index)
            yield index


def _at_fault(finding: Finding) -> Hashable:
    match finding.reason:
        case "shared_target":
            return finding.channel, finding.target
        case "two_targets":
            return finding.channel, finding.code
        case "no_target" | "not_listed" | "inactive_on_channel":
            return finding.channel, finding.code, finding.target
    return finding.target, finding.differing


def _say_the_same(one: Finding, other: Finding) -> bool:
    """Whether two rows differ from the master in the same way, and so have one cause."""
    if one.reason != "attribute":
        return True
    between = compare(one.rows[0].attributes, other.rows[0].attributes)
    return set(one.differing).isdisjoint(between.differing)
