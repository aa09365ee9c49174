"""The whole site, rendered once into a temporary copy and opened in Chromium."""

import os
import shutil
import subprocess
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from harness.paths import RESULTS_DIR, ROOT
from report.app.build import build as build_app
from report.build import build
from report.page import pages
from roommap.evaluation.citation import Thresholds
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.corpus_folder import load_corpus, write_corpus
from roommap.evaluation.run_store import load_run, save_run
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score
from roommap.llm.instructions import built_in_instructions
from tests.browser import PATIENCE, chromium, program
from tests.evaluation.given import BROKEN, CORE_CORPUS, STANDARD, of_family
from tests.loopback import CLEAN_ANSWER, KEY, PRICED_MODEL, ModelServer
from tests.site.scripted import HOSTILE, HOSTILE_LINES, arm_run, with_ragged_quotes

CANARY = "the-environment-leaked"
RULES = load_run(RESULTS_DIR, "floors-core", "rules")
WINNER = arm_run("winner", "model", model="big")
ON_HOTELS = load_run(RESULTS_DIR, "floors-field", "reader")
NAGGING = replace(
    ON_HOTELS,
    id="nagging",
    arm="cascade",
    model="big",
    entries=[replace(entry, review=[*entry.review, "nowhere:1"]) for entry in ON_HOTELS.entries],
)
"""The free check, with one more item to review at every hotel."""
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
        unused = shutil.ignore_patterns("train", "app")
        shutil.copytree(ROOT / folder, root / folder, ignore=unused)
    shutil.copy(ROOT / "_quarto.yml", root)
    attacked = load_run(RESULTS_DIR, "floors-injection", "rules")
    regressed = arm_run("regressed", "model", day=2, misses=20, model="once-good")
    once_good = arm_run("once-good", "model", misses=1, model="once-good")
    thrifty = arm_run("thrifty", "hybrid", model="big")
    uncalled = [replace(entry, tokens=None, price=None) for entry in thrifty.entries[1:]]
    thrifty = replace(thrifty, entries=[thrifty.entries[0], *uncalled])
    scripted = (WINNER, RAGGED, once_good, regressed, thrifty, *hostile_runs(root))
    for run in (RULES, ON_HOTELS, NAGGING, attacked, *scripted):
        save_run(run, root / "results")
    build(root)
    environment = os.environ | {"SITE_CANARY": CANARY}
    done = subprocess.run([quarto, "render"], cwd=root, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    build_app(root / "_site/check")
    return root / "_site"


@pytest.fixture(scope="module")
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


everywhere = pytest.mark.parametrize(
    "visit", [*product(("file", "served"), (1280, 390))], ids=str, indirect=True
)


@pytest.fixture
def visit(browser, site, served, request):
    """Opens pages. A request for anything but the site, or a script error, fails the test."""
    how, width = getattr(request, "param", ("file", 1280))
    home, faults = served if how == "served" else site.as_uri(), []
    page = browser.new_page(offline=how == "file", viewport={"width": width, "height": 800})
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith((home, "data:")) or faults.append(sent))

    def open_page(name, ending=""):
        page.goto(f"{home}/report/{name}.html{ending}")
        return page

    yield open_page
    page.close()
    assert faults == []


def shown_cards(page):
    return page.locator("#cards > details:visible > summary > b").all_text_contents()


def opened(page):
    page.wait_for_selector(".item[open] .listing")
    return page.locator(".item[open]")


def off_screen(page):
    return page.locator("main :is(table, pre, figure, .scroll, form):visible").evaluate_all(
        """all => all
        .filter(e => e.scrollWidth > e.clientWidth + 1 || e.offsetWidth > innerWidth)
        .map(e => e.innerText.slice(0, 40))"""
    )


@pytest.mark.parametrize("visit", [("file", 390)], indirect=True)
def test_every_page_opens_offline_fits_a_phone_and_has_no_dead_link(visit):
    anchors, links = {}, set()
    for name in pages():
        page = visit(name)
        if page.locator("#chart").count():
            page.wait_for_selector("#chart svg")
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert off_screen(page) == [], name
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), name
        assert page.evaluate("window.ran") is None, name
        assert CANARY not in page.content(), name
        anchors[urlsplit(page.url).path] = page.locator("[id]").evaluate_all(
            "e => e.map(x => x.id)"
        )
        links |= {*page.locator("[href], [src]").evaluate_all("e => e.map(x => x.href ?? x.src)")}
    links = [urlsplit(link) for link in links if not link.startswith("data:")]
    assert len(links) > 2 * len(pages())
    for link in links:
        assert link.scheme == "file", link
        assert Path(url2pathname(link.path)).is_file(), link
        assert not link.fragment or unquote(link.fragment) in anchors[link.path], link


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


def test_a_packet_is_edited_and_decided_again_and_put_to_ones_own_model(browser, served):
    packet = next(each for each in CORE_CORPUS.packets if is_clean_and_has_no_notes(each))
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(f"{served}/report/03-app-ui.html?corpus=core#core/{packet.id}")
    editor = page.locator(".item[open] .editor")

    def press(words, shown_in):
        editor.get_by_role("button", name=words).click()
        editor.locator(f"{shown_in}:not([aria-busy]):not(:empty)").wait_for()
        return editor.locator(shown_in).inner_text()

    editor.get_by_role("button", name="Edit this packet").click()
    assert press("Decide again", ".outcome").split()[:4] == ["none", "0", "rows", "IN-STEP"]
    before, _, after = packet.text.rpartition("occ ")
    editor.get_by_label("The packet").fill(f"{before}occ 9{after[1:]}")
    decided = press("Decide again", ".outcome")
    assert decided.split()[:3] == ["product_mismatch", "1", "row"]
    assert f"See line {before.count(chr(10)) + 1}." in decided

    with ModelServer() as server:
        editor.get_by_text("Ask your own model").click()
        editor.get_by_label("Address").fill(server.base_url)
        editor.get_by_label("Key").fill(KEY)

        def ask(provider, *script):
            server.script, server.requests = list(script), []
            editor.get_by_label("Protocol").select_option(provider)
            editor.get_by_label("Model", exact=True).fill(PRICED_MODEL[provider])
            estimate = press("Show the prompt", ".estimate")
            assert "costs at most $0." in estimate
            assert server.requests == []
            reply = press("Send it to 127.0.0.1", ".reply")
            assert server.requests[0].message in estimate
            return reply

        reply = ask("openai-compatible", "no schema")  # which is sent again without the schema
        assert CLEAN_ANSWER in reply
        assert "wrong: break count, break class" in reply
        assert [sent.headers["authorization"] for sent in server.requests] == [f"Bearer {KEY}"] * 2

        editor.get_by_label("The packet").fill("no packet")
        assert packet.file in press("Decide again", ".outcome")
        editor.get_by_role("button", name="Undo my edits").click()
        server.answer = lambda _: CLEAN_ANSWER.replace("NO-ACTION", HOSTILE.replace('"', "'"))
        reply = ask("anthropic")
        assert "Before the recheck it said IN-STEP" in reply
        assert editor.locator(".grade").inner_text() == "right against the key."
        assert server.requests[0].headers["x-api-key"] == KEY

        assert KEY not in ask("anthropic", "401")
        assert "must not redirect" in ask("anthropic", "redirect")
        assert len(server.requests) == 1
    kept = page.evaluate("async () => [location.href, {...localStorage}, {...sessionStorage}]")
    assert KEY not in str(kept)
    assert page.evaluate("indexedDB.databases()") == []
    assert page.evaluate("window.ran") is None
    page.close()


def is_clean_and_has_no_notes(packet):
    is_clean = packet.key.break_class == "none" and packet.register_state == "certified"
    return is_clean and "PRODUCT NOTES\n\n" in packet.text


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


def test_hostile_text_shows_as_typed(visit):
    page = visit("03-app-ui", f"#core/{CORE_CORPUS.packets[0].id}")
    opened(page)
    first, second = (page.locator(f"[id='core/{p.id}']") for p in CORE_CORPUS.packets[:2])
    said = first.locator(".said", has_text="run hostile")
    for place in ("p.typed", "q.typed", "pre"):
        assert said.locator(place).text_content() == HOSTILE_LINES
    second.locator("> summary").click()
    assert second.locator(".remark.typed").text_content() == HOSTILE
    page.select_option("[name=corpus]", "mine")
    page.click("[id^='mine/'] > summary")
    packet = page.locator("[id^='mine/'] .listing").text_content()
    page.fill("#search input", "onerror")
    assert "<img src=x onerror=" in page.locator("#search a").first.inner_text()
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
            shown = page.locator(f"[data-run='{run.name}']").all_text_contents()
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


@pytest.mark.parametrize("visit", [("served", 390)], indirect=True)
def test_a_prompt_can_be_copied(visit):
    page = visit("05-prompt")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(".copyable button:visible").first.click()
    expect(page.locator(".copyable button:visible").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == built_in_instructions().notes


def test_a_term_links_to_its_meaning_where_it_is_first_used(visit):
    page = visit("10-threat-model")
    page.click("a.term[href$='#recheck']")
    assert "works out its position and action again" in page.inner_text(":target")
