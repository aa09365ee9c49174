"""Fetch what the page is built from: packages from npm, and wheels for the browser from PyPI."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from roommap.errors import CallError

APP = Path(__file__).parent
NODE_MODULES = APP / "node_modules"
_DOWNLOADS = APP / ".downloads"
_FOR_PYODIDE = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
"""These belong to the version of Pyodide in package.json."""


def install() -> None:
    """It does nothing while the pinned versions are those that it last fetched."""
    lists = sorted(APP.glob("wheels/*.txt"))
    pins = b"".join(path.read_bytes() for path in [APP / "package-lock.json", *lists])
    stamp = NODE_MODULES / f".installed-{hashlib.sha256(pins).hexdigest()[:16]}"
    with FileLock(_DOWNLOADS / "lock"):  # two test processes may both build the page
        if stamp.exists() and all(wheels_of(each.stem) for each in lists):
            return
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        for each in lists:
            shutil.rmtree(folder := _DOWNLOADS / each.stem, ignore_errors=True)
            download = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
            run(*download, *_FOR_PYODIDE, f"--requirement={each}", f"--dest={folder}")
        stamp.touch()


def wheels_of(part: str) -> list[Path]:
    return sorted((_DOWNLOADS / part).glob("*.whl"))


def run(program: str, *arguments: str) -> bytes:
    """What the program prints, when it is run in the app's folder."""
    if not (found := shutil.which(program)):
        raise CallError.of("SITE_APP", f"{program} is not on PATH; `make report` provides it")
    done = subprocess.run([found, *arguments], cwd=APP, capture_output=True)
    if done.returncode:
        raise CallError.of("SITE_APP", f"{program} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


if __name__ == "__main__":
    install()
