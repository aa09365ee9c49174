"""A count of misses leads to the very items that it counts."""

from tests.evaluation.given import BROKEN
from tests.site.browser.looking import opened, shown_cards

# once-good calls the first broken packet clean, and regressed does so with the first twenty.
ONLY_REGRESSED_MISSED = [packet.id for packet in BROKEN[1:20]]


def core_scores(visit):
    page = visit("06-evals")
    page.get_by_text("The core corpus: 62 packets").click()
    return page


def test_ahead_on_leads_to_its_packets_on_the_board(visit):
    page = core_scores(visit)
    row = (
        page.locator("tr:visible").filter(has_text="run once-good").filter(has_text="run regressed")
    )
    row.get_by_text("19", exact=True).click()
    page.wait_for_url("**/03-app-ui.html*")
    assert shown_cards(page) == ONLY_REGRESSED_MISSED


def test_a_cause_of_misses_leads_to_its_packets(visit):
    page = core_scores(visit)
    row = page.locator(".mistakes tr:visible", has_text="run regressed")
    row.get_by_text("break missed: 20").click()
    page.wait_for_url("**/03-app-ui.html*")
    assert shown_cards(page) == [packet.id for packet in BROKEN[:20]]


def test_the_packets_lost_between_two_runs_are_listed(visit):
    page = visit("13-observability")
    page.locator("#drift .fold > summary", has_text="once-good").click()
    page.locator("#drift").get_by_text("19", exact=True).click()
    assert page.locator("#drift .items a:visible").all_inner_texts() == ONLY_REGRESSED_MISSED


def test_a_station_lists_the_packet_that_failed_there(visit):
    page = visit("02-architecture")
    station = page.locator(".stations > li", has_text="Call the model")
    station.get_by_text("Failures recorded here").click()
    station.get_by_text("1 of 62 failed").click()
    station.locator(".items a").click()
    assert "No reply came" in opened(page).inner_text()
