"""The home page. It is for a manager, so it names no arm and no run, and gives no p-value."""

from collections.abc import Iterator

import htpy as h
from htpy import Node

from report.page import pages
from report.parts import verdict as says
from report.parts.formats import count, counted, of
from report.parts.harm import priced_harms
from report.parts.hotel_scores import PLACES, fault, faults
from report.parts.runs import handicaps, plainly_named, to_misses
from report.parts.text import caveat, empty, link, remark, to_card
from report.study import AnyLineup, AnyScores, Contest, HotelLineup, Study
from report.study.arms import arm_of
from report.study.prospects import prospects_of
from report.study.telemetry import hotels_in
from roommap.evaluation.exports.harm import Topic
from roommap.evaluation.exports.known import Evidence
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.worth import advice_on

_TOPICS: dict[Evidence, tuple[Topic, ...]] = {
    "column": ("tables", "values"),
    "name": ("names",),
    "note": ("notes",),
}
_NOT_RUN = "Not measured: the free check has not been run on hotels' exports."


def finds(study: Study) -> Node:
    if (measured := _free_check(study)) is None:
        return empty(_NOT_RUN)
    lineup, scores = measured
    hotels = hotels_in(scores)
    whose = counted(hotels, "invented hotel")
    if lineup.corpus.recipe is None:
        whose = f"{count(hotels)} of your own hotels"
    held_back = " ".join(handicaps(lineup, scores))
    return [
        h.p[f"On the files of {whose}, it found ", h.b[of(scores.breaks("found"))], " breaks."],
        h.div(".advice")[
            [
                h.section[
                    h.h3[place],
                    h.strong[
                        of(found) if (found := scores.breaks("found", each)).n else "No break"
                    ],
                    h.p[faults(lineup, scores, each), "."],
                ]
                for each, place in PLACES.items()
            ]
        ],
        held_back and caveat(held_back),
    ]


def to_read(study: Study) -> Node:
    if (measured := _free_check(study)) is None:
        return empty(_NOT_RUN)
    lineup, scores = measured
    real, review = scores.breaks("found").k, int(scores.frame["review_items"].sum())
    each = (real + scores.false_alarms() + review) / max(1, hotels_in(scores))
    right = scores.hotels_right()
    return [
        h.p[
            [h.b[f"{each:.1f} items a hotel"], ", on average. In all, the lists held "],
            [
                counted(real, "real break"),
                ", ",
                fault(lineup, scores, "false_alarms", "false alarm"),
            ],
            f" (sound rows listed as broken) and {counted(review, 'item')} to review, where the "
            "check was unsure and left it to a person. Nobody answered its questions here.",
        ],
        h.p[
            f"For {of(right)} hotels it found every break and raised no false alarm.",
            [" See ", to_misses("the others", lineup, scores), "."] if right.k < right.n else None,
            _noisiest(lineup, scores),
        ],
    ]


def verdict(study: Study) -> Node:
    lineup = study.headline
    return h.div("#verdict.verdict", data_outcome=lineup.conclusion)[
        h.p(".headline")[says.headline(study)],
        [h.p[_result(study, lineup, best)] for best in lineup.contests[:1]],
        _next_step(study),
        _by_place(study),
        _wins_elsewhere(study),
        says.hosted_caveat(study),
    ]


def harms(study: Study) -> Node:
    """What each model adds to the free check, and the most that any could."""
    lineup = next(iter(study.exports), None)
    if lineup is None or not prospects_of(lineup):
        return _most_to_gain(study.headline)
    counts = link("06-evals.html#harm", "the counts")
    return [
        h.p["The verdict assumes these prices. Try your own. A minus is a saving."],
        priced_harms(study, lineup),
        remark(
            ["Each change comes from ", counts, ", with a 95% interval if it was measured. "],
            "A small gain in many hotels can count as better while its interval includes zero. ",
            "Estimates use hosted list prices, and a model that reasons at length costs more.",
            " A reference reading hints at what a large model could do. It is model-labelled, and "
            "was made outside the product, so the verdict leaves it out."
            if lineup.references
            else None,
        ),
    ]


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


def _free_check(study: Study) -> tuple[HotelLineup, HotelScores] | None:
    """The run of `roommap check` itself, even where another free arm scores better."""
    runs = ((lineup, scores) for lineup in study.exports[:1] for scores in lineup.runs)
    return next(((lineup, scores) for lineup, scores in runs if scores.run.arm == "reader"), None)


def _noisiest(lineup: HotelLineup, scores: HotelScores) -> Node:
    """An average hides the one customer who gets most of the false alarms."""
    alarms = scores.frame.groupby("packet")["false_alarms"].max()
    if alarms.max() < 2:
        return None
    worst = to_card(lineup.name, str(alarms.idxmax()), f"{count(alarms.max())} false alarms")
    return [" The worst single set of files gave ", worst, "."]


def _free_name(floor: AnyScores) -> str:
    return "the free check" if floor.run.arm == "reader" else "the best free method"


def _result(study: Study, lineup: AnyLineup, contest: Contest[AnyScores]) -> Node:
    run = contest.paid.run
    return [
        f"The best tried is {plainly_named(run)}, {arm_of(run).model_is}. It ",
        says.result(study, lineup, contest, against=_free_name(contest.floor)),
    ]


def _next_step(study: Study) -> Node:
    lineup = study.headline
    if lineup.conclusion == "model_wins":
        return h.p[link("14-deployment.html#adding-a-model-to-the-check", "How to add it"), "."]
    if lineup.conclusion == "no_floor":
        again = link("04-corpus.html#bringing-your-own", "Run the free check on these files again")
        return h.p["A model is compared only with a free run that finished. ", again, "."]
    if any(other.conclusion == "model_wins" for other in study.lineups):
        measure = link("14-deployment.html#measuring-a-model", "Measure one on your own files")
        return h.p["A win on other test data may not hold for you. ", measure, " before you pay."]
    return None


def _by_place(study: Study) -> Node:
    if not study.exports or not (contests := study.exports[0].contests):
        return None

    def advice(evidence: Evidence) -> str:
        gaps = (one.worth.by_topic[topic] for one in contests for topic in _TOPICS[evidence])
        given = set(map(advice_on, gaps))
        if "pay" in given:
            return "a model helps"
        return "a model does harm" if "do not pay" in given else "no gain is shown"

    return h.p[[[h.b[f"{place}: "], f"{advice(each)}. "] for each, place in PLACES.items()]]


def _wins_elsewhere(study: Study) -> Iterator[Node]:
    """A measured win is reported whichever corpus it is on."""
    for lineup in study.lineups[1:]:
        if lineup.conclusion == "model_wins":
            title = h.b[f"A model wins on {says.corpus_title(lineup)}. "]
            yield h.p(".win")[title, _result(study, lineup, lineup.contests[0])]


def _most_to_gain(lineup: AnyLineup) -> Node:
    """With no recorded ceiling, the bound is everything that the free check gets wrong."""
    if (floor := lineup.floor) is None or lineup.has_hosted_run:
        return None
    right, name = floor.rate(), _free_name(floor)
    if not (wrong := right.n - right.k):
        return h.p[f"Here {name} gets every {lineup.unit} right, so none can be won."]
    items = to_misses(f"the {counted(wrong, lineup.unit)} that {name} gets wrong", lineup, floor)
    return h.p["The most that paying could do is to put right ", items, "."]
