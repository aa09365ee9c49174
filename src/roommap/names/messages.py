"""The sentences of a suspect, which say what words decided."""

import re
from collections.abc import Iterable

from roommap.names.fit import Clash, Fit, column_facts
from roommap.names.name import LONGEST_NAME, read_name, wording_of
from roommap.records import Mapping, Product

_LONGEST_QUOTE = 80
_LABELS = {"unit": "kind of unit", "word": "name", "refund": "refund terms"}
_FACT_OF_MARK = {
    "bed": "beds",
    "sleeps": "guests",
    "plain": "guests",
    "tier": "grade",
    "deadline": "refund",
}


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
    return tuple(f"same {_LABELS.get(f, f)} ({_quoted(words)})" for f, words in said.items())


def doubts(row: Mapping, product: Product, fit: Fit) -> tuple[str, ...]:
    unsaid = dict.fromkeys(_words(product, fact) for fact in _facts_of(fit.unstated))
    return (
        *(_differences(row, product, [clash]) for clash in fit.clashes),
        *(f"only {product.code} says {_quoted(words)}" for words in unsaid),
    )


def _facts_of(marks: Iterable[str]) -> list[str]:
    kinds = sorted(mark.partition(":")[0] for mark in marks)
    return [_FACT_OF_MARK.get(kind, kind) for kind in kinds]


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
    for fact, _, is_with_column in clashes:
        columns = column_facts(other.attributes).wording
        ours, theirs = _words(row, fact), columns[fact] if is_with_column else _words(other, fact)
        said.append(f"{_LABELS.get(fact, fact)} {_quoted(ours)} against {_quoted(theirs)}")
    return "; ".join(said)


def _words(row: Mapping | Product, fact: str) -> str:
    if fact == "word":
        return " ".join(sorted(read_name(row.kind, row.name).words))
    words = wording_of(row.kind, row.name).get(fact) or row.name[:LONGEST_NAME]
    as_typed = re.search(r"\W{0,3}".join(map(re.escape, words.split())), row.name[:LONGEST_NAME])
    return as_typed[0] if as_typed else words
