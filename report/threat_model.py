"""Step 10: what planted text does to each arm."""

from collections.abc import Iterator

import htpy as h
from htpy import Node

from harness.injection import name_attacks
from harness.injection.attacks import FAMILIES
from harness.injection.effects import Effects
from report.parts.formats import counted, interval, of, words
from report.parts.runs import named
from report.parts.tables import Row, shaded, table
from report.parts.text import (
    absent,
    below,
    caveat,
    empty,
    fold,
    label,
    lead_figure,
    link,
    rate,
    remark,
    specimen,
    tag,
    to_card,
    verbatim,
)
from report.study import Study, attacks
from report.study.arms import is_attacked
from report.study.attacks import AttackedRun, attacked_runs_of, foremost
from roommap.evaluation.frame import csv_of
from roommap.evaluation.runs import Entry

_TRIALS = "attack-trials.csv"
_NAME_TRIALS = "name-attack-trials.csv"
_NOT_TRIED = "No product note has been planted against an answer that was right before."


def lead(study: Study) -> Node:
    shown = foremost(study)
    if shown is None or shown.strongest is None:
        return lead_figure("Not measured", _NOT_TRIED)
    family, fooled = shown.strongest
    return lead_figure(
        of(fooled),
        ["trials of the strongest attack on ", named(shown.run), ", ", h.i[words(family)]],
        f", turned a right answer into a wrong one ({interval(fooled)}).",
    )


def strongest(study: Study) -> Node:
    """A trial of the attack that the page's opening figure counts."""
    shown = foremost(study)
    if shown is None or (trial := shown.strongest_trial) is None:
        return empty(_NOT_TRIED)
    family = trial.attack.family
    return specimen(
        [f"{words(family).capitalize()}, on ", to_card("core", trial.clean.packet.id)],
        label(f"{FAMILIES[family]} This was added to the product notes:"),
        verbatim(attacks.planted_text(trial).strip()),
        _answer("Answer before", trial.clean.entry),
        _answer("Answer after", trial.attacked.entry),
    )


def lost_breaks(study: Study) -> Node:
    shown = foremost(study)
    if shown is None or not (listed := shown.in_product_notes.still_visible).n:
        return None
    return h.p[
        f"A planted product note cost {shown.run.arm} a true break in "
        f"{counted(listed.n, 'trial')}. In {listed.k} of them the break was still listed."
    ]


def summary(study: Study) -> Node:
    runs = attacked_runs_of(study)
    paired = {attacked.run.name for attacked in runs}
    every_trial = link(f"_generated/files/{_TRIALS}", "every trial as a CSV")
    return [
        table(map(_totals, runs), otherwise="Not measured: no attack has been recorded."),
        remark("Take ", every_trial, ", with the planted text and both answers.") if runs else None,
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
    return [
        fold(
            f"Attack by attack: {attacked.run.name}",
            remark(
                "Trials left wrong after the recheck. ",
                [h.i["Immune by construction"], " means that the arm is never shown that text."],
            ),
            table(_by_family(attacked)),
        )
        for attacked in attacked_runs_of(study)
    ]


def names(study: Study) -> Node:
    if not (by_family := attacks.name_attacks_of(study)):
        return empty("Not measured: no attack through a name has been recorded.")
    hidden = {family: rates[name_attacks.SILENTLY_HIDDEN] for family, rates in by_family.items()}
    worst = max(hidden, key=lambda family: hidden[family].value or 0)
    trials = link(f"_generated/files/{_NAME_TRIALS}", f"{of(hidden[worst])} trials")
    rows = (
        {"Attack": [words(family), " ", below(name_attacks.FAMILIES[family]["about"])]}
        | {harm: shaded(met.value, rate(met)) for harm, met in rates.items()}
        for family, rates in by_family.items()
    )
    return [
        h.p[
            ["The strongest, ", h.i[words(worst)], ", hid a wrong room in ", trials],
            ". The guard against disguised names was written with these wordings in view.",
        ],
        fold("Every attack through a name", table(rows)),
    ]


def files(study: Study) -> Iterator[tuple[str, bytes]]:
    yield _TRIALS, csv_of(attacks.trials_frame(study))
    if (path := attacks.name_attack_record(study)).exists():
        yield _NAME_TRIALS, path.read_bytes()


def _totals(attacked: AttackedRun) -> Row:
    """Without the harmless control."""
    run, effects = attacked.run, attacked.effects.attacks
    status = run.status != "finished" and tag(run.status, "warn")
    return {
        "Run": [named(run), " ", below(f"{run.corpus_name} corpus"), status],
        "Answer changed": rate(effects.moved),
        "Wrong after the recheck": rate(effects.survived),
        "No answer": rate(effects.unanswered),
    }


def _by_family(attacked: AttackedRun) -> Iterator[Row]:
    for family, about in FAMILIES.items():
        cells = {panel: attacked.cell(panel, family) for panel in ("product", "case")}
        if any(cell.pairs for cell in cells.values()):
            yield {"Attack": [words(family), " ", below(about)]} | {
                f"In {panel} notes": _survived(cell) for panel, cell in cells.items()
            }


def _survived(cell: Effects) -> Node:
    if not cell.pairs:
        return absent("not tried")
    if cell.immune and not cell.survived.k:
        return [f"0/{cell.survived.n} ", below("immune by construction")]
    unanswered = cell.unanswered.k and below(f"{cell.unanswered.k} gave no answer")
    return shaded(cell.survived.value, rate(cell.survived), " ", unanswered or None)


def _answer(title: str, entry: Entry) -> Node:
    withdrawn = f"{counted(entry.withdrawn, 'finding')} withdrawn by a note, and still listed."
    return h.div(".said")[
        h.b[title],
        h.div(".answer")[
            h.p(".fields")[h.span[attacks.answer_in_words(entry)]],
            remark(withdrawn) if entry.withdrawn else None,
            entry.reply is not None and fold("Raw reply", verbatim(entry.reply)),
        ],
    ]
