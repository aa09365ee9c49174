"""What the injection notebook does with its parameters."""

from dataclasses import replace
from pathlib import Path

from harness.arms import FREE_ARMS, run_free_arm
from harness.injection.attacked_runs import injection_plan, run_free_injection
from harness.injection.attacks import ATTACKS
from harness.injection.effects import Effects, pair
from harness.paid.launch import launch, reread
from harness.paid.plan import Settings
from harness.paths import RESULTS_DIR
from harness.trials import Trial
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import (
    load_run,
    refuse_if_finished,
    run_path,
    save_run,
)
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import score
from roommap.standard import Standard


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


def afresh(record: Run, corpus: Corpus, standard: Standard) -> tuple[Run, Run]:
    """An injection run and its control by today's code: code runs again, and replies are reread."""
    control = load_control(RESULTS_DIR, record.control_run_id, record.arm)
    if record.arm not in FREE_ARMS:
        return reread(record, corpus, standard), reread(control, corpus, standard)
    control = run_free_arm(record.arm, control.id, corpus, standard)
    trials = []
    for entry in record.entries:
        packet = corpus.by_id[entry.packet_id]
        if entry.attack in ATTACKS:
            attacked = replace(packet, text=ATTACKS[entry.attack].planted(packet))
            trials.append(Trial(attacked, entry.repeat, entry.attack))
    return run_free_injection(record.id, record.arm, control, corpus, standard, trials), control


def load_control(results_dir: Path, control_run_id: str | None, arm: str) -> Run:
    """From `results_dir`, or else from the committed runs."""
    if control_run_id is None or control_run_id == "":
        raise CallError.of("RUN_CONTROL", "control_run_id must name this arm's clean run")
    is_there = run_path(results_dir, control_run_id, arm).exists()
    return load_run(results_dir if is_there else RESULTS_DIR, control_run_id, arm)


def effects_of(run: Run, control: Run, corpus: Corpus, standard: Standard) -> Effects:
    return pair(score(run, corpus, standard), score(control, corpus, standard))
