"""Model-written export sets as analysts keep them, and faults that hoteliers report in public.

Each folder has the flags in args.txt. A planted set lists its breaks in truth.csv.
"""

import csv
import shlex

import pytest
from hotel import FIXTURES, findings_of, review_of, suspects_of

import roommap
from roommap.channels import identity
from roommap.cli import build_parser

PLANTED = sorted((FIXTURES / "planted").iterdir())


def checked(folder):
    flags = vars(
        build_parser().parse_args(["check", *shlex.split((folder / "args.txt").read_text("utf-8"))])
    )
    roles = ("crs", "pms", "mappings", "listings")
    files = {role: [folder / name for name in flags[role] or ()] for role in roles}
    return roommap.check(**files, as_of="2026-12-26").to_dict()


def fits(planted, found):
    channels = map(identity, found["channel"].split(", "))
    return (
        planted["property"] in ("", found["property_code"])
        and (not planted["channel"] or identity(planted["channel"]) in channels)
        and (
            found["code"] == (planted["channel_code"] or None)
            or found["target"] == (planted["master_code"] or None)
        )
    )


@pytest.mark.parametrize("folder", PLANTED, ids=lambda folder: folder.name)
def test_every_planted_break_is_found_with_no_config(folder):
    result = checked(folder)
    with (folder / "truth.csv").open(encoding="utf-8-sig", newline="") as file:
        truth = list(csv.DictReader(file))
    findings, suspects = findings_of(result), suspects_of(result)

    def unplanted(listed):
        return [found["summary"] for found in listed if not any(fits(row, found) for row in truth)]

    assert len(truth) >= 10
    assert [row for row in truth if not any(fits(row, f) for f in findings + suspects)] == []
    by_columns = [row for row in truth if row["evidence"] == "column"]
    assert [row for row in by_columns if not any(fits(row, f) for f in findings)] == []
    assert unplanted(findings) == []
    assert unplanted(suspects) == []
    assert len(review_of(result)) <= 2


REPORTED = {
    "amount-before-tax": [("tax_treatment_drift", "attribute", "OTA1", "801", 2)],
    "deactivated-on-channel": [("orphan_mapping", "inactive_on_channel", "OTA1", "802", 4)],
    "derived-rate": [],
    "extra-bed": [],
    "id-lacks-suffix": [
        ("orphan_mapping", "no_target", "OTA1", "801A", 2),
        ("orphan_mapping", "not_listed", "OTA1", "801", 2),
    ],
    "id-not-on-channel": [
        ("orphan_mapping", "not_listed", "OTA1", "5102", 3),
        ("orphan_mapping", "not_listed", "OTA1", "999", 3),
    ],
    "non-refundable-by-name": [("inclusion_drift", "name", "OTA1", "802", 3)],
    "paid-breakfast": [("inclusion_drift", "attribute", "OTA1", "801", 2)],
    "pair-not-on-channel": [("orphan_mapping", "not_listed", "OTA1", "802", 5)],
    "placeholder-target": [("orphan_mapping", "no_target", "OTA1", "5103", 4)],
    "refundable": [
        ("inclusion_drift", "attribute", "OTA1", "801", 2),
        ("inclusion_drift", "attribute", "OTA2", "71", 4),
    ],
}


@pytest.mark.parametrize("folder", sorted((FIXTURES / "reported").iterdir()), ids=lambda f: f.name)
def test_a_reported_fault_gives_its_expected_result(folder):
    result = checked(folder)
    assert [
        (f["class"], f["reason"], f["channel"], f["code"], int(f["source"].rpartition(":")[2]))
        for f in findings_of(result) + suspects_of(result)
    ] == REPORTED[folder.name]
