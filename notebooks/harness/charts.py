"""The notebooks' pictures. With nothing to draw, each draws nothing."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from roommap.evaluation.statistics import Rate

_COLOUR = "#0e7c6b"


def rates(named: Mapping[str, Rate], label: str) -> None:
    """Each rate, with its 95% interval."""
    if measured := {name: rate for name, rate in named.items() if rate.n}:
        axes = _rows([*measured], label)
        for row, rate in enumerate(measured.values()):
            axes.plot(rate.interval or (), [row, row], color=_COLOUR)
            axes.plot(rate.k / rate.n, row, "o", color=_COLOUR)
        axes.set_xlim(-0.02, 1.02)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        plt.show()


def counts(named: Mapping[str, int], label: str) -> None:
    if named:
        axes = _rows([*named], label)
        axes.bar_label(axes.barh(range(len(named)), [*named.values()], color=_COLOUR), padding=3)
        plt.show()


def harm_against_cost(points: Mapping[str, tuple[float, float]]) -> None:
    """From each run's bill and its harm, both in dollars a hotel."""
    if points:
        _, axes = plt.subplots(figsize=(7, 3.5), dpi=80, layout="constrained")
        for name, (bill, harm) in points.items():
            axes.plot(bill, harm, "o", label=name)
        axes.set(xlabel="Bill, dollars a hotel", ylabel="Harm, dollars a hotel", ylim=(0, None))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        plt.show()


def _rows(names: list[str], label: str) -> Axes:
    _, axes = plt.subplots(figsize=(7, 0.8 + 0.3 * len(names)), dpi=80, layout="constrained")
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlabel=label, ylim=(len(names) - 0.5, -0.5))
    return axes
