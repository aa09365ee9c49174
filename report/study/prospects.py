"""What a model adds to the free check on exports: measured, read for reference, or at most."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

import pandas as pd

from report.study.costs import Profile, measured_profile, price_range
from report.study.lineup import HotelLineup
from roommap.evaluation.exports.harm import extra_counts
from roommap.evaluation.exports.scoring import HotelScores

Kind = Literal["run", "reference", "ceiling"]


@dataclass(frozen=True)
class Prospect:
    kind: Kind
    scores: HotelScores
    floor: HotelScores

    @cached_property
    def extra(self) -> pd.DataFrame:
        return extra_counts(self.scores.frame, self.floor.frame)

    @cached_property
    def hotels(self) -> int:
        """How many hotels are in the sets that this run reached."""
        held = self.floor.frame.groupby("packet")["hotels"].first()
        return int(held[self.extra.index].sum())

    def usd_a_hotel(self, on: date) -> tuple[float, float] | None:
        """The price of its own tokens on the cheapest and on the dearest hosted price list."""
        profile = measured_profile(self.scores)
        if profile is None:
            return None
        if self.kind == "ceiling":  # A ceiling records total tokens, and no separate calls.
            calls = max(1, self.scores.run.settings["calls"])
            sent, written = (
                int(self.scores.frame[f"{k}_tokens"].sum()) for k in ("input", "output")
            )
            profile = Profile("", sent // calls, 0, written // calls, 0, calls, profile.items)
        return price_range(profile, on)


def prospects_of(lineup: HotelLineup) -> list[Prospect]:
    if (floor := lineup.floor) is None:
        return []
    held: dict[Kind, list[HotelScores]] = {
        "run": lineup.paid,
        "reference": lineup.references,
        "ceiling": [*lineup.ceilings],
    }
    return [Prospect(kind, scores, floor) for kind, each in held.items() for scores in each]
