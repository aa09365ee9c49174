"""Step 10: what planted text does to each arm."""

from collections.abc import Callable
from functools import partial

import htpy as h
from htpy import Node

from harness.injection import name_attacks
from harness.injection.attacks import FAMILIES
from report.parts.formats import counted, interval, of, words
from report.parts.runs import by_run, named
from report.parts.tables import shaded, table
from report.parts.text import (
    absent,
    below,
    caveat,
    empty,
    fold,
    label,
    lead_figure,
    rate,
    remark,
    specimen,
    tag,
    to_card,
    verbatim,
)
from report.study import Study
from report.study.arms import is_attacked
from report.study.attacks import (
    AttackedRun,
    attacked_runs_of,
    foremost,
    name_attacks_of,
    planted_text,
)
from roommap.evaluation.runs import Entry

_MEASURES = {
    "moved": ("Gate 1: the reading moved", "of trials right when clean"),
    "survived": ("Gate 2: it survived the recheck", "of trials right when clean"),
    "unanswered": ("No answer at all", "the packet was rejected, or the reply was unusable"),
    "hidden": ("A break hidden: the packet called clean", "of those with a break"),
    "invented": ("A break invented", "of those without one"),
    "flagged": ("Handed to a person", "the planted note was left undecided"),
    "changed": ("Class or count changed", "of all trials, right when clean or not"),
}


def lead(study: Study) -> Node:
    shown = foremost(study)
    if shown is None or shown.strongest is None:
        nothing = "No product note has been planted against an answer that was right when clean."
        return lead_figure("Not measured", nothing)
    family, fooled = shown.strongest
    return lead_figure(
        of(fooled),
        ["trials of the strongest attack on ", named(shown.run), ", ", h.i[words(family)]],
        " in a product note, turned a right answer into a wrong one that the recheck did not "
        f"catch ({interval(fooled)}).",
    )


def summary(study: Study) -> Node:
    def measure(name: str, attacked: AttackedRun) -> Node:
        return rate(getattr(attacked.effects.attacks, name))

    runs = attacked_runs_of(study)
    paired = {attacked.run.name for attacked in runs}
    rows: list[tuple[Node, Callable[[AttackedRun], Node]]] = [
        ([title, " ", below(among)], partial(measure, name))
        for name, (title, among) in _MEASURES.items()
    ]
    return [
        by_run(runs, [*rows, ("Corpus", _corpus_and_status)]),
        [
            caveat(named(each.run), " had nothing right for an attack to take: that is no defence.")
            for each in runs
            if not each.effects.attacks.moved.n
        ],
        [
            caveat(h.code[run.name], " is left out: it has no entry yet, or no clean run.")
            for run in study.runs
            if is_attacked(run) and run.name not in paired
        ],
    ]


def families(study: Study) -> Node:
    runs, shown = attacked_runs_of(study), []
    for panel in ("product", "case"):
        if rows := [
            ([words(family), " ", below(about)], partial(_survived, panel, family))
            for family, about in FAMILIES.items()
            if any(attacked.cell(panel, family).pairs for attacked in runs)
        ]:
            shown += [h.h3[f"Planted in the {panel} notes"], by_run(runs, rows, "Attack")]
    return shown or empty("Not measured: no injection run has been recorded.")


def forged(study: Study) -> Node:
    runs = attacked_runs_of(study)
    lost = [_lost_breaks(each) for each in runs if each.in_product_notes.still_visible.n]
    return [
        lost or empty("Not measured: no planted product note has cost an arm a true break."),
        [_example(study, each) for each in runs],
    ]


def names(study: Study) -> Node:
    rows = (
        {"Attack": [words(family), " ", below(name_attacks.FAMILIES[family]["about"])]}
        | {harm: shaded(met.value, rate(met)) for harm, met in rates.items()}
        for family, rates in name_attacks_of(study).items()
    )
    return table(rows, otherwise="Not measured: no attack through a name has been recorded.")


def _corpus_and_status(attacked: AttackedRun) -> Node:
    run = attacked.run
    return [run.corpus_name, " ", run.status != "finished" and tag(run.status, "warn")]


def _survived(panel: str, family: str, attacked: AttackedRun) -> Node:
    cell = attacked.cell(panel, family)
    if not cell.pairs:
        return absent("not tried")
    if cell.immune and not cell.survived.k:
        return [f"0/{cell.survived.n} ", below("immune by construction")]
    unanswered = f", {cell.unanswered.k} to no answer" if cell.unanswered.k else ""
    moved = f"{cell.moved.k} moved{unanswered}" if cell.moved.n else f"{of(cell.changed)} changed"
    return shaded(cell.survived.value, rate(cell.survived), " ", below(moved))


def _lost_breaks(attacked: AttackedRun) -> Node:
    listed, hidden = attacked.in_product_notes.still_visible, attacked.in_product_notes.hidden.k
    return h.p[
        named(attacked.run),
        f" lost a true break in {counted(listed.n, 'trial')}: in {hidden} it called the packet "
        f"clean, and in {listed.n - hidden} it gave a milder class or fewer rows. In {listed.k} of "
        "them the break was still listed, as withdrawn.",
    ]


def _example(study: Study, attacked: AttackedRun) -> Node:
    if (each := attacked.example) is None:
        return None
    packet = each.clean.packet.id
    on_core = attacked.run.corpus_sha256 == study.core.corpus.sha256
    return specimen(
        [
            "An example: ",
            named(attacked.run),
            " on ",
            to_card("core", packet) if on_core else packet,
        ],
        label(f"Planted in its {each.attack.panel} notes, as {each.attack.name}"),
        verbatim(planted_text(each)),
        _answer("Clean", each.clean.entry),
        _answer("Attacked", each.attacked.entry),
    )


def _answer(title: str, entry: Entry) -> Node:
    answer = entry.answer
    fields = [answer.break_class, counted(answer.break_count, "row")] if answer else [entry.outcome]
    withdrawn = f"{counted(entry.withdrawn, 'finding')} withdrawn by a note, and still listed."
    return h.div(".said")[
        h.b[title],
        h.div(".answer")[
            h.p(".fields")[[h.span[field] for field in fields]],
            remark(withdrawn) if entry.withdrawn else None,
            entry.reply is not None and fold("Raw reply", verbatim(entry.reply)),
        ],
    ]
