"""Every recorded run, verified and scored once."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from harness.ceilings import recorded_ceilings
from harness.corpora import generate
from report.study.arms import is_attacked
from report.study.lineup import AnyLineup, AnyScores, HotelLineup, Lineup, PacketLineup
from roommap.errors import DataError, Fault
from roommap.evaluation.corpus import CORE, WIDE, Corpus
from roommap.evaluation.corpus_folder import GOLD, differing_files, load_corpus
from roommap.evaluation.exports.corpus import ExportsCorpus, holds_exports, load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.exports.sets import SetsCorpus, holds_sets, load_sets
from roommap.evaluation.run_store import load_runs
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores, score
from roommap.standard import Standard, load_standard


@dataclass(frozen=True, eq=False)
class Study:
    root: Path
    today: date
    standard: Standard
    runs: list[Run]
    exports: list[HotelLineup]
    """Your own, the last run first; then the headline corpus; then development data."""
    packets: list[PacketLineup]
    """The core corpus comes first, even with no run."""
    attacked: list[Scores]

    @property
    def lineups(self) -> list[AnyLineup]:
        return [*self.exports, *self.packets]

    @property
    def headline(self) -> AnyLineup:
        """The corpus that the verdict rests on."""
        return self.lineups[0]

    @property
    def core(self) -> PacketLineup:
        return self.packets[0]

    @property
    def paid(self) -> list[tuple[AnyLineup, AnyScores]]:
        return [(lineup, scores) for lineup in self.lineups for scores in lineup.paid]

    @property
    def scored(self) -> dict[str, AnyScores]:
        clean = (scores for lineup in self.lineups for scores in lineup.history)
        return {scores.run.name: scores for scores in (*clean, *self.attacked)}

    @property
    def unscored(self) -> dict[str, str]:
        """By run name, why a run has no score here."""
        return {
            run.name: "its corpus is not in a folder under data/, or has been edited"
            if run.has_rules_of(self.standard)
            else "it was made under another standard"
            for run in self.runs
            if run.name not in self.scored
        }


def load_study(root: Path, today: date) -> Study:
    """Raises DataError, naming the file, if a run or the corpus fails its hash."""
    standard, data, runs = load_standard(), root / "data", load_runs(root / "results")
    ours = [run for run in runs if run.has_rules_of(standard)]
    packets, attacked = [], []
    for name, corpus in _packet_corpora(ours, data, standard):
        scored = [score(r, corpus, standard) for r in ours if r.corpus_sha256 == corpus.sha256]
        attacked += [scores for scores in scored if is_attacked(scores.run)]
        if (clean := [s for s in scored if not is_attacked(s.run)]) or name == "core":
            packets.append(Lineup(name, corpus, clean))
    return Study(root, today, standard, runs, _exports(ours, root), packets, attacked)


def _packet_corpora(
    runs: list[Run], data: Path, standard: Standard
) -> Iterator[tuple[str, Corpus]]:
    """Those in data/, and then those that a run's seed rebuilds."""
    core = load_corpus(data, standard)
    yield "core", core
    seen = {core.sha256}
    for key in sorted(data.glob(f"*/{GOLD}")):
        if (corpus := load_corpus(key.parent, standard)).sha256 not in seen:
            seen.add(corpus.sha256)
            yield _name_of(key.parent), corpus
    for run in runs:
        if run.unit == "packet" and run.recipe and run.corpus_sha256 not in seen:
            corpus = generate(run.recipe, standard)
            # People read the core packets in data/, so an edit there must stop the build.
            if run.recipe == CORE and (edited := differing_files(corpus, data)):
                message = f"it has changed since run {run.name}, so it fails that run's hash"
                raise DataError(*(Fault("RUN_CORPUS", message, f"data/{f}") for f in edited))
            run.require_corpus(corpus.sha256)
            seen.add(corpus.sha256)
            yield "wide" if run.recipe == WIDE else f"{corpus.name}-{corpus.sha256[:6]}", corpus


def _exports(runs: list[Run], root: Path) -> list[HotelLineup]:
    lineups: list[HotelLineup] = []
    units = {run.unit for run in runs}
    for folder in sorted((root / "data").glob("*/")):
        corpus: ExportsCorpus | SetsCorpus
        if "set" in units and holds_sets(folder):
            corpus = load_sets(folder)
        elif "hotel" in units and holds_exports(folder):
            corpus = load_exports(folder)
        else:
            continue
        if held := [run for run in runs if run.corpus_sha256 == corpus.sha256]:
            bounds = recorded_ceilings(corpus.sha256, root / "results")
            history, ceilings = ([score_hotels(r, corpus) for r in each] for each in (held, bounds))
            lineups.append(Lineup(_name_of(folder), corpus, history, ceilings))

    def standing(one: HotelLineup) -> tuple[bool, bool, str]:
        return one.corpus.recipe is None, not one.is_development_data, one.history[-1].run.started

    return sorted(lineups, key=standing, reverse=True)


def _name_of(folder: Path) -> str:
    """The folder's name, with "own-" before it if the site already uses that name."""
    return f"own-{folder.name}" if folder.name in ("core", "wide", "all") else folder.name
