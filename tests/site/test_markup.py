import html
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from report.markup import inert
from tests.site.scripted import HOSTILE_LINES


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"])))
@example(HOSTILE_LINES)
def test_inert_text_holds_no_syntax_and_reads_back_the_same(text):
    escaped = str(inert(text))
    assert not re.search(r"[!-/:-@\[-`{-~\n]", re.sub(r"&#\d+;", "", escaped))
    assert html.unescape(escaped) == text


def test_half_a_surrogate_pair_cannot_stop_the_build():
    assert html.unescape(str(inert("a\ud83db"))) == "a?b"
