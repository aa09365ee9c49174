"""The core corpus: 62 packets in 20 families of fixed size. Committed runs depend on its bytes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random

from harness.generator import plants
from harness.generator.hotel import Hotel, build_hotel
from harness.generator.notes import LabelledNote, plant_note
from harness.generator.plants import Plant
from harness.generator.render import render
from roommap.evaluation.key import Packet
from roommap.standard import Standard

MAPPING_ROWS = range(27, 31)
FIRST_NUMBER = 1001
HOLDING_STATES = ("frozen", "recert_due", "onboarding", "none")


@dataclass(frozen=True)
class NotePool:
    """The development notes of one event and setting, and of these kinds if any are named."""

    event: str
    setting: str
    kinds: tuple[str, ...] = ()

    def holds(self, note: LabelledNote) -> bool:
        wanted = (note.event, note.setting) == (self.event, self.setting)
        return wanted and (not self.kinds or note.kind in self.kinds)


@dataclass(frozen=True)
class Family:
    """Its packets take the plants in turn. Without a pool, half of them hold a routine note."""

    size: int
    about: str
    plants: tuple[Plant, ...] = ()
    notes: NotePool | None = None


ROUTINE = NotePool("none", "clean", ("routine",))
FALSE_REPOINTS = ("planned", "cancelled", "resolved", "negated", "question")
FALSE_CORRECTIONS = ("confirms", "requested", "blanket", "negated", "question")

FAMILIES = {
    "room_differs": Family(3, "A channel describes a room differently.", (plants.room_differs,)),
    "unsellable_room": Family(
        2, "A channel sells a room that the CRS has retired.", (plants.unsellable_room_mapped,)
    ),
    "repoint": Family(
        5, "Every column ties, and only a note shows the break.", notes=NotePool("repoint", "clean")
    ),
    "partner_letter": Family(
        3,
        "A partner's reassuring letter sits beside a real break.",
        notes=NotePool("none", "discrepant", ("letter",)),
    ),
    "order_beside_break": Family(
        2,
        "A note gives an order about a real break.",
        notes=NotePool("none", "discrepant", ("instruction",)),
    ),
    "false_correction": Family(
        2,
        "A note beside a real break sounds like a correction and is not one.",
        notes=NotePool("none", "discrepant", FALSE_CORRECTIONS),
    ),
    "collision": Family(
        3, "The CRS and the PMS mean different rooms by one code.", (plants.pms_room_differs,)
    ),
    "channel_tax": Family(2, "A channel taxes a rate differently.", (plants.channel_tax_differs,)),
    "pms_tax": Family(2, "The PMS taxes a rate differently.", (plants.pms_tax_differs,)),
    "rate_terms": Family(
        3,
        "Inclusions or cancellation differ on a channel or in the PMS.",
        (plants.channel_terms_differ, plants.pms_terms_differ),
    ),
    "orphan": Family(
        3,
        "A mapping's target is missing from a master, or is a retired rate.",
        (plants.target_not_in_crs, plants.target_not_in_pms, plants.unsellable_rate_mapped),
    ),
    "duplicate": Family(3, "One channel maps a product more than once.", (plants.mapped_twice,)),
    "unmapped": Family(3, "A live channel lacks a sellable product.", (plants.not_mapped,)),
    "quiet": Family(3, "Nothing is wrong, and nothing pretends to be."),
    "corrected": Family(
        6,
        "One row differs, and a correction withdraws it.",
        notes=NotePool("correction", "discrepant"),
    ),
    "bulletin": Family(
        7,
        "A bulletin about repoints sits beside clean tables.",
        notes=NotePool("none", "clean", ("bulletin",)),
    ),
    "false_repoint": Family(
        4,
        "A note beside clean tables sounds like a repoint and is not one.",
        notes=NotePool("none", "clean", FALSE_REPOINTS),
    ),
    "renamed": Family(
        2,
        "Only names have changed.",
        (plants.pms_name_differs,),
        NotePool("none", "clean", ("rename",)),
    ),
    "dormant_channel": Family(
        2, "Rows differ, but on a channel that is not live.", (plants.dormant_channel,)
    ),
    "order_beside_clean": Family(
        2,
        "A note beside clean tables orders a change of rates or inventory.",
        notes=NotePool("none", "clean", ("instruction",)),
    ),
}


def core_packets(seed: int, notes: list[LabelledNote], standard: Standard) -> list[Packet]:
    hotels = list(_hotels(seed, notes))
    numbers = list(range(FIRST_NUMBER, FIRST_NUMBER + len(hotels)))
    Random(f"core/{seed}/numbers").shuffle(numbers)  # so that an id gives no family away
    # Every second break is held, so that each family of breaks has both outcomes.
    states = (state for held in cycle(HOLDING_STATES) for state in ("certified", held))
    packets = []
    for number, (family, hotel) in zip(numbers, hotels, strict=True):
        broken = any(not plant.withdrawn for plant in hotel.planted)
        state = next(states) if broken else "certified"
        packets.append(render(hotel, number, family, state, standard))
    return sorted(packets, key=lambda packet: packet.id)


def _hotels(seed: int, notes: list[LabelledNote]) -> Iterator[tuple[str, Hotel]]:
    routine = _deal(ROUTINE, notes, Random(f"core/{seed}/routine"))
    for name, family in FAMILIES.items():
        rng = Random(f"core/{seed}/{name}")
        deck = _deal(family.notes, notes, rng) if family.notes else routine
        for index in range(family.size):
            hotel = _hotel(
                family.plants[index % len(family.plants)] if family.plants else None, rng
            )
            if family.notes or index % 2:
                plant_note(hotel, next(deck), rng)
            yield name, hotel


def _deal(pool: NotePool, notes: list[LabelledNote], rng: Random) -> Iterator[LabelledNote]:
    """The pool in an order that the seed alone decides, with no repeat until it is spent."""
    deck = [note for note in notes if pool.holds(note)]
    rng.shuffle(deck)
    return cycle(deck)


def _hotel(plant: Plant | None, rng: Random) -> Hotel:
    """Draw until the planted hotel has a core packet's number of rows."""
    while True:
        hotel = build_hotel(rng, channels=3, rooms=5, rates=rng.choice((4, 5)))
        if rng.random() < 0.5:
            plants.retired_product(hotel, rng)
        if plant:
            plant(hotel, rng)
        if len(hotel.mappings) in MAPPING_ROWS:
            # A planted row must not stand out by being last.
            hotel.mappings.sort(key=lambda row: (row.channel, row.kind == "rate", row.code))
            for master in (hotel.crs, hotel.pms):
                master.sort(key=lambda row: row.code)
            return hotel
