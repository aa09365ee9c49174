"""report.html, opened from disk in Chromium at desktop and phone width."""

import openpyxl
import pytest
from hotel import CRS, MAPPINGS, PMS, check_exports, edit, for_properties

from tests.browser import chromium

HOTELS = [f"H{number}" for number in range(1, 401)]
THREE_BREAKS = edit(MAPPINGS.replace("TT", "D").replace("2 singles", "2Q"), "GDS,K", "net", "gross")
LONG = "W" * 2_000
ARABIC = "\u063a\u0631\u0641\u0629 \u0628\u062d\u0631"
AWKWARD = {
    "crs": f"Code,Kind,Name,Beds\n101,room,{ARABIC},1 king\n{LONG},room,,K\nOLD,room,,K\n",
    "pms": f"Room Type,Beds\n101,K\n{LONG},K\nOLD,2T\n",
    "mappings": (
        f"Channel,Room ID,Room Name,Room Code,Beds,{LONG}\n"
        f"WEB,{ARABIC},{ARABIC} 2,101,2 singles,x\n"
        f"WEB,{LONG},</script><img src=x onerror=ran=1>\u202e,{LONG},2Q,x\n"
    ),
    "waivers": (
        "id,reason,expiry\nunmapped*,Retiring,2999-01-01\n"
        "orphan*,Never needed,2999-01-01\n*,Long ago,2020-01-01\n"
    ),
}
LEFT_EDGES = """sentence => {
  const edges = [], walker = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
  sentence.style.whiteSpace = "nowrap";
  while (walker.nextNode()) {
    for (const { index } of walker.currentNode.data.matchAll(/[a-z]|"/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      edges.push(range.getBoundingClientRect().left);
    }
  }
  return edges;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    """In "estate", 1,199 breaks: H400's tax is fixed since the week before, and H399's is new."""
    folder = tmp_path_factory.mktemp("checks")
    masters = {"crs": for_properties(CRS, *HOTELS), "pms": for_properties(PMS, *HOTELS)}
    for out, right, previous in (("before", "H399", None), ("estate", "H400", folder / "before")):
        mappings = edit(for_properties(THREE_BREAKS, *HOTELS), f"{right},GDS,K", "gross", "net")
        check_exports(folder, **masters, mappings=mappings, previous=previous, out=folder / out)
    check_exports(folder, **AWKWARD, out=folder / "awkward")
    return folder


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
def visit(browser, checks, request):
    faults = []
    page = browser.new_page(offline=True, viewport={"width": request.param, "height": 700})
    page.on("pageerror", lambda fault: faults.append(fault))

    def open_page(name, ending=""):
        page.goto((checks / name / "report.html").as_uri() + ending)
        return page

    yield open_page
    page.close()
    assert faults == []


def hotels_in(page, section="breaks"):
    return page.locator(f"#{section} .row a").all_text_contents()


def test_choices_are_exact_reach_every_break_and_are_kept_in_the_address(visit):
    page = visit("estate")
    assert "The first 100 of 1,199" in page.inner_text("#breaks .count")
    page.get_by_label("Hotel").select_option("H39")
    assert hotels_in(page) == ["H39"] * 3
    page.get_by_label("Channel").select_option("GDS")
    page.get_by_label("Class").select_option("tax treatment drift")
    page.reload()
    assert (hotels_in(page), page.input_value("#channel")) == (["H39"], "GDS")
    assert hotels_in(visit("estate", "?history=new")) == ["H399"]
    assert hotels_in(visit("estate", "?history=fixed"), "fixed") == ["H400"]
    assert hotels_in(visit("estate", "?words=gross+h398")) == ["H398"]
    assert hotels_in(visit("estate", "?hotel=H")) == []
    page.get_by_role("button", name="Clear").click()
    page.wait_for_url("**/report.html")
    page.locator("#breaks").get_by_role("button", name="Show more").click()
    assert len(hotels_in(page)) == 500


def test_links_lead_between_sections_and_keep_the_choices(visit):
    page = visit("estate", "?channel=WEB")
    page.locator("nav").get_by_role("link", name="Properties").click()
    assert page.url.endswith("?channel=WEB#properties")
    assert 0 <= page.locator("#properties h2").bounding_box()["y"] < 200
    assert "RM-5: the rule for when" in page.inner_text("#properties")
    page.locator("#properties").get_by_role("link", name="H7", exact=True).click()
    page.wait_for_url("**?hotel=H7#breaks")
    assert hotels_in(page) == ["H7"] * 3


def test_the_page_holds_every_cell_of_the_workbook(visit, checks):
    shown = visit("awkward").inner_text("body").replace("_", " ")
    book = openpyxl.load_workbook(checks / "awkward/breaks.xlsx")
    lines = {
        line.replace("_", " ").replace("\u202e", "")
        for sheet in book
        for row in sheet.iter_rows(min_row=book["Summary"].max_row if sheet is book.active else 2)
        for cell in row
        for line in str(cell.value or "").splitlines()
    }
    assert {line for line in lines if line not in shown} == set()
    for fact in ("No channel maps room OLD", "orphan* is unused", "* is expired", "pms.csv:2"):
        assert fact in shown


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_long_string_stays_within_the_page_and_markup_stays_text(visit, media):
    page = visit("awkward")
    page.emulate_media(media=media)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    lists = page.locator(".rows" if media == "print" else ".rows:has(.cards)")
    assert lists.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)


def test_arabic_and_direction_marks_leave_the_sentence_in_order(visit):
    sentences = visit("awkward").locator("#breaks .sentence").all()
    assert len(sentences) == 2
    for sentence in sentences:
        edges = sentence.evaluate(LEFT_EDGES)
        assert edges == sorted(edges)


def test_without_scripts_the_first_rows_are_still_shown(browser, checks):
    page = browser.new_page(java_script_enabled=False)
    page.goto((checks / "estate/report.html").as_uri())
    assert page.locator("#breaks tr").count() == 101
    page.close()
