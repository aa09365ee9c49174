"""What a paid notebook does with its parameters: estimate, buy, or only read a record again."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.arms import FREE_ARMS, FreeArm, free_settings, run_free_arm
from harness.committed import committed_runs
from harness.corpora import AnyCorpus, score_on
from harness.injection.attacks import ATTACKS
from harness.paid.calls import prompt_for, read_reply
from harness.paid.hotel_plan import HotelPlan
from harness.paid.imported import export_requests, import_replies
from harness.paid.plan import Plan, Settings, estimate
from harness.paid.runner import run_paid
from harness.paths import DATA_DIR, HEADLINE_DIR, RESULTS_DIR
from roommap.errors import CallError, DataError
from roommap.evaluation.comparison import RunComparison, compare
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import read_run, run_path
from roommap.evaluation.runs import Entry, Run
from roommap.evaluation.scoring import ScoredRun
from roommap.llm.endpoint import Endpoint, endpoint_from_environment
from roommap.standard import Standard


def as_flag(name: str, value: object) -> bool | None:
    """Papermill passes `false` on as text, which Python would take for yes."""
    flags = {"true": True, "false": False, "none": None}
    if (said := str(value).lower()) not in flags:
        raise CallError.of("RUN_PARAMETER", f"{name} must be true or false, and not {value!r}")
    return flags[said]


def is_confirmed(confirm: object, run_id: str) -> bool:
    confirmed = bool(as_flag("confirm", confirm))
    if confirmed and run_id == "":
        raise CallError.of("RUN_PARAMETER", "confirm needs a run_id to record the run under")
    return confirmed


def launch(
    plan: Plan | HotelPlan, settings: Settings, results_dir: Path, *, confirmed: bool
) -> list[Run]:
    """Print the estimate, and call only if confirmed. Gives the run on record, if there is one."""
    path = run_path(results_dir, plan.run_id, plan.arm)
    if settings.requests_file or settings.replies_file:
        return _through_files(plan, settings, results_dir)
    if not confirmed:
        print(estimate(plan, settings, _endpoint_if_set(settings)))
        print("No call was made. To make them, run again with confirm=true.")
        return [read_run(path)] if path.exists() else []
    endpoint = endpoint_from_environment(settings.prices, settings.hosted)
    print(estimate(plan, settings, endpoint), flush=True)
    run = run_paid(plan, settings, endpoint, results_dir)
    if run.status != "finished":
        print(f"{run.name} is partial: {run.stopped}.")
    return [run]


def _through_files(plan: Plan | HotelPlan, settings: Settings, results_dir: Path) -> list[Run]:
    """No call is made, so nothing needs confirming."""
    endpoint = endpoint_from_environment(settings.prices, settings.hosted)
    if settings.requests_file:
        export_requests(plan, settings, endpoint, Path(settings.requests_file))
        print(
            f"{estimate(plan, settings, endpoint)}\nWritten to {settings.requests_file}, not sent."
        )
    if not settings.replies_file:
        return []
    run = import_replies(plan, settings, endpoint, Path(settings.replies_file), results_dir)
    if run.status != "finished":
        print(f"{run.name} is partial: {run.stopped}.")
    return [run]


def corpus_folder(corpus_dir: str, arm: str, run_id: str) -> Path:
    """The headline corpus by default. A named arm or run with no corpus is of the core packets."""
    return Path(corpus_dir) if corpus_dir else DATA_DIR if arm or run_id else HEADLINE_DIR


def default_arm(corpus: AnyCorpus) -> str:
    return "model" if isinstance(corpus, Corpus) else "cascade"


def committed_model_runs(corpus: AnyCorpus, standard: Standard) -> list[Run]:
    return [run for run in committed_runs(corpus, standard) if run.model]


def free_run(arm: FreeArm, corpus: AnyCorpus, standard: Standard, results_dir: Path) -> Run:
    """The arm's record, if one has this corpus, these rules and today's notes reader.

    Otherwise the arm is run now, under the id `fresh`.
    """
    wanted = ("finished", corpus.sha256, free_settings(arm))
    for folder in (results_dir, RESULTS_DIR):
        for path in sorted(folder.glob(f"*/{arm}.json")):
            with suppress(DataError):  # A damaged record only costs the time to run the arm.
                run = read_run(path)
                # An injection run's settings differ, as they hold the hash of its attacks.
                same = (run.status, run.corpus_sha256, run.settings) == wanted
                if same and run.has_rules_of(standard):
                    return run
    return run_free_arm(arm, "fresh", corpus, standard)


def free_runs_meanwhile(
    corpus: AnyCorpus, standard: Standard, results_dir: Path
) -> Future[list[Run]]:
    """A free arm that has no record is run on a thread, while the paid calls wait for replies."""
    pool = ThreadPoolExecutor(1)
    runs = pool.submit(lambda: [free_run(arm, corpus, standard, results_dir) for arm in FREE_ARMS])
    pool.shutdown(wait=False)
    return runs


def against_free(paid: Sequence[ScoredRun], free: Sequence[ScoredRun]) -> list[RunComparison]:
    """Each paid run that has an entry, against each free arm on the items that it reached."""
    return [compare(scores, floor) for scores in paid if scores.run.entries for floor in free]


def reread(run: Run, corpus: AnyCorpus, standard: Standard) -> Run:
    """The run with each answer derived again from its raw reply, by today's code.

    A reply is read only as the answer to the question that it was given. So a hotel's list stands
    as recorded, and so does a cascade's answer if today's reader would pass on other notes.
    """
    score_on(corpus, run, standard)  # Refuses a run that was made on another corpus.
    if not isinstance(corpus, Corpus):
        return run

    def again(entry: Entry) -> Entry:
        if entry.reply is None or entry.outcome not in ("answered", "unparseable"):
            return entry
        packet = corpus.by_id[entry.packet_id]
        if entry.attack:
            packet = replace(packet, text=ATTACKS[entry.attack].planted(packet))
        if run.arm == "cascade":
            asked = prompt_for(run.arm, packet, standard)
            if not asked or asked.message != entry.message:
                return entry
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


def _endpoint_if_set(settings: Settings) -> Endpoint | None:
    try:
        return endpoint_from_environment(settings.prices, settings.hosted)
    except CallError as error:
        if error.problems[0].code != "PROVIDER_UNSET":
            raise
        return None
