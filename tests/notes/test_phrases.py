import pytest

from roommap.notes.events import Codes, Repoint
from roommap.notes.phrases import read_phrases

CODES = Codes(rooms=("CLK", "CLKG", "DXTW"), rates=("FLEX",), channels=("OTA-A", "GDS-C"), rows=())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CLKG was Repointed; OTA-A lags.", Repoint("CLKG", frozenset({"OTA-A"}))),
        ("DXTW now means the old CLKG.", Repoint("DXTW", frozenset(CODES.channels))),
        ("CLKG has not been repointed.", Repoint("CLKG", frozenset(CODES.channels))),
        ("OAA-CLKG was remapped.", None),
        ("FLEX was reassigned.", None),
        ("CLKG is a different room now, and OTA-A shows the old one.", None),
    ],
)
def test_it_matches_phrases_and_understands_nothing(text, expected):
    assert read_phrases([text], CODES) == [expected]
