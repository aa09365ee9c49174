"""The check's page in a new Chromium with an empty cache, served from loopback."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Locator

from bench.estate import BREAKS_PER_PROPERTY, write_estate
from bench.measure import Measure
from report.app.build import build
from tests.app.analyst import Analyst, static_host
from tests.browser import chromium

PROPERTIES = 1_000
WORKS = (
    "the page, from a cold load to the example's list",
    f"the page, then {PROPERTIES * 52:,} mapping rows",
)


def in_the_browser(scratch: Path, repeats: int) -> Iterator[tuple[str, Measure]]:
    build(scratch / "page")
    write_estate(estate := scratch / "page-estate", PROPERTIES, "code")
    with static_host(scratch / "page") as host:
        visits = [_visit(f"{host.origin}/index.html", estate) for _ in range(repeats)]
    for work, runs in zip(WORKS, zip(*visits, strict=True), strict=True):
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        yield work, Measure(round(seconds, 2), round(megabytes))


def _visit(address: str, estate: Path) -> tuple[Measure, Measure]:
    with chromium() as browser:
        analyst = Analyst(page := browser.new_page())
        started = time.perf_counter()
        page.goto(address)
        analyst.press("Try the example")
        example = _until(page.locator("#problems article").first, started)
        analyst.settled()

        started = time.perf_counter()
        analyst.drop(sorted(estate.iterdir()))
        large = _until(page.locator("#problems h1", has_text=f"{PROPERTIES:,} hotels"), started)
        if analyst.result(estate.parent)["open_breaks"] != PROPERTIES * BREAKS_PER_PROPERTY:
            raise SystemExit(f"a wrong answer is not worth timing: {analyst.headline}")
    return example, large


def _until(shown: Locator, started: float) -> Measure:
    """The memory is that of the browser's processes at the end, since Python's never shrinks."""
    shown.wait_for()
    seconds, memory = time.perf_counter() - started, 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            memory += process.memory_info().rss if "chrom" in process.name() else 0
    return Measure(seconds, memory / 2**20)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, (seconds, megabytes) in in_the_browser(Path(folder), repeats=3):
            print(f"{name:<50} {seconds:>6} s {megabytes:>5} MB")
