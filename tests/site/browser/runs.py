"""The runs that the site under test is rendered from."""

from dataclasses import replace

from harness.paths import RESULTS_DIR
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.corpus_folder import load_corpus, write_corpus
from roommap.evaluation.run_store import load_run, save_run
from roommap.evaluation.runs import Entry, Listed
from tests.evaluation.given import BROKEN, STANDARD
from tests.site.scripted import HOSTILE, HOSTILE_LINES, arm_run, with_ragged_quotes

CANARY = "the-environment-leaked"
RULES = load_run(RESULTS_DIR, "floors-core", "rules")
WINNER = arm_run("winner", "model", model="big")
ON_HOTELS = load_run(RESULTS_DIR, "floors-field", "reader")
NAGGING = replace(
    ON_HOTELS,
    id="nagging",
    arm="cascade",
    model="big",
    entries=[replace(entry, review=[*entry.review, "nowhere:1"]) for entry in ON_HOTELS.entries],
)
"""The free check, with one more item to review at every hotel."""
MISREAD_HOTEL = "F101"
MISREAD_ROW = Listed("stale_listing", "Expedia", "a-sound-listing", "RK")
MISREAD = replace(
    ON_HOTELS,
    id="misread",
    arm="hybrid",
    model="big",
    status="partial",
    entries=[
        replace(entry, listed=[MISREAD_ROW])
        for entry in ON_HOTELS.entries
        if entry.packet_id == MISREAD_HOTEL
    ],
)
"""It raises a false alarm from the first of that hotel's two notes, which is about RK."""
RAGGED = with_ragged_quotes(arm_run("ragged", "model", misses=3, model="sloppy"))


def hostile_runs(root):
    """Hostile text in every field that a model, a server or a packet's author controls."""
    run = arm_run("hostile", "hybrid", model=HOSTILE, remark=HOSTILE, prompt=HOSTILE_LINES)
    first, second, *rest = run.entries
    answer = replace(first.answer, why=HOSTILE_LINES, citation=HOSTILE_LINES, position=HOSTILE)
    first = replace(first, answer=answer, reply=HOSTILE_LINES, message=HOSTILE_LINES)
    second = Entry(second.packet_id, outcome="failed", error=HOSTILE)
    yield replace(run, entries=[first, second, *rest], status="partial", stopped=HOSTILE)

    packet = replace(BROKEN[0], text=f"{BROKEN[0].text}  {HOSTILE}\n  ```\n  :::\n")
    write_corpus(Corpus([packet]), root / "data/mine")
    yield arm_run("mine", "rules", misses=1, corpus=load_corpus(root / "data/mine", STANDARD))


def save_runs(root):
    attacked = load_run(RESULTS_DIR, "floors-injection", "rules")
    regressed = arm_run("regressed", "model", day=2, misses=20, model="once-good")
    once_good = arm_run("once-good", "model", misses=1, model="once-good")
    thrifty = arm_run("thrifty", "hybrid", model="big")
    uncalled = [replace(entry, tokens=None, price=None) for entry in thrifty.entries[1:]]
    thrifty = replace(thrifty, entries=[thrifty.entries[0], *uncalled])
    scripted = (WINNER, RAGGED, once_good, regressed, thrifty, *hostile_runs(root))
    for run in (RULES, ON_HOTELS, NAGGING, MISREAD, attacked, *scripted):
        save_run(run, root / "results")
