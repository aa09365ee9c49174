"""The site as readers get it, rendered from the committed results: its length, fit and words.

These tests hold whatever the results are, so none of them names a figure, a verdict or a set.
"""

import re
import shutil
import subprocess

import pytest

from harness.paths import RESULTS_DIR, ROOT
from report.build import build
from report.page import pages
from roommap.evaluation.run_store import load_runs
from tests.browser import program
from tests.site.scripted import TRADE_WORDS

MOST_WORDS = 10_000
MOST_WORDS_A_PAGE = 1_000
PHONE, NARROW_PHONE, SMALL_LAPTOP, DESK = 390, 320, 1024, 1280
SCREEN = 800


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    quarto, root = program("quarto"), tmp_path_factory.mktemp("published")
    unused = shutil.ignore_patterns("train", "app", "_generated")
    for folder in ("report", "data", "results", "bench"):
        shutil.copytree(ROOT / folder, root / folder, ignore=unused)
    shutil.copy(ROOT / "_quarto.yml", root)
    build(root)
    done = subprocess.run([quarto, "render"], cwd=root, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return root / "_site/report"


@pytest.fixture
def read(browser, published):
    page = browser.new_page(offline=True)

    def open_page(name, width=DESK, *, unfolded=False):
        page.set_viewport_size({"width": width, "height": SCREEN})
        page.goto((published / f"{name}.html").as_uri())
        if page.locator("#chart").count():
            page.wait_for_selector("#chart svg")
        if unfolded:
            page.locator("main .fold, main .items").evaluate_all(
                "all => all.forEach(fold => fold.open = true)"
            )
        return page

    yield open_page
    page.close()


def test_the_site_keeps_to_its_budget_of_unfolded_words(read):
    words = {name: len(read(name).inner_text("main").split()) for name in pages()}
    assert sum(words.values()) < MOST_WORDS, words
    assert max(words.values()) < MOST_WORDS_A_PAGE, words


def test_the_evals_page_is_a_few_screens_long_on_a_phone(read):
    assert read("06-evals", PHONE).evaluate("document.documentElement.scrollHeight") < 8 * SCREEN


@pytest.mark.parametrize("width", [NARROW_PHONE, SMALL_LAPTOP])
@pytest.mark.parametrize("name", pages())
def test_no_page_scrolls_sideways_and_no_table_hides_a_column(read, name, width):
    page = read(name, width, unfolded=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    too_wide = page.locator("main table:visible").evaluate_all(
        """all => all
        .filter(table => Math.max(table.scrollWidth, table.offsetWidth)
            > table.parentElement.clientWidth + 1)
        .map(table => table.innerText.slice(0, 60))"""
    )
    assert too_wide == []


def test_on_a_phone_every_cell_shows_the_heading_of_its_column(read):
    with_tables = set()
    for name in pages():
        cells = read(name, PHONE, unfolded=True).locator("main table:visible tbody tr > *")
        pairs = cells.evaluate_all(
            """all => all.filter(cell => cell.innerText.trim()).map(cell => [
                cell.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent,
                [cell, ...cell.children].map(e => getComputedStyle(e, "::before").content).join(),
            ])"""
        )
        lost = {top for top, shown in pairs if " ".join(top.split()) not in shown}
        assert lost == set(), name
        with_tables |= {name[:2]} if pairs else set()
    assert with_tables >= {"11", "12", "14"}


def test_the_home_page_takes_a_managers_questions_in_order(read):
    assert read("index").locator("main h2").all_inner_texts()[:4] == [
        "Try it on your files",
        "What it finds",
        "What you will have to read",
        "Whether to add a model",
    ]


def test_the_home_page_has_no_word_of_the_trade_and_no_run_id(read):
    page = read("index", unfolded=True)
    tooltips = page.locator("main [title]").evaluate_all("all => all.map(e => e.title)")
    text = " ".join([page.inner_text("body"), *tooltips])
    assert TRADE_WORDS.findall(text) == []
    assert {run.id for run in load_runs(RESULTS_DIR) if run.id in text} == set()


@pytest.mark.parametrize("name", ["10-threat-model", "11-guardrails"])
def test_the_operators_pages_do_without_band_series_and_gate(read, name):
    text = read(name, unfolded=True).inner_text("main")
    assert re.findall(r"\b(?:bands?|series|gate[sd]?)\b", text, re.IGNORECASE) == []


def test_the_threat_model_shows_the_attack_that_it_leads_with(read):
    page = read("10-threat-model")
    attack, example = page.inner_text(".lead-figure i"), page.locator("#the-strongest-attack")
    assert example.locator("h3").inner_text().lower().startswith(attack)
    assert example.locator("pre").first.inner_text().strip()
    before, after = example.locator(".fields").all_inner_texts()
    assert before != after


def test_every_count_of_misses_in_a_table_can_be_opened(read):
    counted = set()
    for name in pages():
        cells = (
            read(name)
            .locator("main td")
            .evaluate_all(
                """all => all.map(cell => [
                cell.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent.trim(),
                (cell.querySelector("summary") ?? cell).textContent.trim(),
                cell.querySelectorAll("a[href^='03-app-ui']").length,
            ])"""
            )
        )
        for heading, count, links in cells:
            if heading in ("Ahead on", "Behind on", "Missed", "False alarms", "Lost"):
                counted.add(heading)
                assert bool(links) == (count not in ("0", "")), (name, heading, count)
    assert counted >= {"Ahead on", "Behind on", "Missed", "False alarms"}


def test_every_link_to_a_card_finds_it_on_the_board(read):
    links = set()
    for name in pages().keys() - {"03-app-ui"}:
        found = read(name).locator("main a[href^='03-app-ui.html']")
        links |= set(found.evaluate_all("all => all.map(a => a.getAttribute('href'))"))
    cards = set(read("03-app-ui").locator("#cards > details").evaluate_all("e => e.map(c => c.id)"))
    linked = {link.partition("#")[2] for link in links if "?" not in link and "/" in link}
    assert linked
    assert linked - cards == set()


def test_the_board_shows_as_many_cards_as_a_run_is_ahead_or_behind_on(read):
    page = read("06-evals")
    links = page.locator("main a[href*='right=']").evaluate_all(
        "all => all.map(a => [a.href, a.textContent])"
    )
    assert links
    for address, count in links:
        page.goto(address)
        assert page.inner_text("#shown") == count, address
