from dataclasses import replace

from evaluation.given import CORE_CORPUS, STANDARD

from harness.paid.calls import prompt_for, prompt_sha256
from harness.paid.prompt import answer_schema, stable_parts
from roommap.inputs.packet import parse_packet
from roommap.standard import Rule

PACKETS = CORE_CORPUS.packets


def test_the_stable_parts_come_first_and_are_identical_for_every_packet():
    prompts = [prompt_for("model", packet, STANDARD) for packet in PACKETS]
    assert {prompt.prefix for prompt in prompts} == {"\n\n".join(stable_parts(STANDARD).values())}
    for packet, prompt in zip(PACKETS, prompts, strict=True):
        assert prompt.message.startswith(f"Register: {packet.register_state}\n\n{packet.text}")


def test_a_core_packet_leaves_room_for_a_reply_in_8192_tokens():
    """Even at two characters a token; SmolLM2's tokeniser, a wasteful one, takes about three."""
    prompts = [prompt_for("model", packet, STANDARD) for packet in PACKETS]
    assert max(len(prompt.prefix + prompt.message) for prompt in prompts) / 2 < 8192 - 1000


def test_the_model_is_told_all_that_the_code_knows():
    prefix = prompt_for("model", PACKETS[0], STANDARD).prefix
    definitions = [words.holds for words in STANDARD.classes.values()]
    told = [STANDARD.scope, STANDARD.citation, *STANDARD.notes.values(), *definitions]
    assert [words for words in told if words not in prefix] == []
    assert "- register frozen: RECERT-FROZEN, HOLD" in prefix
    assert "- any class but none, count 0: COVERAGE-GAP, HOLD" in prefix


def test_another_standard_makes_another_prompt():
    own = replace(STANDARD, rules=[Rule("X-1", "FINE", "FILE")])
    assert stable_parts(own)["rules"].endswith("\n- otherwise: FINE, FILE")
    assert answer_schema(own)["properties"]["action"]["enum"] == ["FILE"]
    assert prompt_sha256("model", own) != prompt_sha256("model", STANDARD)


def test_the_answer_key_is_in_no_prompt():
    for packet in PACKETS:
        keyless = replace(packet, key=None)
        for arm in ("model", "hybrid"):
            assert prompt_for(arm, keyless, STANDARD) == prompt_for(arm, packet, STANDARD)


def test_hybrid_sees_product_notes_and_names_but_no_case_note_or_mapping_table():
    called = 0
    for packet in PACKETS:
        notes = parse_packet(packet.text, packet.file).notes
        prompt = prompt_for("hybrid", packet, STANDARD)
        assert bool(prompt) == any(note.panel == "product" for note in notes)
        if prompt:
            called += 1
            assert all((note.text in prompt.message) == (note.panel == "product") for note in notes)
            mapping_set = parse_packet(packet.text, packet.file)
            assert all(room.name in prompt.message for room in mapping_set.crs["room"].values())
            assert not all(row.code in prompt.message for row in mapping_set.mappings)
    assert 0 < called < len(PACKETS)
