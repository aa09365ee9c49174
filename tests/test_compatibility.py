"""What a released program or a stored file relies on. These lists may grow, and never shrink."""

import inspect
import json
import re

import pytest
from hotel import FIXTURES

import roommap
from harness.execute import defaults_of, find_notebook
from roommap.cli import main

PAID_RUN = (
    "run_id arm corpus_dir results_dir standard_file workers max_tokens repeats limit max_usd "
    "max_calls timeout remark confirm prices hosted accept_failures"
)
NOTEBOOK_PARAMETERS = {
    "01-build-corpus": "corpus seed size notes corpus_dir standard_file",
    "02-floors": "run_id arms corpus_dir results_dir standard_file",
    "03-paid-run": (
        f"{PAID_RUN} prompt_file temperature reasoning_effort requests_file replies_file reference"
    ),
    "04-injection": f"{PAID_RUN} control_run_id attacks",
    "05-citation-thresholds": (
        "run_id coverage_min precision_min corpus_dir results_dir standard_file"
    ),
    "06-check-your-exports": (
        "crs pms mappings listings notes register config waivers previous out reader keep_going"
    ),
    "07-train-reader": "seed rebuild publish",
    "08-compare-runs": (
        "run_ids corpus_dir results_dir standard_file item csv_file "
        "miss_usd false_alarm_usd review_usd"
    ),
}
OPTIONS = "crs pms mappings listings notes register out reader previous waivers config standard"
MODEL_OPTIONS = "max_usd max_calls max_tokens prices journal questions from_run requests replies"
STORED = FIXTURES / "check-format-1"


def test_the_public_names():
    assert roommap.__all__ == [
        *("CallError", "CheckResult", "DataError", "RoommapError", "__version__", "check")
    ]
    assert list(inspect.signature(roommap.check).parameters) == [
        *("paths", *OPTIONS.split(), "keep_going", "as_of", "names", "split_by"),
        *MODEL_OPTIONS.split(),
    ]
    assert {name for name in vars(roommap.CheckResult) if not name.startswith("_")} == {
        *("status", "has_listed_breaks", "properties", "findings", "review", "errors", "to_dict"),
        *("suspects", "problems"),
    }


def test_the_flags(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    flags = set(re.findall(r"--([a-z-]+)", capsys.readouterr().out))
    assert flags == {
        *OPTIONS.split(),
        *MODEL_OPTIONS.replace("_", "-").split(),
        "keep-going",
        "as-of",
        "split-by",
        "names",
        "fail-on-breaks",
        "debug",
        "help",
    }


@pytest.mark.parametrize("notebook", NOTEBOOK_PARAMETERS)
def test_the_notebook_parameters(notebook):
    assert set(defaults_of(find_notebook(notebook))) == set(NOTEBOOK_PARAMETERS[notebook].split())


def test_the_last_releases_workbook_keeps_columns_whose_titles_are_now_ours():
    folder = FIXTURES / "check-0.1.0"
    tables = {"pms": folder / "pms.csv", "mappings": folder / "map.csv"}
    result = roommap.check(**tables, previous=folder / "out")
    first = result.findings.iloc[0]
    assert (first["comment"], first["Problem (added)"], first["Decision"]) == (
        *("asked Expedia", "old link", "relink"),
    )
    assert list(result.problems["history"]) == ["still_open"]


def test_a_format_1_check_output_config_and_waivers_still_open_whole():
    awkward = FIXTURES / "awkward"
    now = roommap.check(
        crs=awkward / "crs.xlsx",
        pms=awkward / "pms_rooms.csv",
        mappings=awkward / "channels.csv",
        config=STORED / "config.toml",
        waivers=STORED / "waivers.csv",
        previous=STORED,
    ).to_dict()
    then = json.loads((STORED / "result.json").read_text("utf-8"))
    before, after = (result["properties"][0]["findings"] for result in (then, now))
    kept = ("id", "state", "values", "first_seen")
    assert [[f[key] for key in kept] for f in after] == [[f[key] for key in kept] for f in before]
    assert {finding["history"] for finding in after} == {"still_open"}
    assert after[0]["comment"] == "Raised with the channel"
    assert (now["closed"], now["drift"]) == ([], [])
    assert then.keys() <= now.keys()
    assert before[0].keys() <= after[0].keys()
