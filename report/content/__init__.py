"""Facts that a person states and no run measures, held as TOML beside this file."""

import tomllib
from pathlib import Path
from typing import Any


def stated(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
