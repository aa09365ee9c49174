"""Step 05: each prompt as it was sent, and a reply to it."""

import json
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from htpy import Node

from harness.paid.prompt import packet_prompt
from report.charts import fixed
from report.parts.figures import picture
from report.parts.formats import count, percent, words
from report.parts.runs import named, record
from report.parts.text import empty, fold, label, lead_figure, remark, to_card, verbatim
from report.study import AnyLineup, AnyScores, Study
from report.study.prompts import is_asked_as_today, size_of
from roommap.evaluation.runs import Run
from roommap.llm.instructions import built_in_instructions

_SETTINGS = ("temperature", "reasoning_effort", "max_tokens")


class _Exchange(NamedTuple):
    item: str
    message: str | None
    """None if the record does not hold it, and today's code would not send the same."""
    reply: str


def lead(study: Study) -> Node:
    size = size_of(study)
    return lead_figure(
        f"{count(size.tokens)} tokens",
        f"go into an average call of the model arm, {size.basis}. "
        f"{percent(size.stable_share)} of that text is the same in every call.",
    )


def prefixes(study: Study) -> Node:
    told, prompt = built_in_instructions(), packet_prompt(study.standard, "", "")
    return [
        fold("About notes, for cascade and hybrid", verbatim(told.notes), is_open=True),
        fold("About names, for cascade and hybrid on exports", verbatim(told.names)),
        fold("About tables and values, on exports", verbatim(told.questions)),
        fold("About a whole packet, for the model arm", verbatim(prompt.prefix)),
        fold("The schema of the model arm's reply", verbatim(json.dumps(prompt.schema, indent=2))),
    ]


def parts(study: Study) -> Node:
    size = size_of(study)
    characters = size.stable | {"the packet itself": size.packet}
    tokens = {name: round(size.tokens * n / size.characters) for name, n in characters.items()}
    return picture(
        fixed.counts(tokens, "Tokens"),
        "A server counts tokens only for a whole prompt, so these are apportioned by characters.",
    )


def exchanges(study: Study) -> Node:
    shown = [_run(study, lineup, scores) for lineup, scores in study.paid]
    return shown or empty("No model run has recorded a reply.")


def _run(study: Study, lineup: AnyLineup, scores: AnyScores) -> Node:
    run = scores.run
    given = (f"{words(n)} {run.settings[n]}" for n in _SETTINGS if run.settings.get(n) is not None)
    content: list[Node] = [remark(record(run), ", ".join(["", *given]), ". ", run.remark)]
    for about, prefix, made in _calls(study, run):
        first = made[0]
        lengths = [len(each.message) for each in made if each.message]
        content += [
            label(f"Its first call about {about}, on ", to_card(lineup.name, first.item), "."),
            lengths and remark(f"The prefix is {_stable_share(prefix, lengths)} of such a call."),
            prefix and fold("The prefix, as this run recorded it", verbatim(prefix)),
            fold("The message that followed it", verbatim(first.message))
            if first.message
            else remark("This run's message had an earlier form, and cannot be rebuilt."),
            fold("The reply, untouched", verbatim(first.reply), is_open=True),
        ]
    return fold(named(run), content)


def _stable_share(prefix: str, message_lengths: list[int]) -> str:
    return percent(len(prefix) / (len(prefix) + fmean(message_lengths)))


def _calls(study: Study, run: Run) -> Iterator[tuple[str, str, list[_Exchange]]]:
    """The run's calls, grouped by what they ask about, each group with its prefix."""
    for about, prefix in (("notes", run.prompt), ("names", run.names_prompt)):
        calls = ((entry, call) for entry in run.entries for call in entry.calls)
        if made := [
            _Exchange(e.packet_id, c.message, c.reply) for e, c in calls if c.about == about
        ]:
            yield about, prefix or "", made
    rebuilt = _packet_messages(study, run)
    if made := [
        _Exchange(entry.packet_id, entry.message or rebuilt.get(entry.packet_id), entry.reply)
        for entry in run.entries
        if entry.reply is not None
    ]:
        yield "a packet" if run.arm == "model" else "notes", run.prompt or "", made


def _packet_messages(study: Study, run: Run) -> dict[str, str]:
    if not is_asked_as_today(run, study.standard, run.prompt):
        return {}
    return {
        packet.id: packet_prompt(study.standard, packet.register_state, packet.text).message
        for lineup in study.packets
        if lineup.corpus.sha256 == run.corpus_sha256
        for packet in lineup.corpus.packets
    }
