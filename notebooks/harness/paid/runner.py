"""Buy a plan's replies and record them. Running it again resumes, and pays for no reply twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from harness.paid.calls import entry_for, prompt_sha256, template_of
from harness.paid.plan import Plan, Settings
from roommap.errors import CallError
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.run_store import read_run, run_path, save_run
from roommap.evaluation.runs import Entry, Run, now
from roommap.llm.batch import Batch, Caps
from roommap.llm.client import Client
from roommap.llm.endpoint import Endpoint
from roommap.llm.journal import Journal


def run_paid(plan: Plan, settings: Settings, endpoint: Endpoint, results_dir: Path) -> Run:
    """The finished run, or a partial one if a cap stopped it. A failure is saved, then raised."""
    path = run_path(results_dir, plan.run_id, plan.arm)
    run = _unstarted(plan, settings, endpoint)
    if plan.control and plan.control.model != run.model:
        message = f"it cannot be the control, as its model is {plan.control.model}"
        raise CallError.of("RUN_CONTROL", message, plan.control.name)
    with _alone_at(path):
        journal = Journal(path.with_suffix(".journal"))
        if path.exists():
            run = _resumed(read_run(path), run, journal)
        elif journal.path.exists():
            raise CallError.of("RUN_JOURNAL", "it has a journal but no record", run.name)
        if run.status != "finished":
            run = _buy(run, plan, settings, endpoint, journal, results_dir)
        if run.status == "finished":
            journal.path.unlink(missing_ok=True)
    if run.status == "finished":
        # Safe only now: whoever takes a new lock finds the run finished, and buys nothing.
        path.with_suffix(".lock").unlink(missing_ok=True)
    return run


def _buy(
    run: Run, plan: Plan, settings: Settings, endpoint: Endpoint, journal: Journal, folder: Path
) -> Run:
    # Saved before the first call, so that even a killed run says what it was.
    save_run(replace(run, entries=_entries(plan, journal)), folder)
    client = Client(
        endpoint, max_tokens=settings.max_tokens, timeout=settings.timeout, retries=settings.retries
    )
    batch = Batch(client, journal, Caps(settings.max_usd, settings.max_calls))
    total = len(plan.prompts)
    done = total - len(batch.pending(plan.prompts))
    try:
        with client, tqdm(total=total, initial=done, unit="call", mininterval=1) as progress:
            batch.run(plan.prompts, settings.workers, progress.update)
        if batch.capped:
            run = replace(run, stopped=batch.capped)
        else:
            run = replace(run, status="finished", stopped="", finished=now())
    except CallError as error:
        run = replace(run, status="failed", stopped=str(error))
        raise
    finally:
        bought = {"calls": journal.spent.calls, "rejected_fields": sorted(client.rejected_fields)}
        run = replace(run, entries=_entries(plan, journal), settings=run.settings | bought)
        save_run(run, folder)
    return run


def _entries(plan: Plan, journal: Journal) -> list[Entry]:
    entries = []
    for trial in plan.trials:
        prompt, reply = plan.prompts.get(trial.name), journal.replies.get(trial.name)
        if reply or not prompt:
            entry = trial.label(entry_for(plan.arm, trial.packet, reply, plan.standard))
            # The model arm's message is the packet itself, which the corpus already holds.
            message = prompt.message if prompt and plan.arm == "hybrid" else None
            entries.append(replace(entry, message=message))
    return entries + plan.settled


def _unstarted(plan: Plan, settings: Settings, endpoint: Endpoint) -> Run:
    messages = {name: prompt.message for name, prompt in plan.prompts.items()}
    return Run(
        id=plan.run_id,
        arm=plan.arm,
        corpus_sha256=plan.corpus.sha256,
        standard_sha256=plan.standard.sha256,
        rules_sha256=plan.standard.rules_sha256,
        started=now(),
        entries=[],
        recipe=plan.corpus.recipe,
        status="partial",
        stopped="it was interrupted, or is still running",
        model=endpoint.model,
        protocol=endpoint.provider,
        settings={
            "max_tokens": settings.max_tokens,
            "workers": settings.workers,
            "max_usd": settings.max_usd,
            "max_calls": settings.max_calls,
            "local": endpoint.is_loopback,
            "planned_entries": len(plan.trials) + len(plan.settled),
            "messages_sha256": sha256_of(messages),
        },
        remark=settings.remark,
        prompt=template_of(plan.arm, plan.standard).prefix,
        prompt_sha256=prompt_sha256(plan.arm, plan.standard),
        control_run_id=plan.control.id if plan.control else None,
    )


def _resumed(stored: Run, asked: Run, journal: Journal) -> Run:
    if stored.status == "failed" and not journal.spent.calls and journal.path.exists():
        return asked  # Nothing was bought, so a mistyped model does not use up the id.
    was, now_is = _identity(stored), _identity(asked)
    if changed := [name for name in was if was[name] != now_is[name]]:
        message = f"it was started with another {', '.join(changed)}: choose a new run id"
        raise CallError.of("RUN_CHANGED", message, stored.name)
    if stored.status == "finished":
        return stored
    if not journal.path.exists() and any(entry.tokens for entry in stored.entries):
        message = "its journal is gone, so resuming would pay twice: choose a new run id"
        raise CallError.of("RUN_JOURNAL", message, stored.name)
    return replace(asked, started=stored.started, remark=asked.remark or stored.remark)


def _identity(run: Run) -> dict[str, object]:
    return {
        "model": (run.model, run.protocol),
        "prompt": run.prompt_sha256,
        "corpus": run.corpus_sha256,
        "standard": run.standard_sha256,
        "max_tokens": run.settings.get("max_tokens"),
        "control run": run.control_run_id,
        "set of calls (limit, repeats, attacks)": run.settings.get("messages_sha256"),
    }


@contextmanager
def _alone_at(record: Path) -> Iterator[None]:
    """The system drops this lock when its process dies, so a killed run leaves none behind."""
    record.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(record.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        name = f"{record.parent.name}/{record.stem}"
        raise CallError.of("RUN_BUSY", "another process is running it now", name) from None
    with lock:
        yield
