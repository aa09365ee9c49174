"""The verdict and its price, for runs that the tests script."""

from dataclasses import replace

import pytest
from written import copies

from harness.arms import run_free_arm
from harness.corpora import generate
from harness.field import write_field_corpus
from report.page import SHOW, pages
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.runs import Entry
from roommap.llm.usage import Price
from tests.evaluation.given import CORE_CORPUS, STANDARD
from tests.site.scripted import FLOOR, TRADE_WORDS, arm_run, paid, said

NO_REPLIES = [Entry(packet.id, outcome="failed") for packet in CORE_CORPUS.packets]


def words_of_the_trade(study):
    """Those that the home page's parts use. Scripted run ids are everyday words, so a run is
    looked for as "id/arm" and as "run id"."""
    home = " ".join(said(study, "index", part) for part in SHOW.findall(pages()["index"].source))
    runs = [text for run in study.runs for text in (run.name, f"run {run.id}") if text in home]
    return TRADE_WORDS.findall(home) + runs


def test_without_a_hosted_run_the_verdict_says_so_and_prices_what_could_be_won(study_with):
    study = study_with(FLOOR)
    assert "Do not pay for a model yet: none was measured" in said(study, "index", "verdict")
    assert "Hosted model: not measured" in said(study, "index", "verdict")
    assert "the 10 packets that the best free method gets wrong" in said(study, "index", "harms")


@pytest.mark.parametrize(
    ("misses", "headline", "price"),
    [
        # Each run makes 62 calls at $0.004, which is $0.248, and the floor misses 10.
        (0, "Add a model", "$0.025 for each extra packet"),
        (4, "Add a model", "$0.041 for each extra packet"),  # Six to none: p = 0.031.
        (5, "no gain has been shown", "$0.050 for each extra packet"),  # Five to none: p = 0.063.
        (10, "no gain has been shown", "$0.0040 a packet, and bought no extra one"),
        (16, "The free check beats every model", "$0.0040 a packet, and bought no extra one"),
    ],
)
def test_a_hosted_run_wins_loses_or_is_unsettled_at_its_price(study_with, misses, headline, price):
    study = study_with(FLOOR, paid(misses))
    verdict = said(study, "index", "verdict")
    assert headline in verdict
    assert price in verdict
    assert price in said(study, "07-unit-cost", "extra")
    assert "not measured" not in verdict
    assert words_of_the_trade(study) == []


def test_a_win_on_another_corpus_is_reported_and_its_packets_are_on_the_board(study_with):
    wide = generate(Recipe("wide", 7, 20), STANDARD)
    study = study_with(FLOOR, arm_run("wide", "rules", misses=8, corpus=wide), paid(corpus=wide))
    assert f"A model wins on the {study.packets[1].name} corpus" in said(study, "index", "verdict")
    assert "before you pay" in said(study, "index", "verdict")
    for page, part in (("index", "verdict"), ("07-unit-cost", "extra")):
        assert "$0.010 for each extra packet" in said(study, page, part)  # 20 calls bought 8.
    board = pages()["03-app-ui"].part("board", study)
    won = [packet for packet in wide.packets if packet.key.break_class != "none"][:8]
    assert all(f"{study.packets[1].name}/{packet.id}" in board for packet in won)


def test_the_verdict_rests_on_your_own_exports_and_says_where_a_model_helps(root, study_with):
    write_field_corpus(copies(8), 1, root / "data/mine")
    (root / "data/mine/corpus.json").unlink()
    corpus = load_exports(root / "data/mine")
    reader, rules = (run_free_arm(arm, "free", corpus, STANDARD) for arm in ("reader", "rules"))
    study = study_with(FLOOR, replace(reader, entries=rules.entries))
    assert "8 of your own hotels" in said(study, "index", "finds")
    assert "In names:" not in said(study, "index", "verdict")
    assert "If your run wins" in said(study, "14-deployment", "with_a_model")

    bought = [replace(entry, price=Price(0.5, {})) for entry in reader.entries]
    run = replace(reader, id="paid", arm="cascade", model="acme/big", entries=bought)
    study = study_with(run, replace(run, id="part", entries=bought[:2]))
    assert "Add a model. It beats the free check" in said(study, "index", "verdict")
    assert "It cost $0.50 a hotel" in said(study, "index", "verdict")
    assert "--from-run results/paid/cascade.json" in said(study, "14-deployment", "with_a_model")
    assert "In names: a model helps" in said(study, "index", "verdict")
    assert "Partial: 2 of 8 hotels" in said(study, "index", "harms")
    assert words_of_the_trade(study) == []


def test_the_home_page_counts_what_there_is_to_read(root, study_with):
    """Two hotels, on which the check lists nothing and leaves three items for a person."""
    write_field_corpus(copies(2), 1, root / "data/mine")
    run = run_free_arm("null", "free", load_exports(root / "data/mine"), STANDARD)
    first, second = run.entries
    entries = [replace(first, review=["nowhere:1", "nowhere:2", "nowhere:3"]), second]
    study = study_with(replace(run, arm="reader", entries=entries))
    to_read = said(study, "index", "to_read")
    assert to_read.startswith("1.5 items a hotel")
    assert "0 real breaks, 0 false alarms (sound rows listed as broken) and 3 items" in to_read
    assert "Flattered" in said(study, "index", "finds")


def test_a_local_model_says_nothing_of_hosted_ones(study_with):
    verdict = said(study_with(FLOOR, paid(settings={"local": True})), "index", "verdict")
    assert "Hosted model: not measured. The models run here are local ones" in verdict


@pytest.mark.parametrize("status", ["partial", "finished"])
def test_a_run_of_some_packets_is_shown_as_partial_and_wins_nothing(study_with, status):
    """One that finished under a `limit` is as partial as one that was stopped."""
    study = study_with(FLOOR, paid(entries=paid().entries[:40], status=status))
    verdict = said(study, "index", "verdict")
    assert "none was measured" in verdict
    assert "Partial: 40 of 62 packets, so it decides nothing. 40/40" in said(
        study, "06-evals", "details"
    )
    assert "not two whole runs" in said(study, "06-evals", "paired")


def test_a_later_partial_run_does_not_displace_a_whole_one(study_with):
    later = replace(paid(), id="later", started="2026-10-09", entries=paid().entries[:3])
    assert "62 of 62" in said(study_with(FLOOR, paid(), later), "index", "verdict")


def test_a_broken_floor_is_no_win_for_the_model(study_with):
    entries = [Entry(FLOOR.entries[0].packet_id, outcome="failed"), *FLOOR.entries[1:]]
    weak = arm_run("floors", "null", misses=36)
    study = study_with(weak, replace(FLOOR, entries=entries), paid())
    assert "There is no verdict" in said(study, "index", "verdict")
    assert words_of_the_trade(study) == []


def test_a_new_arm_appears_and_can_become_the_floor(study_with):
    study = study_with(FLOOR, arm_run("new", "oracle"))
    assert "62 of 62 packets" in said(study, "01-business-case", "lead")
    assert "so none can be won" in said(study, "index", "harms")
    assert "oracle" in said(study, "03-app-ui", "board")


def test_an_unknown_price_is_not_shown_as_zero(study_with):
    study = study_with(FLOOR, paid(entries=[replace(e, price=None) for e in paid().entries]))
    assert "Its price is unknown" in said(study, "index", "verdict")
    assert said(study, "07-unit-cost", "measured").endswith("unknown")


def test_the_verdict_says_how_many_misses_were_no_answer_at_all(study_with):
    study = study_with(FLOOR, paid(entries=[*NO_REPLIES[:20], *paid().entries[20:]]))
    assert "No usable reply for 20 packets" in said(study, "index", "verdict")


def test_the_verdict_names_the_cap_that_cut_replies_off(study_with):
    cut = [replace(entry, outcome="truncated") for entry in NO_REPLIES[:18]]
    run = paid(entries=[*cut, *paid().entries[18:]], settings={"max_tokens": 80})
    verdict = said(study_with(FLOOR, run), "index", "verdict")
    assert "Cut off by its own cap of 80 output tokens on 18 packets" in verdict


def test_a_whole_hosted_run_is_not_called_partial_for_want_of_a_floor(study_with):
    verdict = said(study_with(paid()), "index", "verdict")
    assert "There is no verdict" in verdict
    assert "has not covered" not in verdict
