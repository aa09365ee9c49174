import re

import pytest

from report.build import main
from roommap.evaluation.run_store import save_run
from tests.site.scripted import arm_run


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("results/floors/rules.json", '"break_count":1', '"break_count":2'),
        ("data/packets/RTM-1003.txt", "Heron", "Egret"),
    ],
)
def test_a_failed_hash_stops_the_build_and_names_the_file(root, capsys, file, old, new):
    save_run(arm_run("floors", "rules"), root / "results")
    stale = root / "report/_generated/index/verdict.html"
    stale.parent.mkdir(parents=True)
    stale.write_text("an earlier verdict")
    (root / file).write_text((root / file).read_text().replace(old, new, 1))

    assert main(root) == 2
    assert re.search(rf"{file.removeprefix('results/')}: .*hash", capsys.readouterr().err)
    assert not stale.exists()


def test_a_preview_builds_one_page_and_leaves_the_others(root):
    other = root / "report/_generated/index/verdict.html"
    other.parent.mkdir(parents=True)
    other.write_text("as it was")
    assert main(root, ["12-frameworks"]) == 0
    assert "seams" in (root / "report/_generated/12-frameworks/lead.html").read_text()
    assert other.read_text() == "as it was"


def test_a_preview_of_no_page_lists_the_pages(root, capsys):
    assert main(root, ["7-unit-cost"]) == 3
    assert "07-unit-cost" in capsys.readouterr().err
