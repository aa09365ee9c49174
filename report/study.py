"""Every recorded run, verified and scored once, and which run speaks for each arm."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from harness.corpora import generate
from report.analysis.exports import ExportsVerdict
from report.labels import place_of
from roommap.errors import DataError, Problem
from roommap.evaluation.corpus import CORE, Corpus
from roommap.evaluation.corpus_folder import GOLD, differing_files, load_corpus
from roommap.evaluation.exports.corpus import KNOWN, load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.run_store import load_runs
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores, score
from roommap.standard import Standard, load_standard


@dataclass(frozen=True)
class Lineup:
    """One corpus, and every scored run on its clean packets, oldest first."""

    corpus: Corpus
    history: list[Scores]

    @property
    def name(self) -> str:
        recipe = self.corpus.recipe
        if recipe is None:
            return f"own {self.corpus.sha256[:6]}"
        return recipe.name if recipe.seed == CORE.seed else f"{recipe.name} {recipe.seed}"

    @property
    def size(self) -> int:
        return len(self.corpus.packets)

    @cached_property
    def arms(self) -> list[Scores]:
        """For each arm and model the latest whole run, or failing that the latest part of one."""
        ranked = sorted((scores for scores in self.history if scores.rows), key=self.is_whole)
        latest = {(scores.run.arm, scores.run.model): scores for scores in ranked}
        return sorted(latest.values(), key=lambda scores: place_of(scores.run))

    @property
    def free(self) -> list[Scores]:
        return [scores for scores in self.arms if scores.run.model is None]

    @property
    def paid(self) -> list[Scores]:
        return [scores for scores in self.arms if scores.run.model is not None]

    @cached_property
    def best_free(self) -> Scores | None:
        return self.best_of(self.free)

    def best_of(self, arms: Iterable[Scores]) -> Scores | None:
        whole = filter(self.is_whole, arms)
        return max(whole, key=lambda scores: scores.rate().value or 0, default=None)

    def reached(self, scores: Scores) -> int:
        return len({row.packet.id for row in scores.rows})

    def is_whole(self, scores: Scores) -> bool:
        return scores.run.status == "finished" and self.reached(scores) == self.size


@dataclass(frozen=True)
class Study:
    root: Path
    today: date
    standard: Standard
    runs: list[Run]
    """Those on packets."""
    lineups: list[Lineup]
    """The corpus in data/ comes first. Without `exports`, the verdict rests on it."""
    attacked: list[Scores]
    unscored: dict[str, str]
    """By run name, why a run has no score here."""
    exports: list[ExportsVerdict]
    """Each corpus of exports that has been run. The verdict rests on the first."""

    @property
    def core(self) -> Lineup:
        return self.lineups[0]

    @property
    def others(self) -> list[Lineup]:
        return self.lineups[1:]

    @property
    def partial(self) -> list[Run]:
        return [s.run for lineup in self.lineups for s in lineup.history if not lineup.is_whole(s)]

    @property
    def scored(self) -> list[Scores]:
        return [*(scores for lineup in self.lineups for scores in lineup.history), *self.attacked]


def load_study(root: Path, today: date) -> Study:
    """Raises DataError, naming the file, if a run or the corpus fails its hash."""
    standard, data = load_standard(), root / "data"
    recorded = load_runs(root / "results")
    runs = [run for run in recorded if run.unit == "packet"]
    folders = [data, *sorted(path.parent for path in data.glob(f"*/{GOLD}"))]
    held = [load_corpus(folder, standard) for folder in folders]
    corpora = {corpus.sha256: corpus for corpus in held}
    scored, unscored = [], {}
    for run in runs:
        if not run.has_rules_of(standard):
            unscored[run.name] = "it was made under another standard"
        elif run.recipe is None and run.corpus_sha256 not in corpora:
            unscored[run.name] = "its corpus is not in a folder under data/"
        else:
            if run.corpus_sha256 not in corpora:
                corpora[run.corpus_sha256] = _rebuilt(run, standard, data)
            scored.append(score(run, corpora[run.corpus_sha256], standard))
    clean = [scores for scores in scored if not is_attacked(scores.run)]
    lineups = [
        Lineup(corpus, [scores for scores in clean if scores.run.corpus_sha256 == sha256])
        for sha256, corpus in corpora.items()
    ]
    lineups[1:] = [lineup for lineup in lineups[1:] if lineup.history]
    attacked = [scores for scores in scored if is_attacked(scores.run)]
    exports = _exports([run for run in recorded if run.unit == "hotel"], data, unscored)
    return Study(root, today, standard, runs, lineups, attacked, unscored, exports)


def _exports(runs: list[Run], data: Path, unscored: dict[str, str]) -> list[ExportsVerdict]:
    """Your own come before the field corpus, and of those the one that was run last."""
    held = [load_exports(path.parent) for path in sorted(data.glob(f"*/{KNOWN}"))] if runs else []
    corpora = {corpus.sha256: corpus for corpus in held}
    verdicts: dict[str, ExportsVerdict] = {}
    for run in runs:
        if corpus := corpora.get(run.corpus_sha256):
            verdict = verdicts.pop(corpus.sha256, ExportsVerdict(corpus, []))
            verdict.history.append(score_hotels(run, corpus))
            verdicts[corpus.sha256] = verdict
        else:
            unscored[run.name] = "its corpus is not in a folder under data/, or has been edited"
    return sorted(verdicts.values(), key=lambda each: each.corpus.recipe is None)[::-1]


def is_attacked(run: Run) -> bool:
    return run.control_run_id is not None


def _rebuilt(run: Run, standard: Standard, data: Path) -> Corpus:
    """The core corpus is never rebuilt in silence: people read the copy in data/."""
    assert run.recipe is not None
    corpus = generate(run.recipe, standard)
    if run.recipe == CORE and (edited := differing_files(corpus, data)):
        message = f"it has changed since run {run.name}, so the corpus fails that run's hash"
        raise DataError(*(Problem("RUN_CORPUS", message, f"data/{name}") for name in edited))
    return corpus
