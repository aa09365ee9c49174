import random
from fnmatch import fnmatchcase

import pytest
from hotel import CRS, MAPPINGS, check_exports, edit, findings_of, rows_of

from roommap import DataError
from roommap.checking.waivers import _Patterns

LATER_TERM = edit(MAPPINGS, "GDS,K", "24H", "48H")
LATEST_TERM = edit(MAPPINGS, "GDS,K", "24H", "72H")
THE_ID = "inclusion_drift/PROPERTY/GDS/rate/F/FLEX"


def waivers(*rows):
    return "\n".join(["Id,Reason,Expiry,Values", *rows])


def states(result):
    return [f["state"] for f in findings_of(result)], [w["status"] for w in result["waivers"]]


@pytest.mark.parametrize("pattern", [THE_ID, "inclusion_drift/*/GDS/*"])
def test_a_waived_break_stays_listed_and_leaves_the_count(tmp_path, pattern):
    listed = waivers(f"{pattern},Agreed,31/12/2999", "orphan*,Old,2999-01-01")
    result = check_exports(tmp_path, mappings=LATER_TERM, waivers=listed)
    assert states(result) == (["waived"], ["used", "unused"])
    assert result["properties"][0]["action"] == "NO-ACTION"
    assert rows_of(result) == {"total": 5, "in_step": 4, "waived": 1}


def test_a_waiver_lapses_when_it_expires(tmp_path):
    result = check_exports(tmp_path, mappings=LATER_TERM, waivers=waivers("*,Agreed,2020-01-01"))
    assert states(result) == (["open"], ["expired"])


def test_a_waiver_lapses_when_the_values_change_until_it_is_renewed(tmp_path):
    old, renewed = waivers(f"{THE_ID},Agreed,2999-01-01"), waivers(f"{THE_ID},Again,2999-01-01")
    check_exports(tmp_path, mappings=LATER_TERM, waivers=old, out=tmp_path / "0")
    outcomes = [
        check_exports(
            tmp_path,
            mappings=LATEST_TERM,
            waivers=listed,
            previous=tmp_path / str(step),
            out=tmp_path / str(step + 1),
        )
        for step, listed in enumerate([old, old, renewed])
    ]
    lapsed = (["open"], ["values_changed"])
    assert list(map(states, outcomes)) == [lapsed, lapsed, (["waived"], ["used"])]


def test_a_waiver_that_pins_its_values_needs_no_previous_check(tmp_path):
    [finding] = findings_of(check_exports(tmp_path, mappings=LATER_TERM))
    pinned = waivers(f"{THE_ID},Agreed,2999-01-01,{finding['values']}")
    assert states(check_exports(tmp_path, mappings=LATER_TERM, waivers=pinned))[0] == ["waived"]
    assert states(check_exports(tmp_path, mappings=LATEST_TERM, waivers=pinned))[0] == ["open"]


def test_each_bad_waiver_is_named(tmp_path):
    with pytest.raises(DataError, match=r"(?s)csv:2: a waiver needs its reason.*csv:3: 'soon'"):
        check_exports(tmp_path, waivers=waivers("*,,2999-01-01", "*,Agreed,soon"))


@pytest.mark.parametrize("pattern", [THE_ID.replace("GDS", "BDC"), "*/BDC/*"])
def test_a_waiver_outlasts_a_new_spelling_of_its_channel(tmp_path, pattern):
    [found] = findings_of(check_exports(tmp_path, mappings=LATER_TERM.replace("GDS", "BDC")))
    listed = waivers(f"{pattern},Agreed,2999-01-01,{found['values']}")
    respelt, changed = (text.replace("GDS", "Booking.com") for text in (LATER_TERM, LATEST_TERM))
    assert states(check_exports(tmp_path, mappings=respelt, waivers=listed))[0] == ["waived"]
    assert states(check_exports(tmp_path, mappings=changed, waivers=listed))[0] == ["open"]
    both = respelt.replace("WEB", "BDC")
    assert states(check_exports(tmp_path, mappings=both, waivers=listed))[0] == ["open"]


def test_waived_values_are_followed_through_new_spellings(tmp_path):
    listed, crs = waivers("*,Agreed,2999-01-01"), CRS + "SUIT,room,2,K,sea,,,,Y\n"
    previous = None
    for spelling in ("BDC", "Booking.com", "Booking"):
        tables = {"crs": crs, "mappings": LATER_TERM.replace("GDS", spelling), "waivers": listed}
        result = check_exports(tmp_path, **tables, previous=previous, out=tmp_path / spelling)
        assert states(result) == (["waived", "waived"], ["used"])
        previous = tmp_path / spelling


def test_the_index_of_patterns_finds_what_trying_each_would():
    rng = random.Random(0)
    parts = ["a", "ab/", "room/H1/", "]", "*", "*", "?", "[ab]", "[!a]", "[]a]", "["]
    patterns = ["".join(rng.choices(parts, k=rng.randint(1, 4))) for _ in range(300)]
    index = _Patterns(patterns)
    for _ in range(200):
        id_ = "".join(rng.choices(parts[:4], k=rng.randint(1, 4)))
        expected = [at for at, pattern in enumerate(patterns) if fnmatchcase(id_, pattern)]
        assert sorted(index.matching(id_)) == expected
