"""Text from a model, a server or a packet is shown, and never run."""

from tests.evaluation.given import CORE_CORPUS
from tests.site.browser.looking import opened
from tests.site.scripted import HOSTILE, HOSTILE_LINES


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
