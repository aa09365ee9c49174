"""The home page: what to run, what it finds, and whether a model is worth adding."""

import htpy as h
from htpy import Node

from report.page import pages
from report.parts import verdict as says
from report.parts.formats import counted, of
from report.parts.harm import priced_harms
from report.parts.runs import misses
from report.parts.text import caveat, command, empty, link
from report.study import HotelLineup, Study
from report.study.attacks import foremost, strongest_on_a_name
from report.study.notes import sealed_score
from roommap.evaluation.exports.harm import Topic
from roommap.evaluation.exports.known import Evidence
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.scoring import merit_of
from roommap.evaluation.worth import advice_on
from roommap.readers import READER_OF_ARM

_PLACES: dict[Evidence, str] = {"column": "In tables", "name": "In names", "note": "In notes"}
_TOPICS: dict[Evidence, tuple[Topic, ...]] = {
    "column": ("tables", "values"),
    "name": ("names",),
    "note": ("notes",),
}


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
    if (run := next((run for run in won if run.arm in READER_OF_ARM), None)) is None:
        return None
    flags = f"--from-run results/{run.name}.json --max-usd 5"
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
    lineup = study.headline
    return None if lineup.has_hosted_run or lineup.ceilings else h.p[says.headroom(study, lineup)]


def harms(study: Study) -> Node:
    if (lineup := next(iter(study.exports), None)) is None:
        return None
    return [
        priced_harms(study, lineup),
        caveat(
            h.b["A reference reading is not a hosted run. "],
            "A large model answered the requests as text, without the key or the code. There was "
            "no API, bill or timing, and its tokens are estimated. It read many requests together, "
            "and is of the same family as the corpus's writers. "
            "It is model-labelled, and a script put its verdicts in the reply's form.",
        )
        if lineup.references
        else None,
    ]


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
        h.p[h.b["Add a model? "], _advice(lineup, evidence), _at_best(lineup, evidence)],
    ]


def _advice(lineup: HotelLineup, evidence: Evidence) -> str:
    """From the whole runs with a model, at the default prices."""
    gaps = [one.worth.by_topic[topic] for one in lineup.contests for topic in _TOPICS[evidence]]
    if not gaps:
        return "Not measured."
    advice = set(map(advice_on, gaps))
    if "pay" in advice:
        return "Yes."
    return (
        "Not the one that was run: it does harm." if "do not pay" in advice else "No gain is shown."
    )


def _at_best(lineup: HotelLineup, evidence: Evidence) -> str:
    if (best := max(lineup.ceilings, key=merit_of, default=None)) is None:
        return ""
    alarms = counted(best.false_alarms(evidence), "false alarm")
    return f" One that never erred would find {best.breaks('found', evidence).k}, with {alarms}."
