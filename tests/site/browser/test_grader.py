"""The citation sliders."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from roommap.evaluation.citation import Thresholds
from roommap.evaluation.scoring import score
from tests.evaluation.given import CORE_CORPUS, STANDARD
from tests.site.browser.runs import RAGGED, RULES
from tests.site.scripted import FLOOR, said


def test_the_citation_sliders_agree_with_the_scorer(visit):
    page, seen = visit("grader"), set()
    for coverage, precision in product((0, 25, 50, 60, 100), (0, 30, 50, 100)):
        page.fill("[name=coverage]", str(coverage))
        page.fill("[name=precision]", str(precision))
        for run in (RULES, RAGGED):
            scores = score(run, CORE_CORPUS, STANDARD, Thresholds(coverage / 100, precision / 100))
            counts = [str(scores.rate(name).k) for name in ("citation", "strict_citation", "right")]
            shown = page.locator(f"[data-run='{run.name}']").all_text_contents()
            assert shown == counts, (run.name, coverage, precision)
            seen.add(tuple(counts))
        drawn = page.evaluate("chart.then(({view}) => view.signal('coverage_min'))")
        assert drawn == coverage / 100
    assert len(seen) > 10


def test_the_boxes_hold_the_percentages_that_the_page_speaks_of(visit):
    page = visit("grader")
    typed = [page.input_value(f"[name={name}]") for name in ("coverage", "precision")]
    assert page.inner_text(".lead-figure strong") == "{}% and {}%".format(*typed)


@pytest.mark.parametrize("typed", ["0.6", "101", "-1", ""])
def test_a_threshold_that_is_no_whole_percentage_is_explained(visit, typed):
    page = visit("grader")
    page.fill("[name=precision]", typed)
    expect(page.locator("#fault")).to_have_text(
        "Least precision (%): give a whole number from 0 to 100."
    )
    expect(page.locator("#chart")).to_be_hidden()
    page.fill("[name=precision]", "30")
    expect(page.locator("#fault")).to_be_empty()
    expect(page.locator("#chart svg")).to_be_visible()


@pytest.mark.parametrize("visit", [("file", 320)], indirect=True)
def test_on_a_phone_the_row_that_moves_is_on_screen_with_the_sliders(visit):
    page = visit("grader")
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#thresholds").evaluate("e => e.scrollIntoView({behavior: 'instant'})")
    first = page.locator("[data-measure]").first
    expect(first).to_be_in_viewport()
    assert "made up" in page.locator("tr:has([data-measure])").first.inner_text()
    before = int(first.inner_text())
    page.locator("[data-for=coverage]").press("End")
    assert int(first.inner_text()) < before
    expect(page.locator(f"[data-run='{RAGGED.name}']").first).to_be_visible()
    expect(page.locator(f"[data-run='{RULES.name}']").first).to_be_hidden()


def test_the_worked_example_is_a_partial_quote_whose_sums_can_be_checked(visit):
    section = visit("grader").locator("#one-worked-row")
    line, quote = section.locator(".quoted").all_text_contents()
    in_line, in_quote = section.locator(".keyed").all_text_contents()
    assert line != quote
    assert in_line == in_quote != ""
    text = section.inner_text()
    assert f"Coverage is {len(in_line)}/{len(line)}" in text
    assert f"precision is {len(in_line)}/{len(quote)}" in text
    assert f"run {RAGGED.id}" in text


def test_with_no_partial_quote_on_record_the_example_is_made_up_and_says_so(study_with):
    worked = said(study_with(FLOOR), "grader", "worked")
    assert "made up for this page" in worked
    assert FLOOR.arm not in worked
    shared, line, quote = re.search(r"is (\d+)/(\d+) .* is \1/(\d+)", worked).groups()
    assert 0 < int(shared) < min(int(line), int(quote))
