"""One sentence for a suspect, which says what words decided."""

from roommap.names.fit import Clash, Fit, column_facts
from roommap.names.reading import read_name, wording_of
from roommap.records import Mapping, Product

_LONGEST_QUOTE = 80
_LABELS = {"unit": "kind of unit", "word": "name", "refund": "refund terms"}


def quoted(text: str) -> str:
    words = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f'"{words}"' if len(words) <= _LONGEST_QUOTE else f'"{words[:_LONGEST_QUOTE]}\u2026"'


def titled(product: Product) -> str:
    return f"{product.code} {quoted(product.name)}" if product.name.strip() else product.code


def differences(row: Mapping | Product, other: Mapping | Product, clashes: list[Clash]) -> str:
    """Such as: beds "Twin" against "1 King"."""
    said = []
    for fact, _, is_with_column in clashes:
        theirs = (
            column_facts(other.attributes).wording[fact] if is_with_column else _words(other, fact)
        )
        said.append(
            f"{_LABELS.get(fact, fact)} {quoted(_words(row, fact))} against {quoted(theirs)}"
        )
    return "; ".join(said)


def likeness(row: Mapping, own: Fit, sibling: Fit) -> str:
    """The words of a name that a sibling bears out, and its target does not."""
    kinds = sorted({mark.partition(":")[0] for mark in sibling.shared - own.shared})
    facts = {
        "bed": "beds",
        "sleeps": "guests",
        "plain": "guests",
        "tier": "grade",
        "deadline": "refund",
    }
    return ", ".join(dict.fromkeys(quoted(_words(row, facts.get(kind, kind))) for kind in kinds))


def _words(row: Mapping | Product, fact: str) -> str:
    if fact == "word":
        return " ".join(sorted(read_name(row.kind, row.name).words))
    return wording_of(row.kind, row.name).get(fact) or row.name
