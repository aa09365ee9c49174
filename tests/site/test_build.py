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
    stale = root / "report/_generated/index/verdict.md"
    stale.parent.mkdir(parents=True)
    stale.write_text("an earlier verdict")
    (root / file).write_text((root / file).read_text().replace(old, new, 1))

    assert main(root) == 2
    assert re.search(rf"{file.removeprefix('results/')}: .*hash", capsys.readouterr().err)
    assert not stale.exists()
