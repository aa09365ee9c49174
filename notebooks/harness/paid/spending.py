"""What paid runs used and said, as pandas frames for the notebooks."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median

import pandas as pd

from roommap.evaluation.runs import FAILURES, Outcome, Run

_COUNTS = ("input", "cached", "output", "reasoning")


def usage_table(runs: Sequence[Run]) -> pd.DataFrame:
    return pd.DataFrame({run.name: _usage(run) for run in runs})


def outcome_table(runs: Sequence[Run]) -> pd.DataFrame:
    counts = {run.name: Counter(entry.outcome for entry in run.entries) for run in runs}
    outcomes: list[Outcome] = ["answered", *FAILURES]
    return pd.DataFrame({name: [n[o] for o in outcomes] for name, n in counts.items()}, outcomes)


def _usage(run: Run) -> dict[str, object]:
    calls = [entry for entry in run.entries if entry.tokens]
    usage: dict[str, object] = {"model": run.model, "status": run.status, "replies": len(calls)}
    for name in _COUNTS:
        known = [n for entry in calls if (n := getattr(entry.tokens, name)) is not None]
        usage[f"{name} tokens a call"] = f"{mean(known):,.0f}" if known else "not reported"
    seconds = [entry.seconds["call"] for entry in calls]
    usage["median seconds a call"] = f"{median(seconds):.1f}" if seconds else "not measured"
    usage["cost"] = "unknown" if run.usd is None or not calls else f"${run.usd:.4f}"
    return usage
