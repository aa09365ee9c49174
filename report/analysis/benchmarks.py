"""The timings that `make bench` last recorded."""

import json
from pathlib import Path
from typing import Any


def recorded_benchmarks(root: Path) -> dict[str, Any] | None:
    path = root / "bench/results.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else None
