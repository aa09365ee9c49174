"""The home page."""

from playwright.sync_api import expect

from tests.site.browser.looking import opened


def test_the_root_leads_to_the_verdict_and_fourteen_steps(visit, site):
    page = visit("grader")
    page.goto((site / "index.html").as_uri())
    assert (
        page.inner_text(".headline")
        == "Start with the free check. A model beats it on the core corpus."
    )
    assert "A model wins on the core corpus" in page.inner_text("#verdict")
    assert page.locator(".tiles a").count() == 14


def test_the_home_page_and_step_03_lead_to_the_check(visit):
    for name in ("index", "03-app-ui"):
        page = visit(name)
        page.locator("main a").first.click()
        expect(page.get_by_role("button", name="Try the example")).to_be_visible()


def test_a_miss_on_the_home_page_leads_to_a_hotel_that_says_why_and_marks_its_note(visit):
    page = visit("index")
    page.click("a[href*='cause=sent+to+review&where=note']")
    page.wait_for_url("**/03-app-ui.html*")
    page.locator("#cards > details:visible > summary").first.click()
    card = opened(page)
    why = card.locator(".why", has_text="Only sent to review").first.inner_text()
    lines = card.locator(".deciding").evaluate_all("all => all.map(e => e.dataset.line)")
    assert any(f"notes.csv:{line} " in why for line in lines)


def test_the_prices_of_the_harms_can_be_changed_and_stay_in_the_address(visit):
    page = visit("index")

    def harm():
        return " ".join(page.locator(".harm").first.text_content().split())

    assert harm() == "+$2.00 worse, +$2.00 to +$2.00"
    page.fill("[name=review_item]", "7.5")
    page.reload()
    assert harm() == "+$7.50 worse, +$7.50 to +$7.50"
    page.fill("[name=review_item]", "0")
    assert harm() == "$0.00 not settled, $0.00 to $0.00"
