"""The usual range, or band, of each figure in an arm's earlier runs, and the runs outside it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median
from typing import Literal

from report.study import AnyLineup, AnyScores, Study, telemetry
from report.study.arms import place_of
from roommap.evaluation.frame import rate_of
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores
from roommap.evaluation.statistics import Rate

Unit = Literal["share", "tokens", "seconds", "usd"]
GaugeState = Literal["too little history", "in band", "better", "alarm"]
_HIGHER_IS_BETTER = "Fully right"


@dataclass(frozen=True)
class Figure:
    """One run's value, and the range around it that chance alone could explain."""

    unit: Unit
    value: float
    low: float
    high: float
    rate: Rate | None = None


@dataclass(frozen=True)
class Gauge:
    name: str
    figure: Figure
    band: tuple[float, float] | None

    @property
    def state(self) -> GaugeState:
        if self.band is None:
            return "too little history"
        low, high = self.band
        if low <= self.figure.value <= high:
            return "in band"
        rose = self.figure.value > high
        return "better" if rose == (self.name == _HIGHER_IS_BETTER) else "alarm"


@dataclass(frozen=True)
class Checkpoint:
    """One run, compared with the earlier runs of its series."""

    scores: AnyScores
    gauges: list[Gauge]
    before: Run | None = None
    changed: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    gained: list[str] = field(default_factory=list)

    @property
    def deviations(self) -> list[Gauge]:
        return [gauge for gauge in self.gauges if gauge.state in ("alarm", "better")]

    @property
    def alarms(self) -> list[Gauge]:
        return [gauge for gauge in self.gauges if gauge.state == "alarm"]


@dataclass(frozen=True)
class Series:
    """The whole runs of one arm and model, on one corpus, under one standard."""

    corpus: str
    steps: list[Checkpoint]

    @property
    def latest(self) -> Checkpoint:
        return self.steps[-1]


@lru_cache(maxsize=1)
def series_of(study: Study) -> list[Series]:
    return [
        Series(lineup.name, [*_steps(runs)]) for lineup in study.lineups for runs in _alike(lineup)
    ]


def _alike(lineup: AnyLineup) -> list[list[AnyScores]]:
    groups: dict[tuple[str, str | None], list[AnyScores]] = {}
    for scores in (s for s in lineup.history if lineup.is_whole(s) and not s.run.is_reference):
        groups.setdefault((scores.run.arm, scores.run.model), []).append(scores)
    return sorted(groups.values(), key=lambda runs: place_of(runs[0].run))


def _steps(runs: list[AnyScores]) -> Iterator[Checkpoint]:
    accepted: dict[str, list[Figure]] = {}
    for before, scores in zip([None, *runs], runs, strict=False):
        figures = _figures(scores).items()
        gauges = [Gauge(name, figure, _band(accepted.get(name))) for name, figure in figures]
        for gauge in gauges:
            # A figure that raised an alarm is not added, so the same fault raises one next time.
            # An improvement replaces the earlier figures, so falling back raises one too.
            if gauge.state == "in band":
                accepted[gauge.name].append(gauge.figure)
            elif gauge.state != "alarm":
                accepted[gauge.name] = [gauge.figure]
        if before is None:
            yield Checkpoint(scores, gauges)
        else:
            was, now = _right_items(before), _right_items(scores)
            changed = _changes(before.run, scores.run)
            yield Checkpoint(
                scores, gauges, before.run, changed, sorted(was - now), sorted(now - was)
            )


def _band(earlier: list[Figure] | None) -> tuple[float, float] | None:
    if not earlier:
        return None
    return median(figure.low for figure in earlier), median(figure.high for figure in earlier)


def _figures(scores: AnyScores) -> dict[str, Figure]:
    run, rates = scores.run, {_HIGHER_IS_BETTER: scores.rate(), **_harms(scores)}
    figures = {name: _of_rate(rate, exact=run.model is None) for name, rate in rates.items()}
    if run.model is not None:
        prices = telemetry.spread_of(scores, "usd")
        figures["Output tokens"] = _of_spread("tokens", telemetry.tokens(scores)["output"])
        figures["Time"] = _of_spread("seconds", telemetry.latency(scores))
        figures["Price"] = _of_spread("usd", prices)
    return {name: figure for name, figure in figures.items() if figure}


def _harms(scores: AnyScores) -> dict[str, Rate]:
    if isinstance(scores, Scores):
        return {
            "Breaks missed": scores.missed,
            "Breaks invented": scores.invented,
            "No answer": scores.unanswered,
        }
    frame = scores.frame.assign(alarmed=scores.frame["false_alarms"] > 0)
    return {
        "Breaks silently missed": scores.breaks("silently_missed"),
        f"{scores.run.unit.title()}s with a false alarm": rate_of(frame, "alarmed"),
    }


def _of_rate(rate: Rate, *, exact: bool) -> Figure | None:
    """Code gives the same answers every time, so its band has no width."""
    if rate.value is None or rate.interval is None:
        return None
    low, high = (rate.value, rate.value) if exact else rate.interval
    return Figure("share", rate.value, low, high, rate)


def _of_spread(unit: Unit, spread: telemetry.Spread | None) -> Figure | None:
    return Figure(unit, spread.median, spread.low, spread.high) if spread else None


def _right_items(scores: AnyScores) -> set[str]:
    always_right = scores.frame.groupby("packet")["right"].all()
    return set(always_right.index[always_right])


def _changes(before: Run, after: Run) -> list[str]:
    def recorded(run: Run) -> dict[str, object]:
        prompt = run.prompt_sha256 and run.prompt_sha256[:8]
        return {"prompt": prompt, "protocol": run.protocol, "remark": run.remark, **run.settings}

    was, now = recorded(before), recorded(after)
    return [
        f"{name}: {was.get(name) or 'unset'} \N{RIGHTWARDS ARROW} {now.get(name) or 'unset'}"
        for name in was | now
        if was.get(name) != now.get(name)
    ]
