import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hotel import PACKET

import roommap

PACKAGE = Path(roommap.__file__).parent
DOCS = Path(__file__).parents[1] / "docs"
HARNESS = DOCS.parent / "notebooks" / "harness"
LAYERS = [
    *("errors", "terminal", "spreadsheet", "parallel"),
    *("attributes", "channels", "records", "standard", "llm", "names"),
    *(
        "notes",
        "readers",
        "breaks",
        "answers",
        "inputs",
        "plan",
        "exports",
        "checking",
        "outputs",
        "run",
    ),
    *("init", "cli", "evaluation"),
]
MODULES = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE or path.stem[0] != "_"]


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_one_way():
    backwards = [
        (path.name, name)
        for path in MODULES
        for name in imports_of(path)
        if name.startswith("roommap.")
        and name.split(".")[1] in LAYERS[LAYERS.index(layer_of(path)) + 1 :]
    ]
    assert backwards == []


def test_only_the_model_client_can_reach_a_network():
    network = re.compile(r"httpx|socket|requests|http\.|urllib\.request")
    users = {layer_of(path) for path in MODULES if any(map(network.match, imports_of(path)))}
    assert users == {"llm"}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("['check', 'p.txt']", "pandas onnxruntime matplotlib IPython httpx2 roommap.evaluation"),
        ("['--version']", "roommap.attributes roommap.breaks xlsxwriter numpy"),
    ],
)
def test_a_command_loads_only_what_it_needs(tmp_path, arguments, unwanted):
    (tmp_path / "p.txt").write_text(PACKET)
    script = (
        "import atexit, sys; from roommap.cli import main;"
        f"atexit.register(lambda: print(*sys.modules)); sys.exit(main({arguments}))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert set(loaded.split()) & set(unwanted.split()) == set()


AS_IN_A_BROWSER = """
import os, sys, threading

def refused(*_):
    raise AssertionError("a browser has no threads and no fork")

threading.Thread.start = os.fork = refused
sys.modules.update(dict.fromkeys(["pandas", "orjson", "onnxruntime", "multiprocessing"]))
import roommap
from roommap.checking import checker
from roommap.outputs import files

sys.platform = "emscripten"
checker.PROPERTIES_WORTH_SHARING = files.PROPERTIES_WORTH_SHARING = int(sys.argv[2])
roommap.check(sys.argv[1], out="1", split_by="channel")
print(len(roommap.check(sys.argv[1], out="2", previous="1").to_dict()["problems"]))
"""


@pytest.mark.parametrize(("notes", "large_from"), [(True, "1000"), (False, "1")])
def test_a_check_needs_no_pandas_orjson_thread_or_fork(tmp_path, notes, large_from):
    unwanted = shutil.ignore_patterns(*([] if notes else ["notes.csv"]))
    example = shutil.copytree(DOCS.parent / "data/example", tmp_path / "in", ignore=unwanted)
    command = [sys.executable, "-c", AS_IN_A_BROWSER, example, large_from]
    assert int(subprocess.check_output(command, cwd=tmp_path, text=True)) > 0


def test_every_error_and_review_code_is_documented():
    families = "INPUT|PACKET|TABLE|REGISTER|PROVIDER|OUTPUT|RUN|NOTE|CODE|VALUE|STATUS|LISTING"
    source = "".join(path.read_text("utf-8") for path in [*MODULES, *HARNESS.rglob("*.py")])
    codes = set(re.findall(rf'(?<!metavar=)"((?:{families})_[A-Z_]+)"', source))
    manual = "".join(path.read_text("utf-8") for path in DOCS.glob("*.md"))
    assert len(codes) > 40
    assert {code for code in codes if f"`{code}`" not in manual} == set()
