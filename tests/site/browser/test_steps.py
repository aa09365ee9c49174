"""What the steps' pages share: copying, and links to terms."""

import pytest
from playwright.sync_api import expect

from roommap.llm.instructions import built_in_instructions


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
