"""A hotel's rooms and rates against its channels, so that anything can be looked up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

import msgspec

from roommap.attributes import Attribute, Attributes, Comparison, compare
from roommap.checking.break_list import LONGEST_NAME, Break
from roommap.checking.coverage import is_compared
from roommap.checking.mistakes import Hotel
from roommap.checking.problems import Problem
from roommap.names import NameReport, Verdict
from roommap.records import KINDS, Kind, MappingSet, Product, source_of

MOST_ROWS = 125_000
"""A check of more mapping rows draws no pictures. They would treble its time and its files."""

Mark = Literal["problem", "decided", "not_compared", "in_step", "absent"]


class _Record(msgspec.Struct, array_like=True, gc=False):
    """Quick to make and small to store, since an estate has hundreds of thousands."""


class Link(_Record):
    """A channel's code and its product, with the first and last checks that saw them linked."""

    channel: str
    kind: Kind
    code: str
    target: str
    first_seen: str
    last_seen: str


class Fact(_Record):
    attribute: Attribute
    text: str
    verdict: Literal["agrees", "differs", "untold", ""]
    """Against the master. Blank for the master's own, or where only this side has the column."""


class Words(_Record):
    """What one system says of a product."""

    code: str
    name: str
    facts: tuple[Fact, ...]
    source: str
    name_verdict: Verdict | None = None


class Cell(_Record):
    mark: Mark
    listings: Sequence[Words]
    problems: Sequence[str]
    earlier: Sequence[Link]
    """Links that have since changed: from these listings, or to this product."""


class Line(_Record):
    kind: Kind
    code: str
    """Blank for the listings that are linked to nothing."""
    crs: Words | None
    pms: Words | None
    notes: list[str]
    cells: list[Cell]
    """One for each live channel."""


_Place = tuple[Kind, str, str]
"""A product's kind and code, and a channel."""


def links_of(mapping_set: MappingSet, earlier: Iterable[Link], today: str) -> list[Link]:
    """The earlier links and today's. One that still stands keeps the day it was first seen."""
    links = {(link.channel, link.kind, link.code, link.target): link for link in earlier}
    for row in mapping_set.mappings:
        key = row.channel, row.kind, row.code, row.target
        links[key] = Link(*key, links[key].first_seen if key in links else today, today)
    return list(links.values())


def picture_of(
    hotel: Hotel,
    names: NameReport,
    breaks: list[Break],
    problems: list[Problem],
    earlier_links: list[Link],
) -> list[Line]:
    now = hotel.mapping_set
    listings, marks = _listings(now, names)
    problems_at: dict[_Place, dict[str, None]] = defaultdict(dict)
    for place, problem in _places(now, breaks, problems):
        problems_at[place][problem.id] = None
        marks[place] = (
            "problem" if problem.state == "open" or marks.get(place) == "problem" else "decided"
        )
    earlier = _earlier(now, earlier_links) if earlier_links else {}

    def cell(place: _Place) -> Cell:
        own, ids = listings.get(place, ()), tuple(problems_at.get(place, ()))
        return Cell(marks.get(place, "absent"), own, ids, earlier.get(place, ()))

    lines = []
    for kind in KINDS:
        master = now.crs.get(kind, {})
        sold = [code for code, product in master.items() if product.sellable and not product.pseudo]
        for code in dict.fromkeys([*sold, *(code for of, code, _ in marks if of == kind)]):
            notes = [str(note) for note in hotel.notes if (kind, code) in note.products]
            cells = [cell((kind, code, channel)) for channel in now.live_channels]
            lines.append(Line(kind, code, *_masters(now, kind, code), notes, cells))
    return lines


def _listings(
    now: MappingSet, names: NameReport
) -> tuple[dict[_Place, list[Words]], dict[_Place, Mark]]:
    """Each listing once, though in the pair layout it has many rows."""
    listings: dict[_Place, list[Words]] = defaultdict(list)
    marks: dict[_Place, Mark] = {}
    met = set()
    rows = [*now.mappings, *now.unmapped_listings, *now.set_aside]
    for row, comparison, name in zip_longest(rows, now.comparisons, names.verdicts):
        place = row.kind, row.target, row.channel
        if (key := (place, row.code, row.name, row.attributes)) in met:
            continue
        met.add(key)
        facts = _facts(row.attributes, comparison)
        listings[place].append(
            Words(row.code, row.name[:LONGEST_NAME], facts, source_of(row), name)
        )
        if comparison and is_compared(comparison, name):
            marks.setdefault(place, "in_step")
        else:
            marks[place] = "not_compared"
    return listings, marks


@lru_cache(maxsize=2**14)
def _facts(attributes: Attributes, comparison: Comparison | None = None) -> tuple[Fact, ...]:
    def fact(name: Attribute, text: str) -> Fact:
        if comparison and name in comparison.differing:
            return Fact(name, text, "differs")
        if comparison and name in comparison.untold:
            return Fact(name, text, "untold")
        return Fact(name, text, "agrees" if comparison and name in comparison.agreeing else "")

    facts = (fact(name, value.text) for name, value in attributes.cells.items())
    return tuple(each for each in facts if each.text or each.verdict)


def _places(
    now: MappingSet, breaks: list[Break], problems: list[Problem]
) -> Iterator[tuple[_Place, Problem]]:
    """The cells that each problem shows in."""
    by_id = {problem.id: problem for problem in problems}
    for found in breaks:
        if found.target or found.code:
            selling = (row.channel for row in now.rows_to[found.kind].get(found.target, ()))
            for channel in found.channels or selling:
                yield (found.kind, found.target, channel), by_id[found.problem]


def _earlier(now: MappingSet, links: list[Link]) -> dict[_Place, list[Link]]:
    present: dict[tuple[str, Kind, str], set[str]] = defaultdict(set)
    for row in now.mappings:
        present[row.channel, row.kind, row.code].add(row.target)
    earlier = defaultdict(list)
    for link in links:
        if link.target not in (targets := present.get((link.channel, link.kind, link.code), set())):
            for target in (link.target, *targets):
                earlier[link.kind, target, link.channel].append(link)
    return earlier


def _masters(now: MappingSet, kind: Kind, code: str) -> tuple[Words | None, Words | None]:
    """What the CRS says, and what the PMS does."""
    master, pms = (each.get(kind, {}).get(code) for each in (now.crs, now.pms))
    if now.master_name == "PMS":
        return None, _words(master, code)
    against = compare(pms.attributes, master.attributes) if pms and master else None
    return _words(master, code), _words(pms, (master and master.pms_code) or code, against)


def _words(product: Product | None, code: str, against: Comparison | None = None) -> Words | None:
    if product is None:
        return None
    facts = _facts(product.attributes, against)
    facts += () if product.sellable else (Fact("status", "not sellable", ""),)
    return Words(code, product.name[:LONGEST_NAME], facts, source_of(product))
