"""What paid runs used and said, as pandas frames for the notebooks."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import pandas as pd

from roommap.evaluation.runs import FAILURES, Entry, Outcome, Run

_COUNTS = ("input", "cached", "output", "reasoning")


def usage_table(runs: Sequence[Run]) -> pd.DataFrame:
    return pd.DataFrame({run.name: _usage(run) for run in runs})


def outcome_table(runs: Sequence[Run]) -> pd.DataFrame:
    counts = {run.name: Counter(entry.outcome for entry in run.entries) for run in runs}
    outcomes: list[Outcome] = ["answered", *FAILURES]
    return pd.DataFrame({name: [n[o] for o in outcomes] for name, n in counts.items()}, outcomes)


def _calls_in(entry: Entry) -> int:
    """A packet takes one, and a hotel may take several."""
    return len(entry.calls) or 1


def _usage(run: Run) -> dict[str, object]:
    calls = [entry for entry in run.entries if entry.tokens]
    count = sum(map(_calls_in, calls))
    usage: dict[str, object] = {"model": run.model, "status": run.status, "replies": count}
    for name in _COUNTS:
        known = [entry for entry in calls if getattr(entry.tokens, name) is not None]
        total = sum(getattr(entry.tokens, name) for entry in known)
        usage[f"{name} tokens a call"] = (
            f"{total / sum(map(_calls_in, known)):,.0f}" if known else "not reported"
        )
    seconds = [entry.seconds["call"] / _calls_in(entry) for entry in calls if entry.seconds]
    usage["median seconds a call"] = f"{median(seconds):.1f}" if seconds else "not measured"
    usage["cost"] = "unknown" if run.usd is None or not calls else f"${run.usd:.4f}"
    return usage
