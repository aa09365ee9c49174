"""The board of step 03."""

import csv

import pytest
from playwright.sync_api import expect

from harness.paths import DATA_DIR
from tests.evaluation.given import BROKEN, CORE_CORPUS, of_family
from tests.site.browser.looking import (
    everywhere,
    file_and_served,
    intercept,
    off_screen,
    opened,
    shown_cards,
)
from tests.site.browser.runs import MISREAD_HOTEL, MISREAD_ROW


def field_rows(file):
    with (DATA_DIR / "field" / file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def open_ids(page):
    return page.locator(".item[open]").evaluate_all("all => all.map(e => e.id)")


def shaded(card, mark):
    return [" ".join(text.split()) for text in card.locator(f".{mark}").all_text_contents()]


def test_the_board_filters_by_family_class_and_miss(visit):
    page, packets = visit("03-app-ui", "?corpus=core"), CORE_CORPUS.packets
    assert shown_cards(page) == [packet.id for packet in packets]
    page.select_option("[name=family]", "repoint")
    assert shown_cards(page) == [p.id for p in packets if p.key.family == "repoint"]
    page.select_option("[name=class]", "none")
    assert (shown_cards(page), page.inner_text("#shown")) == ([], "0")
    page.select_option("[name=family]", "")
    assert shown_cards(page) == [p.id for p in packets if p.key.break_class == "none"]
    page.select_option("[name=class]", "")
    page.select_option("[name=missed]", "regressed/model")
    assert shown_cards(page) == [packet.id for packet in BROKEN[:20]]


def test_a_figure_leads_to_its_packets_and_on_to_a_raw_reply(visit):
    page, packet = visit("06-evals"), BROKEN[0]
    family = packet.key.family.replace("_", "+")
    page.get_by_text("The core corpus: 62 packets").click()
    page.click(f"a[href*='missed=regressed%2Fmodel&family={family}#']")
    page.wait_for_url("**/03-app-ui.html*")
    assert shown_cards(page) == [p.id for p in BROKEN[:20] if p.key.family == packet.key.family]
    card = page.locator(f"[id='core/{packet.id}']")
    card.locator("> summary").click()
    said = card.locator(".said", has_text="run regressed")
    said.get_by_text("Raw reply").click()
    assert '"break_class": "none"' in said.locator("pre").inner_text()


@everywhere
def test_a_linked_packet_opens_with_its_keyed_and_cited_lines_marked(visit):
    packet = of_family("duplicate")
    page = visit("03-app-ui", f"?corpus=core&family=quiet#core/{packet.id}")
    card = opened(page)
    assert off_screen(page) == []
    assert card.locator(".listing").text_content() == packet.text
    lines = packet.text.split("\n")
    keyed = [f"{lines[number - 1]}\n" for number in packet.key.acceptable_lines]
    assert card.locator(".keyed").all_text_contents() == keyed
    cited = card.locator("span:has([title='cited by floors-core/rules'])")
    assert cited.text_content().strip() == packet.key.citation


@everywhere
def test_the_board_keeps_its_filter_and_open_packet_through_a_reload_and_back(visit):
    page, packet = visit("03-app-ui"), BROKEN[3]
    page.select_option("[name=corpus]", "core")
    page.select_option("[name=missed]", "regressed/model")
    page.click(f"[id='core/{packet.id}'] > summary")
    page.wait_for_url(f"**#core/{packet.id}")
    for come_back in (page.reload, lambda: visit("12-frameworks").go_back()):
        come_back()
        assert page.input_value("[name=missed]") == "regressed/model"
        assert shown_cards(page) == [each.id for each in BROKEN[:20]]
        assert opened(page).get_attribute("id") == f"core/{packet.id}"


@file_and_served
def test_back_and_forward_restore_each_filter_and_open_card(visit):
    page, card = visit("03-app-ui", "?corpus=core"), f"core/{BROKEN[1].id}"
    page.select_option("[name=missed]", "regressed/model")
    page.click(f"[id='{card}'] > summary")
    page.select_option("[name=missed]", "once-good/model")
    assert shown_cards(page) == [BROKEN[0].id]

    page.go_back()
    expect(page.locator("[name=missed]")).to_have_value("regressed/model")
    assert (len(shown_cards(page)), open_ids(page)) == (20, [card])
    page.go_back()
    expect(page.locator(".item[open]")).to_have_count(0)
    page.go_back()
    expect(page.locator("[name=missed]")).to_have_value("")
    assert len(shown_cards(page)) == len(CORE_CORPUS.packets)
    page.go_forward()
    page.go_forward()
    assert opened(page).get_attribute("id") == card


@file_and_served
def test_back_from_a_linked_card_restores_the_filters_that_it_cleared(visit):
    page = visit("03-app-ui", f"?corpus=core&missed=once-good/model#core/{BROKEN[0].id}")
    page.evaluate("location.hash = 'field/F101'")
    expect(page.locator("[name=corpus]")).to_have_value("field")
    assert open_ids(page) == ["field/F101"]
    page.go_back()
    expect(page.locator("[name=missed]")).to_have_value("once-good/model")
    assert (shown_cards(page), open_ids(page)) == ([BROKEN[0].id], [f"core/{BROKEN[0].id}"])


def test_the_board_starts_with_a_few_cards_and_shows_all_when_asked(visit):
    page = visit("03-app-ui")
    hotels = {row["Property"] for row in field_rows("crs-rooms.csv")}
    assert 0 < len(shown_cards(page)) <= 10
    page.get_by_role("button", name=f"Show all {len(hotels)}").click()
    page.reload()
    assert set(shown_cards(page)) == hotels


def test_the_board_shows_where_one_run_is_right_and_another_wrong(visit):
    page = visit("03-app-ui", "?corpus=core&right=once-good/model&missed=regressed/model")
    assert shown_cards(page) == [packet.id for packet in BROKEN[1:20]]
    page = visit("03-app-ui", "?corpus=core&right=regressed/model&missed=once-good/model")
    assert shown_cards(page) == []


def test_a_filter_that_nothing_meets_shows_no_card(visit):
    page = visit("03-app-ui", "?corpus=core&missed=winner/model")
    assert (page.input_value("[name=missed]"), shown_cards(page)) == ("winner/model", [])


@pytest.mark.parametrize("card", ["core/gone", "core/100%"])
def test_a_link_to_no_card_says_so(visit, card):
    expect(visit("03-app-ui", f"#{card}").get_by_text(f"no card called {card}")).to_be_visible()


def test_a_hotel_gives_the_field_and_both_values_and_quotes_its_note(visit):
    """F101 lists a room with two queens as a twin, and a note says that RK is now another room."""
    card = opened(visit("03-app-ui", "#field/F101"))
    key = card.locator(".said", has_text="The key").inner_text()
    assert 'shows beds "2 single beds", but SQQ in the CRS has beds "2 queen"' in key
    note = field_rows("notes.csv")[0]["Note"]
    assert f"notes.csv:2 says {note}" in key
    assert shaded(card, "deciding") == [note]


def test_where_the_masters_disagree_their_rows_are_shaded_and_no_mapping_is(visit):
    """F104's suite EXS, which its PMS calls XS, sleeps three in one and four in the other."""
    card = opened(visit("03-app-ui", "#field/F104"))
    assert 'occupancy "3" in the CRS but occupancy "4" in the PMS' in card.inner_text()
    of_the_suite = [line.split()[0] for line in shaded(card, "keyed") if "XS " in line]
    assert of_the_suite == ["EXS", "XS"]


def test_a_false_alarm_names_the_note_behind_it(visit):
    card = opened(visit("03-app-ui", f"#field/{MISREAD_HOTEL}"))
    why = card.locator(".said", has_text="run misread").locator(".why", has_text=MISREAD_ROW.code)
    expect(why).to_contain_text("because of a note, probably the one at notes.csv:2.")


def test_every_run_has_its_own_colour_in_the_legend_the_marks_and_the_answers(visit):
    page = visit("03-app-ui", f"#core/{CORE_CORPUS.packets[0].id}")
    card = opened(page)
    dots = "all => all.map(e => getComputedStyle(e, '::before').backgroundColor)"
    legend = page.locator(".legend .arm b:visible")
    assert legend.all_text_contents().count("model") > 2
    colours = legend.evaluate_all(dots)
    assert len(set(colours)) == len(colours)
    marks = card.locator(".marks i").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert marks == card.locator(".said .arm b").evaluate_all(dots) == colours


@file_and_served
@pytest.mark.parametrize("failure", ["missing", "of another build"])
def test_a_card_that_fails_to_load_says_so_and_can_be_tried_again(visit, failure):
    page = visit("03-app-ui", "?corpus=core")
    intercept(
        page,
        "cards-*.js",
        lambda route: (
            route.abort() if failure == "missing" else route.fulfill(body="fillCards({})")
        ),
    )
    page.click(f"[id='core/{BROKEN[0].id}'] > summary")
    expect(page.locator(".item[open]")).to_contain_text("could not be loaded")
    page.unroute("**/cards-*.js")
    page.get_by_role("button", name="Try again").click()
    expect(opened(page)).not_to_contain_text("could not be loaded")
