"""The committed corpus, and ways to make small runs on it."""

from dataclasses import replace

from harness.paths import DATA_DIR
from roommap.evaluation.corpus_folder import load_corpus
from roommap.evaluation.runs import Entry, Run
from roommap.records import Answer
from roommap.standard import load_standard

STANDARD = load_standard()
CORE_CORPUS = load_corpus(DATA_DIR, STANDARD)
BROKEN = [packet for packet in CORE_CORPUS.packets if packet.key.break_class != "none"]
CLEAN = [packet for packet in CORE_CORPUS.packets if packet.key.break_class == "none"]


def of_family(name):
    return next(packet for packet in CORE_CORPUS.packets if packet.key.family == name)


def keyed_answer(packet, **changes):
    key = packet.key
    answer = Answer(key.break_count, key.break_class, key.position, key.action, key.citation)
    return replace(answer, **changes)


def keyed_entry(packet, **changes):
    return Entry(packet.id, keyed_answer(packet, **changes))


def scripted_run(entries, corpus=CORE_CORPUS, **changes):
    run = Run(
        id="scripted",
        arm="model",
        corpus_sha256=corpus.sha256,
        standard_sha256=STANDARD.sha256,
        started="2026-01-01T00:00:00+00:00",
        entries=list(entries),
        recipe=corpus.recipe,
        model="scripted",
    )
    return replace(run, **changes)
