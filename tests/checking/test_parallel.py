import json
import subprocess
import sys

from hotel import CRS, MAPPINGS, PMS, edit, for_properties, write_exports

# Each runs in a process of its own, since forking the test runner's threads is unsafe.
SHARED_CHECK = """
import sys, roommap
from roommap import parallel
from roommap.checking import checker
from roommap.inputs.tables import parsing
from roommap.outputs import files
checker.PROPERTIES_WORTH_SHARING = files.PROPERTIES_WORTH_SHARING = int(sys.argv[1])
parsing._PIECE_CHARACTERS, parsing._PIECES_WORTH_SHARING = 300, int(sys.argv[1])
parallel.processes_available = lambda: 3
roommap.check(crs="crs.csv", pms="pms.csv", mappings=sys.argv[2], waivers="waivers.csv",
              out=sys.argv[3], previous=(sys.argv[4:] or [None])[0], keep_going=True)
"""
FAILING_JOB = """
from roommap.parallel import started
with started([lambda: 1, lambda: int("not a number")], is_worth_it=True) as results:
    list(results)
"""
KILLED_PARENT = """
import os
from roommap.parallel import started
parent = os.getpid()
with started([lambda: os.kill(parent, 9), int], is_worth_it=True) as results:
    list(results)
"""


def python(folder, *arguments):
    command = [sys.executable, "-c", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_shares_add_up_to_what_one_process_finds(tmp_path):
    group = "ABCDEFG"
    mappings = for_properties(MAPPINGS.replace("TT", "D").replace("1 day", "General"), *group)
    write_exports(
        tmp_path,
        crs=for_properties(CRS, *group),
        pms=for_properties(PMS, *group) + "F,KING,4,2Q,SEA\n",
        mappings=mappings,
        mended=edit(mappings, "E,GDS", ",D,", ",TT,"),
        waivers="Id,Reason,Expiry\n*/G/*,Agreed,2999-01-01\n",
    )
    python(tmp_path, SHARED_CHECK, "99", "mappings.csv", "before").check_returncode()
    results = []
    for threshold in ("99", "1"):
        python(
            tmp_path, SHARED_CHECK, threshold, "mended.csv", threshold, "before"
        ).check_returncode()
        results.append(json.loads((tmp_path / threshold / "result.json").read_text()))
    alone, shared = (result | {"outputs": len(result["outputs"])} for result in results)
    assert shared == alone
    assert [gone["history"] for gone in shared["closed"]] == ["fixed"]
    assert (shared["status"], shared["waivers"][0]["status"]) == ("partial", "used")
    assert sum(len(each["review"]) for each in shared["properties"]) == 1


def test_a_fault_in_another_process_is_raised_in_this_one(tmp_path):
    assert "ValueError: invalid literal" in python(tmp_path, FAILING_JOB).stderr


def test_a_worker_whose_parent_is_killed_ends_quietly(tmp_path):
    done = python(tmp_path, KILLED_PARENT)  # which returns once the worker has closed stderr
    assert (done.returncode, done.stderr) == (-9, "")
