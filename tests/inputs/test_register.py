import pytest

from roommap.checking.register import read_register
from roommap.errors import DataError
from roommap.standard import load_standard


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return read_register(tmp_path / name, load_standard())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.json", '\ufeff{"007": "certified", "NA": "recert_due"}'),
        ("r.csv", "Property,State\n007,certified\nNA,recert_due\n"),
        ("r.csv", "Register\n\nSTATUS;Hotel Code\nCertified;007\n\nRecert due;NA\n"),
        ("r.tsv", "007\tcertified\nNA\trecert-due\n"),
    ],
)
def test_json_and_tables_give_the_same_register(tmp_path, name, text):
    assert read(tmp_path, name, text) == {"007": "certified", "NA": "recert_due"}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("r.json", '{\n"A": "frozen",\n"B": "paused"\n}', "r.json:3: B .*'paused'.*REGISTER_STATE"),
        ("r.json", '{"A": null}', "r.json:1.*REGISTER_STATE"),
        ("r.json", '{"A": "frozen",\n"A": "none"}', "r.json:2.*r.json:1.*REGISTER_REPEATED"),
        ("r.json", '{\n"A": ', "r.json:2.*REGISTER_UNREADABLE"),
        ("r.json", '["A"]', "REGISTER_UNREADABLE"),
        ("r.csv", "Property,State\nA,frozen\nB,\n", "r.csv:3.*REGISTER_STATE"),
    ],
)
def test_a_bad_register_names_the_line_and_cause(tmp_path, name, text, expected):
    with pytest.raises(DataError, match=expected):
        read(tmp_path, name, text)
