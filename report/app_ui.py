"""Step 03: the board of hotels and packets, and the report that an analyst gets."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import htpy as h
from htpy import Node

import roommap
from report.board import cards_of
from report.board.card import Colours, named_in_colour
from report.board.examples import Example, failure, success
from report.charts.colours import run_colours
from report.parts.figures import choice, controls
from report.parts.formats import counted, words
from report.parts.text import (
    card_address,
    data,
    empty,
    fold,
    lead_figure,
    link,
    script,
    specimen,
    tag,
    to_card,
)
from report.search import Destination
from report.study import AnyLineup, Study

_CARDS_A_FILE = 25


def lead(study: Study) -> Node:
    return lead_figure(
        counted(sum(map(len, cards_of(study).values())), "card"),
        "are on the board below. Each puts one hotel, packet or set of files beside its answer "
        "key and what every run said of it.",
    )


def examples(study: Study) -> Node:
    # A set's card gives no rows of its files, so a hotel's makes the better example.
    lineup = next(each for each in study.lineups if each.unit != "set")
    return [
        _shown("A success", success(study, lineup), lineup),
        _shown("A failure", failure(study, lineup), lineup),
    ]


def board(study: Study) -> Node:
    by_corpus = cards_of(study)
    cards = [card for held in by_corpus.values() for card in held]
    misses = [miss for card in cards for said in card.said for miss in said.misses]
    colours = {lineup.name: _colours(lineup) for lineup in study.lineups}
    run_names = [name for held in colours.values() for name in held]
    rows = (card.row(colours[card.corpus], _file_of(number)) for number, card in enumerate(cards))
    return [
        controls(
            "filters",
            choice("corpus", "Corpus", {name: name for name in by_corpus}),
            _filter("family", "Family", (name for card in cards for name in card.families)),
            _filter("class", "Class in the key", (card.break_class for card in cards)),
            _filter("right", "Got right by", run_names),
            _filter("missed", "Missed by", run_names),
            _filter("cause", "Kind of miss", (miss.cause for miss in misses)),
            _filter("where", "Missed in", (miss.where for miss in misses)),
        ),
        h.p("#no-such-card.caveat", hidden=True),
        h.p(".legend")[h.span(role="status")[h.b("#shown"), " shown"], map(_legend, study.lineups)],
        h.div("#cards"),
        h.button("#show-all", type="button", hidden=True),
        # The rows go as data, because Quarto takes seconds to parse them as elements.
        data("rows", str(h.fragment[rows])),
        script("board"),
    ]


def analyst(_: Study) -> Node:
    report, workbook = (
        f"_generated/files/example-{name}" for name in ("report.html", "breaks.xlsx")
    )
    frame = h.iframe(".analyst", src=report, loading="lazy", title="The example's break report")
    return [
        h.p[
            [h.code["roommap check"], " wrote ", link(report, "this report"), " and "],
            [link(workbook, "this workbook"), " for the invented exports in "],
            [h.code["data/example/"], "."],
        ],
        fold("Read the report here", frame),
    ]


def files(study: Study) -> Iterator[tuple[str, str | bytes]]:
    """The cards' bodies are scripts, since a page opened from disk can fetch nothing else."""
    cards = [card for held in cards_of(study).values() for card in held]
    colours = {lineup.name: _colours(lineup) for lineup in study.lineups}
    for start in range(0, len(cards), _CARDS_A_FILE):
        bodies = {
            card.anchor: str(h.fragment[card.body(colours[card.corpus])])
            for card in cards[start : start + _CARDS_A_FILE]
        }
        yield _file_of(start), f"fillCards({json.dumps(bodies)});"
    yield from _example_outputs(study.root / "data/example").items()


def destinations(study: Study) -> Iterator[Destination]:
    for corpus, cards in cards_of(study).items():
        for card in cards:
            kinds = ", ".join(filter(None, [*card.families, words(card.break_class)]))
            text = " ".join([f"{kinds}.", *card.words.split()])
            address = card_address(corpus, card.id)
            yield Destination(card.id, f"The {corpus} corpus", address, text, is_card=True)


def _shown(title: str, example: Example | None, lineup: AnyLineup) -> Node:
    if example is None:
        return specimen(title, empty("No run has recorded one."))
    card, said = example
    flattered = tag("development data", "warn") if lineup.is_development_data else None
    heading = [f"{title}: ", to_card(card.corpus, card.id), " ", flattered]
    return specimen(heading, card.excerpt(said))


def _colours(lineup: AnyLineup) -> Colours:
    return run_colours(scores.run for scores in lineup.in_order)


def _legend(lineup: AnyLineup) -> Iterator[Node]:
    runs, colours = [scores.run for scores in lineup.in_order], _colours(lineup)
    for run in runs:
        # A free run is named by its arm alone, which is not enough if that arm was run twice.
        needs_id = not run.model and sum(each.arm == run.arm for each in runs) > 1
        run_id = h.small[f" run {run.id}"] if needs_id else None
        yield h.span(data_corpus=lineup.name)[named_in_colour(run, colours), run_id, " "]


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
