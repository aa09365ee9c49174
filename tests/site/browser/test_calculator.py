"""The prices of step 07, and the calculator of step 09."""

import pytest
from playwright.sync_api import expect

from tests.site.browser.looking import everywhere, intercept


@pytest.mark.parametrize(
    ("properties", "runs", "bill"), [(1, 1, "$0.0061"), (40, 52, "$12.74"), (9000, 365, "$20,121")]
)
def test_the_cost_sliders_multiply_the_price_of_a_packet(visit, properties, runs, bill):
    """2,000 fresh tokens at $1 a million, 1,000 cached at $0.10 and 805 out at $5: $0.006125."""
    page = visit("09-scenarios")
    page.select_option("[name=profile]", "winner/model")
    page.select_option("[name=model]", "claude-haiku-4-5")
    page.fill("[name=properties]", str(properties))
    page.fill("[name=runs]", str(runs))
    assert page.inner_text("#bill") == bill
    assert page.evaluate("chart.then(({view}) => view.signal('checks'))") == properties * runs


def test_the_calculator_shows_the_share_of_checks_that_make_a_call(visit):
    """One call for 62 packets, of 2,000 fresh tokens, 1,000 cached and 500 out: $0.0046."""
    page = visit(
        "09-scenarios", "?properties=620&runs=10&model=claude-haiku-4-5&profile=thrifty/hybrid"
    )
    working = "620 properties x 10 runs x 1/62 calls a check x $0.0046 a call"
    assert page.inner_text("#working") == working.replace("x", "\N{MULTIPLICATION SIGN}")
    assert page.inner_text("#bill") == "$0.46"


@everywhere
def test_the_calculator_takes_twelve_hotels_and_keeps_them_through_a_reload_and_back(visit):
    page = visit("09-scenarios")
    page.fill("[name=properties]", "12")
    page.locator("[data-for=runs]").press("Home")
    for come_back in (page.reload, lambda: visit("12-frameworks").go_back()):
        come_back()
        assert page.input_value("[name=properties]") == "12"
        assert page.input_value("[name=runs]") == "1"
        assert page.input_value("[data-for=runs]") == "0"
        assert page.inner_text("#working").startswith("12 properties \N{MULTIPLICATION SIGN} 1 run")
    page.fill("[name=properties]", "")
    assert page.inner_text("#bill") == "No figure"


def test_a_setting_in_the_address_that_no_control_can_hold_is_ignored(visit):
    page = visit("09-scenarios", "?properties=-3&runs=2&profile=gone&length=1")
    assert page.inner_text("#working").startswith("1,000 properties \N{MULTIPLICATION SIGN} 2 runs")
    assert page.inner_text("#bill").startswith("$")


@everywhere
def test_the_cost_chart_names_its_models_on_a_plain_load(visit):
    page = visit("09-scenarios")
    label = page.locator("#chart svg text", has_text="claude-haiku-4-5")
    assert label.bounding_box()["x"] >= page.locator("#chart svg").bounding_box()["x"]


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        *(
            ("properties", typed, "Properties: give a whole number from 1 to 1,000,000.")
            for typed in ("1e308", "", "0", "2.5")
        ),
        ("runs", "1e308", "Runs a year: give a whole number from 1 to 8,760."),
    ],
)
def test_a_number_out_of_range_gives_advice_and_no_figure_or_chart(visit, name, typed, advice):
    page = visit("09-scenarios")
    expect(page.locator("#chart svg")).to_be_visible()
    page.fill(f"[name={name}]", typed)
    assert page.inner_text(".bill").split() == f"No figure {advice}".split()
    expect(page.locator("#chart svg")).to_be_hidden()
    page.fill(f"[name={name}]", "12")
    expect(page.locator("#chart svg")).to_be_visible()


@pytest.mark.parametrize("visit", [("file", 320)], indirect=True)
def test_the_largest_bill_fits_a_phone(visit):
    page = visit("09-scenarios", "?properties=1000000&runs=8760")
    page.select_option("[name=profile]", index=page.locator("[name=profile] option").count() - 1)
    assert page.inner_text("#working").startswith("1,000,000 properties")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_bill_stands_without_a_chart_that_fails_to_load(visit):
    page = visit("09-scenarios")
    intercept(page, "vega.js", lambda route: route.abort())
    assert page.inner_text("#chart") == "The chart could not be loaded."
    assert page.inner_text("#bill").startswith("$")


def test_the_picture_of_cost_drivers_is_captioned_in_its_own_unit(visit):
    caption = visit("07-unit-cost").inner_text("#what-drives-the-cost figcaption")
    assert caption.startswith("Dollars for 1,000 calls")
