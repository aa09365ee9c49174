"""An arm's ceiling: its score when the key answers for the model. It is a bound, and never a run.

The key holds only the true breaks, so it is given the benefit of every doubt:

- a name is different exactly when its row is in the key;
- any note that is asked about may be the one that shows a break, or corrects a misprint;
- each question gets whichever choice does least harm, and then counts as settled. A break in a
  row that a question cites counts as found.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.paid.calls import remembered_builtin
from harness.paid.hotel_plan import HotelPlan
from harness.paid.imported import estimated_tokens
from harness.paths import RESULTS_DIR
from harness.sets import check_set
from roommap.attributes import TABLE
from roommap.evaluation.exports.harm import DEFAULT_PRICES
from roommap.evaluation.exports.set_grading import grade_set
from roommap.evaluation.exports.sets import ExportSet, KeyRow, SetsCorpus
from roommap.evaluation.run_store import load_runs
from roommap.evaluation.runs import Entry, Listed, Run, now
from roommap.llm.exchange import Reply
from roommap.llm.usage import Tokens
from roommap.names import Doubt
from roommap.notes.events import Concern, Correction, Established, Repoint, RowName
from roommap.notes.model import Label
from roommap.readers import READER_OF_ARM
from roommap.readers.advice import Judgement, Proposal
from roommap.readers.team import Team
from roommap.records import Mapping, MappingSet, Product, ReviewItem
from roommap.standard import Standard

CEILINGS = "ceilings"
"""Their folder within results/. It lies too deep for them to be taken for runs."""
_QUESTIONS = (
    "TABLE_QUESTION",
    "VALUE_UNRECOGNISED",
    "STATUS_UNKNOWN",
    "TABLE_PROPERTY_MISSING",
    "TABLE_PROPERTY_UNKNOWN",
)


@dataclass
class KeyAdviser:
    key: Sequence[KeyRow]
    answers: dict[str, str] = field(default_factory=dict)
    free: Sequence[Listed] = ()
    """What the built-in readers list, on which no note need be spent."""
    asked: list[ReviewItem] = field(default_factory=list)

    def on_names(self, doubts: Sequence[Doubt], mapping_set: MappingSet) -> list[Judgement]:
        def judged(doubt: Doubt) -> Judgement:
            row, product = doubt
            alike = [
                r for r in mapping_set.rows_to[row.kind].get(product.code, ()) if r.name == row.name
            ]
            rows: list[Mapping | Product] = [row, *alike]
            is_keyed = any(self._keyed(each, mapping_set) for each in rows)
            return Judgement("differed", words=row.name) if is_keyed else Judgement("agreed")

        return [*map(judged, doubts)]

    def on_notes(self, notes: Sequence[str], mapping_set: MappingSet) -> list[Label]:
        closed = tuple(note.text for note in mapping_set.notes if note.progress == "closed")
        spare = sorted(range(len(notes)), key=lambda i: notes[i].endswith(closed))
        events = dict(zip(spare, self._events(mapping_set), strict=False))
        return [Label(events.get(number)) for number in range(len(notes))]

    def on_questions(self, questions: Sequence[ReviewItem]) -> list[Proposal]:
        self.asked += questions
        return [Proposal(self.answers.get(item.question)) for item in questions]

    def _events(self, mapping_set: MappingSet) -> Iterator[Established]:
        """The most useful first, as there may be fewer notes than events."""
        lacking = [row for row in self.key if not any(map(row.fits, self.free))]
        for kind, rows_to in mapping_set.rows_to.items():
            for target, rows in rows_to.items():
                noted = frozenset(
                    row.channel
                    for row in rows
                    if any(
                        k.evidence == "note" and k in lacking for k in self._keyed(row, mapping_set)
                    )
                )
                if noted:
                    yield Repoint(target, noted) if kind == "room" else Concern(kind, target, noted)
        for row, columns in zip(mapping_set.mappings, mapping_set.comparisons, strict=True):
            if columns.differing and not self._keyed(row, mapping_set):
                yield Correction(RowName(row.channel, row.code, row.kind, row.target))

    def _keyed(self, row: Mapping | Product, mapping_set: MappingSet) -> list[KeyRow]:
        channel, code, target = (
            (row.channel, row.code, row.target) if isinstance(row, Mapping) else ("", "", row.code)
        )
        listed = Listed("", channel, code, target, property_code=mapping_set.property_code)
        return [each for each in self.key if (each.code or each.target) and each.fits(listed)]


def ceilings_of(name: str, corpus: SetsCorpus, standard: Standard) -> list[Run]:
    """One for each arm, with the tokens that its requests would take, estimated from length."""
    sets = [*corpus.sets.values()]
    best = {each.id: _best_answers(each) for each in sets}
    ceilings = []
    for arm in READER_OF_ARM:
        plan = HotelPlan(name, arm, corpus, standard, [(each, 0) for each in sets])
        entries = []
        for export_set, asked in zip(sets, plan.asked, strict=True):
            used = [estimated_tokens(prompt, Reply("failed")) for prompt in asked.values()]
            tokens = Tokens(
                sum(t.input or 0 for t in used), output=sum(t.output or 0 for t in used)
            )
            entry = _ceiling(arm, export_set, *best[export_set.id])
            entries.append(replace(entry, tokens=tokens, seconds={}))
        settings = {"ceiling": True, "calls": len(plan.prompts)}
        run = Run(name, arm, corpus.sha256, standard.sha256, now(), entries, corpus.recipe)
        ceilings.append(
            replace(run, rules_sha256=standard.rules_sha256, settings=settings, unit="set")
        )
    return ceilings


def recorded_ceilings(corpus_sha256: str, results_dir: Path = RESULTS_DIR) -> list[Run]:
    held = load_runs(results_dir / CEILINGS)
    return sorted((r for r in held if r.corpus_sha256 == corpus_sha256), key=lambda run: run.arm)


def _ceiling(arm: str, export_set: ExportSet, free: Entry, answers: dict[str, str]) -> Entry:
    export_set = export_set.spelt_as(free.hotel_spellings)
    kept = [each for each in free.listed or () if each.state == "open" and arm == "cascade"]
    adviser, reader = KeyAdviser(export_set.breaks, answers, kept), READER_OF_ARM[arm]
    entry = check_set(export_set, Team(reader, reader, remembered_builtin, adviser))

    def settled(each: Listed) -> Listed:
        is_cited = each.state == "review" and each.reason in _QUESTIONS and each.target
        is_found = is_cited and any(row.fits(each) for row in export_set.breaks)
        return replace(each, state="open") if is_found else each

    def is_sound(each: Listed) -> bool:
        """One name may serve a sound row and a broken one. The key is not blamed for that."""
        is_its_own = each.reason in ("name", "pms_name") and each not in kept
        return not is_its_own or any(row.fits(each) for row in export_set.breaks)

    left = [
        each
        for each in zip(entry.review, entry.review_codes, strict=True)
        if each[1] not in _QUESTIONS
    ]
    return replace(
        entry,
        listed=[settled(each) for each in entry.listed or () if is_sound(each)],
        review=[source for source, _ in left],
        review_codes=[code for _, code in left],
    )


def _best_answers(export_set: ExportSet) -> tuple[Entry, dict[str, str]]:
    """The free check's entry, and the answers that better it, tried one question at a time."""

    def harm_of(entry: Entry) -> float:
        graded = grade_set(entry, export_set)
        unfound = len(graded.fates) - graded.count("found")
        return unfound * DEFAULT_PRICES.silent_miss + graded.alarms() * DEFAULT_PRICES.false_alarm

    listener, answers = KeyAdviser(()), dict[str, str]()
    free = check_set(export_set, Team("builtin", "builtin", remembered_builtin, listener))
    least = harm_of(free)
    for item in listener.asked:
        for choice in _choices(item, export_set) if least else ():
            tried = answers | {item.question: choice}
            entry = check_set(export_set, Team("builtin", "builtin", remembered_builtin), tried)
            if (harm := harm_of(entry)) < least:
                least, answers = harm, tried
    return free, answers


def _choices(item: ReviewItem, export_set: ExportSet) -> Sequence[str]:
    """Even the reading that was assumed is tried: to confirm one column can move another."""
    if item.question.endswith(".channel") and not item.choices:  # it takes any words
        return sorted({row.channel for row in export_set.breaks} - {""})
    if item.code != "VALUE_UNRECOGNISED":
        return item.choices
    return next(each.choices for name, each in TABLE.items() if name == item.question.split(".")[1])
