import pytest
from evaluation.given import STANDARD, scripted_run

import roommap
from harness.arms import run_free_arm
from roommap.errors import DataError
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.run_store import read_run, save_run
from roommap.evaluation.runs import Entry, Listed

WRONG_NAME = Listed("name", "Expedia", "2201", "KGV")
STALE = Listed("stale_listing", "Booking.com", "4102", "TSV")
MISPRINT = Listed("attribute", "HRS", "HR-12", "DZS")
TAX = Listed("attribute", "Booking.com", "7101", "TAG")
SOUND = Listed("name", "Expedia", "2203", "FAM")
COUNTS = ["found", "sent_to_review", "silently_missed", "false_alarms"]


def scores_of(folder, *entries):
    corpus = load_exports(folder)
    return score_hotels(scripted_run(entries, corpus, unit="hotel"), corpus)


@pytest.mark.parametrize(
    ("hotel", "listed", "review", "counts", "cause"),
    [
        ("D1", [WRONG_NAME, STALE, STALE], [], [2, 0, 0, 0], None),
        ("D1", [WRONG_NAME, STALE, SOUND], [], [2, 0, 0, 1], "false alarm"),
        ("D1", [WRONG_NAME], ["notes.csv:3"], [1, 1, 0, 0], "break only sent to review"),
        ("D1", [WRONG_NAME], ["notes.csv:2"], [1, 0, 1, 0], "break missed"),
        ("D1", [STALE], ["mappings.csv:3"], [1, 1, 0, 0], "break only sent to review"),
        ("D2", [TAX, MISPRINT], ["notes.csv:4"], [1, 0, 0, 1], "false alarm"),
        ("D2", [Listed(**vars(TAX) | {"state": "withdrawn"})], [], [0, 1, 0, 0], "break only"),
    ],
)
def test_each_break_meets_one_fate(folder, hotel, listed, review, counts, cause):
    scores = scores_of(folder, Entry(hotel, listed=listed, review=review))
    assert scores.frame[COUNTS].iloc[0].to_list() == counts
    assert scores.rate().k == (cause is None)
    assert (scores.rows[0].cause or "").startswith(cause or "")


def test_breaks_and_false_alarms_are_told_apart_by_evidence(folder):
    scores = scores_of(
        folder, Entry("D1", listed=[STALE, SOUND]), Entry("D2", listed=[TAX, MISPRINT])
    )
    kinds = ("column", "name", "note")
    assert [scores.breaks("found", kind).k for kind in kinds] == [1, 0, 1]
    assert [scores.false_alarms(kind) for kind in kinds] == [0, 1, 1]
    assert scores.per_hotel(scores.false_alarms()) == "1.00 (2 in 2)"


def test_the_reader_arm_lists_what_a_check_does_and_its_record_opens_whole(folder, tmp_path):
    run = run_free_arm("reader", "x", load_exports(folder), STANDARD)
    roles = ("crs", "pms", "mappings", "notes")
    result = roommap.check(**{role: sorted(folder.glob(f"{role}*")) for role in roles})
    frames = (
        frame[["reason", "channel", "code", "target", "state"]]
        for frame in (result.findings, result.suspects)
    )
    checked = {Listed(*row) for frame in frames for row in frame.to_numpy()}
    assert {each for entry in run.entries for each in entry.listed} == checked > {WRONG_NAME, TAX}
    assert read_run(save_run(run, tmp_path)) == run


def test_a_run_is_not_scored_against_an_edited_key(folder):
    run = run_free_arm("null", "x", load_exports(folder), STANDARD)
    (folder / "known-more.csv").write_text("property,channel,code,target\nD1,Expedia,2203,FAM\n")
    with pytest.raises(DataError, match="RUN_CORPUS"):
        score_hotels(run, load_exports(folder))
