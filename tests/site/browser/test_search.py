"""The search box."""

from urllib.parse import unquote

from playwright.sync_api import expect

from report.page import pages
from tests.evaluation.given import BROKEN
from tests.site.browser.looking import everywhere, opened


@everywhere
def test_search_leads_to_a_section_and_to_a_card(visit):
    page = visit("index")
    page.fill("#search input", "zero EGRESS")
    page.locator("#search a").first.click()
    page.wait_for_url("**/14-deployment.html#what-leaves-the-machine-and-when")
    page.fill("#search input", "no such wrods")
    expect(page.locator("#search li")).to_have_text("Nothing matches.")
    page.fill("#search input", BROKEN[2].id)
    page.locator("#search a", has_text="The core corpus").click()
    assert opened(page).get_attribute("id") == f"core/{BROKEN[2].id}"


def test_every_section_that_search_offers_exists(visit):
    page = visit("index")
    page.evaluate("loadScript('search-index.js').then(() => null)")
    addresses = [address.partition("#") for _, _, address, _ in page.evaluate("searchIndex")]
    for name in pages():
        anchors = visit(name).locator("[id]").evaluate_all("all => all.map(e => e.id)")
        offered = {unquote(anchor) for file, _, anchor in addresses if file == f"{name}.html"}
        assert offered - {*anchors} == {""}, name
