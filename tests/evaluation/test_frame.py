import csv
import io
from dataclasses import replace

import pandas as pd
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from roommap.evaluation.frame import csv_of, rate_of
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score, tidy_frame
from roommap.evaluation.statistics import Rate
from roommap.llm.usage import Price, Tokens


def frame_of(**entries_by_id):
    runs = (scripted_run(entries, id=name) for name, entries in entries_by_id.items())
    return tidy_frame(score(run, CORE_CORPUS, STANDARD) for run in runs)


def test_runs_of_one_arm_are_told_apart():
    frame = frame_of(a=[keyed_entry(BROKEN[0])], b=[keyed_entry(BROKEN[0], break_count=99)], c=[])
    rates = {name: rate_of(rows, "right") for name, rows in frame.groupby("run")}
    assert rates == {"a/model": Rate(1, 1), "b/model": Rate(0, 1)}


def test_a_miss_has_its_cause_and_its_wrong_fields():
    entries = [
        keyed_entry(BROKEN[0], break_count=99, citation=None),
        keyed_entry(BROKEN[1], citation="made up"),
        Entry(CLEAN[0].id, outcome="prompt_cut"),
        keyed_entry(CLEAN[1]),
    ]
    frame = frame_of(a=entries).fillna({"cause": "", "wrong_fields": ""})
    assert frame[["cause", "wrong_fields"]].to_numpy().tolist() == [
        ["wrong count", "break_count, citation"],
        ["no quote from the packet", "citation"],
        ["no answer: prompt cut", "break_count, break_class, position, action, citation"],
        ["", ""],
    ]


def test_what_was_not_measured_is_null_and_never_zero():
    called = replace(keyed_entry(CLEAN[0]), tokens=Tokens(input=7), price=Price(0.5, {}))
    frame = frame_of(a=[called, keyed_entry(CLEAN[1])])
    assert frame["input_tokens"].tolist() == [7, pd.NA]
    assert frame["usd"].tolist() == [0.5, pd.NA]
    assert frame[["output_tokens", "seconds", "missed"]].isna().all(axis=None)
    assert str(rate_of(frame_of(), "right")) == "not measured"


def test_a_reply_stays_text_in_the_csv():
    replies = ["=1+1", "-2", "\t@x", 'two\r"lines"\n=3', "half \ud83d"]
    frame = frame_of(a=[Entry(CLEAN[0].id, outcome="unparseable", reply=r) for r in replies])
    rows = csv.DictReader(io.StringIO(csv_of(frame).decode("utf-8-sig"), newline=""))
    assert [row["reply"] for row in rows] == ["'=1+1", "'-2", "'\t@x", replies[3], "half ?"]
