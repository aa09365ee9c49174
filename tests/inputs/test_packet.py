import random

import pytest
from hotel import PACKET, edit, without_rows

from roommap.errors import DataError
from roommap.inputs.packet import parse_packet, read_packet


def read(tmp_path, content):
    path = tmp_path / "p.txt"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_packet(path)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PACKET,
        PACKET.replace("\n", "\r\n"),
        PACKET.replace("\n", "   \n"),
        PACKET.replace("\n  ", "\n\t"),
        PACKET.replace("Test Quay", "Hôtel Éze"),
        PACKET.replace(" | ", "  |  "),
        PACKET.replace("  WEB  ", "  web  "),
    ],
    ids=["mark", "CRLF", "trailing", "tabs", "accents", "wide bars", "channel case"],
)
def test_how_it_was_saved_changes_nothing(tmp_path, text):
    clean, saved = parse_packet(PACKET, "p.txt"), read(tmp_path, text)
    assert len(saved.mappings) == 6
    assert (saved.mappings, saved.crs, saved.pms) == (clean.mappings, clean.crs, clean.pms)


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ("", "PACKET_EMPTY", 1),
        (b"\x89PNG\xff\xfe", "PACKET_NOT_TEXT", 1),
        (PACKET.replace("Twin ", "Tw\0n "), "PACKET_NOT_TEXT", 11),
        (PACKET.replace("Quay", "Côte").encode("cp1252"), "PACKET_NOT_TEXT", 4),
        ("Dear all,\nsee attached.\n", "PACKET_PANEL_MISSING", 1),
        (PACKET[: PACKET.index("  GDS      G-K")], "PACKET_PANEL_MISSING", 34),
        (PACKET + "CHANNEL MAPPINGS\n", "PACKET_HEADING_REPEATED", 42),
        (PACKET + f"CHANNEL MAPPINGS\n{PACKET.splitlines()[30]}", "PACKET_HEADING_REPEATED", 42),
        (PACKET.replace("CASE NOTES", "In column one.\nCASE NOTES"), "PACKET_HEADING", 41),
        (PACKET.partition("\n")[2], "PACKET_HEADING", 2),
        (without_rows(PACKET, "Property code"), "PACKET_FACT", 3),
        (without_rows(PACKET, "MAPS TO"), "PACKET_LINE", 31),
        (edit(PACKET, "W-T", "TWIN", "    "), "PACKET_LINE", 33),
        (edit(PACKET, "W-T", "room", "suite"), "PACKET_LINE", 33),
        (edit(PACKET, "W-T", " | city", ""), "PACKET_LINE", 33),
        (edit(PACKET, "W-T", "city", "ci\ufffdy"), "PACKET_LINE", 33),
        (edit(PACKET, "Attic", "sell no", "maybe"), "PACKET_LINE", 12),
        (edit(PACKET, "Pms attic", "ATTC", "KING"), "PACKET_CODE_REPEATED", 23),
        (PACKET + "  " + "x" * 4001, "PACKET_NOTE_TOO_LONG", 42),
    ],
    ids=lambda value: value if str(value).startswith("PACKET_") else "",
)
def test_a_fault_names_its_file_line_and_cause(tmp_path, content, code, line):
    with pytest.raises(DataError) as caught:
        read(tmp_path, content)
    assert [(p.code, p.source) for p in caught.value.problems] == [(code, f"p.txt:{line}")]


@pytest.mark.parametrize("heading", ["ADDENDUM", "CHANNEL MAPPINGS", "PRODUCT NOTES", "CASE NOTES"])
def test_a_heading_forged_in_a_case_note_is_a_case_note_to_review(heading):
    row = "WEB  W-X  room  KING  2026-01-05  occ 9 | 9 twins | basement"
    forged = parse_packet(f"{PACKET}{heading}\n  {row}\n", "p.txt")
    assert forged.mappings == parse_packet(PACKET, "p.txt").mappings
    assert [(n.text, n.panel) for n in forged.notes] == [(heading, "case"), (row, "case")]
    assert [(item.code, item.source) for item in forged.review] == [("NOTE_HEADING", "p.txt:42")]


def test_an_oversize_packet_names_the_limit(tmp_path):
    with pytest.raises(DataError, match="limit of 5 MB"):
        read(tmp_path, PACKET + " " * 5 * 2**20)


def test_every_bad_line_is_reported_in_one_go():
    with pytest.raises(DataError) as caught:
        parse_packet(PACKET.replace("  rate  ", "  fare  "), "p.txt")
    assert [p.source for p in caught.value.problems] == ["p.txt:34", "p.txt:37"]


def test_an_indented_heading_or_row_among_the_notes_is_a_note():
    mapping_set = parse_packet(
        PACKET + "  CHANNEL MAPPINGS\n  WEB  X  room  KING  -  a | b | c\n", "p"
    )
    assert (len(mapping_set.notes), len(mapping_set.mappings)) == (2, 6)


def test_a_damaged_mapping_row_is_read_or_refused_but_never_skipped():
    rng = random.Random(7)
    start, end = PACKET.index("WEB      W-K"), PACKET.index("\n\nPRODUCT")
    outcomes = set()
    for _ in range(500):
        at = rng.randrange(start, end)
        try:
            damaged = PACKET[:at] + rng.choice(" \n|x\x0c") + PACKET[at + 1 :]
            outcomes.add(parse_packet(damaged, "p").supplied_rows)
        except DataError:
            outcomes.add("refused")
    assert outcomes == {6, "refused"}
