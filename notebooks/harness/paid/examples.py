"""One item of a corpus, what an arm asks about it, and what each run replied."""

from harness.corpora import AnyCorpus, items_of
from harness.paid.hotel_plan import HotelPlan
from harness.paid.plan import Plan
from harness.trials import Trial
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.exports.sets import ExportSet
from roommap.evaluation.runs import Run
from roommap.llm.instructions import Instructions
from roommap.standard import Standard

_ITEMS_TRIED = 5


def example_of(
    corpus: AnyCorpus, arm: str, standard: Standard, told: Instructions
) -> Plan | HotelPlan:
    """A plan for one item with a break: of the first few, one about which the arm asks."""
    plans: list[Plan | HotelPlan]
    if isinstance(corpus, Corpus):
        both = [p for p in corpus.packets if p.key.notes and p.key.break_class != "none"]
        packets = both or corpus.packets
        plans = [Plan("", arm, corpus, standard, [Trial(p)], instructions=told) for p in packets]
    else:
        items = sorted(items_of(corpus), key=lambda item: not item.breaks)
        plans = [HotelPlan("", arm, corpus, standard, [(item, 0)], told) for item in items]
    return next((plan for plan in plans[:_ITEMS_TRIED] if plan.prompts), plans[0])


def item_of(example: Plan | HotelPlan) -> str:
    """The item, under its key."""
    if isinstance(example, Plan):
        packet, key = example.trials[0].packet, example.trials[0].packet.key
        return f"Keyed {key.break_class} {key.break_count}: {key.action}\n\n{packet.text}"
    item = example.trials[0][0]
    if isinstance(item, ExportSet):
        files = ", ".join(sorted(path.name for path in item.folder.glob("*")))
        rows = (
            f"{r.channel} {r.code} {r.target}, by a {r.evidence}: {r.what}" for r in item.breaks
        )
        return "\n".join([f"{item.id} holds {files}", "", *rows])
    keyed = (f"{' '.join(known.key)}, by a {known.evidence}" for known in item.breaks)
    return "\n".join([item.id, "", *keyed, *(note.text for note in item.mapping_set.notes)])


def requests_of(example: Plan | HotelPlan) -> str:
    """All that the arm sends about the item. Instructions that calls share are given once."""
    texts = (text for each in example.prompts.values() for text in (each.prefix, each.message))
    return "\n\n".join(dict.fromkeys(texts)) or "Nothing is in doubt, so nothing is sent."


def reply_about(example: Plan | HotelPlan, run: Run) -> str:
    """The raw reply and its reading. A run with no reply about this item shows its first."""
    wanted = example.trials[0].packet.id if isinstance(example, Plan) else example.trials[0][0].id
    replied = [entry for entry in run.entries if entry.reply is not None or entry.calls]
    if not replied:
        return f"{run.name} has no reply."
    entry = next((each for each in replied if each.packet_id == wanted), replied[0])
    if entry.calls:
        return f"{run.name} on {entry.packet_id}:\n{entry.calls[0].reply}"
    reading = f"{entry.outcome}. {entry.error}".strip()
    if answer := entry.answer:
        reading = f"{answer.break_class} {answer.break_count}: {answer.action}"
    return f"{run.name} on {entry.packet_id}:\n{entry.reply}\nRead as {reading}"
