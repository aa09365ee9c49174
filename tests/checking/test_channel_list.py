"""A channel's workbook goes to an outsider."""

import zipfile

import pytest
from hotel import check_exports, sheet_of, type_in, without_rows

from roommap.notes import builtin
from roommap.notes.events import Repoint

ROOMS = {"KING": "1 king", "TWIN": "2 singles", "SUIT": "1 queen"}
CRS = (
    "Code,Kind,Name,Beds\nKING,room,,2 queens\nTWIN,room,,2 singles\nSUIT,room,,1 queen\n"
    "FLEX,rate,,\nSAVE,rate,,\nDEAL,rate,Agoda Insider,\n"
)
MAPPINGS = "Channel,Room ID,Rate ID,Room Code,Rate Code,Beds\n" + "".join(
    f"{channel},{channel[0]}{room},{channel[0]}{rate},{room},{rate},{beds}\n"
    for channel in ("Expedia", "Agoda")
    for room, beds in ROOMS.items()
    for rate in ("FLEX", "SAVE")
)


@pytest.fixture
def sent(tmp_path, monkeypatch):
    """Expedia's workbook, in a second week, after people have typed in the first's."""
    repoint = Repoint("TWIN", frozenset({"Expedia"}))
    monkeypatch.setattr(builtin, "read_builtin", lambda notes, _: [repoint])
    (tmp_path / "confidential.csv").write_text(without_rows(MAPPINGS, "ESUIT,ESAVE"))
    tables = {"crs": CRS, "pms": None, "mappings": tmp_path / "confidential.csv"}
    tables |= {"notes": "Note\nTWIN moved and the manager is hopeless\n", "reader": "builtin"}
    check_exports(tmp_path, **tables, out=tmp_path / "1")
    type_in(tmp_path / "1/breaks.xlsx", "2 queens", Decision="confirmed", Comment="drop them")
    type_in(tmp_path / "1/breaks.xlsx", "EKING", "Breaks", Comment="slow as ever")
    check_exports(
        tmp_path, **tables, previous=tmp_path / "1", split_by="channel", out=tmp_path / "2"
    )
    return tmp_path / "2/breaks-Expedia.xlsx"


def test_it_holds_nothing_of_ours_and_nothing_of_another_channel(sent):
    def text_in(path):
        with zipfile.ZipFile(path) as archive:
            return " ".join(archive.read(name).decode() for name in archive.namelist())

    secrets = ["drop them", "slow as ever", "hopeless", "confidential", "Agoda", "AKING"]
    secrets += ["confirmed", "no channel", "has that pair"]
    whole, handed_on = text_in(sent.with_name("breaks.xlsx")), text_in(sent)
    assert [each for each in secrets if each in whole] == secrets
    assert [each for each in secrets if each in handed_on] == []


def test_it_still_has_a_line_for_each_problem_on_that_channel(sent):
    sentences = [row["What is wrong"] for row in sheet_of(sent, "Problems")]
    assert len(sentences) == 4
    assert 'Expedia room EKING shows beds "1 king"' in sentences[0]
    assert sentences[-1].endswith("but not these two together.")
