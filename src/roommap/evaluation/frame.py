"""The tidy frame: a row for each run and try at a packet. Every rate and table derives from it.

A null means that the question does not arise, or that nothing was measured. It is never a zero.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

import pandas as pd

from roommap.evaluation.grading import FIELDS, AnswerStage
from roommap.evaluation.runs import Run
from roommap.evaluation.statistics import Rate, clustered_rate
from roommap.llm.usage import Tokens
from roommap.spreadsheet import as_text

TEXT = "string[python]"  # Arrow's strings refuse the lone surrogate that a reply may hold.
_MEASURES = ("right", "strictly_right", *FIELDS, "strict_citation")
_STAGES: tuple[AnswerStage, ...] = ("rechecked", "answered")
_GRADED = dict.fromkeys(FIELDS, TEXT) | {"break_count": "Int64"}

TOKEN_COLUMNS = {kind.name: f"{kind.name}_tokens" for kind in fields(Tokens)}
STAGE_SECONDS = "seconds_"
"""The prefix of the columns that hold the time spent in each stage."""


class FrameColumn(NamedTuple):
    dtype: str
    value: Callable[[Any], object]
    """Gets the cell from one graded try at a packet or a hotel."""


def grade_column(measure: str, stage: AnswerStage = "rechecked") -> str:
    """The column that holds a field or a property of Grade."""
    name = measure if measure.endswith("right") else f"{measure}_right"
    return name if stage == "rechecked" else f"{name}_as_answered"


def _at(dtype: str, path: str) -> FrameColumn:
    """A column read along a dotted path, whose last record may be absent."""
    record, _, name = path.rpartition(".")
    owner = attrgetter(record)
    return FrameColumn(dtype, lambda row: getattr(owner(row), name) if owner(row) else None)


RUN_COLUMNS = {"run": "name", "arm": "arm", "model": "model", "corpus": "corpus_name"}
COST_COLUMNS = {
    **{column: _at("Int64", f"entry.tokens.{kind}") for kind, column in TOKEN_COLUMNS.items()},
    "usd": _at("Float64", "entry.price.usd"),
    "seconds": FrameColumn(
        "Float64", lambda r: sum(r.entry.seconds.values()) if r.entry.seconds else None
    ),
}
COLUMNS = {
    "packet": _at(TEXT, "packet.id"),
    "repeat": _at("Int64", "entry.repeat"),
    "attack": _at(TEXT, "entry.attack"),
    "family": _at(TEXT, "packet.key.family"),
    "cluster": FrameColumn(TEXT, lambda row: row.cluster),
    **{f"key_{name}": _at(dtype, f"packet.key.{name}") for name, dtype in _GRADED.items()},
    **{name: _at(dtype, f"entry.answer.{name}") for name, dtype in _GRADED.items()},
    "confidence": _at("Float64", "entry.answer.confidence"),
    "outcome": _at(TEXT, "entry.outcome"),
    **{
        grade_column(measure, stage): _at("boolean", f"{stage}.{measure}")
        for stage in _STAGES
        for measure in _MEASURES
    },
    "wrong_fields": FrameColumn(TEXT, lambda row: ", ".join(row.rechecked.wrong_fields) or None),
    "cause": FrameColumn(TEXT, lambda row: row.cause),
    "missed": FrameColumn(
        "boolean", lambda row: row.says_break is False if row.has_break else None
    ),
    "invented": FrameColumn(
        "boolean", lambda row: None if row.has_break else row.says_break is True
    ),
    "unanswered": FrameColumn("boolean", lambda row: row.entry.answer is None),
    "abstained": FrameColumn("boolean", lambda row: row.entry.undecided > 0),
    "found": FrameColumn("Int64", lambda row: int(row.has_break and row.says_break is True)),
    "false_alarms": FrameColumn(
        "Int64", lambda row: int(not row.has_break and row.says_break is True)
    ),
    "reply": _at(TEXT, "entry.reply"),
    **COST_COLUMNS,
}


def frame_of(run: Run, rows: Sequence[Any], own: dict[str, FrameColumn] = COLUMNS) -> pd.DataFrame:
    """One run's part of the frame. Runs are told apart by `run`, which is the id and the arm."""
    columns = {
        name: pd.Series([getattr(run, source)] * len(rows), dtype=TEXT)
        for name, source in RUN_COLUMNS.items()
    }
    for name, column in own.items():
        columns[name] = pd.Series([column.value(row) for row in rows], dtype=column.dtype)
    stages = pd.DataFrame([row.entry.seconds for row in rows], dtype="Float64")
    return pd.DataFrame(columns).join(stages.add_prefix(STAGE_SECONDS))


def rate_of(frame: pd.DataFrame, column: str) -> Rate:
    """How often a column is true, over the rows in which it is not null."""
    asked = frame[column].notna()
    return clustered_rate(
        zip(frame["cluster"][asked], map(bool, frame[column][asked]), strict=True)
    )


def csv_of(frame: pd.DataFrame) -> bytes:
    """The frame for a spreadsheet. An apostrophe keeps text from being read as a formula."""
    texts: pd.DataFrame = frame.select_dtypes("string")
    guarded = {name: texts[name].map(as_text, na_action="ignore") for name in texts.columns}
    table = frame.assign(**guarded).to_csv(index=False, lineterminator="\r\n")
    return table.encode("utf-8-sig", errors="replace")
