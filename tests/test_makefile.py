import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def dry_run(tmp_path, *arguments, tools=("micromamba",)):
    for tool in tools:
        (tmp_path / tool).touch(mode=0o755)
    command = [shutil.which("make"), "--dry-run", "--always-make", *arguments]
    environment = {"PATH": str(tmp_path)}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_make_run_passes_parameters_as_typed_and_never_prints_the_key(tmp_path):
    arguments = ("NOTEBOOK=03-paid-run", "RUN_ID=007", "REMARK=it's $5", "API_KEY=sk-secret")
    printed = dry_run(tmp_path, "run", *arguments).stdout
    assert "'RUN_ID=007'" in printed
    assert "'REMARK=it'\\''s $5'" in printed
    assert "sk-secret" not in printed


def test_conda_serves_where_there_is_no_micromamba(tmp_path):
    assert "conda run --no-capture-output" in dry_run(tmp_path, "report", tools=("conda",)).stdout


def test_without_any_conda_it_says_how_to_get_one(tmp_path):
    done = dry_run(tmp_path, "report", tools=())
    assert done.returncode != 0
    assert "micromamba-installation" in done.stderr
