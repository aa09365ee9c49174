"""What the `model` and `hybrid` arms ask about a packet, and what they make of the reply."""

from collections.abc import Sequence
from dataclasses import asdict, replace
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
from roommap.notes.events import Codes, Reading, codes_of
from roommap.notes.model import notes_prompt, parse_readings
from roommap.standard import Standard

PaidArm = Literal["model", "hybrid"]
PAID_ARMS: tuple[PaidArm, ...] = get_args(PaidArm)


def prompt_for(arm: str, packet: Packet, standard: Standard) -> Prompt | None:
    """None where no call is needed: `hybrid` on a packet with no product note."""
    if arm == "model":
        return packet_prompt(standard, packet.register_state, packet.text)
    mapping_set = parse_packet(packet.text, packet.file)
    notes = [note.text for note in mapping_set.notes if note.panel == "product"]
    return notes_prompt(notes, codes_of(mapping_set)) if notes else None


def template_of(arm: str, standard: Standard) -> Prompt:
    """The arm's prompt with nothing filled in."""
    if arm == "model":
        return packet_prompt(standard, "", "")
    return notes_prompt([""], Codes((), (), (), ()))


def prompt_sha256(arm: str, standard: Standard) -> str:
    return sha256_of(asdict(template_of(arm, standard)))


def entry_for(arm: str, packet: Packet, reply: Reply | None, standard: Standard) -> Entry:
    if reply is None:
        return check_packet(packet, standard, None).entry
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
        if arm == "hybrid":
            return check_packet(packet, standard, reader).entry
        answer = parse_answer(text, standard)
    except UnparseableError as error:
        return Entry(packet.id, outcome="unparseable", error=str(error))
    return Entry(packet.id, answer, seconds={"reply": round(perf_counter() - start, 5)})
