"""One packet, and what each run made of it, for the notebook to show."""

from harness.corpora import AnyCorpus
from harness.paid.calls import prompt_for
from harness.paths import DATA_DIR
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.corpus_folder import load_corpus
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Run
from roommap.llm.instructions import Instructions
from roommap.standard import Standard


def example_packet(corpus: AnyCorpus, standard: Standard) -> Packet:
    """The first with a break and a product note, so that both paid arms have work to do."""
    if not isinstance(corpus, Corpus):
        corpus = load_corpus(DATA_DIR, standard)
    both = (p for p in corpus.packets if p.key.notes and p.key.break_class != "none")
    return next(both, corpus.packets[0])


def prompt_about(packet: Packet, arm: str, standard: Standard, told: Instructions) -> str:
    """All that the arm sends, with a placeholder for the packet's own text."""
    if (prompt := prompt_for(arm, packet, standard, told)) is None:
        return f"{packet.id} has no product note, so nothing is sent."
    return f"{prompt.prefix}\n\n{prompt.message.replace(packet.text.rstrip(), '[the packet]')}"


def reply_about(packet: Packet, run: Run) -> str:
    """The raw reply and its reading. A run with no reply about this packet shows its first."""
    replied = [entry for entry in run.entries if entry.reply is not None]
    if asked := next((entry for entry in run.entries if entry.calls), None):
        return f"{run.name} on {asked.packet_id}:\n{asked.calls[0].reply}"
    if not replied:
        return f"{run.name} has no reply."
    entry = next((each for each in replied if each.packet_id == packet.id), replied[0])
    reading = f"{entry.outcome}. {entry.error}".strip()
    if answer := entry.answer:
        reading = f"{answer.break_class} {answer.break_count}: {answer.action}"
    return f"{run.name} on {entry.packet_id}:\n{entry.reply}\nRead as {reading}"
