"""Step 14: how to add a model, measured ceilings, and every setting as the code has it."""

import json
from collections.abc import Iterator
from typing import Any

import htpy as h
from htpy import Node

from report.parts.formats import count, duration
from report.parts.tables import Row, table
from report.parts.text import below, command, empty, fold, lead_figure, remark
from report.study import Study, source
from roommap.cli import build_parser
from roommap.notes.settings import WEIGHTS_DIR
from roommap.readers import READER_OF_ARM


def lead(_: Study) -> Node:
    megabytes = sum(path.stat().st_size for path in WEIGHTS_DIR.iterdir()) / 1e6
    return lead_figure(
        f"{megabytes:.0f} MB",
        "of notes reader ships in the package, and there is no server or database to run. It is "
        "one command that reads files and writes a folder. By default it opens no connection.",
    )


def with_a_model(study: Study) -> Node:
    """The command names the run that won, if there is one that a check can repeat."""
    won = (one.paid.run for one in study.headline.contests if one.is_won)
    run = next((run for run in won if run.arm in READER_OF_ARM), None)
    record = f"results/{run.name if run else 'mine/cascade'}.json"
    return [
        h.p[
            f"{run.model} beat the free check. " if run else "If your run wins, use its record. ",
            "With the same four settings, this gives the check that run's prompts:",
        ],
        command(f"roommap check data/example-hotel --from-run {record} --max-usd 5"),
    ]


def bench(study: Study) -> Node:
    if not (path := study.root / "bench/results.json").exists():
        return empty("Not measured: no benchmark has been recorded.")
    recorded = json.loads(path.read_text("utf-8"))
    slowest = max(recorded["rows"], key=lambda row: row["seconds"])
    memory = max(row["peak_mb"] for row in recorded["rows"])
    return [
        h.p[
            f"The slowest benchmark ({slowest['work']}) takes {duration(slowest['seconds'])}. "
            f"None needs more than {count(memory)} MB."
        ],
        remark(f"Measured on {recorded['measured_on']}: {recorded['machine']}"),
        fold("Every benchmark", table(map(_benchmark, recorded["rows"]))),
    ]


def settings(_: Study) -> Node:
    flags: Iterator[Row] = (
        {"Flag": h.code[flag], "What it does": does}
        for flag, does in source.flags_of(build_parser()).items()
    )
    notebooks: Iterator[Row] = (
        {"Notebook": name, "Parameters": [[h.code[f"{n}={v}"], " "] for n, v in defaults.items()]}
        for name, defaults in source.notebook_parameters().items()
    )
    return [
        fold("The command's flags", table(flags, words=2)),
        fold("The notebooks' parameters and defaults", table(notebooks, words=2)),
    ]


def _benchmark(row: dict[str, Any]) -> Row:
    peer = row["peer"] and below(
        f"{row['peer']} takes {duration(row['peer_seconds'])} and {count(row['peer_peak_mb'])} MB"
    )
    return {
        "Work": [row["work"], " ", peer],
        "Time": duration(row["seconds"]),
        "Peak memory": f"{count(row['peak_mb'])} MB",
    }
