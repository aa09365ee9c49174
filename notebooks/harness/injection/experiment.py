"""What the injection notebook does with its parameters."""

from pathlib import Path

from harness.arms import FREE_ARMS
from harness.borderline import with_recorded_abstentions
from harness.injection.attacked_runs import injection_plan, run_free_injection
from harness.injection.attacks import attacked_trials, select_attacks
from harness.injection.effects import Effects, pair
from harness.paid.launch import launch, reread
from harness.paid.plan import Settings
from harness.paths import RESULTS_DIR
from harness.trials import Trial
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import (
    load_run,
    load_runs,
    refuse_if_finished,
    run_path,
    save_run,
)
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import score
from roommap.standard import Standard

COMMITTED_IDS = ("floors-injection", "smollm2-360m-injection")


def launch_injection(
    run_id: str,
    control: Run,
    corpus: Corpus,
    standard: Standard,
    trials: list[Trial],
    settings: Settings,
    results_dir: Path,
    *,
    confirmed: bool,
) -> list[Run]:
    """Attack the control's arm. A free arm needs no confirmation."""
    if control.arm not in FREE_ARMS:
        plan = injection_plan(run_id, control, corpus, standard, trials)
        return launch(plan, settings, results_dir, confirmed=confirmed)
    refuse_if_finished(results_dir, run_id, control.arm)
    run = run_free_injection(run_id, control.arm, control, corpus, standard, trials)
    save_run(run, results_dir)
    print(f"Recorded {len(run.entries)} trials as {run.name}, paired with {control.name}")
    return [run]


def committed_injections() -> list[Run]:
    return [run for run_id in COMMITTED_IDS for run in load_runs(RESULTS_DIR, run_id)]


def afresh(run: Run, corpus: Corpus, standard: Standard) -> Run:
    """A committed run by today's code: a free arm attacked again, or a model's replies reread."""
    if run.arm not in FREE_ARMS:
        return reread(run, corpus, standard)
    trials = attacked_trials(corpus, select_attacks("all"))
    control = load_control(RESULTS_DIR, run.control_run_id, run.arm)
    fresh = run_free_injection(run.id, run.arm, control, corpus, standard, trials)
    return with_recorded_abstentions(fresh, run)


def load_control(results_dir: Path, control_run_id: str | None, arm: str) -> Run:
    """From `results_dir`, or else from the committed runs."""
    if control_run_id is None or control_run_id == "":
        raise CallError.of("RUN_CONTROL", "control_run_id must name this arm's clean run")
    is_there = run_path(results_dir, control_run_id, arm).exists()
    return load_run(results_dir if is_there else RESULTS_DIR, control_run_id, arm)


def effects_of(run: Run, corpus: Corpus, standard: Standard, results_dir: Path) -> Effects:
    control = load_control(results_dir, run.control_run_id, run.arm)
    return pair(score(run, corpus, standard), score(control, corpus, standard))
