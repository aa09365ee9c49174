"""One card of the board, whether it is of a packet or of a hotel, and how it is set out."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from report.parts.runs import colour, named, record
from report.parts.text import tag
from roommap.evaluation.runs import Run

_PLAIN_LINE = Markup('<span data-line="{}">{}\n</span>')


class Line(NamedTuple):
    number: int | None
    """None for a heading."""
    text: str
    mark: str = ""
    """`keyed`, `deciding` for a note that changes the answer, or `context`, which is not drawn."""
    cited_by: Sequence[Run] = ()


class Miss(NamedTuple):
    """What the board's filters look for."""

    cause: str
    where: str
    """A packet's graded field, or a hotel's kind of evidence."""


@dataclass(frozen=True)
class Said:
    run: Run
    cause: str | None
    misses: list[Miss]
    answer: Node


@dataclass(frozen=True)
class Card:
    corpus: str
    id: str
    families: list[str]
    break_class: str
    """Empty for a hotel, whose key has no classes."""
    key: Node
    said: list[Said]
    lines: list[Line]
    words: str
    """Its notes and names, for the search box."""
    editor: Node = None

    @property
    def anchor(self) -> str:
        return f"{self.corpus}/{self.id}"

    def row(self, runs: Iterable[Run], file: str) -> Node:
        """The closed card. Its body is fetched from `file` when it is opened."""
        misses = [[said.run.name, *miss] for said in self.said for miss in said.misses]
        facts = {"corpus": self.corpus, "family": self.families, "class": self.break_class}
        return h.details(
            ".item",
            id=self.anchor,
            data_file=file,
            data_facts=json.dumps(facts | {"misses": misses}),
        )[
            h.summary[
                h.b[self.id],
                h.span[", ".join(self.families)],
                h.span(".class")[self.break_class.replace("_", " ")],
                h.span(".marks")[map(self._mark, runs)],
            ]
        ]

    def body(self) -> Node:
        return [self._key(), map(_answer, self.said), _listing(self.lines), self.editor]

    def excerpt(self, said: Said) -> Node:
        """One run's answer, after only the lines that bear on it."""
        shown: list[Line] = []
        heading = None
        for line in self.lines:
            cited = [run for run in line.cited_by if run is said.run]
            if line.number is None:
                heading = line
            elif line.mark or cited:
                shown += filter(None, [heading, line._replace(cited_by=cited)])
                heading = None
        return [_listing(shown) if shown else None, self._key(), _answer(said)]

    def _key(self) -> Node:
        return h.div(".said")[h.b["The key"], h.div(".answer")[self.key]]

    def _mark(self, run: Run) -> Node:
        causes = [said.cause for said in self.said if said.run is run]
        state = "missed" if any(causes) else "right" if causes else "unreached"
        return h.i(class_=state, style=colour(run), role="img", title=f"{run.name}: {state}")


def _answer(said: Said) -> Node:
    grade = tag(said.cause, "bad") if said.cause else tag("right", "good")
    source = None if said.run.model else h.small[record(said.run)]
    return h.div(".said")[h.div[named(said.run), source, " ", grade], h.div(".answer")[said.answer]]


def _listing(lines: list[Line]) -> Node:
    return h.pre(".listing")[map(_line, lines)]


def _line(line: Line) -> Node:
    if line.number is None:
        return h.b[line.text, "\n"]
    if not line.mark and not line.cited_by:
        return _PLAIN_LINE.format(line.number, line.text)  # Quicker, for the many that are plain.
    stripes = (
        h.i(style=f"{colour(run)}; --place: {place}", title=f"cited by {run.name}")
        for place, run in enumerate(line.cited_by)
    )
    return h.span(class_=line.mark, data_line=line.number)[stripes, line.text, "\n"]
