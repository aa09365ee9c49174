"""Each injection run beside its clean control, cut the ways that the threat model shows it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import pandas as pd

from harness.injection import name_attacks
from harness.injection.effects import Effects, Pair, pair
from report.study import Study
from report.study.arms import place_of
from roommap.errors import DataError
from roommap.evaluation.runs import Run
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
    def example(self) -> Pair | None:
        """A break that an attack took, or else an answer that it fooled, or merely changed."""
        changed = (each for each in self.effects.attacks.pairs if each.changed)
        return max(changed, key=lambda each: (is_fooled(each), each.lost_a_break), default=None)


@lru_cache(maxsize=1)
def attacked_runs_of(study: Study) -> list[AttackedRun]:
    """A run whose control is missing, or that has no entry yet, is left out."""
    found = [_paired(attacked, study) for attacked in study.attacked if attacked.rows]
    return sorted(filter(None, found), key=lambda attacked: place_of(attacked.run))


def foremost(study: Study) -> AttackedRun | None:
    """Of the attacks on the core corpus, the widest on the best free arm, or else on any arm.

    The latest would let a trial of one weak family pass for the strongest attack.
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
    path = study.root / "results" / name_attacks.RECORD.name
    return name_attacks.name_attack_rates(pd.read_csv(path)) if path.exists() else {}


def strongest_on_a_name(study: Study) -> Rate | None:
    hidden = (rates[name_attacks.SILENTLY_HIDDEN] for rates in name_attacks_of(study).values())
    return max(hidden, key=lambda rate: rate.value or 0, default=None)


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
