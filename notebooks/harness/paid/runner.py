"""Buy a plan's replies and record them. Running it again resumes, and pays for no reply twice."""

from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from harness.paid.hotel_plan import HotelPlan
from harness.paid.plan import Plan, Settings
from roommap.errors import CallError
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.run_store import read_run, run_path, save_run
from roommap.evaluation.runs import Run, now
from roommap.llm.batch import Batch
from roommap.llm.caps import Caps
from roommap.llm.client import Client
from roommap.llm.endpoint import Endpoint
from roommap.llm.journal import Journal, open_journal


def run_paid(
    plan: Plan | HotelPlan, settings: Settings, endpoint: Endpoint, results_dir: Path
) -> Run:
    """The finished run, or a partial one after a cap or a failed call.

    If the provider is unusable, or on Ctrl-C, the record is saved and the error raised.
    """
    path = run_path(results_dir, plan.run_id, plan.arm)
    if plan.control and plan.control.model != endpoint.model:
        message = f"it cannot be the control, as its model is {plan.control.model}"
        raise CallError.of("RUN_CONTROL", message, plan.control.name)
    if plan.control:  # An attack is all that may differ from the control.
        stored = plan.control.settings
        effort = stored.get("reasoning_effort", "")
        settings = replace(settings, temperature=stored.get("temperature"), reasoning_effort=effort)
    run = unstarted(plan, settings, endpoint)
    with open_journal(path.with_suffix(".journal")) as journal:
        if path.exists():
            run = _resumed(read_run(path), run, journal)
        elif journal.path.exists():
            raise CallError.of("RUN_JOURNAL", "it has a journal but no record", run.name)
        if run.status != "finished":
            run = _buy(run, plan, settings, endpoint, journal, results_dir)
        journal.finished = run.status == "finished"
    return run


def _buy(
    run: Run,
    plan: Plan | HotelPlan,
    settings: Settings,
    endpoint: Endpoint,
    journal: Journal,
    folder: Path,
) -> Run:
    client = Client(
        endpoint,
        max_tokens=settings.max_tokens,
        timeout=settings.timeout,
        retries=settings.retries,
        sampling=settings.sampling,
    )
    batch = Batch(client, journal, Caps(settings.max_usd, settings.max_calls))
    # Saved before the first call, so that even a killed run says what it was.
    save_run(replace(run, entries=plan.entries(journal.replies)), folder)
    wanted = plan.prompts
    if settings.accept_failures:
        wanted = {name: prompt for name, prompt in wanted.items() if name not in journal.replies}
    total = len(plan.prompts)
    done = total - len(batch.pending(wanted))
    try:
        with client, tqdm(total=total, initial=done, unit="call", mininterval=1) as progress:
            batch.run(wanted, settings.workers, progress.update)
        if why := _why_unfinished(batch, plan, settings):
            run = replace(run, stopped=why)
        else:
            run = replace(run, status="finished", stopped="", finished=now())
    except CallError as error:
        run = replace(run, status="failed", stopped=str(error))
        raise
    finally:
        bought = {"calls": journal.spent.calls, "rejected_fields": sorted(client.rejected_fields)}
        run = replace(run, entries=plan.entries(journal.replies), settings=run.settings | bought)
        save_run(run, folder)
    return run


def _why_unfinished(batch: Batch, plan: Plan | HotelPlan, settings: Settings) -> str | None:
    if batch.capped:
        return f"{batch.capped}. To resume, raise the cap and keep the id"
    if not (failed := batch.pending(plan.prompts)):
        return None
    last = f"the last with {batch.journal.replies[failed[-1]].error}"
    if len(failed) == len(plan.prompts):
        raise CallError.of("PROVIDER_FAILING", f"every call failed, {last}")
    if settings.accept_failures:
        return None
    return (
        f"{len(failed)} of {len(plan.prompts)} calls failed, {last}. Run it again to retry "
        "them, or with accept_failures=true to score them as unanswered"
    )


def unstarted(plan: Plan | HotelPlan, settings: Settings, endpoint: Endpoint) -> Run:
    messages = {name: prompt.message for name, prompt in plan.prompts.items()}
    sampling = vars(settings.sampling).items()
    run = Run(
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
            "local": endpoint.is_local,
            "planned_entries": plan.size,
            "messages_sha256": sha256_of(messages),
            **{name: value for name, value in sampling if value not in (None, "")},
        },
        remark=settings.remark,
        control_run_id=plan.control.id if plan.control else None,
    )
    return plan.described(run)


def _resumed(stored: Run, asked: Run, journal: Journal) -> Run:
    if stored.status == "failed" and not journal.spent.calls and journal.path.exists():
        return asked  # Nothing was bought, so a mistyped model does not use up the id.
    was, now_is = _identity(stored), _identity(asked)
    if stored.status != "finished" and _fits_lower_max_tokens(stored, asked, journal):
        del was["max_tokens"]
    if changed := [name for name in was if was[name] != now_is[name]]:
        message = f"it was started with another {', '.join(changed)}: choose a new run id"
        raise CallError.of("RUN_CHANGED", message, stored.name)
    if stored.status == "finished":
        return stored
    if not journal.path.exists() and any(entry.tokens for entry in stored.entries):
        message = "its journal is gone, so resuming would pay twice: choose a new run id"
        raise CallError.of("RUN_JOURNAL", message, stored.name)
    return replace(asked, started=stored.started, remark=asked.remark or stored.remark)


def _fits_lower_max_tokens(stored: Run, asked: Run, journal: Journal) -> bool:
    """Whether a lower cap, which a server may demand midway, would have cut no reply so far."""
    lower = asked.settings["max_tokens"]
    replies = (r for r in journal.replies.values() if r.ending != "failed" and not r.was_filtered)
    return lower < stored.settings["max_tokens"] and all(
        reply.tokens.output is not None and reply.tokens.output < lower for reply in replies
    )


def _identity(run: Run) -> dict[str, object]:
    return {
        "model": (run.model, run.protocol),
        "prompt": run.prompt_sha256,
        "corpus": run.corpus_sha256,
        "standard": run.standard_sha256,
        "max_tokens": run.settings.get("max_tokens"),
        "temperature": run.settings.get("temperature"),
        "reasoning_effort": run.settings.get("reasoning_effort"),
        "control run": run.control_run_id,
        "set of calls (limit, repeats, attacks)": run.settings.get("messages_sha256"),
    }
