from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness.paths import ROOT
from roommap.errors import CallError, DataError
from roommap.evaluation.run_store import load_run, load_runs, save_run
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score
from roommap.llm.usage import Price, Tokens

PAID = replace(
    keyed_entry(BROKEN[0], confidence=0.1, why="caf\u00e9 \ud83d\u2028</script>"),
    reply="line one\r\nline two",
    repeat=1,
    seconds={"call": 1.25},
    tokens=Tokens(input=10, cached=0, output=3),
    price=Price(0.25, {"input_mtok": 3}),
)
UNPRICED = Entry(BROKEN[1].id, outcome="truncated", reply="", tokens=Tokens(input=10))
RUN = scripted_run([PAID, UNPRICED], id="007", settings={"workers": 2}, prompt="Check this.")


@pytest.mark.parametrize("run", [RUN, replace(RUN, entries=[], recipe=None, status="failed")])
def test_a_run_reads_back_as_it_was_saved(tmp_path, run):
    assert save_run(run, tmp_path) == tmp_path / "007" / "model.json"
    assert load_runs(tmp_path) == load_runs(tmp_path, "007") == [run]
    assert [path.name for path in (tmp_path / "007").iterdir()] == ["model.json"]


def test_a_partial_run_is_replaced_and_a_finished_one_never(tmp_path):
    save_run(replace(RUN, entries=[PAID], status="partial"), tmp_path)
    save_run(RUN, tmp_path)
    with pytest.raises(CallError, match="RUN_EXISTS"):
        save_run(replace(RUN, entries=[]), tmp_path)
    assert load_run(tmp_path, "007", "model") == RUN


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        ('"usd":0.25', '"usd":0.05', "RUN_HASH"),
        ('"workers": 2', '"workers": 3', "RUN_HASH"),
        ('"format": 1', '"format": 2', "RUN_FORMAT"),
        ("\n]}", "", "RUN_DAMAGED"),
    ],
)
def test_an_edited_run_is_refused_by_name(tmp_path, before, after, code):
    path = save_run(RUN, tmp_path)
    path.write_text(path.read_text().replace(before, after))
    with pytest.raises(DataError, match=rf"007/model\.json: .*{code}"):
        load_runs(tmp_path)


def test_a_windows_checkout_still_verifies(tmp_path):
    path = save_run(RUN, tmp_path)
    path.write_text(path.read_text(), newline="\r\n")
    assert load_runs(tmp_path) == [RUN]


def test_a_copied_run_does_not_pass_as_another(tmp_path):
    save_run(RUN, tmp_path).parent.rename(tmp_path / "008")
    with pytest.raises(DataError, match="record of 007/model"):
        load_runs(tmp_path)


@pytest.mark.parametrize("run_id", [7, "", "..", "a/b", "a b", "x" * 81])
def test_an_id_must_be_a_plain_name(tmp_path, run_id):
    with pytest.raises(CallError, match="RUN_ID"):
        save_run(replace(RUN, id=run_id), tmp_path)


def test_a_missing_run_is_named(tmp_path):
    with pytest.raises(CallError, match="008: there is no such run"):
        load_runs(tmp_path, "008")


def test_one_unknown_price_makes_the_total_unknown():
    assert replace(RUN, entries=[PAID, PAID, keyed_entry(BROKEN[2])]).usd == 0.5
    assert RUN.usd is None


def test_a_format_1_record_still_opens_and_scores():
    """The fixture is scripted, uses every field, and must never be written again."""
    run = load_run(ROOT / "tests" / "fixtures" / "runs", "format-1", "model")
    assert (run.status, run.model, run.recipe.seed) == ("partial", "scripted", 20260903)
    assert run.entries[0].tokens == Tokens(2000, cached=900, cache_write=0, output=80, reasoning=20)
    assert run.entries[0].price.usd == 0.005
    scores = score(run, CORE_CORPUS, STANDARD)
    assert (scores.rate(stage="answered").k, scores.rate().k, scores.rate().n) == (1, 2, 3)
    assert scores.failures == {"unparseable": 1}
