"""Every page opens with no network, fits its screen and links to what exists."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

from report.page import pages
from tests.site.browser.looking import off_screen
from tests.site.browser.runs import CANARY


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
