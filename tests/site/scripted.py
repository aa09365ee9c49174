"""Scripted runs for the site's tests. They are only ever saved in temporary folders."""

import json
import re
from dataclasses import asdict, replace

from report.page import pages
from report.search import plain
from roommap.evaluation.runs import Entry
from roommap.llm.usage import Price, Tokens
from roommap.records import Answer
from tests.evaluation.given import CORE_CORPUS, keyed_entry, scripted_run

USD_A_CALL = 0.004
TRADE_WORDS = re.compile(r"\b(?:arms?|cascades?|hybrids?|p-values?|p [=<])(?!\w)", re.IGNORECASE)
"""What the home page must not say."""
HOSTILE = (
    "<script>window.ran = 1</script></script><img src=x onerror='window.ran = 2'> **bold** "
    "[link](x.qmd) $5 and 6$ {{< env SITE_CANARY >}} {{< include _quarto.yml >}} `{python} 1` "
    '&amp; {{ 7 }} "quoted" -- @cite \\n'
)
HOSTILE_LINES = f"\n```\n\n# {HOSTILE}\n:::\n---\n```{{=html}}\n  {HOSTILE}"


def arm_run(run_id, arm, *, day=1, misses=0, corpus=CORE_CORPUS, model=None, **changes):
    """Right on every packet, but for the first `misses` breaks, which it calls clean."""
    missed = [packet for packet in corpus.packets if packet.key.break_class != "none"][:misses]
    clean = Answer(0, "none", "IN-STEP", "NO-ACTION", None)
    entries = [Entry(p.id, clean) if p in missed else keyed_entry(p) for p in corpus.packets]
    if model:
        entries = [_called(entry, number) for number, entry in enumerate(entries)]
    started = f"2026-10-{day:02}T09:00:00+00:00"
    run = scripted_run(entries, corpus, id=run_id, arm=arm, model=model, started=started)
    return replace(run, **changes)


def _called(entry, number):
    answer = replace(entry.answer, confidence=0.5 + number % 5 / 10)
    return replace(
        entry,
        answer=answer,
        reply=json.dumps(asdict(answer)),
        seconds={"call": 2 + number / 10},
        tokens=Tokens(input=3000, cached=1000, output=500 + 10 * number, reasoning=400),
        price=Price(USD_A_CALL, {"source": "scripted", "date": "2026-10-01"}),
    )


FLOOR = arm_run("floors", "rules", misses=10)


def paid(misses=0, **changes):
    return arm_run("paid", "model", day=2, misses=misses, model="acme/big", **changes)


def said(study, page, part):
    """A part's text, with no space before a stop."""
    return re.sub(r" (?=[,.:](?: |$))", "", plain(pages()[page].part(part, study)))


def with_ragged_quotes(run):
    """Quotes that are trimmed, padded, of another keyed line, invented or uncalled for."""
    entries = []
    for number, entry in enumerate(run.entries):
        packet = CORE_CORPUS.by_id[entry.packet_id]
        lines, key = packet.text.split("\n"), packet.key
        quote = lines[0] if number % 7 == 0 else None
        if key.citation:
            quote = (
                key.citation[: 12 + number],
                "\n".join(lines[key.primary_line - 1 : key.primary_line + number % 6]),
                lines[key.acceptable_lines[-1] - 1],
                "a line that no packet holds",
                lines[0],
            )[number % 5]
        entries.append(replace(entry, answer=replace(entry.answer, citation=quote)))
    return replace(run, entries=entries)
