import pytest

from roommap.errors import DataError
from roommap.llm.caps import Spend
from roommap.llm.exchange import Reply
from roommap.llm.journal import Journal
from roommap.llm.usage import Price, Tokens

REPLY = Reply("complete", "line\nbreak \u2028 é", Tokens(9, output=1), 0.5, Price(0.25, {"a": 1}))


def test_half_a_line_is_dropped_and_its_call_stays_charged(tmp_path):
    path = tmp_path / "journal"
    journal = Journal(path)
    for key in ("whole", "torn"):
        journal.charge(Spend(1, 1.0))
        journal.keep(key, REPLY, Spend(0, -0.75))
    path.write_bytes(path.read_bytes()[:-20])
    Journal(path).charge(Spend(1, 0))
    resumed = Journal(path)
    assert (resumed.replies, resumed.spent) == ({"whole": REPLY}, Spend(3, 1.25))


def test_a_file_that_is_no_journal_is_refused_and_left_whole(tmp_path):
    (path := tmp_path / "notes.txt").write_text("one line, with no end")
    with pytest.raises(DataError, match="RUN_JOURNAL"):
        Journal(path)
    assert path.read_text() == "one line, with no end"


def test_a_damaged_line_is_named(tmp_path):
    (tmp_path / "journal").write_text('{"spend": {}}\nnonsense\n')
    with pytest.raises(DataError, match=r"journal:2: .*RUN_JOURNAL"):
        Journal(tmp_path / "journal")
