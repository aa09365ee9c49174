"""Scores the names reader, beside fuzzy matching: `python -m harness.names [SET]`."""

import argparse
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from harness.paths import DATA_DIR
from roommap.attributes import NOTHING_SAID
from roommap.attributes.words import fold
from roommap.evaluation.statistics import Rate
from roommap.names import read_names
from roommap.records import KINDS, Kind, Mapping, MappingSet, Master, Product

SETS = ("sealed-2", "sealed", "development", "development-2", "hard", "development-3")
MOST_FALSE_ALARMS = 0.02
SIMILARITIES: tuple[Callable[[str, str], float], ...] = (
    fuzz.ratio,
    fuzz.partial_ratio,
    fuzz.token_sort_ratio,
    fuzz.token_set_ratio,
    fuzz.WRatio,
)


class Pair(NamedTuple):
    """A channel's name on a master's, among the names of the master's other products."""

    kind: Kind
    language: str
    master: str
    channel: str
    label: str
    about: str | None
    siblings: list[str]


class Score(NamedTuple):
    caught: Rate
    false_alarms: Rate

    def __str__(self) -> str:
        return f"conflicts {self.caught}; same products suspected {self.false_alarms}"


class Fuzzy(NamedTuple):
    """Suspects a name that is far from its master's, or else much nearer to a sibling's."""

    similarity: Callable[[str, str], float]
    uses_siblings: bool
    threshold: float = 0

    def distance(self, pair: Pair) -> float:
        own, *others = (
            self.similarity(fold(pair.channel), fold(name))
            for name in (pair.master, *pair.siblings)
        )
        return (max(others, default=own) if self.uses_siblings else 100) - own

    def suspects(self, pair: Pair) -> bool:
        return self.distance(pair) > self.threshold

    def __str__(self) -> str:
        against = "the nearest sibling" if self.uses_siblings else "100"
        return f"{self.similarity.__name__}, over {self.threshold:.1f} below {against}"


def load_pairs(name: str) -> list[Pair]:
    return [Pair(*(row[field] for field in Pair._fields)) for row in _lines(name)]


def is_suspected(pair: Pair) -> bool:
    products = [
        {"code": str(code), "name": name} for code, name in enumerate((pair.master, *pair.siblings))
    ]
    row = Mapping("OTA", "1", pair.kind, "0", NOTHING_SAID, "", 1, name=pair.channel)
    master = _master({f"{pair.kind}s": products}, "name")
    return bool(read_names(MappingSet("", master, {}, ("OTA",), [row])).suspects)


def score(pairs: list[Pair], suspects: Callable[[Pair], bool]) -> Score:
    return _score([(pair.label, suspects(pair)) for pair in pairs])


def best_fuzzy(pairs: list[Pair], *, may_use_siblings: bool = True) -> Fuzzy:
    """The measure and the threshold that catch most, within the false alarms allowed."""
    same = [pair for pair in pairs if pair.label == "same"]
    rivals = []
    for similarity in SIMILARITIES:
        for fuzzy in sorted({Fuzzy(similarity, False), Fuzzy(similarity, may_use_siblings)}):
            distances = sorted(map(fuzzy.distance, same), reverse=True)
            rivals.append(fuzzy._replace(threshold=distances[int(MOST_FALSE_ALARMS * len(same))]))
    return max(rivals, key=lambda fuzzy: score(pairs, fuzzy.suspects).caught.k)


def hotel_rows() -> Iterator[tuple[str, bool]]:
    """The label of each mapping and PMS name in the whole hotels, and whether it is suspect."""
    for hotel in _lines("hotels"):
        rows = [
            Mapping(
                *(row["channel"], row["code"], row["kind"], row["target"], NOTHING_SAID, "", line),
                name=row["name"],
            )
            for line, row in enumerate(hotel["mappings"])
        ]
        masters = _master(hotel, "name"), _master(hotel, "pms_name")
        report = read_names(MappingSet(hotel["id"], *masters, (), rows))
        for row, verdict in zip(hotel["mappings"], report.verdicts, strict=True):
            yield row["label"], verdict == "differed"
        yield from (("same", verdict == "differed") for verdict in report.pms_verdicts.values())


def score_hotels() -> Score:
    return _score(list(hotel_rows()))


def _score(results: list[tuple[str, bool]]) -> Score:
    caught, false_alarms = (
        [is_suspect for label, is_suspect in results if label == wanted]
        for wanted in ("conflict", "same")
    )
    return Score(*(Rate(sum(each), len(each)) for each in (caught, false_alarms)))


def _master(hotel: dict[str, Any], field: str) -> Master:
    return {
        kind: {
            row["code"]: Product(row["code"], kind, NOTHING_SAID, True, "", line, name=row[field])
            for line, row in enumerate(hotel.get(f"{kind}s", ()))
        }
        for kind in KINDS
    }


def _lines(name: str) -> list[dict[str, Any]]:
    text = (DATA_DIR / "names" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default=SETS[0], choices=SETS)
    pairs = load_pairs(parser.parse_args().set)
    has_siblings = any(pair.siblings for pair in pairs)
    fuzzy = best_fuzzy(load_pairs("development"), may_use_siblings=has_siblings)
    print(f"reader: {score(pairs, is_suspected)}")
    print(f"fuzzy ({fuzzy}): {score(pairs, fuzzy.suspects)}")
    for field in ("kind", "language", "about"):
        for value in sorted({getattr(pair, field) for pair in pairs} - {None}):
            alike = [pair for pair in pairs if getattr(pair, field) == value]
            print(f"  {value}: {score(alike, is_suspected)}")
    print(f"development hotels: {score_hotels()}")


if __name__ == "__main__":
    main()
