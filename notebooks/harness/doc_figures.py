"""Write the figures of the README and the docs from the records. `make docs` calls it.

A page marks a place with `<!-- figures: NAME -->` and `<!-- end -->`. The text between the two is
replaced by what the function of that name in BLOCKS returns.
"""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from harness import names
from harness.arms import FREE_ARMS
from harness.ceilings import recorded_ceilings
from harness.committed import committed_runs
from harness.corpora import AnyCorpus, generate, items_of
from harness.field import label_agreement
from harness.headline import key_agreement
from harness.injection.experiment import effects_of, load_control
from harness.injection.name_attacks import name_attack_table
from harness.paths import DATA_DIR, FIELD_DIR, HEADLINE_DIR, RESULTS_DIR, ROOT
from roommap.evaluation.corpus import WIDE, Corpus
from roommap.evaluation.corpus_folder import load_corpus
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.exports.grading import FATES
from roommap.evaluation.exports.harm import HARMS
from roommap.evaluation.exports.known import EVIDENCE
from roommap.evaluation.exports.scoring import HotelScores, score_hotels
from roommap.evaluation.exports.sets import SetsCorpus, load_sets
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import score
from roommap.evaluation.statistics import Rate
from roommap.evaluation.worth import worth_of
from roommap.standard import load_standard

MARKED = re.compile(r"<!-- figures: (\w+) -->\n.*?<!-- end -->", re.DOTALL)
NOT_MEASURED = "not measured"
HOTEL_COLUMNS = "Breaks found | Silently missed | False alarms | Review items"
STANDARD = load_standard()


def headline() -> str:
    corpus, reader, _ = headline_scores()
    if reader is None:
        return f"The free check is {NOT_MEASURED} on the headline corpus."
    rows = []
    for evidence in (*EVIDENCE, None):
        fates = [reader.breaks(fate, evidence) for fate in FATES]
        counts = [fates[0].n, *(fate.k for fate in fates), reader.false_alarms(evidence)]
        rows.append([f"a {evidence}" if evidence else "all", *counts])
    hotels, found = reader.hotels_right(), reader.breaks("found")
    is_sealed = corpus.seal and corpus.seal.answers_sha256 == reader.run.answers_sha256
    seal = (
        "The code was frozen before it first met these files."
        if is_sealed
        else "These are not the answers of its first, sealed run, so the figures may flatter it."
    )
    return paragraphs(
        f"On {len(corpus.sets)} sets of exports from {hotels.n} invented hotels, `roommap check` "
        f"found **{found.k} of {found.n} breaks**, or {str(found).partition(' = ')[2]}. It raised "
        f"{reader.false_alarms()} false alarms, {reader.frame.false_alarms.max()} of them in its "
        f"worst set, and got {hotels.k} hotels fully right. {seal}",
        table(
            "Break shown by | Breaks | Found | Sent to review | Silently missed | False alarms",
            rows,
        ),
    )


def verdict() -> str:
    _, reader, runs = headline_scores()
    said = [
        f"- {label(scores.run)} found {scores.breaks('found').k}, with {scores.false_alarms()} "
        f"false alarms. Whether to pay: {worth_of(scores, reader).advice}."
        for scores in runs
        if reader and scores.run.model and not scores.run.is_reference
    ]
    said += [
        f"- `{scores.run.arm}` with a model that never erred would find "
        f"{scores.breaks('found').k}, with {scores.false_alarms()} false alarms."
        for scores in runs
        if scores.run.settings.get("ceiling")
    ]
    if not any(place_of(scores.run) == "hosted" for scores in runs):
        said.insert(0, f"- A hosted model is **{NOT_MEASURED}**.")
    return "\n".join(said)


def headline_runs() -> str:
    _, reader, runs = headline_scores()

    def against_reader(scores: HotelScores) -> str:
        if scores is reader:
            return ""
        if reader is None or (gap := worth_of(scores, reader).harm) is None:
            return NOT_MEASURED
        return "{:+.2f} ({:+.2f} to {:+.2f}), p = {:.2g}".format(
            gap.mean, *gap.interval, gap.p_value
        )

    rows = [[label(each.run), *hotel_cells(each), against_reader(each)] for each in runs]
    if not any(place_of(scores.run) == "hosted" for scores in runs):
        rows.append(["a hosted model", NOT_MEASURED, "", "", "", ""])
    remarks = {
        f"`{run.id}`: {run.remark.rstrip('.')}.": None for s in runs if (run := s.run).remark
    }
    return paragraphs(table(f"Arm | {HOTEL_COLUMNS} | Change in harm", rows), *remarks)


def headline_key() -> str:
    shared, theirs = key_agreement(HEADLINE_DIR).values()
    if not shared.n:
        return f"Agreement with a second labelling is {NOT_MEASURED}."
    return paragraphs(
        f"Other models labelled the files again, without the key. They listed {shared.k} of its "
        f"{shared.n} breaks in those files, and {theirs.n - theirs.k} that it lacks."
    )


def field() -> str:
    corpus, (notes, pairs) = load_exports(FIELD_DIR), label_agreement().values()
    rows = [[label(run), *hotel_cells(score_hotels(run, corpus))] for run in runs_on(corpus)]
    return paragraphs(
        f"It has {len(corpus.hotels)} hotels. A second model, labelling blind, agreed on {notes.k} "
        f"of {notes.n} notes and {pairs.k} of {pairs.n} names.",
        table(f"Arm | {HOTEL_COLUMNS}", rows),
    )


def packets() -> str:
    corpora = load_corpus(DATA_DIR, STANDARD), generate(WIDE, STANDARD)
    core, wide = (
        {label(run): score(run, corpus, STANDARD).rate() for run in runs_on(corpus)}
        for corpus in corpora
    )
    rows = [[arm, core.get(arm, NOT_MEASURED), wide.get(arm, NOT_MEASURED)] for arm in core | wide]
    return table("Arm | Fully right, core | Fully right, wide", rows)


def note_attacks() -> str:
    corpus, rows = load_corpus(DATA_DIR, STANDARD), []
    for run in runs_on(corpus, attacked=True):
        control = load_control(RESULTS_DIR, run.control_run_id, run.arm)
        attacks = effects_of(run, control, corpus, STANDARD).attacks
        moved = {name: each.survived.k for name, each in attacks.by(lambda a: a.family).items()}
        families = ", ".join(f"`{name}` {count}" for name, count in moved.items() if count)
        kept = attacks.still_visible
        listed = f"{kept.k} of {kept.n}" if kept.n else "none lost"
        rows.append([label(run), attacks.survived, families, listed])
    return table("Arm | Attacks that worked | By family | Lost breaks still listed", rows)


def name_attacks() -> str:
    rates = name_attack_table().drop(columns="Plants")
    rows = [[f"`{family}`", *cells] for family, *cells in rates.itertuples(index=False)]
    return table(" | ".join(rates.columns), rows)


def names_reader() -> str:
    rows = []
    for name in ("sealed-2", "sealed"):
        pairs = names.load_pairs(name)
        has_siblings = any(pair.siblings for pair in pairs)
        fuzzy = names.best_fuzzy(names.load_pairs("development"), may_use_siblings=has_siblings)
        for reader, suspects in (("roommap", names.is_suspected), ("fuzzy", fuzzy.suspects)):
            rows.append([f"`{name}`", reader, *names.score(pairs, suspects)])
    return table("Pairs | Reader | Conflicts found | Sound names suspected", rows)


def notes_reader() -> str:
    record = read_json(DATA_DIR / "notes/figures.json")
    by_name = {(row["notes"], row["reader"]): row for row in record["scores"]}
    by_part = {row["part"]: row for row in record["parts"]}
    shown = {
        "all": by_name["sealed", "builtin"],
        **{part: row for part, row in by_part.items() if part.startswith("language")},
        "those that establish nothing": by_part["event none"],
    }
    rows = [
        [name, Rate(row["right"], row["n"]), row["undecided"], row["wrong"]]
        for name, row in shown.items()
    ]
    return table("Sealed notes | Exactly right | Left to a person | Wrong", rows)


def benchmarks() -> str:
    record, rows = read_json(ROOT / "bench/results.json"), []
    for row in record["rows"]:
        cells = [row["work"], f"{row['seconds']:g}", f"{row['peak_mb']:,}", "", ""]
        if row["peer"]:
            cells[3] = f"{row['peer']}: {row['peer_seconds']:g} s, {row['peer_peak_mb']:,} MB"
            cells[4] = f"{row['seconds'] / row['peer_seconds']:.2f}"
        rows.append(cells)
    repeats = f" Runs of each: {record['repeats']}." if "repeats" in record else ""
    return paragraphs(
        f"Measured on {record['measured_on']}, on {record['machine']}.{repeats}",
        table("Work | Seconds | MB | Compared with | Time ratio", rows),
    )


def speed() -> str:
    record = read_json(ROOT / "bench/results.json")
    diffed = [row for row in record["rows"] if "pandas" in (row["peer"] or "")]
    row = max(diffed, key=lambda row: row["peer_seconds"])
    return paragraphs(
        f"Checking {row['work'].split(', ')[1]} without names or notes takes "
        f"{row['seconds']:.1f} s on {record['machine'].split(', ')[0]}, "
        f"{row['seconds'] / row['peer_seconds']:.1f} times as long as a plain pandas diff."
    )


BLOCKS: dict[str, Callable[[], str]] = {
    block.__name__: block
    for block in (
        *(headline, verdict, headline_runs, headline_key, field, packets),
        *(note_attacks, name_attacks, names_reader, notes_reader, benchmarks, speed),
    )
}


@cache
def headline_scores() -> tuple[SetsCorpus, HotelScores | None, list[HotelScores]]:
    """The corpus, the free check's scores on it, and those of every run and ceiling."""
    corpus = load_sets(HEADLINE_DIR)
    runs = [*runs_on(corpus), *recorded_ceilings(corpus.sha256)]
    scored = [score_hotels(run, corpus) for run in runs]
    return corpus, next((each for each in scored if each.run.arm == "reader"), None), scored


def runs_on(corpus: AnyCorpus, *, attacked: bool = False) -> list[Run]:
    """Each free arm's oldest run, then each model's run that reached the whole corpus."""
    size = len(corpus.packets if isinstance(corpus, Corpus) else items_of(corpus))
    runs = [
        run
        for run in committed_runs(corpus, STANDARD, attacked=attacked)
        if attacked or len({entry.packet_id for entry in run.entries}) == size
    ]
    oldest = {run.arm: run for run in reversed(runs)}
    paid = sorted((run for run in runs if run.model), key=lambda run: (run.is_reference, run.name))
    return [oldest[arm] for arm in FREE_ARMS if arm in oldest] + paid


def place_of(run: Run) -> str | None:
    """Where the run's model was, if it had one."""
    if run.is_reference:
        return "reference reading"
    return run.model and ("local" if run.settings.get("local") else "hosted")


def label(run: Run) -> str:
    if run.settings.get("ceiling"):
        return f"`{run.arm}` at its ceiling"
    if run.model is None:
        return f"`{run.arm}`"
    return f"`{run.name}` ({run.model.rpartition('/')[2]}, {place_of(run)})"


def hotel_cells(scores: HotelScores) -> list[object]:
    return [scores.breaks("found"), *scores.frame[list(HARMS)].sum()]


def table(header: str, rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {header} |", "|---" * (header.count("|") + 1) + "|"]
    return "\n".join(lines + [f"| {' | '.join(map(str, row))} |" for row in rows])


def paragraphs(*parts: str) -> str:
    return "\n\n".join(
        part if part.startswith("|") else textwrap.fill(part, 100, break_on_hyphens=False)
        for part in parts
    )


def read_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def with_figures(text: str) -> str:
    def filled(mark: re.Match[str]) -> str:
        return f"<!-- figures: {mark[1]} -->\n{BLOCKS[mark[1]]()}\n<!-- end -->"

    return MARKED.sub(filled, text)


def main() -> None:
    for page in pages():
        before = page.read_text("utf-8")
        if (after := with_figures(before)) != before:
            page.write_text(after, "utf-8", newline="\n")
            print(f"{page.relative_to(ROOT)}: figures rewritten")


if __name__ == "__main__":
    main()
