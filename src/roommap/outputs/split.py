"""A report cut down to each property or each channel, to be handed on by itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from roommap.checking.break_list import Break
from roommap.checking.request import SplitBy
from roommap.checking.result import PropertyResult, Report

_LONGEST_STEM = 50  # characters, of up to four bytes each


def parts_of(report: Report, split_by: SplitBy) -> dict[str, Report]:
    """By the name of its workbook. None holds a row of another property or channel."""
    parts = dict(_by_property(report) if split_by == "property" else _by_channel(report))
    met: Counter[str] = Counter()
    named = {}
    for name, part in parts.items():
        stem = re.sub(r"[^\w.-]+", "_", name)[:_LONGEST_STEM]
        met[stem.casefold()] += 1  # Windows and macOS ignore case
        number = f" ({met[stem.casefold()]})" if met[stem.casefold()] > 1 else ""
        named[f"breaks-{stem}{number}.xlsx"] = part
    return named


def _by_property(report: Report) -> Iterator[tuple[str, Report]]:
    closed, settled = defaultdict(list), defaultdict(list)
    for gone in report.closed:
        closed[gone.property_code].append(gone)
    for entry in report.closed_review:
        settled[entry.property_code].append(entry)
    for code, each in report.by_code.items():
        part = _part(report, f"This is the list of property {code} alone.", [each], closed[code])
        yield code, replace(part, general_review=report.general_review, closed_review=settled[code])


def _by_channel(report: Report) -> Iterator[tuple[str, Report]]:
    properties = defaultdict(list)
    for each in report.properties:
        breaks, suspects = _on_each_channel(each.breaks), _on_each_channel(each.suspects)
        for name in {*each.live_channels, *breaks}:
            own = replace(each, breaks=breaks[name], suspects=suspects[name])
            properties[name].append(replace(own, review=[], information=[]))
    closed = _on_each_channel(report.closed)
    for name in sorted(properties):
        remark = (
            f"This is the list of channel {name} alone, without the items to review. "
            "The answer for each property, below, counts all of its channels."
        )
        yield name, _part(report, remark, properties[name], closed[name])


def _on_each_channel(breaks: list[Break]) -> defaultdict[str, list[Break]]:
    on = defaultdict(list)
    for found in breaks:
        for name in found.channels:
            if name == found.channel:
                on[name].append(found)
            else:  # an unmapped product, whose sentence ends with the channels that lack it
                summary = f"{found.summary.removesuffix(f'{found.channel}.')}{name}."
                on[name].append(replace(found, channel=name, summary=summary))
    return on


def _part(
    whole: Report, remark: str, properties: list[PropertyResult], closed: list[Break]
) -> Report:
    return Report(
        checked_on=whole.checked_on,
        standard=whole.standard,
        properties=properties,
        remarks=[remark, "What was read, assumed and compared is in the whole check's workbook."],
        closed=closed,
        annotations=whole.annotations,
        added_columns=whole.added_columns,
    )
