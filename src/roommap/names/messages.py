"""The messages for suspects and candidates. They quote the words that led to the verdict."""

import re
from collections.abc import Iterable

from roommap.names.columns import facts_in
from roommap.names.facts import fact_of
from roommap.names.fit import Clash, Fit, Source
from roommap.names.name import LONGEST_NAME, WORD_PREFIX, read_name, wording_of
from roommap.records import Mapping, Product

_LONGEST_QUOTE = 80
_LABELS = {
    "unit": "kind of unit",
    "word": "name",
    "occupancy": "guests",
    "inclusions": "meals",
    "cancellation": "refund terms",
}
_OF_EVERY_ROOM = ("unit", "occupancy", "children")
"""Facts that may be inferred from a whole name, so a message always quotes both sides."""


def against_target(row: Mapping, product: Product, clashes: list[Clash], master_name: str) -> str:
    why = f": {_differences(row, product, clashes)}" if clashes else ""
    return f"{_named(row)}, but maps to {_titled(product)} in the {master_name}{why}."


def against_itself(row: Mapping, clashes: list[Clash]) -> str:
    return f"{_named(row)}, which its own row contradicts: {_differences(row, row, clashes)}."


def between_masters(crs: Product, pms: Product, clashes: list[Clash]) -> str:
    return (
        f"The PMS calls {crs.kind} {crs.code} {_quoted(pms.name)}, but the CRS calls it "
        f"{_quoted(crs.name)}: {_differences(pms, crs, clashes)}."
    )


def swapped_with(other: Mapping) -> str:
    return f" It seems swapped with {other.code} {_quoted(other.name)} on {other.target}."


def agreements(row: Mapping, marks: Iterable[str], columns: Iterable[str]) -> tuple[str, ...]:
    said = {fact: _words(row, fact) for fact in _facts_of(marks)}
    said |= {name: row.attributes.cells[name].text for name in columns}
    return tuple(f"same {_label(f)} ({_quoted(words)})" for f, words in said.items())


def doubts(row: Mapping, product: Product, fit: Fit) -> tuple[str, ...]:
    unsaid = dict.fromkeys(_words(product, fact) for fact in _facts_of(fit.unstated))
    return (
        *(_differences(row, product, [clash]) for clash in fit.clashes),
        *(f"only {product.code} says {_quoted(words)}" for words in unsaid),
    )


def _facts_of(marks: Iterable[str]) -> list[str]:
    return sorted(set(map(fact_of, marks)))


def _label(fact: str) -> str:
    return _LABELS.get(fact, fact.replace("_", " "))


def fits_better(row: Mapping, sibling: Product, marks: Iterable[str]) -> str:
    words = dict.fromkeys(_words(row, fact) for fact in _facts_of(marks))
    why = f", by {' and '.join(map(_quoted, words))}" if words else ""
    return f" The name fits {_titled(sibling)} better{why}."


def _named(row: Mapping) -> str:
    return f"{row.channel} {row.kind} {row.code} is named {_quoted(row.name)}"


def _titled(product: Product) -> str:
    return f"{product.code} {_quoted(product.name)}" if product.name.strip() else product.code


def _quoted(text: str) -> str:
    words = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f'"{words}"' if len(words) <= _LONGEST_QUOTE else f'"{words[:_LONGEST_QUOTE]}\u2026"'


def _differences(row: Mapping | Product, other: Mapping | Product, clashes: list[Clash]) -> str:
    """Such as: beds "Twin" against "1 King"."""
    said = []
    for fact, _, our_source, their_source in clashes:
        ours = _quoted(_words(row, fact, our_source))
        theirs = _quoted(_words(other, fact, their_source))
        if fact in _OF_EVERY_ROOM or "silence" not in (our_source, their_source):
            said.append(f"{_label(fact)} {ours} against {theirs}")
        elif our_source == "silence":
            said.append(f"only {_speaker(other, 'CRS', row)} says {theirs}")
        else:
            said.append(f"only {_speaker(row, 'PMS', other)} says {ours}")
    return "; ".join(said)


def _speaker(row: Mapping | Product, master: str, other: Mapping | Product) -> str:
    if isinstance(row, Mapping):
        return row.channel
    return row.code if isinstance(other, Mapping) else f"the {master}"


def _words(row: Mapping | Product, fact: str, source: Source = "name") -> str:
    if source == "column":
        return facts_in(row.attributes).wording[fact]
    if fact == "word":
        marks = sorted(read_name(row.kind, row.name).words)
        return " ".join(mark.removeprefix(WORD_PREFIX) for mark in marks)
    words = wording_of(row.kind, row.name).get(fact) or row.name[:LONGEST_NAME]
    as_typed = re.search(r"\W{0,3}".join(map(re.escape, words.split())), row.name[:LONGEST_NAME])
    return as_typed[0] if as_typed else words
