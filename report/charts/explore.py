"""Charts that the reader explores, as Vega-Lite specifications with their data inside."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import vl_convert

from harness.paths import BUILD_DIR
from report.charts import FONT, GRID, INK, MUTED
from report.charts.colours import run_colours
from report.parts.text import card_address
from report.study import AnyLineup, AnyScores
from report.study.citations import Quote
from roommap.evaluation.citation import DEFAULT_THRESHOLDS

Spec = dict[str, Any]
_PRACTICE, _RECORDED = "practice quotes, made up", "recorded quotes"
_LEGEND = alt.Legend(orient="top", title=None, columns=1, labelLimit=300)


def vega_runtime() -> bytes:
    """Vega as one script, which the site serves itself. Bundling takes seconds, so it is kept."""
    version = ".".join(alt.VEGALITE_VERSION.split(".")[:2])
    kept = BUILD_DIR / f"vega-lite-{version}.js"
    if not kept.exists():
        bundle = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", version)
        BUILD_DIR.mkdir(exist_ok=True)
        (draft := kept.with_suffix(f".{os.getpid()}")).write_text(bundle, "utf-8")
        draft.replace(kept)
    return kept.read_bytes()


def quote_overlaps(recorded: Sequence[Quote], practice: Sequence[Quote]) -> Spec:
    """The page's sliders drive the two parameters."""
    points = [
        {"arm": name, **max(quote.acceptable)._asdict()}
        for name, quotes in {_PRACTICE: practice, _RECORDED: recorded}.items()
        for quote in quotes
        if quote.acceptable
    ]
    colours = {_PRACTICE: "#b87a12", _RECORDED: INK}
    coverage = alt.param(name="coverage_min", value=DEFAULT_THRESHOLDS.coverage_min)
    precision = alt.param(name="precision_min", value=DEFAULT_THRESHOLDS.precision_min)
    share: dict[str, Any] = {
        "scale": alt.Scale(domain=[0, 1], padding=18, nice=False),
        "axis": alt.Axis(format="%", values=[0, 0.25, 0.5, 0.75, 1]),
    }
    x = alt.X("coverage:Q", title="Coverage of the keyed line", **share)
    y = alt.Y("precision:Q", title="Precision of the quote", **share)
    credited = (
        _chart([{"top": 1}])
        .transform_calculate(coverage=coverage.name, precision=precision.name)
        .mark_rect(color="#e3efe9")
        .encode(x, y, x2="top:Q", y2="top:Q")
    )
    dots = (
        _chart(points)
        .mark_point(strokeWidth=2)
        .encode(
            x,
            y,
            _by_arm(colours),
            alt.Size("count():Q", legend=None, scale=alt.Scale(range=[40, 700])),
            tooltip=[alt.Tooltip("arm:N", title="from"), alt.Tooltip("count():Q", title="quotes")],
        )
    )
    return _spec((credited + dots).add_params(coverage, precision), height=300)


def calls(runs: Sequence[tuple[AnyLineup, AnyScores]]) -> Spec:
    shown = ["packet", "outcome", "input_tokens", "output_tokens", "seconds"]
    points = [
        {"arm": scores.run.name, "link": card_address(lineup.name, call["packet"])}
        | {name: call[name] for name in shown}
        for lineup, scores in runs
        for call in scores.frame.dropna(subset="output_tokens").to_dict("records")
    ]
    colours = run_colours(scores.run for _, scores in runs)
    chart = (
        _chart(points)
        .mark_point(filled=True, size=60, opacity=0.65, cursor="pointer")
        .encode(
            alt.X("output_tokens:Q", title="Output tokens", axis=alt.Axis(tickCount=6)),
            alt.Y("seconds:Q", title="Seconds"),
            _by_arm(colours),
            # Sharing the colour's domain and legend makes Vega draw one legend for both.
            alt.Shape("arm:N", scale=alt.Scale(domain=[*colours]), legend=_LEGEND),
            href="link:N",
            tooltip=["packet:N", "outcome:N", "input_tokens:Q", "output_tokens:Q", "seconds:Q"],
        )
    )
    return _spec(chart, height=300)


def yearly_bills(usd_a_check: Mapping[str, Mapping[str, float]]) -> Spec:
    """From the price of a check by profile and list. The page's controls drive the parameters."""
    points = [
        {"profile": profile, "list": name, "usd": usd}
        for profile, by_list in usd_a_check.items()
        for name, usd in by_list.items()
    ]
    bars = (
        _chart(points)
        .transform_filter("datum.profile === profile")
        .transform_calculate(bill="datum.usd * checks", picked="datum.list === chosen")
        .mark_bar(height=18)
        .encode(
            alt.X("bill:Q", title="Dollars a year", axis=alt.Axis(format="$,~f", tickCount=3)),
            alt.Y("list:N", title=None, sort=None),
            color=alt.when("datum.picked").then(alt.value(INK)).otherwise(alt.value("#b9c2cb")),
            tooltip=["list:N", alt.Tooltip("bill:Q", format="$,.2f")],
        )
    )
    # Vega sizes the axis labels at the first drawing, so that must have bars.
    parameters = {"profile": next(iter(usd_a_check)), "chosen": "", "checks": 1}
    return _spec(bars.add_params(*(alt.param(n, v) for n, v in parameters.items())), height=230)


def _chart(rows: Sequence[Mapping[str, object]]) -> alt.Chart:
    return alt.Chart({"values": rows})


def _by_arm(colours: Mapping[str, str]) -> alt.Color:
    scale = alt.Scale(domain=[*colours], range=[*colours.values()])
    return alt.Color("arm:N", scale=scale, legend=_LEGEND)


def _spec(chart: Any, height: int) -> Spec:
    spec: Spec = (
        chart.properties(width="container", height=height)
        .configure(background="transparent", font=FONT)
        .configure_view(stroke=None)
        .configure_axis(gridColor=GRID, domain=False, ticks=False, labelPadding=6, labelColor=INK)
        .to_dict()
    )
    text = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 400, "titleColor": MUTED}
    spec["config"]["axis"] |= text
    spec["config"]["legend"] = text
    return spec
