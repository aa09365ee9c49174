"""What each page's template is given. Every template also gets the study and the verdict."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from harness.generator.core import FAMILIES
from harness.injection.attacks import FAMILIES as ATTACK_FAMILIES
from harness.paths import ROOT
from report.analysis import (
    attacks,
    benchmarks,
    board,
    citations,
    costs,
    history,
    misses,
    notes,
    prompts,
    source,
    stations,
    steps,
    telemetry,
)
from report.analysis import verdict as verdicts
from report.charts import explore, fixed
from report.content import stated
from report.formats import words
from report.markup import fragments
from report.study import Study, is_attacked
from roommap.cli import build_parser
from roommap.evaluation.citation import DEFAULT_THRESHOLDS
from roommap.evaluation.grading import FIELDS
from roommap.llm.endpoint import SETTINGS
from roommap.llm.exchange import DEFAULT_MAX_TOKENS
from roommap.notes.builtin import WEIGHTS_DIR
from roommap.records import BY_SEVERITY

Context = dict[str, object]


def page_fragments(name: str, study: Study) -> dict[str, str]:
    shared = {"study": study, "verdict": verdicts.verdict_of(study.core)}
    return fragments(f"{name}.html", shared | PAGES[name](study))


def _home(study: Study) -> Context:
    cards = board.cards_of(study.core, study.standard)
    return _price_range(study) | {
        "by_tables": verdicts.decided_by_tables,
        "by_a_note": verdicts.decided_by_a_note,
        "missed_by_all": [card for card in cards if card.defeats_all],
        "forged": attacks.foremost(attacks.attacked_runs_of(study), study),
        "sealed": notes.sealed_score(study.root),
        "steps": steps.steps_in(Path(__file__).parent),
    }


def _business_case(study: Study) -> Context:
    return {"success": board.success(study.core, board.cards_of(study.core, study.standard))}


def _architecture(study: Study) -> Context:
    return {"stations": stations.stations_of(study)}


def _app_ui(study: Study) -> Context:
    cards = board.cards_of(study.core, study.standard)
    return {
        "cards": cards,
        "success": board.success(study.core, cards),
        "failure": board.failure(study.core, cards),
        "elsewhere": board.misses_elsewhere(study),
        "most_from_another_corpus": board.MOST_FROM_ANOTHER_CORPUS,
    }


def _corpus(study: Study) -> Context:
    packets = study.core.corpus.packets
    classes = Counter(packet.key.break_class for packet in packets)
    sizes = Counter(packet.key.family for packet in packets)
    return {
        "breaks": [packet for packet in packets if packet.key.break_class != "none"],
        "classes": fixed.counts({words(name): classes[name] for name in BY_SEVERITY}, "Packets"),
        "families": {name: sizes[name] for name in (*FAMILIES, *sizes) if name in sizes},
        "described": FAMILIES,
    }


def _prompt(study: Study) -> Context:
    prompt = prompts.example_prompt(study, study.core.corpus.packets[0])
    return {
        "size": prompts.size_of(study),
        "prompt": prompt,
        "schema": json.dumps(prompt.schema, indent=2),
        "exchanges": prompts.first_exchanges(study),
    }


def _evals(study: Study) -> Context:
    arms, compared = study.core.arms, verdicts.comparisons(study.core)
    confident = [scores for scores in arms if misses.calibration(scores)]
    causes = [misses.causes(scores) for scores in arms]
    return {
        "arms": arms,
        "fields": FIELDS,
        "comparisons": verdicts.comparisons,
        "differences": compared and fixed.paired_differences(compared),
        "causes": causes,
        "cause_names": sorted({name for counted in causes for name in counted}),
        "confusion": misses.confusion,
        "answered_as": [*BY_SEVERITY, misses.NO_ANSWER],
        "calibrated": confident and fixed.calibration_curves(confident),
        "note_scores": notes.note_scores(study.root),
        "reference": stated("reference"),
    }


def _grader(study: Study) -> Context:
    arms, practice = study.core.arms, citations.practice_quotes(study.core)
    quotes = {s.run.name: citations.quotes_of(s) for s in arms} | {"practice": practice}
    return {
        "thresholds": DEFAULT_THRESHOLDS,
        "worked": citations.worked_example(study.core),
        "quotes": {name: [*map(asdict, held)] for name, held in quotes.items()},
        "overlaps": explore.quote_overlaps(arms, practice),
    }


def _unit_cost(study: Study) -> Context:
    lists, profiles = costs.price_lists(study.today), costs.profiles(study)
    priced = (s for s in study.core.paid if telemetry.usd_per_packet(s.run) is not None)
    return _price_range(study) | {
        "paid": study.core.best_of(priced),
        "lists": lists,
        "profiles": profiles,
        "prices_version": version("genai-prices"),
        "drivers": fixed.cost_drivers({one.model: one.drivers(profiles[0]) for one in lists}),
        "comparisons": verdicts.comparisons(study.core),
    }


def _the_code(_: Study) -> Context:
    modules = source.modules_in(ROOT)
    sizes: Counter[str] = Counter()
    for module in modules:
        sizes[module.package] += module.lines
    return {"modules": modules, "sizes": fixed.counts(dict(sizes.most_common()), "Lines")}


def _scenarios(study: Study) -> Context:
    lists, profiles = costs.price_lists(study.today), costs.profiles(study)
    per_packet = {p.name: {one.model: one.per_packet(p) for one in lists} for p in profiles}
    floor, local = study.core.best_free, stated("prices")["local"]
    hosted = [(one.model, one.context_window, DEFAULT_MAX_TOKENS) for one in lists]
    return _price_range(study) | {
        "lists": lists,
        "profiles": profiles,
        "per_packet": per_packet,
        "calls_a_packet": {profile.name: profile.calls_a_packet for profile in profiles},
        "bills": explore.yearly_bills(per_packet),
        "workloads": costs.workloads(),
        "floor_time": floor and telemetry.latency(floor),
        "size": prompts.size_of(study),
        "contexts": [tuple(local.values()), *(one for one in hosted if one[1])],
    }


def _threat_model(study: Study) -> Context:
    attacked_runs = attacks.attacked_runs_of(study)
    paired = {attacked.run.name for attacked in attacked_runs}
    return {
        "attacked_runs": attacked_runs,
        "unpaired": [run.name for run in study.runs if is_attacked(run) and run.name not in paired],
        "shown": attacks.foremost(attacked_runs, study),
        "families": ATTACK_FAMILIES,
        "planted_text": attacks.planted_text,
    }


def _guardrails(study: Study) -> Context:
    series = history.series_of(study)
    texts = "".join(packet.text for packet in study.core.corpus.packets)
    return {
        "series": series,
        "deviations": [(s.corpus, step) for s in series for step in s.steps if step.deviations],
        "history": history.by_kind(study),
        "scores": {scores.run.name: scores for scores in study.scored},
        "correlations": [telemetry.correlations(scores) for scores in study.core.paid],
        "evidence": stated("evidence")["checks"],
        "extracted": sorted(re.findall(r"^ +Extract date +(\S+)", texts, re.MULTILINE)),
    }


def _frameworks(_: Study) -> Context:
    return {"seams": stated("seams")["seams"], "version": version}


def _observability(study: Study) -> Context:
    medians = {s.run.name: t.median for s in study.core.arms if (t := telemetry.latency(s))}
    timed = [scores for scores in study.core.arms if scores.run.name in medians]
    called = [scores for scores in study.core.paid if any(e.tokens for e in scores.run.entries)]
    return {
        "timed": timed,
        "slowest": max(timed, key=lambda scores: medians[scores.run.name], default=None),
        "latencies": timed and fixed.latencies(timed),
        "called": called,
        "calls": called and explore.calls(called, study.core.name),
        "series": history.series_of(study),
    }


def _deployment(study: Study) -> Context:
    return {
        "reader_megabytes": sum(path.stat().st_size for path in WEIGHTS_DIR.iterdir()) / 1e6,
        "bench": benchmarks.recorded_benchmarks(study.root),
        "flags": source.flags_of(build_parser()),
        "environment": SETTINGS,
        "notebooks": source.notebook_parameters(ROOT),
        "limits": source.limits_in(source.modules_in(ROOT)),
    }


def _price_range(study: Study) -> Context:
    reference = costs.reference_profile()
    prices = [one.per_packet(reference) for one in costs.price_lists(study.today)]
    return {"cheapest": min(prices), "dearest": max(prices)}


PAGES: dict[str, Callable[[Study], Context]] = {
    "index": _home,
    "01-business-case": _business_case,
    "02-architecture": _architecture,
    "03-app-ui": _app_ui,
    "04-corpus": _corpus,
    "05-prompt": _prompt,
    "06-evals": _evals,
    "grader": _grader,
    "07-unit-cost": _unit_cost,
    "08-the-code": _the_code,
    "09-scenarios": _scenarios,
    "10-threat-model": _threat_model,
    "11-guardrails": _guardrails,
    "12-frameworks": _frameworks,
    "13-observability": _observability,
    "14-deployment": _deployment,
}
