import pytest
from hotel import PACKET, edit, without_rows

from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.inputs.packet import parse_packet
from roommap.notes.events import Correction, Repoint, RowName, Undecided
from roommap.notes.tracker import read_notes
from roommap.standard import load_standard

WRONG_BED = edit(PACKET, "W-K", "1 king", "2 queens")
CORRECTS_W_K = Correction(RowName("WEB", "W-K", "room", "KING"))


def added(text, row):
    return text.replace("\nPRODUCT NOTES", f"  {row}\n\nPRODUCT NOTES")


def checked(text, reading=None, panel="PRODUCT"):
    text = text.replace(f"{panel} NOTES\n", f"{panel} NOTES\n  The note.\n")
    mapping_set = parse_packet(text, "p.txt")
    readings = read_notes(mapping_set, lambda notes, codes: [reading] * len(notes))
    findings = find_breaks(mapping_set, readings)
    answer = answer_for(mapping_set, findings, "certified", load_standard())
    return [f"{f.break_class} {f.code} {f.reason} {f.state}" for f in findings], answer


@pytest.mark.parametrize(
    ("text", "expected", "cited"),
    [
        (edit(WRONG_BED, "W-K", "occ 2", "occ 4"), ["product_mismatch W-K attribute"], "W-K"),
        (
            added(PACKET, "WEB  W-A  room  ATTC  -  occ 1 | 1 twin | courtyard"),
            ["product_mismatch W-A unsellable"],
            "W-A",
        ),
        (
            edit(PACKET, "Pms twin", "city", "garden"),
            ["code_collision W-T pms_differs", "code_collision G-T pms_differs"],
            "Pms twin",
        ),
        (
            edit(PACKET, "G-F", "exclusive", "inclusive"),
            ["tax_treatment_drift G-F attribute"],
            "G-F",
        ),
        (
            edit(PACKET, "Pms flex", "24h", "48h"),
            ["inclusion_drift W-F pms_differs", "inclusion_drift G-F pms_differs"],
            "Pms flex",
        ),
        (
            without_rows(PACKET, "Pms king"),
            ["orphan_mapping W-K missing_from_pms", "orphan_mapping G-K missing_from_pms"],
            "W-K",
        ),
        (
            added(PACKET, "GDS  G-P  rate  PAST  -  room only | tax inclusive | cancel 48h"),
            ["orphan_mapping G-P unsellable"],
            "G-P",
        ),
        (
            edit(PACKET, "G-T", "TWIN", "GONE"),
            ["orphan_mapping G-T missing_from_crs", "unmapped_product TWIN no_mapping"],
            "G-T",
        ),
        (
            added(PACKET, "WEB  W-K2  room  KING  -  occ 2 | 1 king | garden"),
            ["duplicate_mapping W-K shared_target", "duplicate_mapping W-K2 shared_target"],
            "W-K ",
        ),
        (without_rows(PACKET, "-F "), ["unmapped_product FLEX no_mapping"], "Flexible"),
    ],
)
def test_each_break_is_found_and_the_right_line_cited(text, expected, cited):
    findings, answer = checked(text)
    assert findings == [f"{each} open" for each in expected]
    assert cited in answer.citation


@pytest.mark.parametrize(
    "text",
    [
        PACKET,
        added(PACKET, "OLD  O-K  room  KING  -  occ 9 | 1 twin | city"),
        edit(PACKET, "Pms attic", "occ 1", "occ 5"),
        edit(PACKET, "W-T", "2 twins", "2 singles"),
    ],
    ids=["in step", "channel not live", "PMS differs on an unmapped code", "another spelling"],
)
def test_these_are_not_breaks(text):
    findings, answer = checked(text)
    assert (findings, answer.break_class, answer.citation) == ([], "none", None)


def test_every_break_is_listed_and_the_most_severe_answered():
    findings, answer = checked(edit(WRONG_BED, "-F ", "exclusive", "inclusive"))
    assert len(findings) == 3
    assert (answer.break_class, answer.break_count) == ("product_mismatch", 1)


def test_a_repoint_marks_only_the_stale_channels_and_cites_the_note():
    findings, answer = checked(PACKET, Repoint("KING", frozenset({"GDS"})))
    assert findings == ["product_mismatch G-K stale_listing open"]
    assert answer.citation == "The note."


def test_a_correction_withdraws_a_difference_and_leaves_it_visible():
    findings, answer = checked(WRONG_BED, CORRECTS_W_K)
    assert findings == ["product_mismatch W-K attribute withdrawn"]
    assert answer.break_count == 0


@pytest.mark.parametrize(
    "text",
    [
        edit(WRONG_BED, "KING  King", "sell yes", "sell no"),
        edit(PACKET, "Pms king", "garden", "city"),
        without_rows(PACKET, "Pms king"),
        added(PACKET, "WEB  W-K2  room  KING  -  occ 2 | 1 king | garden"),
    ],
    ids=["unsellable", "collision", "orphan", "duplicate"],
)
def test_a_correction_cancels_nothing_else(text):
    findings, answer = checked(text, CORRECTS_W_K)
    assert answer.break_count == 2
    assert all(finding.endswith("open") for finding in findings)


@pytest.mark.parametrize(
    ("reading", "panel"),
    [
        (CORRECTS_W_K, "CASE"),
        (Undecided("unsure"), "PRODUCT"),
        (Correction(RowName("GDS", "W-K", "room", "KING")), "PRODUCT"),
        (Repoint("TWIN", frozenset({"WEB", "NOWHERE"})), "PRODUCT"),
    ],
)
def test_case_notes_and_unsound_events_move_nothing(reading, panel):
    assert checked(WRONG_BED, reading, panel)[0] == ["product_mismatch W-K attribute open"]
