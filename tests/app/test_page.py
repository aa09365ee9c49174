"""The check's page in Chromium, as an analyst uses it."""

import hotel
import openpyxl
import pytest
from playwright.sync_api import expect

import roommap
from tests.app.analyst import AMBIGUOUS, FEBRUARY, JANUARY, ROOMS, Analyst, static_host
from tests.browser import PATIENCE

expect.set_options(timeout=PATIENCE / 5)
FIRST_MONTH = {"rooms.csv": ROOMS, "mappings.csv": JANUARY}


def written(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def states(result):
    """By the channel's id, which is a summary's third word."""
    return {p["summary"].split()[2]: (p["state"], p["history"]) for p in result["problems"]}


def test_a_failed_load_says_so_keeps_the_files_and_can_be_tried_again(analyst, host):
    host.refuses = lambda path: "pieces" in path
    analyst.page.reload()
    analyst.drop(FIRST_MONTH)
    expect(analyst.page.get_by_role("region", name="rooms.csv")).to_be_visible()
    expect(analyst.page.locator("#notices")).to_contain_text("this page could not be loaded")
    host.refuses = lambda path: False
    analyst.press("Try again")

    analyst.drop({"more.csv": "Channel,Room ID,Room code,Max guests\nHotelbeds,31,KNG,4\n"})
    expect(analyst.page.locator("#notices")).to_contain_text("More files came during the check")
    assert analyst.settled().card("Hotelbeds room 31").count() == 1
    assert analyst.card("Agoda room 11").count() == 1


def test_a_first_month_and_a_second(analyst, tmp_path):
    analyst.check(FIRST_MONTH)
    assert analyst.headline == "3 open problems at your hotel"
    analyst.decide("room 12", "accepted", "=Agreed with <b>Agoda</b>")
    assert analyst.settled().headline == "2 open problems at your hotel"
    assert analyst.progress == ["1 decided"]
    workbook = openpyxl.load_workbook(analyst.download("Download the workbook", tmp_path))
    cells = {cell for row in workbook["Problems"].values for cell in row}
    assert {"accepted", "=Agreed with <b>Agoda</b>"} <= cells

    analyst.drop({"rooms.csv": ROOMS, "mappings 2027-02.csv": FEBRUARY})
    analyst.press("The next check")
    analyst.card("room 23").wait_for()
    assert analyst.settled().progress == ["1 new", "1 fixed", "1 decided"]
    analyst.decide("room 13", "not a problem")
    assert analyst.settled().progress == ["1 new", "1 fixed", "2 decided"]
    assert states(analyst.result(tmp_path)) == {
        "12": ("decided", "still_open"),
        "13": ("decided", "still_open"),
        "23": ("open", "new"),
    }


def test_a_decided_card_stays_in_place_and_can_be_undone(analyst):
    analyst.check(FIRST_MONTH).decide("room 11", "not a problem")
    comment = analyst.card("room 11").get_by_label("Comment")
    comment.press_sequentially("half")
    analyst.settled().page.keyboard.type(" typed")
    assert (comment.input_value(), analyst.progress) == ("half typed", ["1 decided"])
    analyst.decide("room 11", "")
    assert analyst.settled().headline == "3 open problems at your hotel"


def test_a_question_is_answered_by_a_click_and_not_asked_next_month(analyst):
    files = {"rooms.csv": ROOMS, "mappings.csv": AMBIGUOUS}
    assert analyst.check(files).card("room 13").count() == 0
    analyst.decide("Which column gives the most guests?", "Max Occ")
    assert analyst.settled().card("room 13").count() == 1
    analyst.drop(files | {"mappings.csv": AMBIGUOUS.replace("TWN,2,2", "TWN,2,3")})
    analyst.press("The next check")
    analyst.card("room 12").wait_for()
    assert analyst.settled().headline == "2 open problems at your hotel"


def test_a_label_and_a_role_can_be_corrected(analyst):
    analyst.check(FIRST_MONTH).go("files")
    mappings = analyst.page.get_by_role("region", name="mappings.csv")
    assert mappings.locator("tbody tr").first.inner_text().split() == ["Agoda", "11", "KNG", "3"]
    label = mappings.get_by_label('What "Max guests" holds')
    label.select_option("not used")
    analyst.settled().go("problems")
    assert analyst.card("room 11").count() == 0
    analyst.go("files")
    label.select_option("most guests")
    analyst.settled()

    role = analyst.page.get_by_role("region", name="rooms.csv").get_by_label("is read as")
    role.select_option("none of these")
    assert "None of the files holds the hotel's own rooms" in analyst.settled().notices
    role.select_option("PMS")
    analyst.settled().go("problems")
    assert "in the PMS" in analyst.card("room 11").inner_text()


def test_each_opens_the_others_project(analyst, tmp_path):
    analyst.check(FIRST_MONTH).decide("room 12", "accepted", "from the page")
    project = analyst.download("Download the project", tmp_path)
    february = written(tmp_path / "february", {"rooms.csv": ROOMS, "mappings.csv": FEBRUARY})
    result = roommap.check(february, previous=project, out=tmp_path / "out").to_dict()
    assert states(result) == {
        "12": ("decided", "still_open"),
        "13": ("open", "still_open"),
        "23": ("open", "new"),
    }

    hotel.answer(tmp_path / "out/breaks.xlsx", "room 23", "not a problem")
    analyst.forget()
    analyst.page.set_input_files("#folder-input", tmp_path / "out")
    analyst.page.get_by_text("Your project is open").wait_for()
    analyst.drop({"rooms.csv": ROOMS, "mappings.csv": FEBRUARY.replace("11,KNG,2", "11,KNG,3")})
    analyst.card("room 11").locator("text=reopened").wait_for()
    assert analyst.settled().progress == ["1 reopened", "2 decided"]
    assert "from the page" in [each["comment"] for each in analyst.result(tmp_path)["problems"]]


def test_a_list_is_handed_on_and_its_answers_dropped_back(analyst, tmp_path):
    rooms, mappings = (hotel.for_properties(text, "H1", "H2") for text in (ROOMS, JANUARY))
    analyst.check({"rooms.csv": rooms, "mappings.csv": mappings}).go("download")
    analyst.page.get_by_label("Channel", exact=True).filter(visible=True).select_option("Agoda")
    for_agoda = analyst.download("Download the channel's list", tmp_path)
    analyst.page.get_by_label("Hotel", exact=True).filter(visible=True).select_option("H2")
    for_hotel = analyst.download("Download the hotel's list", tmp_path)
    assert (for_agoda.name, for_hotel.name) == ("breaks-Agoda.xlsx", "breaks-H2.xlsx")
    hotel.answer(for_hotel, "room 13", "not a problem")
    analyst.drop([for_hotel])
    expect(analyst.page.locator("#problems h1")).to_have_text("5 open problems across 2 hotels")


def test_a_bad_file_gets_its_message_and_the_others_stay(analyst, tmp_path):
    folder = written(tmp_path / "exports", FIRST_MONTH)
    bad = {
        "locked.xlsx": (hotel.FIXTURES / "locked/rooms.xlsx").read_bytes(),
        "empty.csv": b"",
        "cut.xlsx": b"PK\x03\x04",
        "a.pdf": b"",
    }
    for name, content in bad.items():
        (folder / name).write_bytes(content)
    review = hotel.review_of(roommap.check(folder).to_dict())
    (folder / "huge.csv").write_bytes(b"x" * 26 * 2**20)

    analyst.check(sorted(folder.iterdir()))
    assert analyst.card("room 11").count() == 1
    assert "huge.csv was left out: at 26 MB" in analyst.notices
    assert "roommap check" in analyst.notices
    analyst.go("files")
    for name in bad:
        [message] = (item["message"] for item in review if item["source"].startswith(name))
        shown = analyst.page.get_by_role("region", name=name).locator(".fault").inner_text()
        assert shown.rstrip(".").lower() == message.rstrip(".").lower()
    assert "protected by a password" in analyst.page.inner_text("#tables")


def test_a_folder_is_dragged_in_and_its_text_stays_text(analyst, tmp_path):
    hostile = "<img src=x onerror=window.ran=1>"
    files = {f"{hostile}.csv": ROOMS.replace("King Room", hostile), "غرف.csv": JANUARY}
    folder = written(tmp_path / "exports", files)
    written(folder / "last month", {"mappings.csv": FEBRUARY})
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    mouse = analyst.page.context.new_cdp_session(analyst.page)
    for move in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": move, "x": 99, "y": 299, "data": dragged})
    assert hostile in analyst.card("room 11").inner_text()
    analyst.settled().go("files")
    assert analyst.page.inner_text("#tables").count(hostile) == 2
    assert analyst.page.locator("#tables bdi", has_text="غرف.csv").count() == 1
    assert analyst.page.locator("#tables .file").count() == 2
    assert analyst.page.evaluate("window.ran") is None


def test_every_step_fits_a_phone_and_back_restores_the_filters(analyst):
    page = analyst.page
    page.set_viewport_size({"width": 390, "height": 800})
    fits = "document.documentElement.scrollWidth <= innerWidth"
    assert page.evaluate(fits)
    page.get_by_role("button", name="Try the example").press("Enter")
    page.locator("#problems").get_by_label("Channel").select_option("Agoda")
    for step in ("files", "download"):
        assert analyst.settled().page.evaluate(fits)
        analyst.go(step)
    assert page.evaluate(fits)
    page.go_back()
    page.go_back()
    assert page.locator("#problems").get_by_label("Channel").input_value() == "Agoda"
    assert page.is_visible("#problems")
    page.set_viewport_size({"width": 1280, "height": 800})


def test_ones_own_files_replace_the_example_without_a_question(analyst):
    analyst.press("Try the example")
    analyst.card("Booking.com").first.wait_for()
    analyst.drop(FIRST_MONTH)
    expect(analyst.page.locator("#problems h1")).to_have_text("3 open problems at your hotel")
    assert analyst.settled().notices == ""


def test_a_check_can_be_stopped_and_started_again(analyst):
    many = [f"H{number}" for number in range(3_000)]
    analyst.drop({name: hotel.for_properties(text, *many) for name, text in FIRST_MONTH.items()})
    analyst.press("Stop")
    expect(analyst.page.locator("#notices")).to_contain_text("you stopped the check")
    assert analyst.check(FIRST_MONTH).headline == "3 open problems at your hotel"


@pytest.mark.parametrize(
    ("method", "error", "words"),
    [
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"),
        ("IDBFactory.prototype.open", "SecurityError", "does not let the page save"),
    ],
)
def test_a_store_that_fails_is_said_and_loses_no_decision(analyst, tmp_path, method, error, words):
    analyst.check(FIRST_MONTH)
    fail = f"() => {{ throw new DOMException('', '{error}') }}"
    analyst.page.evaluate(f"() => {{ window.kept = {method}; {method} = {fail} }}")
    analyst.decide("room 12", "accepted")
    expect(analyst.page.locator("#notices")).to_contain_text(words)
    assert analyst.is_warned_before_closing
    assert states(analyst.result(tmp_path))["12"] == ("decided", None)
    analyst.page.evaluate(f"() => {{ {method} = window.kept }}")


def test_the_browser_itself_refuses_to_send_anything_elsewhere(visitor, tmp_path):
    with static_host(tmp_path) as other:
        before = len(visitor.requests)
        send = "url => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'refused')"
        assert visitor.page.evaluate(send, other.origin) == "refused"
        assert other.asked == []
        del visitor.requests[before:]


def test_a_reload_in_mid_check_loses_no_decision_and_a_second_tab_overwrites_none(analyst, host):
    page = analyst.check(FIRST_MONTH).page
    other = Analyst(page.context.new_page())
    other.page.route("**/pieces/*", lambda route: route.abort())  # It needs no Python for this.
    other.page.goto(page.url)
    other.decide("room 12", "accepted", "not yet checked")
    expect(other.page.locator("#saved")).to_have_text("Saved in this browser")
    assert not other.is_warned_before_closing
    other.page.close()

    analyst.decide("room 13", "confirmed")
    expect(page.locator("#notices")).to_contain_text("Another tab has saved work")
    page.once("dialog", lambda warning: warning.accept())
    page.reload()
    expect(analyst.card("room 12").get_by_label("Comment")).to_have_value("not yet checked")
    assert analyst.settled().progress == ["1 decided"]

    analyst.forget()
    page.reload()
    page.locator("#start").wait_for()
