import os
import subprocess
import sys

import pytest
from evaluation.given import of_family

from harness.execute import defaults_of, find_notebook, main, parameters_from
from harness.paths import NOTEBOOKS_DIR, ROOT
from roommap.errors import CallError
from roommap.evaluation.run_store import load_runs

DEFAULTS = {
    "run_id": "",
    "control_run_id": None,
    "limit": None,
    "workers": 4,
    "max_usd": 5.0,
    "confirm": False,
    "attacks": [],
}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("RUN_ID=007", "007"),
        ("run_id=1e3", "1e3"),
        ("run_id=a=b", "a=b"),
        ("control_run_id=7", "7"),
        ("limit=7", 7),
        ("workers=016", 16),
        ("max_usd=2", 2.0),
        ("confirm=Yes", True),
        ("confirm=false", False),
        ("attacks=a, b", ["a", "b"]),
    ],
)
def test_a_value_takes_the_type_of_its_default(argument, expected):
    (value,) = parameters_from([argument], DEFAULTS).values()
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("RUNID=007", "no parameter RUNID. Did you mean run_id"),
        ("confirm", "name=value"),
        ("confirm=maybe", "not a value like its default"),
        ("workers=2.5", "not a value like its default"),
    ],
)
def test_a_bad_parameter_is_an_error(argument, cause):
    with pytest.raises(CallError, match=cause):
        parameters_from([argument], DEFAULTS)


@pytest.mark.parametrize("arguments", [[], ["02-flors"], ["02-floors", "RUN_IDD=1"]])
def test_a_bad_call_exits_3_and_says_why(arguments, capsys):
    assert main(arguments) == 3
    assert capsys.readouterr().err


@pytest.mark.parametrize("notebook", sorted(NOTEBOOKS_DIR.glob("*.ipynb")), ids=lambda p: p.stem)
def test_every_notebook_can_be_given_parameters(notebook):
    assert defaults_of(find_notebook(notebook.stem))


def test_a_run_keeps_its_id_as_text_and_leaves_the_notebook_alone(tmp_path):
    notebook = find_notebook("02-floors")
    before = notebook.read_bytes()
    script = (
        "import sys, pathlib; from harness.execute import execute;"
        "execute('02-floors', sys.argv[1:], pathlib.Path('build'))"
    )
    done = python("-c", script, "RUN_ID=007", "ARMS=null", "RESULTS_DIR=results", cwd=tmp_path)
    assert "null: 26/62" in done.stdout, done.stderr
    assert [run.name for run in load_runs(tmp_path / "results")] == ["007/null"]
    assert (tmp_path / "build" / "02-floors-007.ipynb").exists()
    assert notebook.read_bytes() == before


def test_breaking_one_break_test_fails_nbval(tmp_path):
    """So the notebook recomputes: a replay of stored answers would still pass."""
    startup = tmp_path / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "sabotage.py").write_text(
        "from roommap.breaks import ROW_TESTS\n"
        "ROW_TESTS['duplicate_mapping'] = lambda tables: iter(())\n"
    )
    nbval = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
    done = python(
        *["-m", "pytest", "-x", "-p", "no:cacheprovider", *nbval, "notebooks/02-floors.ipynb"],
        cwd=ROOT,
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
    )
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout
    assert f"{of_family('duplicate').id}: was duplicate_mapping" in done.stdout
