"""The board of step 03."""

from tests.evaluation.given import BROKEN, CORE_CORPUS, of_family
from tests.site.browser.looking import everywhere, off_screen, opened, shown_cards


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
    page.click(f"#by-family a[href*='missed=regressed%2Fmodel&family={family}#']")
    page.wait_for_load_state()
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
