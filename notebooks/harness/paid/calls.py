"""What the paid arms ask about a packet, and what they make of the reply."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from time import perf_counter
from typing import Literal, get_args

from harness.arms import check_packet
from harness.paid.prompt import packet_prompt
from harness.paid.reply import UnparseableError, parse_answer
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Entry
from roommap.inputs.packet import parse_packet
from roommap.llm.exchange import Prompt, Reply
from roommap.llm.instructions import Instructions, built_in_instructions
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes, Reading
from roommap.notes.model import notes_prompt, parse_readings
from roommap.notes.tracker import read_notes
from roommap.readers import ReaderName
from roommap.readers.choice import cascade, note_reader
from roommap.standard import Standard

PaidArm = Literal["model", "hybrid", "cascade"]
PAID_ARMS: tuple[PaidArm, ...] = get_args(PaidArm)
READER_OF: dict[str, ReaderName] = {"cascade": "cascade", "hybrid": "model"}
"""For the arms that leave the tables to code, the `--reader` and `--names` that they measure."""
_BUILT_IN = built_in_instructions()


@dataclass(frozen=True)
class Questions:
    """Stands in for a model, to learn what a reader would ask it."""

    prompts: list[Prompt] = field(default_factory=list)

    def __call__(self, prompt: Prompt) -> Reply:
        self.prompts.append(prompt)
        return Reply("failed")


def remembered_builtin(notes: Sequence[str], codes: Codes) -> list[Reading]:
    """Reads each note once. It recurs in every attack on its packet, and as a run is planned."""
    return [reading for note in notes for reading in _read_once((note,), codes)]


_read_once = cache(read_builtin)


def prompt_for(
    arm: str, packet: Packet, standard: Standard, told: Instructions = _BUILT_IN
) -> Prompt | None:
    """None where no call is needed, as no product note is left for a model."""
    if arm == "model":
        return packet_prompt(standard, packet.register_state, packet.text, told.packet)
    questions = Questions()
    reader = note_reader(READER_OF[arm], remembered_builtin, questions, told.notes)
    read_notes(parse_packet(packet.text, packet.file), reader)
    return next(iter(questions.prompts), None)


def template_of(arm: str, standard: Standard, told: Instructions = _BUILT_IN) -> Prompt:
    """The arm's prompt with nothing filled in."""
    if arm == "model":
        return packet_prompt(standard, "", "", told.packet)
    return notes_prompt([""], Codes((), (), (), ()), told.notes)


def prompt_sha256(arm: str, standard: Standard, told: Instructions = _BUILT_IN) -> str:
    return sha256_of(asdict(template_of(arm, standard, told)))


def entry_for(arm: str, packet: Packet, reply: Reply | None, standard: Standard) -> Entry:
    if reply is None:
        return check_packet(packet, standard, remembered_builtin).entry
    if reply.ending == "failed":
        return Entry(packet.id, outcome="failed", error=reply.error)
    if reply.was_filtered:
        return Entry(packet.id, outcome="refused", error=reply.error)
    if reply.ending == "complete":
        entry = read_reply(arm, packet, reply.text, standard)
    else:
        entry = Entry(packet.id, outcome=reply.ending, error=reply.error)
    seconds = {"call": reply.seconds, **entry.seconds}
    return replace(entry, reply=reply.text, tokens=reply.tokens, price=reply.price, seconds=seconds)


def read_reply(arm: str, packet: Packet, text: str, standard: Standard) -> Entry:
    """An unreadable reply earns no answer, even where code alone could have given one."""

    def reader(notes: Sequence[str], codes: Codes) -> list[Reading]:
        if (readings := parse_readings(text, len(notes), codes)) is None:
            raise UnparseableError("the reply holds no JSON object with a list of notes")
        return readings

    start = perf_counter()
    try:
        if arm != "model":
            whole = cascade(remembered_builtin, reader) if arm == "cascade" else reader
            return check_packet(packet, standard, whole).entry
        answer = parse_answer(text, standard)
    except UnparseableError as error:
        return Entry(packet.id, outcome="unparseable", error=str(error))
    return Entry(packet.id, answer, seconds={"reply": round(perf_counter() - start, 5)})
