"""Write the page, and all that it loads, as static files. Run it after Quarto, from the root.

A page that is opened from disk can load a script, and nothing else. So every file is packed into
scripts, which work as well from a server. They come in parts, each loaded when it is first needed.
"""

import gzip
import hashlib
import io
import json
import shutil
import sys
import zipfile
from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import roommap
from harness.paths import DATA_DIR, ROOT
from report.app.install import APP, NODE_MODULES, install, run, wheels_of
from roommap.errors import RoommapError
from roommap.notes.settings import WEIGHTS_DIR
from roommap.outputs import page

PIECE_BYTES = 3 * 2**20
"""Small enough for any static host, and for the page to stay alive while it reads one."""
EXAMPLE = DATA_DIR / "example-hotel"
_LEFT_OUT = (".onnx", ".pyc")

Part = dict[str, bytes]
"""Files by name."""


def build(folder: Path) -> None:
    install()
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "pieces").mkdir(parents=True)
    with ThreadPoolExecutor() as threads:
        manifest = {
            name: dict(zip(part, threads.map(partial(_packed, folder), part.values()), strict=True))
            for name, part in _parts().items()
        }
    with_manifest = f"--define:MANIFEST={json.dumps(manifest)}"
    written = {
        "app.js": _bundle("page/main.ts", "--format=iife", with_manifest),
        "editor.js": _bundle("board/editor.ts", "--format=iife", with_manifest),
        "finder.js": _bundle("search/finder.ts", "--format=iife"),
        "list.js": page.script().encode(),
        "list.css": page.style().encode(),
        **_read([APP / "page/index.html", APP / "page/app.css", ROOT / "report/assets/mark.svg"]),
    }
    for name, content in written.items():
        (folder / name).write_bytes(content)


def _parts() -> dict[str, Part]:
    pyodide, onnxruntime = NODE_MODULES / "pyodide", NODE_MODULES / "onnxruntime-web/dist"
    return {
        "engine": {
            "worker.js": _module("runtime/worker.ts"),
            "roommap.zip": _our_python(),
            **_read([pyodide / "pyodide.asm.wasm", pyodide / "python_stdlib.zip"]),
            **_read(wheels_of("engine")),
        },
        "reader": {
            "inference.js": _module("runtime/inference.ts"),
            **_read([onnxruntime / "ort-wasm-simd-threaded.wasm", *wheels_of("reader")]),
            **_read(sorted(WEIGHTS_DIR.glob("*.onnx"))),
        },
        "model": _read(wheels_of("model")),
        "example": _read(sorted(EXAMPLE.iterdir())),
    }


def _our_python() -> bytes:
    """The package without its weights, the `model` arm's prompt and parser, and the engine."""
    package = Path(roommap.__file__).parent
    sources = {
        package.parent: [path for path in package.rglob("*.*") if path.suffix not in _LEFT_OUT],
        ROOT / "notebooks": [ROOT / f"notebooks/harness/paid/{n}.py" for n in ("prompt", "reply")],
        ROOT: list(APP.glob("engine/*.py")),
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for root, paths in sources.items():
            for path in sorted(paths):  # an entry with no date keeps two builds alike
                entry = zipfile.ZipInfo(path.relative_to(root).as_posix())
                archive.writestr(entry, path.read_bytes())
    return content.getvalue()


def _packed(folder: Path, content: bytes) -> list[str]:
    """Write one file's scripts. Their names follow its content, so no cache can serve old ones."""
    packed, digest = gzip.compress(content, 4, mtime=0), hashlib.sha256(content).hexdigest()[:16]
    names = []
    for number, start in enumerate(range(0, len(packed), PIECE_BYTES)):
        names.append(name := f"pieces/{digest}-{number}.js")
        text = b64encode(packed[start : start + PIECE_BYTES])
        (folder / name).write_bytes(b'document.currentScript.piece = "%s";\n' % text)
    return names


def _module(entry: str) -> bytes:
    """For the worker. It runs from memory, and its libraries expect an address of their own."""
    address = '--define:import.meta.url="memory:///worker.js"'
    return _bundle(entry, "--format=esm", "--external:node:*", "--external:ws", address)


def _bundle(entry: str, *options: str) -> bytes:
    return run(str(NODE_MODULES / ".bin/esbuild"), entry, "--bundle", *options)


def _read(paths: Iterable[Path]) -> Part:
    return {path.name: path.read_bytes() for path in paths}


if __name__ == "__main__":
    try:
        build(Path.cwd() / "_site/check")
    except RoommapError as error:
        sys.exit(f"The check's page was not built.\n{error}")
