"""The home page: what to run, what it finds, and whether a model is worth adding."""

import htpy as h
from htpy import Node

from report.page import pages
from report.parts import verdict as says
from report.parts.formats import counted, of
from report.parts.runs import misses, scoreboard
from report.parts.text import command, empty, link
from report.study import HotelLineup, Study
from report.study.attacks import foremost, strongest_on_a_name
from report.study.notes import sealed_score
from roommap.evaluation.exports.known import Evidence
from roommap.evaluation.exports.scoring import HotelScores

_PLACES: dict[Evidence, str] = {"column": "In tables", "name": "In names", "note": "In notes"}
_FLAG_OF_ARM = {"cascade": "cascade", "hybrid": "model"}


def verdict(study: Study) -> Node:
    lineup = study.headline
    return h.div("#verdict.verdict", data_outcome=lineup.conclusion)[
        h.p(".headline")[says.headline(study)],
        says.grounds(study, lineup),
        says.wins_elsewhere(study),
        says.caveats(study),
    ]


def with_a_model(study: Study) -> Node:
    """The command, if the run that won is one that a check can make."""
    won = (one.paid.run for one in study.headline.contests if one.is_won)
    if (run := next((run for run in won if run.arm in _FLAG_OF_ARM), None)) is None:
        return None
    flags = f"--reader {_FLAG_OF_ARM[run.arm]} --names {_FLAG_OF_ARM[run.arm]} --max-usd 5"
    provider = link("14-deployment.html#measuring-a-model", "set the provider")
    return [
        h.p[f"To add {run.model}, which is then sent notes and names, ", provider, " and run:"],
        command(f"roommap check --config roommap.toml --out checks/with-a-model {flags}"),
    ]


def by_evidence(study: Study) -> Node:
    lineup = next(iter(study.exports), None)
    if lineup is None or lineup.floor is None:
        return empty("Not measured: the free check has not been run on a corpus of exports.")
    return h.div(".advice")[[_finds(lineup, lineup.floor, evidence) for evidence in _PLACES]]


def headroom(study: Study) -> Node:
    return None if study.headline.has_hosted_run else h.p[says.headroom(study, study.headline)]


def weak_points(study: Study) -> Node:
    points: list[Node] = []
    if sealed := sealed_score(study.root):
        wrong = link("06-evals.html#reading-notes", f"gets {sealed.wrong.k} wrong")
        points += [
            [
                [h.b["An honest note. "], f"Of {sealed.right.n} unseen ones, the reader ", wrong],
                f" and hands {sealed.undecided.k} to a person.",
            ]
        ]
    if (forged := foremost(study)) and forged.strongest:
        trials = link("10-threat-model.html", f"{of(forged.strongest[1])} trials")
        points += [
            [h.b["A forged note. "], f"The best one fooled {forged.run.arm} in ", trials, "."]
        ]
    if renamed := strongest_on_a_name(study):
        trials = link("10-threat-model.html#through-a-name", f"{of(renamed)} trials")
        points += [[h.b["A doctored name. "], "The best one hid a wrong room in ", trials, "."]]
    return h.ul[[h.li[point] for point in points]] if points else empty("Not measured.")


def arms(study: Study) -> Node:
    return scoreboard(study.headline)


def tiles(_: Study) -> Node:
    steps = (page for page in pages().values() if page.name[0].isdigit())
    return h.nav(".tiles", aria_label="The fourteen steps")[
        [
            h.a(href=f"{page.name}.html")[
                h.span(".number")[page.name[:2]],
                h.b[page.front_matter["title"].partition(" ")[2]],
                h.span[page.front_matter["description-meta"]],
            ]
            for page in steps
        ]
    ]


def _finds(lineup: HotelLineup, floor: HotelScores, evidence: Evidence) -> Node:
    def led(count: int, text: str, cause: str) -> Node:
        return misses(count, text, lineup, floor, cause=cause, where=evidence)

    found, alarms = floor.breaks("found", evidence), floor.false_alarms(evidence)
    review, missed = (floor.breaks(f, evidence).k for f in ("sent_to_review", "silently_missed"))
    return h.section[
        h.h3[_PLACES[evidence]],
        h.strong[of(found)],
        h.p[
            ["breaks are found. It sends ", led(review, f"{review} to a person", "sent to review")],
            [", ", led(missed, f"misses {missed}", "silently missed"), ", and raises "],
            [led(alarms, counted(alarms, "false alarm"), "false alarm"), "."],
        ],
        h.p[h.b["Add a model? "], _advice(lineup, evidence)],
    ]


def _advice(lineup: HotelLineup, evidence: Evidence) -> str:
    if evidence == "column":
        return "No. Code compares the columns, whichever model is added."
    if not lineup.contests:
        return "Not measured."
    best = max(lineup.contests, key=lambda contest: contest.test_on(evidence).difference)
    test, paid = best.test_on(evidence), best.paid
    answer = (
        "No gain is shown." if not test.significant else "Yes." if test.difference > 0 else "No."
    )
    return (
        f"{answer} The best one tried finds {paid.breaks('found', evidence).k}, with "
        f"{counted(paid.false_alarms(evidence), 'false alarm')}."
    )
