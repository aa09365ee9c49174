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
from roommap.llm.exchange import Prompt, Reply, one_line
from roommap.llm.instructions import Instructions, built_in_instructions
from roommap.llm.privacy import masked
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes, NoteReader, Reading, is_abstention
from roommap.notes.model import notes_prompt, parse_readings
from roommap.notes.tracker import read_notes
from roommap.standard import Standard

PaidArm = Literal["model", "hybrid", "cascade"]
PAID_ARMS: tuple[PaidArm, ...] = get_args(PaidArm)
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
        return packet_prompt(standard, packet.register_state, _masked_notes(packet), told.packet)
    prompts = []

    def ask(notes: Sequence[str], codes: Codes) -> list[Reading]:
        prompts.append(notes_prompt(notes, codes, told.notes))
        return [None] * len(notes)

    read_notes(parse_packet(packet.text, packet.file), cascade(ask) if arm == "cascade" else ask)
    return next(iter(prompts), None)


def cascade(second: NoteReader, first: NoteReader = remembered_builtin) -> NoteReader:
    """The second reader is shown only the notes that the first leaves undecided."""

    def read(notes: Sequence[str], codes: Codes) -> list[Reading]:
        readings = list(first(notes, codes))
        if left := [i for i, reading in enumerate(readings) if is_abstention(reading)]:
            for index, reading in zip(left, second([notes[i] for i in left], codes), strict=True):
                readings[index] = reading
        return readings

    return read


def _masked_notes(packet: Packet) -> str:
    """The packet's text, with no guest's details in its notes."""
    held, text = parse_packet(packet.text, packet.file), packet.text
    codes = {row.code for row in held.mappings}
    for note in held.notes:
        if (safe := masked(note.text, codes)) != one_line(note.text):
            text = text.replace(note.text, safe)
    return text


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
            whole = cascade(reader) if arm == "cascade" else reader
            return check_packet(packet, standard, whole).entry
        answer = parse_answer(text, standard)
    except UnparseableError as error:
        return Entry(packet.id, outcome="unparseable", error=str(error))
    return Entry(packet.id, answer, seconds={"reply": round(perf_counter() - start, 5)})
