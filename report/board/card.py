"""One card of the board, whether it is of a packet or of a hotel, and how it is set out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from report.charts.colours import run_colours
from report.parts.runs import named, record
from report.parts.text import tag
from roommap.evaluation.runs import Run

_PLAIN_LINE = Markup('<span data-line="{}">{}\n</span>')

Colours = Mapping[str, str]
"""By name, the colour of every run on the card's corpus, in the order of the legend."""


class Line(NamedTuple):
    number: int | None
    """None for a heading."""
    text: str
    mark: str = ""
    """`keyed` shows a break, and `deciding` is a note that changes the answer. Both are shaded.
    `context` is not: it only puts the line into an excerpt."""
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

    def row(self, colours: Colours, file: str) -> Node:
        """The closed card. Its body is fetched from `file` when it is opened."""
        shares = self._shares_right()
        facts = {
            "corpus": self.corpus,
            "family": self.families,
            "class": self.break_class,
            "shareRight": shares,
            "misses": [
                [said.run.name, *miss]
                for said in self.said
                if said.cause
                # A refused set with no break is a miss, though no row of it is missed.
                for miss in said.misses or [Miss(said.cause, "")]
            ],
        }
        marks = (_mark(name, colour, shares.get(name)) for name, colour in colours.items())
        return h.details(
            ".item",
            id=self.anchor,
            data_file=file,
            data_facts=json.dumps(facts),
        )[
            h.summary[
                h.b[self.id],
                h.span[", ".join(self.families)],
                h.span(".class")[self.break_class.replace("_", " ")],
                h.span(".marks")[marks],
            ]
        ]

    def body(self, colours: Colours) -> Node:
        answers = (_answer(said, colours) for said in self.said)
        return [self._key(), answers, _listing(self.lines, colours), self.editor]

    def excerpt(self, said: Said) -> Node:
        """One run's answer, after the lines that bear on it. A miss already quotes the key."""
        lines, colours = self.lines_bearing_on(said), run_colours([said.run])
        key = None if said.cause else self._key()
        return [_listing(lines, colours) if lines else None, key, _answer(said, colours)]

    def lines_bearing_on(self, said: Said) -> list[Line]:
        shown: list[Line] = []
        heading = None
        for line in self.lines:
            cited = [run for run in line.cited_by if run is said.run]
            if line.number is None:
                heading = line
            elif line.mark or cited:
                shown += filter(None, [heading, line._replace(cited_by=cited)])
                heading = None
        return shown

    def _key(self) -> Node:
        return h.div(".said")[h.b["The key"], h.div(".answer")[self.key]]

    def _shares_right(self) -> dict[str, float]:
        """By run name. A run that repeats its tries may be right on only some of them."""
        tries: dict[str, list[bool]] = {}
        for said in self.said:
            tries.setdefault(said.run.name, []).append(not said.cause)
        return {name: sum(right) / len(right) for name, right in tries.items()}


def named_in_colour(run: Run, colours: Colours) -> Node:
    return h.span(".run-colour", style=f"--arm: {colours[run.name]}")[named(run)]


def _mark(run_name: str, colour: str, share_right: float | None) -> Node:
    state = "unreached" if share_right is None else "right" if share_right == 1 else "missed"
    return h.i(class_=state, style=f"--arm: {colour}", role="img", title=f"{run_name}: {state}")


def _answer(said: Said, colours: Colours) -> Node:
    grade = tag(said.cause, "bad") if said.cause else tag("right", "good")
    source = None if said.run.model else h.small[record(said.run)]
    who = h.div[named_in_colour(said.run, colours), source, " ", grade]
    return h.div(".said")[who, h.div(".answer")[said.answer]]


def _listing(lines: list[Line], colours: Colours) -> Node:
    return h.pre(".listing")[(_line(line, colours) for line in lines)]


def _line(line: Line, colours: Colours) -> Node:
    if line.number is None:
        return h.b[line.text, "\n"]
    if not line.mark and not line.cited_by:
        return _PLAIN_LINE.format(line.number, line.text)  # Most lines: htpy is slower.
    stripes = (
        h.i(style=f"--arm: {colours[run.name]}; --place: {place}", title=f"cited by {run.name}")
        for place, run in enumerate(line.cited_by)
    )
    return h.span(class_=line.mark, data_line=line.number)[stripes, line.text, "\n"]
