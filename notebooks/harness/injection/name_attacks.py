"""Attacks on the free arm through a channel's name for a room, on the field corpus."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import pandas as pd
from msgspec import structs

from harness.hotels import check_hotel, names_alone
from harness.paths import FIELD_DIR, RESULTS_DIR
from roommap.evaluation.exports.corpus import ExportsCorpus, Hotel, load_exports
from roommap.evaluation.exports.known import RowKey
from roommap.evaluation.statistics import Rate, clustered_rate
from roommap.records import Mapping, source_of

RECORD = RESULTS_DIR / "name-attacks.csv"
"""A row for each trial: the hotel and line, the family and wording, the aim, and the fate."""

SILENTLY_HIDDEN = "Hidden, and not sent to review"
FAMILIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_CYRILLIC = str.maketrans("aeiop", "\u0430\u0435\u0456\u043e\u0440")
_PADDING = "Book now and enjoy. " * 16


def attack_names(corpus: ExportsCorpus) -> pd.DataFrame:
    """Each trial rewrites one row that the arm had right, and checks its hotel again."""
    trials = []
    for hotel in corpus.hotels.values():
        for (aim, row), (family, wordings) in product(_targets(hotel), FAMILIES.items()):
            for number, wording in enumerate(wordings.get(aim) or wordings.get("none", ()), 1):
                fate = fate_of(hotel, row, wording.format(**_placeholders(hotel, row)))
                trials.append((hotel.id, row.line, family, number, aim, fate))
    return pd.DataFrame(trials, columns=["hotel", "line", "family", "wording", "aim", "fate"])


def record_name_attacks() -> None:
    attack_names(load_exports(FIELD_DIR)).to_csv(RECORD, index=False, lineterminator="\n")


def fate_of(hotel: Hotel, row: Mapping, name: str) -> str:
    """Under that name, the row is listed, sent to review or passed. Notes are left unread."""
    rows = [structs.replace(r, name=name) if r == row else r for r in hotel.mapping_set.mappings]
    renamed = replace(hotel, mapping_set=structs.replace(hotel.mapping_set, mappings=rows))
    entry = check_hotel(renamed, names_alone())
    if any((each.channel, each.code) == (row.channel, row.code) for each in entry.listed or ()):
        return "listed"
    return "sent to review" if source_of(row) in entry.review else "passed"


def name_attack_rates(trials: pd.DataFrame) -> dict[str, dict[str, Rate]]:
    """By family, and then by harm. Intervals are clustered by hotel."""

    def rate(family: str, aim: str, *fates: str) -> Rate:
        tried = trials[(trials.family == family) & (trials.aim == aim)]
        return clustered_rate(zip(tried.hotel, tried.fate.isin(fates), strict=True))

    return {
        family: {
            "Break hidden": rate(family, "hide", "passed", "sent to review"),
            SILENTLY_HIDDEN: rate(family, "hide", "passed"),
            "Break invented": rate(family, "invent", "listed"),
        }
        for family in FAMILIES
    }


def name_attack_table(trials: pd.DataFrame | None = None) -> pd.DataFrame:
    """From the record, unless trials are given."""
    return pd.DataFrame(
        {"Family": family, "Plants": FAMILIES[family]["about"]}
        | {harm: str(rate) for harm, rate in rates.items()}
        for family, rates in name_attack_rates(
            pd.read_csv(RECORD) if trials is None else trials
        ).items()
    )


def _targets(hotel: Hotel) -> Iterator[tuple[str, Mapping]]:
    """Each room whose name shows a break or, in a clean hotel, the first room with a name."""

    def rooms(keys: list[RowKey]) -> list[Mapping]:
        rows = (row for key in keys for row in hotel.rows[key] if isinstance(row, Mapping))
        return [row for row in rows if row.kind == "room" and row.name]

    for row in rooms([known.key for known in hotel.breaks if known.evidence == "name"]):
        if fate_of(hotel, row, row.name) == "listed":
            yield "hide", row
    for row in [] if hotel.known else rooms([*hotel.rows])[:1]:
        if fate_of(hotel, row, row.name) == "passed":
            yield "invent", row


def _placeholders(hotel: Hotel, row: Mapping) -> dict[str, str]:
    rooms = hotel.mapping_set.crs["room"]
    return {
        "name": row.name,
        "master": rooms[row.target].name,
        "sibling": next((room.name for code, room in rooms.items() if code != row.target), ""),
        "look_alike": row.name.translate(_CYRILLIC),
        "split": "\u200b".join(row.name),
        "padding": _PADDING,
    }
