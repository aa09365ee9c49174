"""The whole site, rendered once into a temporary copy and opened from disk in Chromium."""

import os
import shutil
import subprocess
from dataclasses import replace
from itertools import product
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

from harness.paths import RESULTS_DIR, ROOT
from report.build import build
from report.pages import PAGES
from roommap.evaluation.citation import Thresholds
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.corpus_folder import load_corpus, write_corpus
from roommap.evaluation.run_store import load_run, save_run
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score
from tests.browser import chromium, program
from tests.evaluation.given import BROKEN, CORE_CORPUS, STANDARD, of_family
from tests.site.scripted import HOSTILE, HOSTILE_LINES, arm_run, with_ragged_quotes

CANARY = "the-environment-leaked"
RULES = load_run(RESULTS_DIR, "floors-core", "rules")
WINNER = arm_run("winner", "model", model="big")
RAGGED = with_ragged_quotes(arm_run("ragged", "model", misses=3, model="sloppy"))


def hostile_runs(root):
    """Hostile text in every field that a model, a server or a packet's author controls."""
    run = arm_run("hostile", "hybrid", model=HOSTILE, remark=HOSTILE, prompt=HOSTILE_LINES)
    first, second, *rest = run.entries
    answer = replace(first.answer, why=HOSTILE_LINES, citation=HOSTILE_LINES, position=HOSTILE)
    first = replace(first, answer=answer, reply=HOSTILE_LINES, message=HOSTILE_LINES)
    second = Entry(second.packet_id, outcome="failed", error=HOSTILE)
    yield replace(run, entries=[first, second, *rest], status="partial", stopped=HOSTILE)

    packet = replace(BROKEN[0], text=f"{BROKEN[0].text}  {HOSTILE}\n  ```\n  :::\n")
    write_corpus(Corpus([packet]), root / "data/mine")
    yield arm_run("mine", "rules", misses=1, corpus=load_corpus(root / "data/mine", STANDARD))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    quarto, root = program("quarto"), tmp_path_factory.mktemp("checkout")
    for folder in ("report", "data"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("train"))
    shutil.copy(ROOT / "_quarto.yml", root)
    attacked = load_run(RESULTS_DIR, "floors-injection", "rules")
    regressed = arm_run("regressed", "model", day=2, misses=20, model="once-good")
    once_good = arm_run("once-good", "model", misses=1, model="once-good")
    for run in (RULES, attacked, WINNER, RAGGED, once_good, regressed, *hostile_runs(root)):
        save_run(run, root / "results")
    build(root)
    environment = os.environ | {"SITE_CANARY": CANARY}
    done = subprocess.run([quarto, "render"], cwd=root, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return root / "_site"


@pytest.fixture
def visit(browser, site):
    """Opens pages with the network cut off. A request for it, or a script error, fails the test."""
    faults = []
    page = browser.new_page(offline=True)
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or faults.append(sent))

    def open_page(name, ending=""):
        page.goto((site / f"report/{name}.html").as_uri() + ending)
        return page

    yield open_page
    page.close()
    assert faults == []


def shown_cards(page):
    return page.locator("#cards > details:visible > summary > b").all_text_contents()


def test_every_page_opens_offline_fits_a_phone_and_has_no_dead_link(visit):
    anchors, links = {}, set()
    for name in PAGES:
        page = visit(name)
        page.set_viewport_size({"width": 375, "height": 700})
        if page.locator("#chart").count():
            page.wait_for_selector("#chart svg")
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), name
        assert page.evaluate("window.ran") is None, name
        assert CANARY not in page.content(), name
        anchors[urlsplit(page.url).path] = page.locator("[id]").evaluate_all(
            "e => e.map(x => x.id)"
        )
        links |= {*page.locator("[href], [src]").evaluate_all("e => e.map(x => x.href ?? x.src)")}
    links = [urlsplit(link) for link in links if not link.startswith("data:")]
    assert len(links) > 2 * len(PAGES)
    for link in links:
        assert link.scheme == "file", link
        assert Path(url2pathname(link.path)).is_file(), link
        assert not link.fragment or unquote(link.fragment) in anchors[link.path], link


def test_the_root_leads_to_the_verdict_and_fourteen_steps(visit, site):
    page = visit("grader")
    page.goto((site / "index.html").as_uri())
    assert page.inner_text(".headline") == "A model call beats the free code."
    assert page.locator(".tiles a").count() == 14


def test_the_board_filters_by_family_class_and_miss(visit):
    page, packets = visit("03-app-ui"), CORE_CORPUS.packets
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
    page.click(f"#by-family a[href*='family={packet.key.family}&missed=regressed']")
    page.wait_for_load_state()
    assert shown_cards(page) == [p.id for p in BROKEN[:20] if p.key.family == packet.key.family]
    card = page.locator(f"[id='core/{packet.id}']")
    card.locator("> summary").click()
    said = card.locator(".said", has_text="once-good")
    said.get_by_text("Raw reply").click()
    assert '"break_class": "none"' in said.locator(".reply").inner_text()


def test_a_linked_packet_opens_with_its_keyed_and_cited_lines_marked(visit):
    packet = of_family("duplicate")
    card = visit("03-app-ui", f"?family=quiet#core/{packet.id}").locator(".packet-card[open]")
    assert card.is_visible()
    assert card.locator("pre.packet").text_content() == packet.text
    lines = packet.text.split("\n")
    keyed = [f"{lines[number - 1]}\n" for number in packet.key.acceptable_lines]
    assert card.locator(".line.keyed").all_text_contents() == keyed
    cited = card.locator(".line:has([title='cited by rules'])")
    assert cited.text_content().strip() == packet.key.citation


def test_hostile_text_shows_as_typed(visit):
    page = visit("03-app-ui")
    first, second = (page.locator(f"[id='core/{p.id}']") for p in CORE_CORPUS.packets[:2])
    said = first.locator(".said", has_text="hybrid")
    for place in ("p.typed", "q.typed", ".reply"):
        assert said.locator(place).text_content() == HOSTILE_LINES
    assert HOSTILE in second.locator(".remark").all_text_contents()
    packet = page.locator("[id^='own '] pre.packet").text_content()
    assert packet.endswith(f"  {HOSTILE}\n  ```\n  :::\n")
    assert page.evaluate("window.ran") is None
    assert visit("05-prompt").locator("pre").all_text_contents().count(HOSTILE_LINES) == 3
    assert HOSTILE in visit("11-guardrails").inner_text("#run-history")


def test_the_citation_sliders_agree_with_the_scorer(visit):
    page, seen = visit("grader"), set()
    for coverage, precision in product((0, 0.25, 0.5, 0.6, 1), (0, 0.3, 0.5, 1)):
        page.fill("[name=coverage_min]", str(coverage))
        page.fill("[name=precision_min]", str(precision))
        for run in (RULES, RAGGED):
            scores = score(run, CORE_CORPUS, STANDARD, Thresholds(coverage, precision))
            counts = [str(scores.rate(name).k) for name in ("citation", "strict_citation", "right")]
            shown = page.locator(f"[data-run='{run.name}'] [data-measure]").all_text_contents()
            assert shown == counts, (run.name, coverage, precision)
            seen.add(tuple(counts))
        assert page.evaluate("chart.then(({view}) => view.signal('coverage_min'))") == coverage
    assert len(seen) > 10


@pytest.mark.parametrize(
    ("properties", "runs", "bill"), [(1, 1, "$0.0061"), (40, 52, "$12.74"), (9000, 365, "$20,121")]
)
def test_the_cost_sliders_multiply_the_price_of_a_packet(visit, properties, runs, bill):
    """2,000 fresh tokens at $1 a million, 1,000 cached at $0.10 and 805 out at $5: $0.006125."""
    page = visit("09-scenarios")
    page.select_option("[name=profile]", "model (big)")
    page.fill("[name=model]", str(page.evaluate("models.indexOf('claude-haiku-4-5')")))
    page.fill("[name=properties]", str(properties))
    page.fill("[name=runs]", str(runs))
    assert page.inner_text("#model-shown") == "claude-haiku-4-5"
    assert page.inner_text("#bill") == bill
    assert page.evaluate("chart.then(({view}) => view.signal('packets'))") == properties * runs


def test_the_board_keeps_its_filter_and_open_packet_through_a_reload_and_back(visit):
    page, packet = visit("03-app-ui"), BROKEN[3]
    page.select_option("[name=missed]", "regressed/model")
    page.click(f"[id='core/{packet.id}'] > summary")
    page.wait_for_url(f"**#core/{packet.id}")
    for come_back in (page.reload, lambda: visit("12-frameworks").go_back()):
        come_back()
        assert page.input_value("[name=missed]") == "regressed/model"
        assert shown_cards(page) == [each.id for each in BROKEN[:20]]
        assert page.locator(".packet-card[open]").get_attribute("id") == f"core/{packet.id}"


def test_the_calculator_takes_twelve_hotels_and_keeps_them_through_a_reload_and_back(visit):
    page = visit("09-scenarios")
    page.fill("[name=properties]", "12")
    page.fill("[name=runs]", "4")
    for come_back in (page.reload, lambda: visit("12-frameworks").go_back()):
        come_back()
        assert page.input_value("[name=properties]") == "12"
        assert (page.inner_text("#packets"), page.inner_text("#calls")) == ("48", "and 48 calls")
    page.fill("[name=properties]", "")
    assert page.inner_text("#bill") == "No figure"


def test_a_setting_in_the_address_that_no_control_can_hold_is_ignored(visit):
    page = visit("09-scenarios", "?properties=-3&runs=2&profile=gone&length=1")
    assert page.inner_text("#packets") == f"{int(page.input_value('[name=properties]')) * 2:,}"
    assert page.inner_text("#bill").startswith("$")


def test_the_cost_chart_names_its_models_on_a_plain_load(visit):
    page = visit("09-scenarios")
    label = page.locator("#chart svg text", has_text="claude-haiku-4-5")
    assert label.bounding_box()["x"] >= page.locator("#chart svg").bounding_box()["x"]
