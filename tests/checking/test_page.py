"""report.html, opened from disk in Chromium at desktop and phone width."""

import json

import openpyxl
import pytest
from hotel import CRS, MAPPINGS, PMS, answer, check_exports, edit, for_properties

from roommap.outputs import page as report_page
from tests.browser import chromium

HOTELS = [f"H{number}" for number in range(1, 101)]
THREE_BREAKS = edit(MAPPINGS.replace("TT", "D").replace("2 singles", "2Q"), "GDS,K", "net", "gross")
LONG = "W" * 2_000
ROOM, SEA = "\u063a\u0631\u0641\u0629", "\u0628\u062d\u0631"
ARABIC = f"{ROOM} 2 Deluxe {SEA}"
AWKWARD = {
    "crs": (
        f"Code,Kind,Name,Beds\n101,room,{ROOM},1 king\n{LONG},room,,K\nOLD,room,,K\n"
        "SUP,room,Chambre Supérieure,K\n"
    ),
    "pms": f"Room Type,Beds\n101,K\n{LONG},K\nOLD,2T\nSUP,K\n",
    "mappings": (
        f"Channel,Room ID,Room Name,Room Code,Beds,{LONG}\n"
        f"WEB,7,{ARABIC},101,2 singles,x\n"
        f"WEB,{LONG},</script><img src=x onerror=ran=1>\u202e,{LONG},2Q,x\n"
    ),
    "waivers": (
        "id,reason,expiry\nunmapped*/OLD,Retiring,2999-01-01\n"
        "orphan*,Never needed,2999-01-01\n*,Long ago,2020-01-01\n"
    ),
}
LEFT_EDGES = """(sentence, words) => words.map((word) => {
  sentence.style.whiteSpace = "nowrap";
  const walker = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const range = new Range(), at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""
SPLIT_WORDS = """() => {
  const split = [], walker = document.createTreeWalker(report, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/[\\w,]+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) split.push(word[0]);
    }
  }
  return split;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def estate(tax_is_right_at):
    """Three problems at each hotel but one, and a question that H1 and H7 share."""
    mappings = for_properties(THREE_BREAKS, *HOTELS)
    mappings = edit(mappings, f"{tax_is_right_at},GDS,K", "gross", "net")
    for hotel in ("H1", "H7"):
        mappings = edit(mappings, f"{hotel},GDS,T", "net", "Tarif B")
    masters = {"crs": for_properties(CRS, *HOTELS), "pms": for_properties(PMS, *HOTELS)}
    return masters | {"mappings": mappings}


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    """In "estate", H100's tax is fixed since the week before, H99's is new and H98's accepted."""
    folder = tmp_path_factory.mktemp("checks")
    before = check_exports(folder, **estate("H99"), out=folder / "before")
    [tax] = (p for p in before["problems"] if p["items"][0].startswith("tax_treatment_drift/H98/"))
    answer(folder / "before/breaks.xlsx", tax["id"], "accepted")
    check_exports(folder, **estate("H100"), previous=folder / "before", out=folder / "estate")
    check_exports(folder, **AWKWARD, out=folder / "awkward")
    return folder


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def visit(browser, checks, request):
    faults = []
    page = browser.new_page(offline=True, viewport={"width": request.param, "height": 700})
    page.on("pageerror", lambda fault: faults.append(fault))

    def open_page(name, ending=""):
        page.goto((checks / name / "report.html").as_uri() + ending)
        page.get_by_text("Opening the pictures").wait_for(state="detached")
        return page

    yield open_page
    page.close()
    assert faults == []


def hotels_in(page):
    return page.locator("article:visible a.hotel").all_text_contents()


def choice(page, name):
    return page.locator(f".choices [name={name}]")


@pytest.mark.parametrize(
    ("ending", "headline", "count"),
    [("", "299 open problems across 100 hotels", 299), ("?hotel=H7", "4 open problems at H7", 4)],
)
def test_the_headline_the_tab_and_the_tiles_give_one_count(visit, ending, headline, count):
    page = visit("estate", ending)
    assert page.inner_text("h1") == headline
    assert page.inner_text("nav a[aria-current]") == f"Problems {count}"
    assert sum(map(int, page.locator(".tile b").all_text_contents())) == count


def test_choices_are_exact_and_reach_every_problem(visit):
    page = visit("estate")
    assert "The first 50 of 299" in page.inner_text("main")
    page.get_by_role("button", name="Show more").click()
    assert len(hotels_in(page)) == 250
    choice(page, "hotel").select_option("H9")
    assert hotels_in(page) == ["H9"] * 3
    choice(page, "channel").select_option("GDS")
    page.get_by_role("button", name="Money or terms").click()
    page.reload()
    assert (hotels_in(page), choice(page, "channel").input_value()) == (["H9"], "GDS")
    assert hotels_in(visit("estate", "?history=new")) == ["H99"]
    assert hotels_in(visit("estate", "?view=closed")) == ["H100"]
    assert hotels_in(visit("estate", "?words=gross+h97")) == ["H97"]
    assert visit("estate", "?hotel=H").inner_text("h1") == "H was not checked"
    assert hotels_in(page) == []


def test_back_and_forward_change_the_page_with_the_address(visit):
    page = visit("estate")
    page.get_by_role("link", name="Hotels").click()
    page.get_by_role("link", name="H1", exact=True).first.click()
    choice(page, "words").press_sequentially("gross")
    assert (page.inner_text("h1"), hotels_in(page)) == ("4 open problems at H1", ["H1"])
    page.go_back()
    assert (choice(page, "words").input_value(), hotels_in(page)) == ("", ["H1"] * 4 + ["H7"])
    page.go_back()
    page.get_by_text("The mapping standard's answer").click()
    assert "RM-5: the rule for when" in page.inner_text("main")
    assert choice(page, "hotel").input_value() == ""
    page.go_forward()
    assert hotels_in(page) == ["H1"] * 4 + ["H7"]


def test_a_shared_question_shows_at_each_of_its_hotels_with_its_choices(visit):
    counts = [
        visit("estate", f"?hotel={hotel}").locator("article.question").count()
        for hotel in ("H1", "H2", "H7")
    ]
    assert counts == [1, 0, 1]
    options = visit("estate", "?harm=question").locator("article option").all_text_contents()
    assert options == ["undecided", "inclusive", "exclusive", "not a problem"]


def test_a_decided_problem_stays_in_sight_folded(visit):
    page = visit("estate", "?hotel=H98")
    assert hotels_in(page) == ["H98"] * 2
    page.get_by_text("1 decided problem").click()
    assert page.locator(".folded select").input_value() == "accepted"


def test_files_and_rows_are_one_step_from_the_sentence(visit):
    card = visit("estate", "?hotel=H1&harm=wrong_terms").locator("article")
    assert "mappings.csv" not in card.inner_text()
    card.get_by_text("Evidence").click()
    card.get_by_text("mappings.csv:5").wait_for()


def test_an_unflagged_room_is_looked_up_by_keyboard(visit):
    page = visit("estate", "?view=picture&hotel=H3&channel=WEB&words=king")
    [cell] = page.locator(".picture button").all()
    assert "in step" in cell.inner_text()
    cell.press("Enter")
    beds = page.locator("dialog tr", has_text="Beds").locator("td")
    assert beds.all_text_contents() == ["1 King Bedagrees", "1 king", "Kagrees"]
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")


def test_decisions_made_on_the_page_are_read_by_the_next_check(visit, checks, tmp_path):
    page = visit("estate", "?hotel=H1")
    tax = page.locator("article.wrong_terms")
    tax.locator("select").select_option("accepted")
    tax.get_by_label("Until").fill("2999-01-31")
    tax.get_by_label("Comment").fill('=gross, "by contract"')
    page.locator("article.question select").select_option("exclusive")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "1/decisions.csv")
    (tmp_path / "1/result.json").write_bytes((checks / "estate/result.json").read_bytes())
    result = check_exports(tmp_path, **estate("H100"), previous=tmp_path / "1")
    assert result["answers"] == {"synonyms.tax.tarif b": "exclusive"}
    assert [(p["state"], p["until"], p["comment"]) for p in result["problems"] if p["comment"]] == [
        ("decided", "2999-01-31", '=gross, "by contract"')
    ]


def test_the_page_holds_every_cell_of_the_workbooks_lists(visit, checks):
    shown = ""
    for view in ("", "hotels", "about"):
        page = visit("awkward", f"?view={view}")
        for summary in (
            page.locator(".folded > summary").all() + page.locator("article summary").all()
        ):
            summary.click()
        page.wait_for_function("!document.querySelector('.evidence:not(:has(.item))')")
        shown += page.inner_text("body")
    book = openpyxl.load_workbook(checks / "awkward/breaks.xlsx")
    lines = {
        line.replace("\u202e", "")
        for name in ("Breaks", "Suspects", "Needs review", "Waived", "Coverage", "Inputs")
        for row in list(book[name].values)[1:]
        for cell in row
        for line in str(cell or "").splitlines()
    }
    assert {line for line in lines if line not in shown} == set()
    for fact in ("No channel maps room OLD", "orphan* is unused", "* is expired", "pms.csv:2"):
        assert fact in shown


@pytest.mark.parametrize("view", ["", "picture", "about"])
def test_a_long_string_stays_within_the_page_and_markup_stays_text(visit, view):
    page = visit("awkward", f"?view={view}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)


def test_an_arabic_name_reads_from_the_right_within_an_english_sentence(visit):
    sentence = visit("awkward", "?words=deluxe").locator(".sentence")
    edges = sentence.evaluate(LEFT_EDGES, ["WEB", "7", SEA, "Deluxe", "2", ROOM, "shows", "101"])
    assert edges == sorted(edges)


@pytest.mark.parametrize("words", ["superieure", "SUPÉRIEURE"])
def test_search_needs_no_accents(visit, words):
    assert visit("awkward", f"?words={words}").locator("article").count() == 1


@pytest.mark.parametrize("view", ["", "picture", "closed", "hotels", "about"])
def test_on_a4_everything_fits_and_no_word_is_split(browser, checks, view):
    page = browser.new_page(viewport={"width": 688, "height": 1000})  # 21 cm, less the margins
    page.goto((checks / "estate/report.html").as_uri() + f"?view={view}&hotel=H100")
    page.get_by_text("Opening the pictures").wait_for(state="detached")
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(SPLIT_WORDS) == []
    page.close()


def test_printing_draws_the_whole_list(browser, checks):
    page = browser.new_page()
    page.goto((checks / "estate/report.html").as_uri())
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("article:visible").count() == 300
    page.close()


def test_another_page_can_mount_the_list_and_update_it(browser, checks):
    html = (checks / "awkward/report.html").read_text("utf-8")
    payload = json.loads(html.split('type="application/json">')[1].split("</script>")[0])
    page = browser.new_page()
    page.set_content(f'<div id="own" class="roommap"></div><script>{report_page.script()}</script>')
    page.evaluate("payload => void (window.list = mountReport(own, payload))", payload)
    assert (page.inner_text("h1"), page.locator("form.decide").count()) == (
        *("3 open problems at your hotel", 0),
    )
    page.evaluate("payload => list.update({...payload, problems: []})", payload)
    assert page.inner_text("h1") == "No open problems at your hotel"
    page.close()


def test_without_scripts_the_first_problems_are_still_shown(browser, checks):
    page = browser.new_page(java_script_enabled=False)
    page.goto((checks / "estate/report.html").as_uri())
    assert page.locator("ol li").count() == 100
    page.close()
