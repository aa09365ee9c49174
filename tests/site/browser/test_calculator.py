"""The cost calculator of step 09."""

import pytest

from tests.site.browser.looking import everywhere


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
