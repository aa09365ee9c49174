"""The notebooks' tables. Those of scores derive from the tidy frame, with a column for each run."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

import pandas as pd

from roommap.evaluation.citation import Thresholds, overlaps
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.grading import FIELDS, Scored, grade
from roommap.evaluation.key import Packet
from roommap.evaluation.scoring import Scores, tidy_frame
from roommap.evaluation.statistics import Rate
from roommap.records import BY_SEVERITY


def family_table(corpus: Corpus) -> pd.DataFrame:
    keys = [packet.key for packet in corpus.packets]
    frame = pd.DataFrame(
        {
            "packets": 1,
            "with a break": [int(key.break_class != "none") for key in keys],
            "with a note": [int(bool(key.notes)) for key in keys],
        },
        index=pd.Index([key.family for key in keys], name="family"),
    )
    return frame.groupby("family").sum()


def class_table(corpus: Corpus) -> pd.DataFrame:
    """Packets by the class answered and the state in the register."""
    counts = Counter((p.key.break_class, p.register_state) for p in corpus.packets)
    states = sorted({state for _, state in counts})
    rows = {name: [counts[name, state] for state in states] for name in BY_SEVERITY}
    return pd.DataFrame.from_dict(rows, orient="index", columns=states)


def headline_table(runs: Sequence[Scores]) -> pd.DataFrame:
    return _by_run(
        runs,
        lambda scores: {
            "fully right, as answered": scores.rate(stage="answered"),
            "fully right, rechecked": scores.rate(),
            "with the strict citation": scores.rate("strictly_right"),
            "breaks missed": scores.missed,
            "breaks invented": scores.invented,
            "no answer": scores.unanswered,
            "a note left undecided": scores.abstained,
        },
    )


def field_table(runs: Sequence[Scores]) -> pd.DataFrame:
    return _by_run(runs, lambda scores: {name: scores.rate(name) for name in FIELDS})


def family_score_table(runs: Sequence[Scores]) -> pd.DataFrame:
    return _by_run(runs, lambda scores: {n: s.rate() for n, s in scores.by_family().items()})


def miss_table(runs: Sequence[Scores]) -> pd.DataFrame:
    """Each try that is not fully right after the recheck, with its cause and its wrong fields."""
    misses = tidy_frame(runs).dropna(subset="cause").set_index(["run", "packet"])
    said = ["key_break_class", "key_break_count", "break_class", "break_count"]
    return misses[["family", "cause", "wrong_fields", *said]].convert_dtypes()


def cause_table(runs: Sequence[Scores]) -> pd.DataFrame:
    """How many misses had each cause."""
    causes = {scores.run.name: scores.frame["cause"].value_counts() for scores in runs}
    return pd.DataFrame(causes).fillna(0).astype(int).sort_index()


def answer_table(row: Scored) -> pd.DataFrame:
    """One answer as it was given, field by field beside its key."""
    graded = {
        name: [
            getattr(side, name, None) for side in (row.packet.key, row.entry.answer, row.answered)
        ]
        for name in FIELDS
    }
    return pd.DataFrame.from_dict(graded, orient="index", columns=["key", "answer", "right"])


def citation_table(runs: Sequence[Scores]) -> pd.DataFrame:
    return _by_run(
        runs,
        lambda scores: {
            "citation, any acceptable line": scores.rate("citation"),
            "citation, the primary line": scores.rate("strict_citation"),
            "citation, where there is a break": scores.where(lambda r: r.has_break).rate(
                "citation"
            ),
            "fully right": scores.rate(),
        },
    )


def citation_fates(runs: Sequence[Scores]) -> pd.DataFrame:
    """How many citations met each fate."""
    fates = {scores.run.name: Counter(map(_citation_fate, scores.rows)) for scores in runs}
    return pd.DataFrame(fates).fillna(0).astype(int).sort_index()


def _citation_fate(row: Scored) -> str:
    if row.entry.answer is None:
        return "no answer"
    if row.rechecked.citation:
        return "credited"
    if not row.has_break:
        return "a quote on a clean packet"
    quote = row.entry.answer.citation or ""
    found = overlaps(quote, row.packet.text, row.packet.key.acceptable_lines)
    if not found:
        return "not in the packet" if quote.strip() else "no quote beside a break"
    return "under a threshold" if any(overlap.coverage for overlap in found) else "another line"


def threshold_grid(scores: Scores, steps: Sequence[float]) -> pd.DataFrame:
    """How many citations earn credit at each pair of thresholds."""
    credited = {
        (coverage, precision): sum(
            grade(row.entry.answer, row.packet, Thresholds(coverage, precision)).citation
            for row in scores.rows
        )
        for coverage, precision in product(steps, steps)
    }
    return pd.Series(credited).rename_axis(["coverage_min", "precision_min"]).unstack()


def quote_table(quotes: dict[str, str], packet: Packet, thresholds: Thresholds) -> pd.DataFrame:
    """How each named quote fares against a packet's acceptable lines."""
    rows = {}
    for name, quote in quotes.items():
        found = overlaps(quote, packet.text, packet.key.acceptable_lines)
        best = max(found, key=lambda overlap: (thresholds.met_by(overlap), overlap), default=None)
        shares = [f"{share:.2f}" for share in best] if best else ["not located"] * 2
        rows[name] = [*shares, any(map(thresholds.met_by, found))]
    return pd.DataFrame.from_dict(rows, orient="index", columns=["coverage", "precision", "credit"])


def _by_run(runs: Sequence[Scores], rates: Callable[[Scores], dict[str, Rate]]) -> pd.DataFrame:
    return pd.DataFrame(
        {s.run.name: {name: str(rate) for name, rate in rates(s).items()} for s in runs}
    )
