"""Numbers as people read them. What was not measured is said so, and never shown as zero."""

from math import floor, log10

from roommap.evaluation.statistics import Rate

NOT_MEASURED = "not measured"
_GLUE = "\N{NO-BREAK SPACE}"


def count(value: float | None) -> str:
    return NOT_MEASURED if value is None else f"{value:,.0f}"


def percent(share: float | None) -> str:
    return NOT_MEASURED if share is None else f"{share:.1%}".replace(".0%", "%")


def points(difference: float) -> str:
    return f"{100 * difference:+.1f}".replace("-", "\N{MINUS SIGN}")


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def usd(amount: float | None) -> str:
    """Whole dollars from 100, cents from ten cents, and two figures below that."""
    if amount is None:
        return "unknown"
    if amount == 0 or amount >= 100:
        return f"${amount:,.0f}"
    return f"${amount:.{max(2, 1 - floor(log10(amount)))}f}"


def usd_range(prices: tuple[float, float], times: float = 1) -> str:
    return " to ".join(usd(price * times) for price in prices)


def of(rate: Rate) -> str:
    return f"{rate.k:,} of {rate.n:,}"


def interval(rate: Rate) -> str:
    return " to ".join(map(percent, rate.interval)) if rate.interval else NOT_MEASURED


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOT_MEASURED
    if seconds < 0.0001:
        return f"<{_GLUE}0.1{_GLUE}ms"
    for size, unit in ((86_400, "days"), (3_600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f}{_GLUE}{unit}"
    if seconds < 0.1:
        return f"{1000 * seconds:.1f}{_GLUE}ms"
    return f"{seconds:.{1 if seconds >= 1 else 2}f}{_GLUE}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def words(name: str) -> str:
    return name.replace("_", " ")
