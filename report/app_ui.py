"""Step 03: the board of hotels and packets, and the report that an analyst gets."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import htpy as h
from htpy import Node

import roommap
from report.board import cards_of
from report.board.examples import Example, failure, success
from report.parts.figures import choice, controls
from report.parts.formats import count, counted, words
from report.parts.runs import named
from report.parts.text import (
    card_address,
    data,
    empty,
    lead_figure,
    link,
    script,
    specimen,
    to_card,
)
from report.search import Destination
from report.study import Study

_CARDS_A_FILE = 25


def lead(study: Study) -> Node:
    cards = cards_of(study)
    hotels, packets = (
        sum(len(cards[lineup.name]) for lineup in lineups)
        for lineups in (study.exports, study.packets)
    )
    return lead_figure(
        counted(hotels + packets, "card"),
        f"are on the board below: {count(hotels)} of exports and {counted(packets, 'packet')}, "
        "each with its key, every run's answer and every raw reply. After it comes ",
        [link("#analyst", "the report that an analyst gets"), "."],
    )


def examples(study: Study) -> Node:
    # A set's card gives no rows of its files, so a hotel's makes the better example.
    lineup = next(each for each in study.lineups if each.unit != "set")
    return [
        _shown("A success", success(study, lineup)),
        _shown("A failure", failure(study, lineup)),
    ]


def board(study: Study) -> Node:
    by_corpus = cards_of(study)
    cards = [card for held in by_corpus.values() for card in held]
    misses = [miss for card in cards for said in card.said for miss in said.misses]
    runs = {lineup.name: [scores.run for scores in lineup.in_order] for lineup in study.lineups}
    rows = (card.row(runs[card.corpus], _file_of(number)) for number, card in enumerate(cards))
    return [
        controls(
            "filters",
            choice("corpus", "Corpus", {name: name for name in by_corpus}),
            _filter("family", "Family", (name for card in cards for name in card.families)),
            _filter("class", "Class in the key", (card.break_class for card in cards)),
            _filter("missed", "Missed by", (run.name for held in runs.values() for run in held)),
            _filter("cause", "Kind of miss", (miss.cause for miss in misses)),
            _filter("where", "Missed in", (miss.where for miss in misses)),
        ),
        h.p(".legend")[
            h.span(role="status")[h.b("#shown"), " shown"],
            [h.span(data_corpus=name)[named(run)] for name, held in runs.items() for run in held],
        ],
        h.div("#cards"),
        data(
            "rows", str(h.fragment[rows])
        ),  # As elements, they would take Quarto seconds to parse.
        script("board"),
    ]


def analyst(_: Study) -> Node:
    report, workbook = (
        f"_generated/files/example-{name}" for name in ("report.html", "breaks.xlsx")
    )
    return [
        h.iframe(".analyst", src=report, title="The break report for the example exports"),
        h.p[
            ["Open ", link(report, "the report by itself"), ", or take "],
            [link(workbook, "the workbook"), " that came with it."],
        ],
    ]


def files(study: Study) -> Iterator[tuple[str, str | bytes]]:
    """The cards' bodies are scripts, since a page opened from disk can fetch nothing else."""
    cards = [card for held in cards_of(study).values() for card in held]
    for start in range(0, len(cards), _CARDS_A_FILE):
        bodies = {c.anchor: str(h.fragment[c.body()]) for c in cards[start : start + _CARDS_A_FILE]}
        yield _file_of(start), f"fillCards({json.dumps(bodies)});"
    yield from _example_outputs(study.root / "data/example").items()


def destinations(study: Study) -> Iterator[Destination]:
    for corpus, cards in cards_of(study).items():
        for card in cards:
            text = " ".join([*card.families, words(card.break_class), *card.words.split()])
            yield Destination(card.id, f"The {corpus} corpus", card_address(corpus, card.id), text)


def _shown(title: str, example: Example | None) -> Node:
    if example is None:
        return specimen(title, empty("No run has recorded one."))
    card, said = example
    return specimen([f"{title}: ", to_card(card.corpus, card.id)], card.excerpt(said))


def _filter(name: str, title: str, values: Iterable[str]) -> Node:
    return choice(name, title, {"": "any"} | {v: words(v) for v in sorted({*values}) if v})


def _file_of(card_number: int) -> str:
    return f"cards-{card_number // _CARDS_A_FILE}.js"


def _example_outputs(folder: Path) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        out = Path(scratch) / "check"
        roommap.check(
            crs=folder / "crs.xlsx",
            pms=folder / "pms.csv",
            mappings=folder / "mappings.csv",
            notes=folder / "notes.csv",
            register=folder / "register.csv",
            out=out,
        )
        return {f"example-{n}": (out / n).read_bytes() for n in ("report.html", "breaks.xlsx")}
