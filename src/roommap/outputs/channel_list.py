"""A channel's workbook goes to an outsider, so it is built from the few columns that may leave.

It holds what is open on that channel: no comment, decision, note or file name of ours, and no
word about another channel.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from roommap.checking.break_list import Break
from roommap.checking.problems import Problem
from roommap.checking.result import COMMENT, ID, SENTENCE, Report
from roommap.outputs import legend
from roommap.outputs.sheet import Sheet, SheetColumn, field, sheet_of
from roommap.outputs.sheets import PROPERTY, says_columns, where_columns

_SENTENCE = re.compile(r'(?:"[^"]*"|[^.]|\.(?! ))+\.? ?')
_QUOTATION = re.compile(r'"[^"]*"')
_REPLY = [field(ID, 16, "detail", "id"), SheetColumn(COMMENT, 36, "typed", lambda _: "")]


@dataclass(frozen=True)
class _Line:
    id: str
    property_code: str
    harm: str
    summary: str


def channel_lists(report: Report) -> Iterator[tuple[str, list[Sheet]]]:
    open_on: dict[str, list[tuple[Problem, Break]]] = defaultdict(list)
    for problem in report.open_problems:
        for item in map(report.items.__getitem__, problem.items):
            if isinstance(item, Break) and item.state == "open":
                for channel in item.channels:
                    open_on[channel].append((problem, _on(channel, item)))
    live = {name for hotel in report.properties for name in hotel.live_channels}
    ignored = {name for hotel in report.properties for name in hotel.ignored_channels}
    censor = _Censor(live | ignored | set(open_on))
    for channel in sorted(live | set(open_on)):
        sheets = _sheets(report, channel, open_on[channel])
        yield channel, [censor.sheet(sheet, channel) for sheet in sheets]


def _on(channel: str, found: Break) -> Break:
    """The break as one channel may see it: an unmapped product's sentence names only that one."""
    if channel == found.channel:
        return found
    summary = f"{found.summary.removesuffix(f'{found.channel}.')}{channel}."
    return structs.replace(found, channel=channel, summary=summary)


def _sheets(report: Report, channel: str, found: list[tuple[Problem, Break]]) -> list[Sheet]:
    lines: dict[str, _Line] = {}
    for problem, item in found:  # a problem's first item on this channel speaks for it
        summary = problem.summary if problem.channels == (channel,) else item.summary
        harm = legend.HARMS[problem.harm][0] + ("" if problem.is_sure else "\nsuspected")
        lines.setdefault(problem.id, _Line(problem.id, problem.property_code, harm, summary))
    sentence = field(SENTENCE, 70, "sentence", "summary")
    brief = [PROPERTY._replace(title="Hotel"), field("Harm", 16, "where", "harm"), sentence]
    title = f"Mapping problems on {channel}, {report.checked_on}"
    sheets = [sheet_of("Problems", [*brief, *_REPLY], list(lines.values()))._replace(title=title)]
    for name, heading in (("Breaks", SENTENCE), ("Suspects", "Why it is suspect")):
        columns = [*where_columns(report), sentence._replace(title=heading), *says_columns(report)]
        own = [item for _, item in found if item.is_suspect == (name == "Suspects")]
        sheets.append(sheet_of(name, [*columns, *_REPLY], own)._replace(prints_in_part=True))
    return sheets


@dataclass
class _Censor:
    """Hides the other channels from a text.

    A sentence that mentions one is dropped. In the first sentence, or inside quotation marks, the
    channel's name becomes an ellipsis instead.
    """

    channels: set[str]

    def sheet(self, sheet: Sheet, own: str) -> Sheet:
        worded = [column.place in ("sentence", "says") for column in sheet.columns]
        rows = [
            [self._text(str(c), own) if is_ else c for c, is_ in zip(row, worded, strict=True)]
            for row in sheet.rows
        ]
        return sheet._replace(rows=rows)

    def _text(self, text: str, own: str) -> str:
        if not self._others(text, own):
            return text
        first, *later = _SENTENCE.findall(text)
        kept = [each for each in later if not self._others(_QUOTATION.sub("", each), own)]
        text = "".join((first, *kept)).rstrip()
        return self._mention.sub(lambda name: own if name[0] == own else "\u2026", text)

    def _others(self, text: str, own: str) -> set[str]:
        return set(self._mention.findall(text)) - {own}

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        longest_first = sorted(self.channels, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
