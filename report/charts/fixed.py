"""Fixed figures. Each is drawn twice, so that its text is as legible on a phone as on a desk."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from report.charts import FONT, GRID, INK, MUTED
from report.parts import formats
from report.study import AnyScores
from report.study.arms import arm_of
from report.study.calibration import calibration
from roommap.evaluation.comparison import RunComparison
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores

_INCHES = {"wide": 9.0, "narrow": 3.7}
_SHADES = ("#1b2733", "#5b6b7b", "#a3b0bc", "#d5dbe1")


@dataclass(frozen=True)
class Picture:
    """Two SVG images, as data addresses."""

    wide: str
    narrow: str


def paired_differences(comparisons: Sequence[RunComparison]) -> Picture:
    def draw(axes: Axes) -> None:
        for y, comparison in enumerate(comparisons):
            colour, test = arm_of(comparison.first).colour, comparison.test
            axes.plot([100 * end for end in test.interval], [y, y], color=colour, linewidth=2.5)
            axes.plot(100 * test.difference, y, "o", color=colour, markersize=8)
        axes.axvline(0, color=INK, linewidth=1)
        _name_rows(axes, [_label(comparison.first) for comparison in comparisons])
        axes.set_xlabel(f"Points ahead of {comparisons[0].second.arm}")

    return _picture(draw, height=0.9 + 0.5 * len(comparisons))


def calibration_curves(arms: Sequence[Scores]) -> Picture:
    def draw(axes: Axes) -> None:
        axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle="--", label="calibrated")
        for scores in arms:
            colour, bins = arm_of(scores.run).colour, calibration(scores)
            for one in bins:
                axes.plot([one.stated] * 2, one.right.interval or (), color=colour, linewidth=1.5)
            stated, right = (
                [one.stated for one in bins],
                [one.right.k / one.right.n for one in bins],
            )
            axes.plot(stated, right, "o", color=colour, label=_label(scores.run))
        axes.set(xlabel="Stated confidence", ylabel="Fully right, as answered")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
        _legend_above(axes)

    return _picture(draw, height=3.2 + 0.2 * len(arms))


def quality_against_cost(priced: Sequence[tuple[AnyScores, float]], unit: str) -> Picture:
    """`priced` holds each run with its price in dollars for one hotel or packet."""

    def draw(axes: Axes) -> None:
        for (scores, usd), marker in zip(priced, cycle("osD^vPX")):
            colour, right = arm_of(scores.run).colour, scores.rate()
            axes.plot([1000 * usd] * 2, right.interval or (), color=colour, linewidth=1.5)
            axes.plot(1000 * usd, right.k / right.n, marker, color=colour, label=_label(scores.run))
        axes.set(xlabel=f"Dollars for 1,000 {unit}s", ylabel="Fully right", ylim=(0, 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        _legend_above(axes)

    return _picture(draw, height=3 + 0.2 * len(priced))


def cost_drivers(usd_by_list: Mapping[str, Mapping[str, float]]) -> Picture:
    def draw(axes: Axes) -> None:
        left = [0.0] * len(usd_by_list)
        for driver, shade in zip(next(iter(usd_by_list.values())), _SHADES, strict=True):
            widths = [1000 * usd[driver] for usd in usd_by_list.values()]
            bars = axes.barh(range(len(left)), widths, 0.6, left, color=shade, label=driver)
            left = [start + width for start, width in zip(left, widths, strict=True)]
        axes.bar_label(bars, [formats.usd(total) for total in left], padding=4)
        _name_rows(axes, [*usd_by_list])
        axes.set(xlabel="Dollars for 1,000 calls", xlim=(0, 1.2 * max(left)))
        _legend_above(axes)

    return _picture(draw, height=1.3 + 0.36 * len(usd_by_list))


def counts(values: Mapping[str, int], unit: str) -> Picture:
    def draw(axes: Axes) -> None:
        bars = axes.barh(range(len(values)), [*values.values()], 0.6, color=_SHADES[1])
        axes.bar_label(bars, [formats.count(value) for value in values.values()], padding=4)
        _name_rows(axes, [*values])
        axes.set(xlabel=unit, xlim=(0, 1.25 * max(values.values())))
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")

    return _picture(draw, height=0.7 + 0.32 * len(values))


def _label(run: Run) -> str:
    return f"{run.arm}\n{_clipped(run.id)}" if run.model else run.arm


def _clipped(name: str) -> str:
    """Short enough to leave a phone room for the data."""
    return name if len(name) <= 20 else f"{name[:19]}\N{HORIZONTAL ELLIPSIS}"


def _legend_above(axes: Axes) -> None:
    """The legend is placed on the figure, because on a phone it is wider than the axes."""
    axes.figure.legend(loc="outside upper left", ncols=2, columnspacing=1)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="y", visible=False)


def _picture(draw: Callable[[Axes], None], height: float) -> Picture:
    return Picture(**{name: _svg(draw, width, height) for name, width in _INCHES.items()})


def _svg(draw: Callable[[Axes], None], width: float, height: float) -> str:
    with mpl.rc_context():
        # Labels come from runs, so a dollar sign in one must not start a formula.
        mpl.rc("text", parse_math=False, color=INK)
        mpl.rc("svg", fonttype="none")
        mpl.rc("font", size=9.5, **{"sans-serif": [*FONT.split(", "), "DejaVu Sans"]})
        mpl.rc("axes", grid=True, axisbelow=True, labelcolor=MUTED, linewidth=0)
        mpl.rc("grid", color=GRID)
        mpl.rc("legend", frameon=False)
        mpl.rc("xtick", labelcolor=INK, color="none")
        mpl.rc("ytick", labelcolor=INK, color="none")
        figure = Figure((width, height), layout="constrained")
        draw(figure.subplots())
        figure.savefig(image := BytesIO(), format="svg", transparent=True)
    return f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}"
