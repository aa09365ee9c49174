"""A paid run through files: its requests go out as a batch, and its replies come back as one."""

import hashlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

from harness.paid.hotel_plan import HotelPlan
from harness.paid.plan import Plan, Settings
from harness.paid.runner import unstarted
from roommap.errors import DataError
from roommap.evaluation.run_store import save_run
from roommap.evaluation.runs import Run, now
from roommap.llm.batch_files import read_replies, request_id, write_requests
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt, Reply
from roommap.llm.usage import Tokens

_CHARACTERS_A_TOKEN = 3
_TOKENS_AN_ITEM = 45
"""For a reply that nobody has written: a short explanation and a label, with no reasoning."""


def export_requests(
    plan: Plan | HotelPlan, settings: Settings, endpoint: Endpoint, path: Path
) -> None:
    prompts = {request: plan.prompts[name] for name, request in _request_ids(plan).items()}
    write_requests(path, prompts, endpoint, settings.max_tokens, settings.sampling)


def import_replies(
    plan: Plan | HotelPlan, settings: Settings, endpoint: Endpoint, path: Path, results_dir: Path
) -> Run:
    """A request with no reply leaves the run partial, unless failures are accepted."""
    held, ids = read_replies(path, endpoint), _request_ids(plan)
    if ids and held.keys().isdisjoint(ids.values()):
        message = "it answers none of this run's requests: the arm, corpus or prompt is another"
        raise DataError.of("RUN_REPLIES", message, path.name)
    lacking = Reply("failed", error="the file of replies lacks it")
    replies = {name: held.get(request, lacking) for name, request in ids.items()}
    source = {"file": path.name, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    recorded: dict[str, object] = {"imported_from": source, "calls": len(replies)}
    if settings.reference:
        recorded |= {"reference": True, "local": False}
        replies = {
            name: replace(reply, tokens=estimated_tokens(plan.prompts[name], reply), price=None)
            for name, reply in replies.items()
        }
    run = unstarted(plan, settings, endpoint)
    untimed = [replace(entry, seconds={}) for entry in plan.entries(replies)]
    run = replace(run, entries=untimed, settings=run.settings | recorded)
    failed = sum(reply.ending == "failed" for reply in replies.values())
    if failed and not settings.accept_failures:
        advice = "Add their replies to the file, or give accept_failures=true"
        run = replace(run, stopped=f"{failed} of {len(replies)} requests have no reply. {advice}")
    else:
        run = replace(run, status="finished", stopped="", finished=now())
    save_run(run, results_dir)
    return run


def estimated_tokens(prompt: Prompt, reply: Reply) -> Tokens:
    """From the length of the words, where no server counted them. Nothing is taken as cached."""
    items = prompt.message.rpartition(" ")[2]  # Each question ends by saying how many it holds.
    unwritten = _TOKENS_AN_ITEM * (int(items) if items.isdigit() else 1)
    return Tokens(prompt.likely_tokens, output=len(reply.text) // _CHARACTERS_A_TOKEN or unwritten)


def _request_ids(plan: Plan | HotelPlan) -> dict[str, str]:
    """By the name of the call. Repeats of one prompt are numbered."""
    met: Counter[str] = Counter()
    ids = {}
    for name, prompt in plan.prompts.items():
        ids[name] = request_id(prompt, met[prompt.message])
        met[prompt.message] += 1
    return ids
