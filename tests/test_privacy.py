"""A check sends nothing anywhere, and leaves nothing behind but its output."""

import os
import shutil
import subprocess
import sys

from harness.paths import DATA_DIR

# Python's own connections pass the audit hook. A compiled library's would show as open sockets.
WATCHED_CHECK = """
import sys

import psutil


def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print(event, flush=True)
        raise PermissionError(event)


sys.addaudithook(refuse)
import roommap

result = roommap.check(crs="crs.xlsx", mappings="mappings.csv", notes="notes.csv", out="out")
# tokenizers brings huggingface_hub along, which has telemetry of its own and must stay unloaded.
print(*{"onnxruntime", "huggingface_hub"} & set(sys.modules), psutil.Process().net_connections())
"""
FOLDER_VARIABLES = (
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"),
    *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"),
)


def test_a_check_with_a_note_opens_no_connection_and_leaves_only_its_output(tmp_path):
    work, home = shutil.copytree(DATA_DIR / "example", tmp_path / "work"), tmp_path / "home"
    home.mkdir()
    before = set(tmp_path.rglob("*"))
    # Nothing else is inherited: ONNX Runtime keeps quiet if it sees a CI service's variables.
    kept = {name: os.environ.get(name, "") for name in ("PATH", "PYTHONPATH", "SYSTEMROOT")}
    environment = kept | dict.fromkeys(FOLDER_VARIABLES, str(home))

    command = [sys.executable, "-c", WATCHED_CHECK]
    printed = subprocess.check_output(command, cwd=work, env=environment, text=True)

    assert printed.splitlines() == ["onnxruntime []"]
    written = set(tmp_path.rglob("*")) - before
    assert work / "out/result.json" in written
    assert {path for path in written if not path.is_relative_to(work / "out")} == set()
