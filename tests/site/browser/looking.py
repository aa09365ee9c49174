"""What several tests look for on a page."""

from itertools import product

import pytest

everywhere = pytest.mark.parametrize(
    "visit", [*product(("file", "served"), (1280, 390))], ids=str, indirect=True
)
file_and_served = pytest.mark.parametrize(
    "visit", [("file", 1280), ("served", 1280)], ids=str, indirect=True
)


def intercept(page, file, handler):
    """On a page that was opened from disk, a route holds only from the next load."""
    page.route(f"**/{file}", handler)
    page.reload()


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
