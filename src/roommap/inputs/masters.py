"""Rules that a master and a note obey, whichever format they came in."""

from collections.abc import Iterable

from msgspec import structs

from roommap.attributes import NOTHING_SAID, compare
from roommap.errors import Fault
from roommap.notes.events import MAX_NOTE_CHARACTERS
from roommap.records import Master, Note, Product, source_of


def index_master(products: Iterable[Product], error_code: str) -> tuple[Master, list[Fault]]:
    """Index by kind and code. A code may be held twice only if both rows mean the same."""
    master: Master = {"room": {}, "rate": {}}
    problems = []
    for product in products:
        first = master[product.kind].setdefault(product.code, product)
        if first is product:
            continue
        if not _conflict(first, product):
            # A retired copy, or a bare mention, gives way.
            master[product.kind][product.code] = max(first, product, key=_standing)
        else:
            master[product.kind][product.code] = structs.replace(first, attributes=NOTHING_SAID)
            message = (
                f"{product.kind} {product.code} is held twice with different attributes, "
                f"at {source_of(first)} and {source_of(product)}"
            )
            problems.append(Fault(error_code, message, source_of(product)))
    return master, problems


def _conflict(one: Product, other: Product) -> bool:
    comparison = compare(one.attributes, other.attributes)
    ours, theirs = one.attributes.cells, other.attributes.cells
    return bool(comparison.differing) or any(
        ours[name].text.lower() != theirs[name].text.lower() for name in comparison.untold
    )


def _standing(product: Product) -> tuple[int, bool]:
    return len(product.attributes.cells), product.sellable


def overlong_notes(notes: Iterable[Note], error_code: str) -> list[Fault]:
    limit = f"the limit is {MAX_NOTE_CHARACTERS:,}"
    return [
        Fault(error_code, f"a note of {len(note.text):,} characters; {limit}", source_of(note))
        for note in notes
        if len(note.text) > MAX_NOTE_CHARACTERS
    ]
