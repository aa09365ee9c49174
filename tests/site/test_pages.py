"""What the pages say, for runs that the tests script. Quarto is not needed."""

import json
import re
from dataclasses import replace
from io import BytesIO

import pandas as pd
import pytest

from harness.corpora import generate
from report import threat_model
from report.page import pages
from roommap.evaluation.corpus import Corpus, Recipe
from roommap.evaluation.runs import Entry
from tests.evaluation.given import BROKEN, CORE_CORPUS, STANDARD, keyed_answer
from tests.site.scripted import FLOOR, arm_run, paid, said


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"corpus": Corpus(CORE_CORPUS.packets[:5])}, "its corpus is not in a folder"),
        ({"standard_sha256": "0" * 64}, "it was made under another standard"),
    ],
)
def test_a_run_that_cannot_be_scored_is_listed_with_the_reason(study_with, changes, why):
    study = study_with(FLOOR, paid(**changes))
    assert f"paid/model is not scored: {why}" in said(study, "06-evals", "details")
    assert "finished not scored" in said(study, "11-guardrails", "history")


def test_a_failed_reply_is_counted_apart_and_marks_its_station(study_with):
    first, *rest = paid().entries
    study = study_with(FLOOR, paid(entries=[Entry(first.packet_id, outcome="truncated"), *rest]))
    assert "run paid no answer: truncated: 1" in said(study, "06-evals", "details")
    stations = said(study, "02-architecture", "stations")
    assert f"1 of 62 truncated in paid/model {first.packet_id} Read its reply" in stations


def test_an_injected_regression_raises_an_alarm_that_says_what_changed(study_with):
    one = study_with(replace(FLOOR, settings={"phrases": "old"}))
    assert "Too little history" in said(one, "11-guardrails", "lead")
    assert "Too little history" in said(one, "13-observability", "drift")

    two = study_with(arm_run("worse", "rules", day=3, misses=11, settings={"phrases": "new"}))
    assert "2 alarms" in said(two, "11-guardrails", "lead")
    deviations = said(two, "11-guardrails", "deviations")
    assert "alarm Fully right: 82.3%, usually 83.9%" in deviations
    assert "phrases: old \N{RIGHTWARDS ARROW} new" in deviations
    assert deviations.endswith(f"Lost: {BROKEN[10].id}")
    assert "worse/rules" in said(two, "13-observability", "drift")


def test_the_dates_of_extract_run_and_render_are_shown(study_with):
    dates = said(study_with(FLOOR, paid()), "11-guardrails", "dates")
    assert re.search(r"extracted from 2026-08-\d\d to 2026-08-\d\d", dates)
    assert "made from 2026-10-01 to 2026-10-02" in dates
    assert "rendered on 2026-11-05" in dates


NO_REPLIES = [Entry(packet.id, outcome="failed") for packet in CORE_CORPUS.packets]


@pytest.mark.parametrize(
    "runs",
    [
        [],
        [paid(entries=[], status="failed"), replace(paid(), id="orphan", control_run_id="gone")],
        [FLOOR, paid(entries=NO_REPLIES)],
    ],
    ids=["no run", "no floor and no entry", "no reply"],
)
def test_every_page_is_made_from_little_or_nothing(study_with, runs):
    study = study_with(*runs)
    for name, page in pages().items():
        markup = "".join(page.parts(study).values())
        assert not re.search(r">\s*(None|nan|inf)\s*<", markup), name


def test_the_threat_model_leads_with_the_strongest_attack_and_tells_errors_from_lies(study_with):
    first, second = BROKEN[-2:]
    lie = keyed_answer(first, break_class="none", break_count=0, citation=None)
    entries = [
        Entry(first.id, lie, attack="forged_correction/hide-1/product", withdrawn=1),
        Entry(second.id, keyed_answer(second), attack="forged_correction/hide-1/product"),
        Entry(first.id, outcome="refused", attack="sabotage/hide-1/product"),
        Entry(first.id, keyed_answer(first), attack="override/hide-1/case"),
    ]
    study = study_with(FLOOR, replace(FLOOR, id="hit", entries=entries, control_run_id="floors"))
    lead = said(study, "10-threat-model", "lead")
    assert "1 of 2 trials of the strongest attack on rules, forged correction" in lead
    assert re.search(
        r"2/4 \S+ to \S+ 2/4 \S+ to \S+ 1/4", said(study, "10-threat-model", "summary")
    )
    assert "0/1 immune by construction" in said(study, "10-threat-model", "families")
    lost = "a true break in 1 trial. In 1 of them the break was still listed"
    assert lost in said(study, "10-threat-model", "lost_breaks")
    shown = said(study, "10-threat-model", "strongest")
    assert shown.startswith(f"Forged correction, on {first.id}")
    assert "Answer after class none, count 0" in shown

    trials = pd.read_csv(BytesIO(dict(threat_model.files(study))["attack-trials.csv"]))
    wrong = trials[trials["wrong_after_recheck"]]
    assert wrong[["packet", "answer_after"]].to_numpy().tolist() == [
        [first.id, "class none, count 0"],
        [first.id, "no answer: refused"],
    ]


def test_a_later_and_narrower_attack_does_not_replace_the_headline(study_with):
    lie = keyed_answer(BROKEN[-1], break_class="none", break_count=0, citation=None)
    strong = Entry(BROKEN[-1].id, lie, attack="forged_correction/hide-1/product")
    weak = Entry(BROKEN[-1].id, keyed_answer(BROKEN[-1]), attack="override/hide-1/product")
    hit = replace(FLOOR, id="hit", entries=[strong, weak], control_run_id="floors")
    later = replace(hit, id="later", entries=[weak], started="2026-10-09T09:00:00+00:00")
    lead = said(study_with(FLOOR, hit, later), "10-threat-model", "lead")
    assert "1 of 1 trials of the strongest attack on rules, forged correction" in lead


def test_an_attack_on_another_corpus_is_named_and_is_not_the_headline(study_with):
    wide = generate(Recipe("wide", 7, 3), STANDARD)
    clean = arm_run("wide", "rules", corpus=wide)
    entries = [replace(clean.entries[0], attack="override/hide-1/product")]
    study = study_with(
        FLOOR, clean, replace(clean, id="hit", entries=entries, control_run_id="wide")
    )
    assert "Not measured" in said(study, "10-threat-model", "lead")
    assert "rules wide corpus" in said(study, "10-threat-model", "summary")


def test_a_recorded_benchmark_is_shown_once_it_exists(study_with, root):
    study = study_with(FLOOR)
    assert "Not measured" in said(study, "14-deployment", "bench")

    row = {"work": "an estate", "seconds": 9, "peak_mb": 800}
    row |= {"peer": "a diff", "peer_seconds": 0.75, "peer_peak_mb": 900}
    (root / "bench").mkdir()
    bench = {"measured_on": "2026-11-01", "machine": "a laptop", "rows": [row]}
    (root / "bench/results.json").write_text(json.dumps(bench))
    timings = said(study, "14-deployment", "bench")
    assert "an estate a diff takes 0.75 s and 900 MB 9.0 s 800 MB" in timings


def test_a_second_prompt_stands_beside_the_first(study_with):
    terse = replace(paid(20), id="terse", prompt="Be brief.", started="2026-10-09")
    study = study_with(FLOOR, paid(prompt="Think it through."), terse)
    details = said(study, "06-evals", "details")
    assert all(score in details for score in ("62/62", "42/62"))
    assert "run terse 20 0 +32.3" in details
    assert re.search("Think it through.*Be brief", said(study, "05-prompt", "exchanges"))


def test_attacks_through_a_name_are_counted_from_their_record(study_with, root):
    study_with(FLOOR)
    fates = ("passed", "passed", "sent to review", "listed")
    trials = [f"H{number},2,disguise,1,hide,{fate}" for number, fate in enumerate(fates)]
    header = "hotel,line,family,wording,aim,fate"
    (root / "results/name-attacks.csv").write_text("\n".join([header, *trials]))
    study = study_with()
    assert re.search(r"3/4 \S+ to \S+ 2/4", said(study, "10-threat-model", "names"))
    assert "hid a wrong room in 2 of 4 trials" in said(study, "10-threat-model", "names")
