"""The wide corpus: any seed and size, hotels of many shapes, and several breaks at once."""

from random import Random
from typing import get_args

from harness.generator import plants
from harness.generator.core import HOLDING_STATES
from harness.generator.hotel import CodeStyle, Hotel, build_hotel
from harness.generator.notes import LabelledNote, plant_note
from harness.generator.render import render
from roommap.evaluation.key import Packet
from roommap.standard import Standard

FIRST_NUMBER = 100_001
BREAKS = (
    plants.room_differs,
    plants.unsellable_room_mapped,
    plants.pms_room_differs,
    plants.channel_tax_differs,
    plants.pms_tax_differs,
    plants.channel_terms_differ,
    plants.pms_terms_differ,
    plants.target_not_in_crs,
    plants.target_not_in_pms,
    plants.unsellable_rate_mapped,
    plants.mapped_twice,
    plants.not_mapped,
    plants.tax_and_terms_differ,
    plants.duplicate_differs,
)
DECOYS = (plants.retired_product, plants.pms_name_differs, plants.dormant_channel)
BREAKS_AT_ONCE = (0, 0, 0, 1, 1, 2, 3)
SHARE_WITH_A_NOTE = 0.7
SHARE_WITH_EACH_DECOY = 0.25
SHARE_HELD = 0.3


def wide_packets(
    seed: int, size: int, notes: list[LabelledNote], standard: Standard
) -> list[Packet]:
    """Each packet has a random stream of its own, so a larger corpus extends a smaller one."""
    packets = []
    for number in range(FIRST_NUMBER, FIRST_NUMBER + size):
        rng = Random(f"wide/{seed}/{number}")
        state = rng.choice(HOLDING_STATES) if rng.random() < SHARE_HELD else "certified"
        hotel = _hotel(rng)
        family = _add_note(hotel, notes, rng)
        for table in (hotel.crs, hotel.pms, hotel.mappings):
            rng.shuffle(table)
        packets.append(render(hotel, number, family, state, standard))
    return packets


def _hotel(rng: Random) -> Hotel:
    # Four of each kind at least: enough for three breaks and a note to claim one each.
    hotel = build_hotel(
        rng,
        channels=rng.randint(2, 6),
        rooms=rng.randint(4, 20),
        rates=rng.randint(4, 16),
        code_style=rng.choice(get_args(CodeStyle)),
        numeric_channel_codes=rng.random() < 0.3,
    )
    decoys = [decoy for decoy in DECOYS if rng.random() < SHARE_WITH_EACH_DECOY]
    for plant in decoys + rng.choices(BREAKS, k=rng.choice(BREAKS_AT_ONCE)):
        plant(hotel, rng)
    return hotel


def _add_note(hotel: Hotel, notes: list[LabelledNote], rng: Random) -> str:
    """Add one note at most, so that a packet is in one cluster, and name the family it makes."""
    # A note that names two channels was written for a hotel with a third.
    fitting = [note for note in notes if len(hotel.channels) > 2 or "{CH2}" not in note.text]
    if not fitting or rng.random() >= SHARE_WITH_A_NOTE:
        return "no_note"
    note = rng.choice(fitting)
    plant_note(hotel, note, rng)
    if note.event != "none":
        return note.event
    return "note_beside_break" if note.setting == "discrepant" else "note_beside_clean_row"
