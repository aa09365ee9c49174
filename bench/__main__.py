"""Run every benchmark, print the table, and write it to _build/bench.json."""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from bench.browser import in_the_browser
from bench.estate import BREAKS_PER_PROPERTY, Layout, write_estate, write_notes
from bench.extremes import PRODUCTS, write_many_names, write_near_misses, write_stray_cell
from bench.growth import DIMENSIONS
from bench.measure import Command, Measure, measure
from harness.corpora import generate
from harness.paid.calls import prompt_for
from harness.paths import BUILD_DIR, DATA_DIR
from roommap.evaluation.corpus import WIDE
from roommap.evaluation.corpus_folder import write_corpus
from roommap.standard import load_standard
from tests.browser import chromium
from tests.loopback import KEY, ModelServer

HERE = Path(__file__).parent
ROOMMAP = Path(sys.executable).with_name("roommap")
WORKERS, REPLY_SECONDS = 16, 0.2
OURS = "{work:<46} {seconds:>6} s {peak_mb:>5} MB"
THEIRS = "   {peer}: {peer_seconds} s, {peer_peak_mb} MB"
Row = dict[str, object]


def row(work: str, ours: Measure, peer: str | None = None, theirs: Measure | None = None) -> Row:
    return {"work": work, **ours._asdict(), "peer": peer} | {
        f"peer_{name}": getattr(theirs, name, None) for name in Measure._fields
    }


def check_of(folder: Path, *flags: str) -> Command:
    return check_with([*(f"--{file.stem}={file}" for file in folder.glob("*.*")), *flags])


def check_with(flags: list[str]) -> Command:
    return lambda out: [ROOMMAP, "check", *flags, "--out", out / "check"]


def estate(scratch: Path, properties: int, layout: Layout, python: Path, repeats: int) -> Row:
    folder = scratch / f"{layout}-{properties}"
    write_estate(folder, properties, layout)
    check = check_of(folder)

    def diff(out: Path) -> list[object]:
        return [python, HERE / "diff_peer.py", folder, out / "diff"]

    summary = subprocess.check_output(list(map(str, check(folder))), text=True)
    if f"Behind the problems: {properties * BREAKS_PER_PROPERTY:,} open breaks" not in summary:
        raise SystemExit(f"a wrong answer is not worth timing: {summary.splitlines()[0]}")
    work = f"check, {properties:,} properties, one row a {layout}"
    if layout == "pair":  # a plain diff cannot fold pair rows
        return row(work, *measure([check], repeats))
    ours, theirs = measure([check, diff], repeats)
    return row(work, ours, "pandas + datacompy", theirs)


def page(scratch: Path, properties: int, repeats: int) -> Row:
    """Until the first problem shows. The memory is that of the page's script."""
    address = (scratch / f"code-{properties}" / "check" / "report.html").as_uri()
    runs = []
    with chromium() as browser:
        for _ in range(repeats):
            tab, started = browser.new_page(), time.perf_counter()
            tab.goto(address)
            tab.wait_for_selector("article")
            seconds = round(time.perf_counter() - started, 2)
            runs.append(Measure(seconds, tab.evaluate("performance.memory.usedJSHeapSize") >> 20))
            tab.close()
    return row(f"open the page of {properties:,} properties", statistics.median_low(runs))


def with_names(scratch: Path, properties: int, repeats: int) -> Iterator[Row]:
    """An estate with no name column also has less to parse and to write, so both are timed."""
    folder = scratch / "named"
    write_estate(folder, properties, "code", named=True)
    nameless = scratch / f"code-{properties}"
    checks = [check_of(folder), check_of(folder, "--names=off"), check_of(nameless)]
    ours, unread, plain = measure(checks, repeats)
    work = f"check, {properties:,} properties, with names"
    yield row(work, ours, "the same without names", plain)
    yield row(work, ours, "the same with --names off", unread)


def extremes(scratch: Path, repeats: int) -> Iterator[Row]:
    for work, write in (
        ("check, a workbook with a stray cell", write_stray_cell),
        (f"check, one hotel with {PRODUCTS:,} damaged codes", write_near_misses),
        (f"check, one hotel with {PRODUCTS:,} named rooms", write_many_names),
    ):
        write(scratch / write.__name__)
        yield row(work, *measure([check_of(scratch / write.__name__)], repeats))


def growth(scratch: Path, repeats: int) -> Iterator[Row]:
    for dimension, (write, count) in DIMENSIONS.items():
        commands: list[Command] = []
        for size in (count * 10, count):
            (folder := scratch / f"{write.__name__}-{size}").mkdir()
            commands.append(check_with(write(folder, size)))
        large, small = measure(commands, repeats)
        yield row(
            f"check, one hotel with {count * 10:,} {dimension}", large, "a tenth of it", small
        )


def with_notes(scratch: Path, properties: int, repeats: int) -> Row:
    folder = scratch / "notes"
    write_estate(folder, properties, "code")
    write_notes(folder / "notes.csv", properties)
    work = f"check, {properties:,} properties, one note each"
    return row(work, *measure([check_of(folder)], repeats))


def paid_run(scratch: Path, python: Path, repeats: int) -> Row:
    standard = load_standard()
    corpus = generate(WIDE, standard)
    write_corpus(corpus, scratch / "wide")
    prompts = [
        (prompt.prefix, prompt.message, packet.key.break_class)
        for packet in corpus.packets
        if (prompt := prompt_for("model", packet, standard))
    ]
    (scratch / "prompts.json").write_text(json.dumps(prompts))
    commands: list[Command] = [
        lambda out: [
            *(sys.executable, "-m", "harness.execute", "03-paid-run", "run_id=bench"),
            *("confirm=true", f"workers={WORKERS}", f"corpus_dir={scratch / 'wide'}"),
            f"results_dir={out}",
        ],
        lambda out: [python, HERE / "inspect_peer.py", scratch / "prompts.json", out, WORKERS],
    ]
    with ModelServer(delay=REPLY_SECONDS) as server:
        peer_settings = {"LOOPBACK_BASE_URL": server.base_url, "LOOPBACK_API_KEY": KEY}
        ours, theirs = measure(commands, repeats, server.environment() | peer_settings)
        if len(server.requests) != len(prompts) * len(commands) * repeats:
            raise SystemExit(f"the server had {len(server.requests)} calls, not one a packet")
    return row(
        f"03-paid-run, {len(prompts)} packets, {WORKERS} workers", ours, "Inspect AI", theirs
    )


def start_up(repeats: int) -> Iterator[Row]:
    packets = sorted((DATA_DIR / "packets").glob("*.txt"))
    packet = next(path for path in packets if "PRODUCT NOTES\n\n" in path.read_text("utf-8"))
    one, usage = measure(
        [lambda out: [ROOMMAP, "check", packet, "--out", out], lambda _: [ROOMMAP, "--help"]],
        repeats,
    )
    yield row("check, one packet without notes", one)
    yield row("--help", usage)


def rows(scratch: Path, python: Path, repeats: int) -> Iterator[Row]:
    yield from start_up(repeats)
    yield from extremes(scratch, repeats)
    yield from growth(scratch, repeats)
    yield estate(scratch, 2_000, "code", python, repeats)
    yield page(scratch, 2_000, repeats)
    yield estate(scratch, 20_000, "code", python, repeats)
    yield from with_names(scratch, 20_000, repeats)
    yield estate(scratch, 20_000, "pair", python, repeats)
    yield with_notes(scratch, 2_000, repeats)
    yield paid_run(scratch, python, repeats)
    yield from (row(*measured) for measured in in_the_browser(scratch, repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    measured = []
    with tempfile.TemporaryDirectory() as scratch:
        for each in rows(Path(scratch), options.peer_python.absolute(), options.repeats):
            measured.append(each)
            print((OURS + THEIRS if each["peer"] else OURS).format(**each), flush=True)
    system = f"{platform.machine()} {platform.system()}"
    machine = f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
    today = date.today().isoformat()
    record = {
        "measured_on": today,
        "machine": machine,
        "repeats": options.repeats,
        "rows": measured,
    }
    BUILD_DIR.mkdir(exist_ok=True)
    (BUILD_DIR / "bench.json").write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main()
