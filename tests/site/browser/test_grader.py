"""The citation sliders."""

from itertools import product

from roommap.evaluation.citation import Thresholds
from roommap.evaluation.scoring import score
from tests.evaluation.given import CORE_CORPUS, STANDARD
from tests.site.browser.runs import RAGGED, RULES


def test_the_citation_sliders_agree_with_the_scorer(visit):
    page, seen = visit("grader"), set()
    for coverage, precision in product((0, 0.25, 0.5, 0.6, 1), (0, 0.3, 0.5, 1)):
        page.fill("[name=coverage_min]", str(coverage))
        page.fill("[name=precision_min]", str(precision))
        for run in (RULES, RAGGED):
            scores = score(run, CORE_CORPUS, STANDARD, Thresholds(coverage, precision))
            counts = [str(scores.rate(name).k) for name in ("citation", "strict_citation", "right")]
            shown = page.locator(f"[data-run='{run.name}']").all_text_contents()
            assert shown == counts, (run.name, coverage, precision)
            seen.add(tuple(counts))
        assert page.evaluate("chart.then(({view}) => view.signal('coverage_min'))") == coverage
    assert len(seen) > 10
