"""What the notebook that compares runs does with its parameters."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import pandas as pd

from harness import hotel_tables, tables
from harness.corpora import AnyCorpus, corpus_of, open_corpus
from harness.paid.launch import free_run
from harness.paths import FIELD_DIR, RESULTS_DIR
from roommap.errors import CallError
from roommap.evaluation.exports.grading import GradedHotel
from roommap.evaluation.exports.known import RowKey
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.grading import Scored
from roommap.evaluation.run_store import load_run, load_runs
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores
from roommap.evaluation.worth import Worth, worth_of
from roommap.records import Mapping, source_of
from roommap.standard import Standard

AnyScores = Scores | HotelScores


def runs_named(run_ids: str | Sequence[str], results_dir: Path) -> list[Run]:
    """Each is an id, for all its arms, or `id/arm`. It may also be one of the committed runs."""
    names = run_ids.replace(",", " ").split() if isinstance(run_ids, str) else run_ids
    runs = []
    for run_id, _, arm in (str(name).partition("/") for name in names):
        folder = results_dir if (results_dir / run_id).is_dir() else RESULTS_DIR
        runs += [load_run(folder, run_id, arm)] if arm else load_runs(folder, run_id)
    if not runs:
        raise CallError.of("RUN_PARAMETER", "run_ids must name at least one run")
    return list({run.name: run for run in runs}.values())


def corpus_under(run: Run, standard: Standard) -> AnyCorpus:
    if run.recipe is None:
        raise CallError.of("CORPUS_MISSING", "give its corpus as corpus_dir", run.name)
    return open_corpus(FIELD_DIR, standard) if run.unit == "hotel" else corpus_of(run, standard)


def with_floor(
    runs: list[Run], corpus: AnyCorpus, standard: Standard, results_dir: Path
) -> list[Run]:
    """A paid run is worth only what it adds to `reader`, so that arm is never left out."""
    if all(run.model is None for run in runs) or any(run.arm == "reader" for run in runs):
        return runs
    return [free_run("reader", corpus, standard, results_dir), *runs]


def run_table(runs: Sequence[Run]) -> pd.DataFrame:
    """What tells the runs apart."""
    return pd.DataFrame(
        {
            run.name: {
                "model": run.model or "",
                "prompt": (run.prompt_sha256 or "")[:8],
                **{
                    name: run.settings.get(name, "") for name in ("temperature", "reasoning_effort")
                },
                "status": run.status,
                "tries": len(run.entries),
                "with an unusable reply": sum(e.outcome != "answered" for e in run.entries),
                "cost": "unknown" if run.usd is None else f"${run.usd:.4f}",
            }
            for run in runs
        }
    )


def score_table(scored: Sequence[AnyScores]) -> pd.DataFrame:
    if hotels := [scores for scores in scored if isinstance(scores, HotelScores)]:
        return hotel_tables.headline_table(hotels)
    return tables.headline_table([scores for scores in scored if isinstance(scores, Scores)])


def pairs(scored: Sequence[AnyScores]) -> list[Worth]:
    """Every later run against every earlier one."""
    reached = [scores for scores in scored if scores.rows]
    return [worth_of(later, earlier) for earlier, later in combinations(reached, 2)]


def against_best_free(scored: Sequence[AnyScores]) -> list[Worth]:
    free = [scores for scores in scored if scores.run.model is None]
    floor = max(free, key=lambda scores: scores.rate().k, default=None)
    return [worth_of(s, floor) for s in scored if floor and s.run.model and s.rows]


def one_miss(scored: Sequence[AnyScores], item: str = "") -> str:
    """The item named, under every run. Without one, the first miss of the best run that has any."""
    best_first = sorted(scored, key=lambda scores: -(scores.rate().value or 0))
    rows: list[tuple[Run, Scored | GradedHotel]] = []
    for scores in best_first:
        rows += ((scores.run, row) for row in scores.rows)
    shown = [each for each in rows if each[1].entry.packet_id == item]
    if item and not shown:
        raise CallError.of("RUN_PARAMETER", f"no run has the item {item!r}")
    shown = shown or [each for each in rows if each[1].cause][:1]
    return "\n\n".join("\n".join(_explained(*each)) for each in shown) or "No run has a miss."


def _explained(run: Run, row: Scored | GradedHotel) -> Iterator[str]:
    entry = row.entry
    yield f"{run.name} on {entry.packet_id}: {row.cause or 'fully right'}"
    if isinstance(row, GradedHotel):
        yield from _hotel_lines(row)
    else:
        yield tables.answer_table(row).to_string()
    exchanges = [(call.about == "names", call.message, call.reply) for call in entry.calls]
    if isinstance(row, Scored) and entry.reply is not None:
        exchanges = [(False, entry.message or row.packet.text, entry.reply)]
    for is_of_names, message, reply in exchanges:
        yield f"\nTold:\n{run.names_prompt if is_of_names else run.prompt}"
        yield f"\nAsked:\n{message}\n\nReplied:\n{reply}"


def _hotel_lines(row: GradedHotel) -> Iterator[str]:
    def described(key: RowKey) -> str:
        first = row.hotel.rows[key][0]
        link = f" on {first.channel} for {first.target}" if isinstance(first, Mapping) else ""
        return f'{first.code} "{first.name}"{link} ({source_of(first)})'

    for known, fate in row.fates.items():
        yield f"  {fate.replace('_', ' ')}: {described(known.key)}, shown by a {known.evidence}"
    for key, evidence in row.false_alarms.items():
        yield f"  false alarm: {described(key)}, from a {evidence}"
    yield from (f"  note: {note.text}" for note in row.hotel.mapping_set.notes)
