"""What a paid notebook does with its parameters: estimate, buy, or only read a record again."""

from dataclasses import replace
from pathlib import Path

from harness import committed
from harness.arms import FREE_ARMS, run_free_arm
from harness.injection.attacks import ATTACKS
from harness.paid.calls import read_reply
from harness.paid.plan import Plan, Settings, estimate
from harness.paid.runner import run_paid
from roommap.errors import CallError
from roommap.evaluation.comparison import RunComparison, compare, why_not_comparable
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import read_run, run_path
from roommap.evaluation.runs import Entry, Run
from roommap.evaluation.scoring import Scores, score
from roommap.llm.endpoint import Endpoint, endpoint_from_environment
from roommap.standard import Standard


def is_confirmed(confirm: object, run_id: str) -> bool:
    """Papermill passes `false` on as text, which Python would take for yes."""
    answer = str(confirm).lower()
    if answer not in ("true", "false"):
        raise CallError.of("RUN_PARAMETER", f"confirm must be true or false, and not {confirm!r}")
    if answer == "true" and run_id == "":
        raise CallError.of("RUN_PARAMETER", "confirm needs a run_id to record the run under")
    return answer == "true"


def launch(plan: Plan, settings: Settings, results_dir: Path, *, confirmed: bool) -> list[Run]:
    """Print the estimate, and call only if confirmed. Gives the run on record, if there is one."""
    path = run_path(results_dir, plan.run_id, plan.arm)
    if not confirmed:
        print(estimate(plan, settings, _endpoint_if_set()))
        print("No call was made. To make them, run again with confirm=true.")
        return [read_run(path)] if path.exists() else []
    endpoint = endpoint_from_environment()
    print(estimate(plan, settings, endpoint), flush=True)
    run = run_paid(plan, settings, endpoint, results_dir)
    if run.status != "finished":
        print(f"{run.name} is partial: {run.stopped}. To resume, raise the cap and keep the id.")
    return [run]


def committed_runs(corpus: Corpus, standard: Standard) -> list[Run]:
    return [run for run in committed.committed_runs(corpus, standard) if run.model]


def against_free(paid: list[Scores], corpus: Corpus, standard: Standard) -> list[RunComparison]:
    """Each paid run that has an entry, against each free arm on the packets that it reached."""
    if not (paid := [scores for scores in paid if scores.rows]):
        return []
    floors = []
    for arm in FREE_ARMS:
        run = committed.committed_floor(arm, corpus, standard)
        if run is None or why_not_comparable(run, paid[0].run):
            run = run_free_arm(arm, "fresh", corpus, standard)
        floors.append(score(run, corpus, standard))
    return [compare(scores, floor) for scores in paid for floor in floors]


def reread(run: Run, corpus: Corpus, standard: Standard) -> Run:
    """The run with each answer derived again from its raw reply, by today's code."""

    score(run, corpus, standard)  # Refuses a run that was made on another corpus.

    def again(entry: Entry) -> Entry:
        if entry.reply is None or entry.outcome not in ("answered", "unparseable"):
            return entry
        packet = corpus.by_id[entry.packet_id]
        if entry.attack:
            packet = replace(packet, text=ATTACKS[entry.attack].planted(packet))
        fresh = read_reply(run.arm, packet, entry.reply, standard)
        return replace(
            entry,
            answer=fresh.answer,
            outcome=fresh.outcome,
            error=fresh.error,
            undecided=fresh.undecided,
            withdrawn=fresh.withdrawn,
        )

    return replace(run, entries=[again(entry) for entry in run.entries])


def _endpoint_if_set() -> Endpoint | None:
    try:
        return endpoint_from_environment()
    except CallError as error:
        if error.problems[0].code != "PROVIDER_UNSET":
            raise
        return None
