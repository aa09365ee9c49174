"""The search box."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from report.page import pages
from tests.evaluation.given import BROKEN
from tests.site.browser.looking import everywhere, file_and_served, intercept, opened

BOX = "#search input"


def results(page, query):
    """The address of every result, in order."""
    page.fill(BOX, query)
    expect(page.locator("#search [role=status]")).to_contain_text(re.compile("card|Nothing"))
    if (more := page.locator("#search button")).is_visible():
        more.click()
    return page.locator("#search a").evaluate_all("all => all.map(e => e.href)")


def is_a_card(address):
    return bool(re.search("#.+/", address))


@everywhere
def test_search_leads_to_a_section_and_to_a_card(visit):
    page = visit("index")
    page.fill(BOX, "one WORKED row")
    page.locator("#search a").first.click()
    page.wait_for_url("**/grader.html*#one-worked-row")
    page.fill(BOX, "xyzzy plugh")
    expect(page.locator("#search [role=status]")).to_have_text("Nothing matches.")
    page.fill(BOX, BROKEN[2].id)
    page.locator("#search a").first.click()
    assert opened(page).get_attribute("id") == f"core/{BROKEN[2].id}"


def test_for_every_class_pages_come_before_cards_and_both_are_counted(visit):
    page = visit("index")
    for name in {packet.key.break_class for packet in BROKEN}:
        found = results(page, name.replace("_", " "))
        are_cards = [*map(is_a_card, found)]
        assert are_cards == sorted(are_cards), name
        sections, cards = are_cards.count(False), are_cards.count(True)
        assert any(each.endswith("#the-classes-of-break") for each in found[:3]), name
        assert cards >= sum(packet.key.break_class == name for packet in BROKEN), name
        count = page.inner_text("#search [role=status]")
        assert re.fullmatch(rf"{sections} sections? and {cards} cards?\.", count), name


@pytest.mark.parametrize(
    ("plain", "variants"),
    [
        ("tax treatment", ['"tax treatment"', "\u201ctax treatment\u201d", "tax-treatment"]),
        ("tax treatment drift", ["tax_treatment_drift", "'Tax treatment, drift?'"]),
        ("RM-5", ["rm5", "RM\u20135", "(rm-5)"]),
        ("analyst's report", ["analyst\u2019s report", "analysts r\u00e9port"]),
    ],
)
def test_punctuation_case_and_accents_do_not_change_the_results(visit, plain, variants):
    page = visit("index")
    expected = results(page, plain)
    assert expected
    assert "as typed" not in page.inner_text("#search [role=status]")
    for variant in variants:
        assert results(page, variant) == expected, variant


def test_a_misspelling_is_found_and_said_to_be_one(visit):
    page = visit("index")
    assert any("grader.html" in address for address in results(page, "covarage"))
    expect(page.locator("#search [role=status]")).to_contain_text("Nothing matches as typed")


@file_and_served
def test_enter_waits_for_the_index(visit):
    page, held = visit("index"), []
    intercept(page, "search-index.js", lambda route: held.append(route))
    with page.expect_request("**/search-index.js"):
        page.fill(BOX, "one worked row")
    page.press(BOX, "Enter")
    expect(page.locator("#search [role=status]")).to_have_text("Searching\u2026")
    held[0].continue_()
    page.wait_for_url("**/grader.html*#one-worked-row")


def test_the_results_come_back_with_the_focus_and_enter_follows_the_first(visit):
    page = visit("09-scenarios")
    results(page, "one worked row")
    page.click(".colophon")
    expect(page.locator("#search a").first).to_be_hidden()
    page.focus(BOX)
    expect(page.locator("#search a").first).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url("**/grader.html*#one-worked-row")


def test_the_arrow_keys_walk_the_results_and_escape_shuts_them(visit):
    page = visit("index")
    found, links = results(page, "price lists"), page.locator("#search a")
    page.focus(BOX)
    walk = {"ArrowDown": [links.first, links.nth(1)], "ArrowUp": [links.first, page.locator(BOX)]}
    for key, stops in walk.items():
        for stop in stops:
            page.keyboard.press(key)
            expect(stop).to_be_focused()
    page.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(links.first).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url(found[0])


@file_and_served
@pytest.mark.parametrize("file", ["search-index.js", "finder.js"])
def test_a_search_that_fails_to_load_says_so_and_tries_again(visit, file):
    page = visit("index")
    intercept(page, file, lambda route: route.abort())
    page.fill(BOX, "one worked row")
    expect(page.locator("#search [role=status]")).to_contain_text("could not be loaded")
    page.unroute(f"**/{file}")
    page.press(BOX, "Enter")
    page.wait_for_url("**/grader.html*#one-worked-row")


def test_a_result_opens_the_fold_that_holds_its_words(visit):
    page = visit("07-unit-cost")
    folded = page.locator("main .fold p", has_text="as the server reported them")
    expect(folded).to_be_hidden()
    page.fill(BOX, "as the server reported them")
    page.locator("#search a", has_text="07 Unit cost").first.click()
    expect(folded).to_be_visible()


@pytest.mark.parametrize("visit", [("file", 320), ("file", 700)], ids=str, indirect=True)
def test_the_results_fit_a_narrow_screen(visit):
    page = visit("grader")
    results(page, "tax")
    box = page.locator("#search .found").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= page.viewport_size["width"]


def test_every_section_that_search_offers_exists(visit):
    page = visit("index")
    page.evaluate("loadScript('search-index.js').then(() => null)")
    addresses = [address.partition("#") for _, _, address, *_ in page.evaluate("searchIndex")]
    for name in pages():
        anchors = visit(name).locator("[id]").evaluate_all("all => all.map(e => e.id)")
        offered = {unquote(anchor) for file, _, anchor in addresses if file == f"{name}.html"}
        assert offered - {*anchors} == {""}, name
