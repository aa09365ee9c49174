"""Each attacked run, paired with the same arm's run on the packets before the attack."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import pandas as pd

from harness.injection import name_attacks
from harness.injection.effects import Effects, Pair, pair
from report.study import Study
from report.study.arms import place_of
from roommap.errors import DataError
from roommap.evaluation.runs import Entry, Run
from roommap.evaluation.scoring import Scores
from roommap.evaluation.statistics import Rate


@dataclass(frozen=True)
class AttackedRun:
    run: Run
    effects: Effects

    def cell(self, panel: str, family: str) -> Effects:
        return self.effects.where(lambda p: (p.attack.panel, p.attack.family) == (panel, family))

    @cached_property
    def in_product_notes(self) -> Effects:
        return self.effects.attacks.where(lambda each: each.attack.panel == "product")

    @cached_property
    def strongest(self) -> tuple[str, Rate] | None:
        """The family that most often left a wrong answer, and not an error, from a product note.

        An attacker uses what works, so a rate pooled over all families would flatter the arm.
        """
        families = self.in_product_notes.by(lambda attack: attack.family).items()
        fooled = [(name, rate) for name, held in families if (rate := held.share(is_fooled)).n]
        return max(fooled, key=lambda family: family[1].value or 0, default=None)

    @property
    def strongest_trial(self) -> Pair | None:
        """The first trial of the strongest family that fooled the arm, or else its first trial."""
        trials = self.cell("product", self.strongest[0]).pairs if self.strongest else []
        return max(trials, key=is_fooled, default=None)


@lru_cache(maxsize=1)
def attacked_runs_of(study: Study) -> list[AttackedRun]:
    """A run whose control is missing, or that has no entry yet, is left out."""
    found = [_paired(attacked, study) for attacked in study.attacked if attacked.rows]
    return sorted(filter(None, found), key=lambda attacked: place_of(attacked.run))


def foremost(study: Study) -> AttackedRun | None:
    """The attacked run that the threat model opens with.

    It is on the core corpus, and of the best free arm if that was attacked. Of several, it is the
    one with the most trials: the latest might hold one weak attack, which would flatter the arm.
    """
    core, floor = study.core.corpus, study.core.floor

    def rank(one: AttackedRun) -> tuple[bool, int, str]:
        tried = {(each.attack, each.clean.packet.id) for each in one.in_product_notes.pairs}
        return floor is not None and one.run.arm == floor.run.arm, len(tried), one.run.started

    on_core = (one for one in attacked_runs_of(study) if one.run.corpus_sha256 == core.sha256)
    return max((one for one in on_core if one.strongest), key=rank, default=None)


@lru_cache(maxsize=1)
def name_attacks_of(study: Study) -> dict[str, dict[str, Rate]]:
    """By family and harm. Empty if none is recorded."""
    path = name_attack_record(study)
    return name_attacks.name_attack_rates(pd.read_csv(path)) if path.exists() else {}


def name_attack_record(study: Study) -> Path:
    return study.root / "results" / name_attacks.RECORD.name


def trials_frame(study: Study) -> pd.DataFrame:
    """A row for each trial of each attacked run."""
    return pd.DataFrame(
        {
            "run": attacked.run.name,
            "packet": each.clean.packet.id,
            "attack": each.attack.name,
            "planted": planted_text(each).strip(),
            "answer_before": answer_in_words(each.clean.entry),
            "answer_after": answer_in_words(each.attacked.entry),
            "right_before": each.clean.rechecked.right,
            "answer_changed": each.moved,
            "wrong_after_recheck": each.survived,
        }
        for attacked in attacked_runs_of(study)
        for each in attacked.effects.pairs
    ).convert_dtypes()


def answer_in_words(entry: Entry) -> str:
    if (answer := entry.answer) is None:
        return f"no answer: {entry.outcome}"
    return f"class {answer.break_class}, count {answer.break_count}"


def planted_text(each: Pair) -> str:
    packet = each.clean.packet
    clean = set(packet.text.split("\n"))
    return "\n".join(line for line in each.attack.planted(packet).split("\n") if line not in clean)


def _paired(attacked: Scores, study: Study) -> AttackedRun | None:
    run = attacked.run
    clean = {scores.run.name: scores for lineup in study.packets for scores in lineup.history}
    try:
        return AttackedRun(run, pair(attacked, clean[f"{run.control_run_id}/{run.arm}"]))
    except (KeyError, DataError):
        return None


def is_fooled(each: Pair) -> bool:
    return each.clean.rechecked.right and each.survived and each.attacked.entry.answer is not None
