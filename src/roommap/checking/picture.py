"""A hotel's rooms and rates against its channels, so that anything can be looked up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple, get_args

from roommap.attributes import Comparison
from roommap.checking.break_list import LONGEST_NAME, Break
from roommap.checking.coverage import is_compared
from roommap.checking.mistakes import Hotel
from roommap.checking.problems import Problem
from roommap.names import NameReport, Verdict
from roommap.records import KINDS, Kind, Mapping, MappingSet, Product, source_of

MOST_ROWS = 250_000
"""A check of more mapping rows draws no pictures. They would double its time and its files."""

Mark = Literal["problem", "decided", "not_compared", "in_step", "absent"]
_MARKS: tuple[Mark, ...] = get_args(Mark)
"""Of a cell's several marks, the first in this order shows."""


class Link(NamedTuple):
    """That a channel's code led to a product, between two checks."""

    channel: str
    kind: Kind
    code: str
    target: str
    first_seen: str
    last_seen: str


class Words(NamedTuple):
    """What one system says of a product."""

    code: str
    name: str
    says: str
    source: str
    compared: str = ""
    """Of a channel's listing: what was held against the master."""


class Cell(NamedTuple):
    mark: Mark
    listings: list[Words]
    problems: list[str]
    earlier: list[Link]
    """What its listings led to before, and what else led here."""


class Line(NamedTuple):
    kind: Kind
    code: str
    """Blank for the listings that are linked to nothing."""
    crs: Words | None
    pms: Words | None
    notes: list[str]
    cells: list[Cell]
    """One for each live channel."""

    @property
    def name(self) -> str:
        return next((words.name for words in (self.crs, self.pms) if words and words.name), "")


_Place = tuple[Kind, str, str]
"""A product's kind and code, and a channel."""


def links_of(mapping_set: MappingSet, earlier: Iterable[Link], today: str) -> list[Link]:
    """The earlier links and today's. One that still stands keeps the day it was first seen."""
    links = {link[:4]: link for link in earlier}
    for row in mapping_set.mappings:
        key = row.channel, row.kind, row.code, row.target
        links[key] = Link(*key, links[key].first_seen if key in links else today, today)
    return list(links.values())


def picture_of(
    hotel: Hotel, names: NameReport, breaks: list[Break], problems: list[Problem], links: list[Link]
) -> list[Line]:
    now = hotel.mapping_set
    listings, marks = _listings(now, names)
    problems_at: dict[_Place, dict[str, None]] = defaultdict(dict)
    for place, problem in _places(now, breaks, problems):
        problems_at[place][problem.id] = None
        marks[place].add("problem" if problem.state == "open" else "decided")
    earlier = _earlier(now, links)

    def cell(place: _Place) -> Cell:
        mark = min(marks.get(place, ("absent",)), key=_MARKS.index)
        own = list(listings[place].values()) if place in listings else []
        return Cell(mark, own, list(problems_at.get(place, ())), earlier.get(place, []))

    lines = []
    for kind in KINDS:
        master, pms = now.crs.get(kind, {}), now.pms.get(kind, {})
        sold = [code for code, product in master.items() if product.sellable and not product.pseudo]
        for code in dict.fromkeys([*sold, *(code for of, code, _ in marks if of == kind)]):
            masters = _words(master.get(code)), _words(pms.get(code))
            crs, in_pms = masters if now.master_name == "CRS" else masters[::-1]
            notes = [str(note) for note in hotel.notes if (kind, code) in note.products]
            cells = [cell((kind, code, channel)) for channel in now.live_channels]
            lines.append(Line(kind, code, crs, in_pms, notes, cells))
    return lines


def _listings(
    now: MappingSet, names: NameReport
) -> tuple[dict[_Place, dict[object, Words]], dict[_Place, set[Mark]]]:
    listings: dict[_Place, dict[object, Words]] = defaultdict(dict)
    marks: dict[_Place, set[Mark]] = defaultdict(set)
    rows = [*now.mappings, *now.unmapped_listings, *now.set_aside]
    for row, comparison, name in zip_longest(rows, now.comparisons, names.verdicts):
        place = row.kind, row.target, row.channel
        marks[place].add(
            "in_step" if comparison and is_compared(comparison, name) else "not_compared"
        )
        if (key := (row.code, row.name, row.attributes)) not in listings[place]:
            listings[place][key] = _listing(row, comparison, name)
    return listings, marks


def _listing(row: Mapping, comparison: Comparison | None, name: Verdict | None) -> Words:
    compared = [*comparison.agreeing, *comparison.differing] if comparison else []
    compared += ["name"] if name in ("agreed", "differed") else []
    said = row.name[:LONGEST_NAME], str(row.attributes)
    return Words(row.code, *said, source_of(row), ", ".join(compared).replace("_", " "))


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
        if link.target not in (targets := present.get(link[:3], set())):
            for target in (link.target, *targets):
                earlier[link.kind, target, link.channel].append(link)
    return earlier


def _words(product: Product | None) -> Words | None:
    if product is None:
        return None
    says = f"{product.attributes}{'' if product.sellable else ' (not sellable)'}".strip()
    return Words(product.code, product.name[:LONGEST_NAME], says, source_of(product))
