"""Each note with the products and channels that it names, so that it can stand beside them."""

from collections.abc import Collection
from typing import NamedTuple

from roommap import channels
from roommap.notes.events import Concern, Correction, Reading, Repoint
from roommap.records import Kind, MappingSet, Note, source_of

ProductKey = tuple[Kind, str]


class NamedNote(NamedTuple):
    note: Note
    products: frozenset[ProductKey]
    channels: frozenset[str]
    """The live channels that the note is about. If empty, it may be about any."""

    def is_about(self, products: Collection[ProductKey], on: Collection[str]) -> bool:
        is_elsewhere = on and self.channels and self.channels.isdisjoint(on)
        return not (is_elsewhere or self.products.isdisjoint(products))

    def __str__(self) -> str:
        note = self.note
        facts = filter(None, (note.channel, note.date, note.progress, source_of(note)))
        return f'"{note.text}" ({", ".join(facts)})'


def named_notes(mapping_set: MappingSet, readings: list[tuple[Note, Reading]]) -> list[NamedNote]:
    if not mapping_set.notes:
        return []
    from roommap.notes.naming import products_named  # its word lists are slow to load

    reading_of = dict(readings)
    live = {channels.identity(name): name for name in mapping_set.live_channels}
    named = []
    for note in mapping_set.notes:
        products = products_named(note, mapping_set)
        on = {live.get(channels.identity(note.channel), "")} - {""}
        match reading_of.get(note):
            case Repoint(room, _):
                products.add(("room", room))
            case Correction(row):
                products.add((row.kind, row.target))
            case Concern(kind, code, concerned):
                products.add((kind, code))
                on |= concerned
        named.append(NamedNote(note, frozenset(products), frozenset(on)))
    return named
