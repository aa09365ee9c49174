"""Editing a packet on the board."""

from tests.browser import PATIENCE
from tests.evaluation.given import CORE_CORPUS
from tests.loopback import CLEAN_ANSWER, KEY, PRICED_MODEL, ModelServer
from tests.site.scripted import HOSTILE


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
