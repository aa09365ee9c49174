import json

import pytest
from evaluation.given import STANDARD, of_family

from harness.corpora import generate
from roommap.errors import CallError, DataError
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.corpus_folder import differing_files, load_corpus, write_corpus

SMALL = generate(Recipe("wide", 3, 4), STANDARD)
PACKET = of_family("partner_letter")
LEAST = {
    "packet_id": "mine",
    "break_class": "product_mismatch",
    "break_count": 1,
    "citation": " ".join(PACKET.key.citation.split()),
}


def own_folder(folder, *rows, text=PACKET.text):
    (folder / "packets").mkdir()
    (folder / "packets" / "mine.txt").write_text(text)
    (folder / "properties.json").write_text("{}")
    lines = [row if isinstance(row, str) else json.dumps(row) for row in rows]
    (folder / "gold.jsonl").write_text("\n".join(lines))
    return folder


def test_a_written_corpus_loads_as_it_was(tmp_path):
    write_corpus(SMALL, tmp_path)
    assert load_corpus(tmp_path, STANDARD) == SMALL


def test_windows_line_ends_and_a_byte_order_mark_leave_the_hash_alone(tmp_path):
    write_corpus(SMALL, tmp_path)
    for path in [*tmp_path.glob("packets/*"), tmp_path / "gold.jsonl"]:
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert load_corpus(tmp_path, STANDARD).sha256 == SMALL.sha256


def test_an_edited_corpus_has_another_hash_and_no_recipe(tmp_path):
    write_corpus(SMALL, tmp_path)
    with (tmp_path / "packets" / SMALL.packets[0].file).open("a") as file:
        file.write("  One more case note.\n")
    edited = load_corpus(tmp_path, STANDARD)
    assert edited.sha256 != SMALL.sha256
    assert edited.recipe is None
    assert differing_files(SMALL, tmp_path) == ["packets/RTM-100001.txt"]


@pytest.mark.parametrize("other", [Recipe("wide", 4, 4), Recipe("wide", 3, 3)])
def test_another_corpus_is_never_written_over(tmp_path, other):
    write_corpus(SMALL, tmp_path)
    write_corpus(SMALL, tmp_path)
    with pytest.raises(CallError, match="CORPUS_EXISTS"):
        write_corpus(generate(other, STANDARD), tmp_path)
    assert differing_files(SMALL, tmp_path) == []


def test_four_fields_key_a_packet_and_an_unlisted_property_is_held(tmp_path):
    (packet,) = load_corpus(own_folder(tmp_path, LEAST), STANDARD).packets
    key = packet.key
    assert (packet.register_state, key.position, key.action) == ("none", "NOT-CERTIFIED", "HOLD")
    assert key.acceptable_lines == [key.primary_line] == [PACKET.key.primary_line]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{not json", "not JSON"),
        ("[]", "must be an object"),
        (LEAST | {"packet_id": "other"}, "other.txt is missing"),
        (LEAST | {"break_class": "mismatch"}, "break_class must be one of"),
        (LEAST | {"break_count": 0}, "break_count must be"),
        (LEAST | {"break_count": "1"}, "break_count must be"),
        (LEAST | {"action": "LIST"}, "the register and standard give HOLD"),
        (LEAST | {"citation": None}, "needs a citation"),
        (LEAST | {"citation": "half a row"}, "not a whole line"),
        (LEAST | {"primary_line": 1}, "not the text of line 1"),
        (LEAST | {"acceptable_lines": [999]}, "999 is not the number"),
        (LEAST | {"acceptable_lines": [2]}, "2 is not the number"),
        (LEAST | {"acceptable_lines": 40}, "must be a list"),
        (LEAST | {"break_class": "none", "break_count": 0}, "takes neither"),
    ],
)
def test_a_bad_key_row_is_named_by_line_and_cause(tmp_path, row, cause):
    with pytest.raises(DataError, match=f"gold.jsonl:2: .*{cause}"):
        load_corpus(own_folder(tmp_path, "", row), STANDARD)


@pytest.mark.parametrize(
    ("rows", "cause"), [([], "mine.txt: no line of gold.jsonl"), ([LEAST, LEAST], "keyed twice")]
)
def test_each_packet_has_exactly_one_key(tmp_path, rows, cause):
    with pytest.raises(DataError, match=cause):
        load_corpus(own_folder(tmp_path, *rows), STANDARD)


def test_a_corpus_that_code_cannot_parse_is_refused_for_every_arm(tmp_path):
    with pytest.raises(DataError, match=r"mine\.txt.*PACKET_"):
        load_corpus(own_folder(tmp_path, LEAST, text=PACKET.text[:900]), STANDARD)


def test_a_folder_that_is_no_corpus_says_what_it_lacks(tmp_path):
    with pytest.raises(CallError, match="must hold packets"):
        load_corpus(tmp_path, STANDARD)
