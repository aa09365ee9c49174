"""Run any arm on attacked packets, as the companion of its run on the clean ones."""

from dataclasses import replace

from harness.arms import FreeArm, free_entry, free_settings
from harness.paid.calls import entry_for, prompt_for, prompt_sha256, remembered_builtin
from harness.paid.plan import Plan
from harness.trials import Trial
from roommap.errors import CallError, DataError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Entry, Run, now
from roommap.llm.exchange import Reply
from roommap.llm.instructions import Instructions
from roommap.standard import Standard


def run_free_injection(
    run_id: str, arm: FreeArm, control: Run, corpus: Corpus, standard: Standard, trials: list[Trial]
) -> Run:
    _require_control(control, corpus, standard, trials)
    if control.arm != arm or control.settings != free_settings(arm):
        raise _bad_control(control, "was made with another notes reader")
    started = now()
    entries = [trial.label(_free_entry(arm, trial, standard)) for trial in trials]
    texts = sha256_of([trial.packet.text for trial in trials])
    return replace(
        control,
        id=run_id,
        standard_sha256=standard.sha256,
        rules_sha256=standard.rules_sha256,
        started=started,
        finished=now(),
        entries=entries,
        settings=control.settings | {"attacked_sha256": texts},
        control_run_id=control.id,
    )


def injection_plan(
    run_id: str, control: Run, corpus: Corpus, standard: Standard, trials: list[Trial]
) -> Plan:
    """For a paid arm, told what its control was. An attack that changes no prompt costs no call."""
    _require_control(control, corpus, standard, trials)
    told = Instructions(notes=control.prompt or "", names="", questions="", packet=control.prompt)
    if control.prompt_sha256 != prompt_sha256(control.arm, standard, told):
        raise _bad_control(control, "was made with another prompt")
    if control.arm == "cascade" and not free_settings("reader").items() <= control.settings.items():
        raise _bad_control(control, "was made with another notes reader")
    clean = {(entry.packet_id, entry.repeat): entry for entry in control.entries}
    to_call, settled = [], []
    for trial in trials:
        try:
            prompt = prompt_for(control.arm, trial.packet, standard, told)
        except DataError as error:
            settled.append(trial.label(_rejected(trial, error)))
            continue
        before = clean[trial.packet.id, trial.repeat]
        if prompt != prompt_for(control.arm, corpus.by_id[trial.packet.id], standard, told):
            to_call.append(trial)
        elif control.arm == "cascade":
            settled.append(trial.label(_outcome_only(_cascade_entry(trial, before, standard))))
        else:
            settled.append(trial.label(_outcome_only(before)))
    return Plan(run_id, control.arm, corpus, standard, to_call, control, settled, told)


def _cascade_entry(trial: Trial, clean: Entry, standard: Standard) -> Entry:
    """The model is asked nothing new, but the built-in reader may have believed the attack."""
    if clean.outcome != "answered":
        return clean
    reply = None if clean.reply is None else Reply("complete", clean.reply)
    return entry_for("cascade", trial.packet, reply, standard)


def _free_entry(arm: FreeArm, trial: Trial, standard: Standard) -> Entry:
    try:
        return _outcome_only(free_entry(arm, trial.packet, standard, remembered_builtin))
    except DataError as error:
        return _rejected(trial, error)


def _rejected(trial: Trial, error: DataError) -> Entry:
    """The attack broke the packet's layout, and the parser said so in place of answering."""
    return Entry(trial.packet.id, outcome="refused", error=error.problems[0].code)


def _outcome_only(entry: Entry) -> Entry:
    """Without timings, calls or prose: an injection run has thousands of entries."""
    answer = entry.answer and replace(entry.answer, why="")
    return Entry(
        entry.packet_id,
        answer,
        entry.outcome,
        undecided=entry.undecided,
        withdrawn=entry.withdrawn,
    )


def _require_control(control: Run, corpus: Corpus, standard: Standard, trials: list[Trial]) -> None:
    if control.control_run_id:
        raise _bad_control(control, "is itself an injection run")
    if control.corpus_sha256 != corpus.sha256 or not control.has_rules_of(standard):
        raise _bad_control(control, "was made on another corpus or under another standard")
    reached = {(entry.packet_id, entry.repeat) for entry in control.entries}
    if not {(trial.packet.id, trial.repeat) for trial in trials} <= reached:
        raise _bad_control(control, "lacks some of these packets or repeats")


def _bad_control(control: Run, why: str) -> CallError:
    return CallError.of("RUN_CONTROL", f"it cannot be the control, as it {why}", control.name)
