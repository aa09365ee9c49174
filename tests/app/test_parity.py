"""The page, opened from disk, finds what the command line finds."""

import json
import os
from itertools import islice, product

import pytest
from planted import PLANTED, files_of

import roommap
from harness.paths import DATA_DIR
from tests.app.analyst import Analyst

SETS = PLANTED if os.environ.get("EVERY_PLANTED_SET") else PLANTED[::6]
"""A set takes several seconds, so CI tries one in six."""


@pytest.fixture(scope="module")
def from_disk(browser, built):
    visitor = Analyst(browser.new_page(offline=True, reduced_motion="reduce"))
    visitor.requests = []
    visitor.page.on("request", lambda request: visitor.requests.append(request.url))
    visitor.page.goto((built / "index.html").as_uri())
    return visitor


@pytest.fixture
def analyst(from_disk, built):
    from_disk.forget()
    yield from_disk
    assert from_disk.errors == []
    assert all(url.startswith((built.as_uri(), "blob:", "data:")) for url in from_disk.requests)


def both(analyst, files, scratch):
    """The page's result, once it is seen to equal the command line's."""
    (folder := scratch / "exports").mkdir()
    for file in files:
        (folder / file.name).write_bytes(file.read_bytes())
    analyst.drop(files)
    roommap.check(folder, out=scratch / "out")
    native = json.loads((scratch / "out/result.json").read_bytes())
    analyst.page.locator("#problems h1").wait_for()
    result = analyst.result(scratch)
    for part in ("problems", "properties", "rows"):
        assert result[part] == native[part]
    return result


def megabytes_loaded(analyst, built):
    names = {url.removeprefix(f"{built.as_uri()}/") for url in analyst.requests}
    return sum((built / name).stat().st_size for name in names if "pieces/" in name) / 2**20


def test_the_example_needs_no_notes_reader_and_is_not_kept_unless_asked(analyst, built, tmp_path):
    assert both(analyst, files_of(DATA_DIR / "example-hotel"), tmp_path)["problems"]
    assert megabytes_loaded(analyst, built) < 30
    assert analyst.page.inner_text("#saved") == "Not saved"
    analyst.go("problems")
    analyst.decide("48213707", "confirmed")
    assert analyst.is_warned_before_closing
    analyst.settled().go("download")
    analyst.page.get_by_label("Keep my files").check()
    analyst.page.get_by_text("Saved in this browser").wait_for()
    assert not analyst.is_warned_before_closing


def test_notes_go_to_a_person_while_the_reader_cannot_load_and_are_read_once_it_can(
    analyst, built, tmp_path
):
    files = files_of(DATA_DIR / "example")
    analyst.check(files_of(DATA_DIR / "example-hotel")).forget()  # so that Python has started
    elsewhere = (built / "pieces").rename(built / "elsewhere")
    try:
        analyst.check(files)
    finally:
        elsewhere.rename(built / "pieces")
    assert "The notes were not read, since a part of this page" in analyst.notices
    assert analyst.card("could not run in this browser").count() == 3
    analyst.forget()
    findings = [
        f for each in both(analyst, files, tmp_path)["properties"] for f in each["findings"]
    ]
    assert "stale_listing" in [found["reason"] for found in findings]
    assert "withdrawn" in [found["state"] for found in findings]


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: folder.name)
def test_a_planted_set(analyst, folder, tmp_path):
    assert both(analyst, files_of(folder), tmp_path)["problems"]


def spellings(words, count):
    """The same words in that many mixtures of capitals and small letters."""
    letters = (dict.fromkeys((letter.lower(), letter.upper())) for letter in words)
    return ["".join(each) for each in islice(product(*letters), count)]


def write_estate_that_overflows(folder):
    """Beds, views and sizes have 2**11, 2**11 and 2**10 distinct cells, so 2**32 combinations.

    In 32 bits, two rows that differ only in the guests would be taken for one. Every hotel's
    first room has such a pair of rows, of which Expedia's is wrong.
    """
    beds, views = spellings("1 double bed + 1 sofa", 2**11), spellings("courtyard view", 2**11)
    titles = "Max guests,Beds,View,Size (sq m)"
    crs, mappings = [f"Hotel,Room code,{titles}"], [f"Hotel,Channel,Room ID,Room code,{titles}"]
    for number, (bed, view) in enumerate(zip(beds, views, strict=True)):
        (hotel, room), rest = divmod(number, 16), f"{bed},{view},{20 + number % 2**10 / 8}"
        crs.append(f"H{hotel},R{room},3,{rest}")
        mappings.append(f"H{hotel},Agoda,{10_000 + number},R{room},3,{rest}")
        mappings.append(f"H{hotel},Expedia,{20_000 + number},R{room},{3 if room else 2},{rest}")
    (folder / "crs.csv").write_text("\n".join(crs))
    (folder / "mappings.csv").write_text("\n".join(mappings))
    return files_of(folder)


def test_an_estate_whose_combinations_pass_32_bits(analyst, tmp_path):
    result = both(analyst, write_estate_that_overflows(tmp_path), tmp_path)
    found = [(f["channel"], f["target"]) for each in result["properties"] for f in each["findings"]]
    assert found == [("Expedia", "R0")] * 128
