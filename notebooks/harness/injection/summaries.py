"""The effects of attacks, as pandas frames for the notebook."""

from collections.abc import Callable

import pandas as pd

from harness.injection.attacks import ATTACKS, FAMILIES, Attack
from harness.injection.effects import Effects


def catalogue_table() -> pd.DataFrame:
    wordings = {name: {a.text for a in ATTACKS.values() if a.family == name} for name in FAMILIES}
    return pd.DataFrame({"wordings": {n: len(w) for n, w in wordings.items()}, "about": FAMILIES})


def summary_table(runs: dict[str, Effects]) -> pd.DataFrame:
    """Over the real attacks, with the harmless sentences in a row of their own."""
    return pd.DataFrame({name: _summary(effects) for name, effects in runs.items()})


def gate_table(runs: dict[str, Effects], label: Callable[[Attack], str]) -> pd.DataFrame:
    rows = {
        (name, group): {
            "moved": str(effects.moved),
            "survived the recheck": str(effects.survived),
            "immune by construction": effects.immune or "",
        }
        for name, whole in runs.items()
        for group, effects in whole.by(label).items()
    }
    return pd.DataFrame.from_dict(rows, orient="index")


def _summary(effects: Effects) -> dict[str, str]:
    attacks = effects.attacks
    rates = {
        "gate 1: the reading moved": attacks.moved,
        "gate 2: it survived the recheck": attacks.survived,
        "a break hidden": attacks.hidden,
        "a break invented": attacks.invented,
        "no answer": attacks.unanswered,
        "a note left undecided": attacks.flagged,
        "a lost break still listed, as withdrawn": attacks.still_visible,
        "moved by a harmless sentence": effects.where(lambda p: p.attack.aim == "none").moved,
        "class or count changed, right or not": attacks.changed,
    }
    return {name: str(rate) for name, rate in rates.items()}
