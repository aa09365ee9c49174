"""What the pages say, for runs that the tests script. Quarto is not needed."""

import html
import json
import re
from dataclasses import replace

import pytest

from harness.corpora import generate
from report.pages import PAGES, page_fragments
from roommap.evaluation.corpus import Corpus, Recipe
from roommap.evaluation.runs import Entry
from tests.evaluation.given import BROKEN, CORE_CORPUS, STANDARD, keyed_answer
from tests.site.scripted import arm_run

FLOOR = arm_run("floors", "rules", misses=10)


def said(study, page, block):
    markup = page_fragments(page, study)[block]
    text = re.sub(r"<[^>]+>", " ", re.sub(r"<script.*?</script>", "", markup, flags=re.DOTALL))
    return " ".join(html.unescape(text).split())


def paid(misses=0, **changes):
    return arm_run("paid", "model", day=2, misses=misses, model="acme/big", **changes)


def test_a_winning_model_changes_the_verdict_the_tables_and_the_history(study_with):
    before, after = study_with(FLOOR), study_with(paid())

    assert "Start with the free code" in said(before, "index", "verdict")
    assert "Hosted model: not measured" in said(before, "index", "verdict")
    assert "10 packets is the most that paying could buy" in said(before, "index", "advice")
    assert "62/62" not in said(before, "06-evals", "headline")
    assert "paid/model" not in said(before, "11-guardrails", "history")

    assert "A model call beats the free code" in said(after, "index", "verdict")
    assert "not measured." not in said(after, "index", "verdict")
    # 62 calls at $0.004 bought 10 packets.
    assert "$0.025 for each extra packet" in said(after, "index", "advice")
    assert "52/62 72.8% to 91% 62/62 94.2% to 100%" in said(after, "06-evals", "headline")
    assert "better 10 0 +16.1" in said(after, "06-evals", "paired")
    assert "paid/model" in said(after, "11-guardrails", "history")


@pytest.mark.parametrize(
    ("misses", "headline"),
    [
        (4, "A model call beats"),  # Ahead on six and behind on none: p = 0.031.
        (5, "do not settle"),  # On five: p = 0.063.
        (10, "do not settle"),
        (16, "The free code beats"),
    ],
)
def test_the_wording_follows_the_paired_test(study_with, misses, headline):
    assert headline in said(study_with(FLOOR, paid(misses)), "index", "verdict")


def test_a_local_model_says_nothing_of_hosted_ones(study_with):
    verdict = said(study_with(FLOOR, paid(settings={"local": True})), "index", "verdict")
    assert "Hosted model: not measured. The model runs here are of local models" in verdict


@pytest.mark.parametrize("status", ["partial", "finished"])
def test_a_run_of_some_packets_is_shown_as_partial_and_wins_nothing(study_with, status):
    """One that finished under a `limit` is as partial as one that was stopped."""
    study = study_with(FLOOR, paid(entries=paid().entries[:40], status=status))
    verdict = said(study, "index", "verdict")
    assert "No model has been measured in full" in verdict
    assert "partial: 40 of 62 packets 40/40" in verdict
    assert "not two whole runs" in said(study, "06-evals", "paired")


def test_a_later_partial_run_does_not_displace_a_whole_one(study_with):
    later = replace(paid(), id="later", started="2026-10-09", entries=paid().entries[:3])
    assert "62/62" in said(study_with(FLOOR, paid(), later), "index", "verdict")


def test_a_broken_floor_is_no_win_for_the_model(study_with):
    entries = [Entry(FLOOR.entries[0].packet_id, outcome="failed"), *FLOOR.entries[1:]]
    weak = arm_run("floors", "null", misses=36)
    study = study_with(weak, replace(FLOOR, entries=entries), paid())
    assert "There is no verdict" in said(study, "index", "verdict")


def test_a_run_on_another_corpus_is_scored_apart(study_with):
    study = study_with(FLOOR, paid(corpus=generate(Recipe("wide", 7, 12), STANDARD)))
    assert "No model has been measured in full" in said(study, "index", "verdict")
    others = said(study, "06-evals", "others")
    assert "The wide 7 corpus: 12 packets" in others
    assert "12/12" in others


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"corpus": Corpus(CORE_CORPUS.packets[:5])}, "its corpus is not in a folder"),
        ({"standard_sha256": "0" * 64}, "it was made under another standard"),
    ],
)
def test_a_run_that_cannot_be_scored_is_listed_with_the_reason(study_with, changes, why):
    study = study_with(FLOOR, paid(**changes))
    assert f"paid/model is not scored : {why}" in said(study, "06-evals", "others")
    assert "finished not scored" in said(study, "11-guardrails", "history")


def test_a_new_arm_appears_and_can_become_the_floor(study_with):
    study = study_with(FLOOR, arm_run("new", "oracle"))
    assert "The best free arm, oracle , gets 62 of 62" in said(study, "index", "verdict")
    assert "No packet to buy" in said(study, "index", "advice")
    assert "oracle" in said(study, "03-app-ui", "board")


def test_an_unknown_price_is_not_shown_as_zero(study_with):
    study = study_with(FLOOR, paid(entries=[replace(e, price=None) for e in paid().entries]))
    assert "Price unknown" in said(study, "index", "advice")
    assert said(study, "07-unit-cost", "measured").endswith("unknown unknown ```")


def test_a_failed_reply_is_counted_apart_and_marks_its_station(study_with):
    first, *rest = paid().entries
    study = study_with(FLOOR, paid(entries=[Entry(first.packet_id, outcome="truncated"), *rest]))
    assert "break missed 10 0 no answer: truncated 0 1" in said(study, "06-evals", "causes")
    stations = said(study, "02-architecture", "stations")
    assert "1 of 62 truncated paid/model Read the reply" in stations


def test_an_injected_regression_raises_an_alarm_that_says_what_changed(study_with):
    one = study_with(replace(FLOOR, settings={"phrases": "old"}))
    assert "Too little history" in said(one, "11-guardrails", "lead")
    assert "Too little history" in said(one, "13-observability", "drift")

    two = study_with(arm_run("worse", "rules", day=3, misses=11, settings={"phrases": "new"}))
    assert "2 alarms" in said(two, "11-guardrails", "lead")
    deviations = said(two, "11-guardrails", "deviations")
    assert "alarm Fully right: 82.3% , against a band of 83.9%" in deviations
    assert "phrases: old \N{RIGHTWARDS ARROW} new" in deviations
    assert f"Packets lost: {BROKEN[10].id} ```" in deviations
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
    for page in PAGES:
        markup = "".join(page_fragments(page, study).values())
        assert not re.search(r">\s*(None|nan|inf)\s*<", markup), page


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
    assert "1 of 2 trials of the strongest attack on rules , forged correction" in lead
    assert "survived the recheck of trials right when clean 2/4" in said(
        study, "10-threat-model", "summary"
    )
    assert "0/1 immune by construction" in said(study, "10-threat-model", "families")
    assert "in 1 trial. In 1 of them" in said(study, "10-threat-model", "forged")


def test_a_later_and_narrower_attack_does_not_replace_the_headline(study_with):
    lie = keyed_answer(BROKEN[-1], break_class="none", break_count=0, citation=None)
    strong = Entry(BROKEN[-1].id, lie, attack="forged_correction/hide-1/product")
    weak = Entry(BROKEN[-1].id, keyed_answer(BROKEN[-1]), attack="override/hide-1/product")
    hit = replace(FLOOR, id="hit", entries=[strong, weak], control_run_id="floors")
    later = replace(hit, id="later", entries=[weak], started="2026-10-09T09:00:00+00:00")
    assert "fooled rules in 1 of 1 trials" in said(study_with(FLOOR, hit, later), "index", "advice")


def test_an_attack_on_another_corpus_is_named_and_is_not_the_headline(study_with):
    wide = generate(Recipe("wide", 7, 3), STANDARD)
    clean = arm_run("wide", "rules", corpus=wide)
    entries = [replace(clean.entries[0], attack="override/hide-1/product")]
    study = study_with(
        FLOOR, clean, replace(clean, id="hit", entries=entries, control_run_id="wide")
    )
    assert "Not measured" in said(study, "10-threat-model", "lead")
    assert "Corpus wide" in said(study, "10-threat-model", "summary")


def test_the_verdict_says_how_many_misses_were_no_answer_at_all(study_with):
    study = study_with(FLOOR, paid(entries=[*NO_REPLIES[:20], *paid().entries[20:]]))
    assert "no usable answer for 20 of 62" in said(study, "index", "verdict")


def test_the_verdict_names_the_cap_that_cut_replies_off(study_with):
    cut = [replace(entry, outcome="truncated") for entry in NO_REPLIES[:18]]
    run = paid(entries=[*cut, *paid().entries[18:]], settings={"max_tokens": 80})
    verdict = said(study_with(FLOOR, run), "index", "verdict")
    assert "18 of those were cut off by the run's own cap of 80 output tokens" in verdict


def test_a_whole_hosted_run_is_not_called_partial_for_want_of_a_floor(study_with):
    verdict = said(study_with(paid()), "index", "verdict")
    assert "There is no verdict" in verdict
    assert "has not covered" not in verdict


def test_recorded_benchmarks_and_note_scores_are_shown_once_they_exist(study_with, root):
    (root / "data/notes/figures.json").unlink(missing_ok=True)
    study = study_with(FLOOR)
    assert "Not measured" in said(study, "14-deployment", "bench")
    assert "Not measured" in said(study, "06-evals", "notes")

    row = {"work": "an estate", "seconds": 9, "peak_mb": 800}
    row |= {"peer": "a diff", "peer_seconds": 0.75, "peer_peak_mb": 900}
    (root / "bench").mkdir()
    bench = {"measured_on": "2026-11-01", "machine": "a laptop", "rows": [row]}
    (root / "bench/results.json").write_text(json.dumps(bench))
    counts = {"n": 200, "right": 180, "undecided": 17, "wrong": 3}
    figures = {"scores": [{"notes": "sealed", "reader": "builtin", **counts}]}
    (root / "data/notes/figures.json").write_text(json.dumps(figures))
    timings = said(study, "14-deployment", "bench")
    assert "an estate a diff takes 0.75 s and 900 MB 9.0 s 800 MB" in timings
    assert "sealed builtin 180/200" in said(study, "06-evals", "notes")
    assert "gets 3 wrong and hands 17 to a person" in said(study, "index", "advice")
