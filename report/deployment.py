"""Step 14: measured ceilings, and every setting as the code has it."""

import json
from collections.abc import Iterator
from typing import Any

import htpy as h
from htpy import Node

from report.parts.formats import count, duration
from report.parts.runs import named
from report.parts.tables import Row, table
from report.parts.text import below, empty, lead_figure, remark
from report.study import Study, source
from report.study.telemetry import latency
from roommap.cli import build_parser
from roommap.llm.endpoint import SETTINGS
from roommap.notes.settings import WEIGHTS_DIR


def lead(_: Study) -> Node:
    megabytes = sum(path.stat().st_size for path in WEIGHTS_DIR.iterdir()) / 1e6
    return lead_figure(
        f"{megabytes:.0f} MB",
        "of notes reader ships in the package, and there is no server or database to run. It is "
        "one command that reads files and writes a folder. By default it opens no connection.",
    )


def bench(study: Study) -> Node:
    if not (path := study.root / "bench/results.json").exists():
        return empty("Not measured: no benchmark has been recorded.")
    recorded = json.loads(path.read_text("utf-8"))
    return [
        table(map(_benchmark, recorded["rows"])),
        remark(f"Measured on {recorded['measured_on']}: {recorded['machine']}"),
    ]


def ceilings(study: Study) -> Node:
    rows = (
        {
            "Run": named(scores.run),
            "Corpus": lineup.name,
            "Slowest check": duration(time.most),
            "Checks an hour, one worker": count(3600 * len(scores.rows) / (time.mean * time.n)),
        }
        for lineup in study.lineups
        for scores in lineup.whole
        if (time := latency(scores)) and time.mean
    )
    return table(rows, words=2, otherwise="Not measured: no run has recorded a time.")


def settings(_: Study) -> Node:
    flags = source.flags_of(build_parser()).items()
    notebooks: Iterator[Row] = (
        {"Notebook": name, "Parameters": [[h.code[f"{n}={v}"], " "] for n, v in defaults.items()]}
        for name, defaults in source.notebook_parameters().items()
    )
    limits: Iterator[Row] = (
        {"Name": h.code[limit.name], "Where": limit.where, "Value": f"{limit.value:,}"}
        for limit in source.limits()
    )
    return [
        h.h3["The command"],
        table(({"Flag": h.code[flag], "What it does": does} for flag, does in flags), words=2),
        h.h3["The environment"],
        h.p[
            [[h.code[name], " "] for name in SETTINGS],
            ["are read only when a model is asked for, and may be kept in ", h.code[".env"], "."],
        ],
        h.h3["The notebooks, and their defaults"],
        table(notebooks, words=2),
        h.h3["Limits and defaults in the code"],
        table(limits, words=2),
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
