"""pip must not ask for the reader's libraries where ONNX Runtime has no wheel."""

import tomllib

import pytest
from packaging.requirements import Requirement

from harness.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MARKERS = {each.name: each.marker for each in map(Requirement, PROJECT["dependencies"])}


@pytest.mark.parametrize("library", ["onnxruntime", "tokenizers"])
@pytest.mark.parametrize(
    ("python", "system", "machine", "has_a_wheel"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.14", "linux", "aarch64", True),
        ("3.14", "win32", "AMD64", True),
        ("3.12", "win32", "ARM64", True),
        ("3.14", "darwin", "arm64", True),
        ("3.13", "darwin", "x86_64", True),
        ("3.14", "darwin", "x86_64", False),
        ("3.11", "win32", "ARM64", False),
        ("3.12", "win32", "x86", False),
        ("3.15", "linux", "x86_64", False),
        ("3.12", "linux", "armv7l", False),
        ("3.14", "emscripten", "wasm32", False),
    ],
)
def test_the_reader_is_installed_only_where_it_can_be(
    library, python, system, machine, has_a_wheel
):
    platform = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert MARKERS[library].evaluate(platform) == has_a_wheel
