"""What the notebook that compares runs does with its parameters."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import pandas as pd

from harness import hotel_tables, tables
from harness.committed import committed_runs
from harness.corpora import AnyCorpus, committed_corpus
from harness.paid.launch import free_run
from harness.paths import HEADLINE_DIR, RESULTS_DIR
from roommap.errors import CallError
from roommap.evaluation.exports.grading import GradedHotel
from roommap.evaluation.exports.harm import DEFAULT_PRICES, HarmPrices
from roommap.evaluation.exports.known import RowKey
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.exports.set_grading import GradedSet
from roommap.evaluation.exports.sets import load_sets
from roommap.evaluation.grading import Scored
from roommap.evaluation.run_store import load_run, load_runs
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores, merit_of
from roommap.evaluation.worth import Worth, worth_of
from roommap.records import Mapping, source_of
from roommap.standard import Standard, load_standard

AnyScores = Scores | HotelScores


def runs_named(run_ids: str | Sequence[str], results_dir: Path) -> list[Run]:
    """Each is an id, for all its arms, or `id/arm`. It may also be one of the committed runs.

    With no name, they are all the committed runs on the headline corpus.
    """
    names = run_ids.replace(",", " ").split() if isinstance(run_ids, str) else run_ids
    runs = [] if names else committed_runs(load_sets(HEADLINE_DIR), load_standard())
    for run_id, _, arm in (str(name).partition("/") for name in names):
        folder = results_dir if (results_dir / run_id).is_dir() else RESULTS_DIR
        runs += [load_run(folder, run_id, arm)] if arm else load_runs(folder, run_id)
    if not runs:
        raise CallError.of("RUN_PARAMETER", "run_ids must name at least one run")
    return list({run.name: run for run in runs}.values())


def corpus_under(run: Run, standard: Standard) -> AnyCorpus:
    if run.recipe is None:
        raise CallError.of("CORPUS_MISSING", "give its corpus as corpus_dir", run.name)
    return committed_corpus(run, standard)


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
                "status": "reference reading" if run.is_reference else run.status,
                "tries": len(run.entries),
                "with an unusable reply": sum(e.outcome != "answered" for e in run.entries),
                "cost": "unknown" if run.usd is None else f"${run.usd:.4f}",
            }
            for run in runs
        }
    )


def score_table(scored: Sequence[AnyScores], prices: HarmPrices = DEFAULT_PRICES) -> pd.DataFrame:
    if hotels := [scores for scores in scored if isinstance(scores, HotelScores)]:
        return hotel_tables.headline_table(hotels, prices)
    return tables.headline_table([scores for scores in scored if isinstance(scores, Scores)])


def pairs(scored: Sequence[AnyScores]) -> list[Worth]:
    """Every later run against every earlier one."""
    reached = [scores for scores in scored if scores.rows]
    return [worth_of(later, earlier) for earlier, later in combinations(reached, 2)]


def against_best_free(
    scored: Sequence[AnyScores], prices: HarmPrices = DEFAULT_PRICES
) -> list[Worth]:
    floor = max((s for s in scored if s.run.model is None), key=merit_of, default=None)
    return [worth_of(s, floor, prices) for s in scored if floor and s.run.model and s.rows]


def advice_in_words(worth: Worth) -> str:
    paid, floor = worth.comparison.first, worth.comparison.second
    advice: str = worth.advice
    if paid.is_reference:
        advice = f"a reference reading and no hosted run, which would say {advice}"
    return (
        f"{paid.name} against {floor.name}: {advice}. {worth.price} {worth.harm_in_words}".strip()
    )


def disagreements(scored: Sequence[AnyScores]) -> pd.DataFrame:
    """A row for each item on which the runs differ, and a column for each run."""

    def said(row: Scored | GradedHotel | GradedSet) -> str:
        if isinstance(row, Scored):
            return row.cause or "right"
        return f"{row.count('found')}/{len(row.fates)} found, {row.alarms()} false"

    reading = [scores for scores in scored if scores.run.arm != "null"]
    grid = pd.DataFrame({s.run.name: {r.entry.packet_id: said(r) for r in s.rows} for s in reading})
    return grid[grid.nunique(axis="columns") > 1].fillna("not reached").sort_index()


def harm_and_cost(
    scored: Sequence[AnyScores], prices: HarmPrices = DEFAULT_PRICES
) -> dict[str, tuple[float, float]]:
    """For each run on exports that reached every item: its bill and its harm, for one hotel."""
    points, most = {}, max((len(set(s.frame["packet"])) for s in scored), default=0)
    for scores in (s for s in scored if isinstance(s, HotelScores) and s.run.arm != "null"):
        if scores.rows and len(set(scores.frame["packet"])) == most:
            name = scores.run.name + (" (no bill)" if scores.run.usd is None else "")
            bill = (scores.run.usd or 0) / scores.frame["hotels"].sum()
            points[name] = bill, hotel_tables.harm_a_hotel(scores, prices)
    return points


def one_miss(scored: Sequence[AnyScores], item: str = "") -> str:
    """The item named, under every run. Without one, the first miss of the best run that has any."""
    best_first = sorted(scored, key=lambda scores: -merit_of(scores))
    rows: list[tuple[Run, Scored | GradedHotel | GradedSet]] = []
    for scores in best_first:
        rows += ((scores.run, row) for row in scores.rows)
    shown = [each for each in rows if each[1].entry.packet_id == item]
    if item and not shown:
        raise CallError.of("RUN_PARAMETER", f"no run has the item {item!r}")
    shown = shown or [each for each in rows if each[1].cause][:1]
    return "\n\n".join("\n".join(_explained(*each)) for each in shown) or "No run has a miss."


def _explained(run: Run, row: Scored | GradedHotel | GradedSet) -> Iterator[str]:
    entry = row.entry
    yield f"{run.name} on {entry.packet_id}: {row.cause or 'fully right'}"
    if isinstance(row, GradedHotel):
        yield from _hotel_lines(row)
    elif isinstance(row, GradedSet):
        yield from _set_lines(row)
    else:
        yield tables.answer_table(row).to_string()
    exchanges = [(call.about, call.message, call.reply) for call in entry.calls]
    if isinstance(row, Scored) and entry.reply is not None:
        exchanges = [("notes", entry.message or row.packet.text, entry.reply)]
    told = {"notes": run.prompt, "names": run.names_prompt, "questions": run.questions_prompt}
    for about, message, reply in exchanges:
        yield f"\nTold:\n{told[about]}"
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


def _set_lines(row: GradedSet) -> Iterator[str]:
    yield from [f"  refused: {row.entry.refusal}"] if row.entry.refusal else ()
    for known, fate in row.fates.items():
        yield f"  {fate.replace('_', ' ')}: {known.what} ({known.source}, a {known.evidence})"
    for each in row.false_alarms:
        place = " ".join(filter(None, (each.property_code, each.channel, each.code, each.target)))
        yield f"  false alarm: {place}, as {each.reason}"
