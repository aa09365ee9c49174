"""The notebooks' tables for a corpus of exports. Those of scores have a column for each run."""

from collections.abc import Sequence

import pandas as pd

from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.grading import FATES
from roommap.evaluation.exports.harm import DEFAULT_PRICES, HarmPrices
from roommap.evaluation.exports.known import EVIDENCE, Evidence
from roommap.evaluation.exports.scoring import HotelScores


def corpus_table(corpus: ExportsCorpus) -> pd.Series:
    hotels = corpus.hotels.values()
    known = [each for hotel in hotels for each in hotel.known.values()]
    evidence = [each.evidence for each in known if each.is_break]
    return pd.Series(
        {
            "hotels": len(hotels),
            "clean hotels": sum(not hotel.breaks for hotel in hotels),
            "mapping rows": sum(hotel.mapping_set.supplied_rows for hotel in hotels),
            "notes": sum(len(hotel.mapping_set.notes) for hotel in hotels),
            **{f"breaks that a {name} shows": evidence.count(name) for name in EVIDENCE},
            "rows that a note withdraws": len(known) - len(evidence),
        }
    )


def headline_table(
    runs: Sequence[HotelScores], prices: HarmPrices = DEFAULT_PRICES
) -> pd.DataFrame:
    return pd.DataFrame(
        {
            scores.run.name: {
                "hotels fully right": str(scores.hotels_right()),
                **_per_break(scores, None),
                "review items a hotel": scores.per_hotel(int(scores.frame["review_items"].sum())),
                "harm, dollars a hotel": f"{harm_a_hotel(scores, prices):.2f}"
                if scores.rows
                else "",
            }
            for scores in runs
        }
    )


def harm_a_hotel(scores: HotelScores, prices: HarmPrices = DEFAULT_PRICES) -> float:
    return float(prices.of(scores.frame).sum() / scores.frame["hotels"].sum())


def evidence_table(runs: Sequence[HotelScores]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            scores.run.name: {
                (evidence, name): figure
                for evidence in EVIDENCE
                for name, figure in _per_break(scores, evidence).items()
            }
            for scores in runs
        }
    )


def _per_break(scores: HotelScores, evidence: Evidence | None) -> dict[str, str]:
    return {
        **{fate.replace("_", " "): str(scores.breaks(fate, evidence)) for fate in FATES},
        "false alarms a hotel": scores.per_hotel(scores.false_alarms(evidence)),
    }
