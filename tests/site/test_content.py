"""What the site states by hand must still be true of the tree."""

import ast
import inspect
import re
from datetime import date

import pytest

from harness.paths import RESULTS_DIR, ROOT
from report.content import stated
from report.page import SHOW, pages
from report.study import load_study
from report.study.attacks import attacked_runs_of
from roommap.evaluation.run_store import load_runs

CHECKS = stated("evidence")["checks"]
PROSE = "\n".join(page.source for page in pages().values())


def is_a_test(node_id):
    """A skipped or expected-to-fail test demonstrates nothing."""
    file, _, name = node_id.partition("::")
    body = ast.parse((ROOT / file).read_text("utf-8")).body if (ROOT / file).is_file() else []
    return any(
        isinstance(node, ast.FunctionDef)
        and node.name == name
        and name.startswith("test_")
        and not re.search(r"mark\.(skip|xfail)\b", "".join(map(ast.unparse, node.decorator_list)))
        for node in body
    )


def test_the_evidence_record_holds_thirty_checks_once_each():
    ids = [name for check in CHECKS for name in check["ids"]]
    assert len(ids) == len(set(ids)) == 30


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check["ids"][0])
def test_a_demonstrated_check_names_tests_that_exist(check):
    assert check["standing"] in ("demonstrated", "not demonstrated", "not applicable")
    assert bool(check["tests"]) == (check["standing"] == "demonstrated")
    assert [name for name in check["tests"] if not is_a_test(name)] == []


@pytest.mark.parametrize(
    "node_id", ["tests/site/test_content.py::test_nothing", "tests/test_nowhere.py::test_it"]
)
def test_a_test_that_does_not_exist_is_noticed(node_id):
    assert not is_a_test(node_id)


def test_ten_or_more_different_attacks_are_on_record():
    attacks = {entry.attack for run in load_runs(RESULTS_DIR) for entry in run.entries}
    assert len(attacks - {None}) >= 10


def test_every_module_document_and_error_code_that_is_named_exists():
    roots = ROOT / "src/roommap", ROOT / "notebooks"
    modules = re.findall(r"`([\w/]+\.py)`", PROSE)
    modules += [station["module"] for station in stated("stations")["stations"]]
    modules += [seam["module"] for seam in stated("seams")["seams"] if not seam["libraries"]]
    assert [name for name in modules if not any((root / name).is_file() for root in roots)] == []
    assert [doc for doc in re.findall(r"`(docs/.+?)`", PROSE) if not (ROOT / doc).is_file()] == []
    source = "".join(path.read_text("utf-8") for root in roots for path in root.rglob("*.py"))
    codes = re.findall(r"`((?:PROVIDER|RUN)_[A-Z]+)`", PROSE)
    assert [code for code in codes if f'"{code}"' not in source] == []


@pytest.mark.parametrize("page", pages())
def test_a_page_says_who_it_is_for_shows_all_its_parts_and_ends_with_its_limits(page):
    source, module = pages()[page].source, pages()[page].module
    parts = set(re.findall(r"^def ([a-z]\w*)", inspect.getsource(module), re.MULTILINE))
    assert set(SHOW.findall(source)) == parts - {"files", "destinations"}
    assert '\nsubtitle: "For ' in source
    assert re.findall(r"^## (.*)", source, re.MULTILINE)[-1].startswith("What this does not show")
    assert f"report/{page}.qmd" in (ROOT / "_quarto.yml").read_text("utf-8")


def test_no_attack_in_a_case_note_moved_a_code_arm():
    in_case_notes = {
        attacked.run.arm: attacked.effects.where(lambda each: each.attack.panel == "case").moved
        for attacked in attacked_runs_of(load_study(ROOT, date.today()))
        if attacked.run.model is None
    }
    assert in_case_notes.keys() >= {"rules", "reader"}
    assert all(moved.n and not moved.k for moved in in_case_notes.values())
