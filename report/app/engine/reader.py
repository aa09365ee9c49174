"""The package's notes reader, with the JavaScript builds of its two compiled libraries."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib import invalidate_caches
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

from report.app.engine import host
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes, Reading, Undecided
from roommap.notes.settings import WEIGHTS_DIR


class BrowserReader:
    """For one request. Where the reader cannot run, every note is left for a person."""

    def __init__(self) -> None:
        self.failure = ""
        self._notes_met = 0

    def __call__(self, notes: Sequence[str], codes: Codes) -> list[Reading]:
        return [self._read(note, codes) for note in notes]

    def _read(self, note: str, codes: Codes) -> Reading:
        if not self.failure:
            try:
                _load()
                self._notes_met += 1
                host.say(f"Reading note {self._notes_met:,}")
                return _remembered(note, codes)
            except host.HostError as error:
                self.failure = str(error)
        return Undecided("the notes reader could not run in this browser")


@cache
def _remembered(note: str, codes: Codes) -> Reading:
    """Every decision runs the check again, and a note takes a third of a second."""
    return read_builtin([note], codes)[0]


@cache
def _load() -> None:
    inference = host.wait_for("loadReader")
    invalidate_caches()
    for name in inference.stages:  # the encoder finds its stages by their files
        (WEIGHTS_DIR / name).touch()

    def tokenizer_from(text: str) -> SimpleNamespace:
        ids_of = inference.tokenizer(text)
        return SimpleNamespace(encode=lambda word: SimpleNamespace(ids=list(ids_of(word))))

    stand_ins: dict[str, Any] = {
        "tokenizers": SimpleNamespace(Tokenizer=SimpleNamespace(from_str=tokenizer_from)),
        "onnxruntime": SimpleNamespace(
            InferenceSession=_Session,
            SessionOptions=SimpleNamespace,
            disable_telemetry_events=lambda: None,  # the web build has no telemetry
        ),
    }
    sys.modules.update(stand_ins)


class _Session:
    """As much of ONNX Runtime's InferenceSession as the encoder uses."""

    def __init__(self, file: Path, *_: object, **__: object) -> None:
        self._stage = file.name

    def run(self, _: None, feeds: dict[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        [given] = feeds.values()
        outputs = host.wait_for("infer", self._stage, to_js(given.ravel()), to_js(given.shape))
        return [np.frombuffer(o.data.to_bytes(), np.float32).reshape(list(o.dims)) for o in outputs]
