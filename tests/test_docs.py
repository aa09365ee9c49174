import re
from dataclasses import replace

import pytest

from harness import doc_figures
from harness.doc_figures import BLOCKS, MARKED, pages, with_figures
from harness.paths import ROOT


def test_the_figures_are_those_of_the_records():
    texts = {page.name: page.read_text("utf-8") for page in pages()}
    stale = [name for name, text in texts.items() if with_figures(text) != text]
    assert stale == [], "run `make docs`"
    assert sorted(MARKED.findall("".join(texts.values()))) == sorted(BLOCKS)


def test_the_headline_is_worded_for_the_runs_that_exist(monkeypatch):
    corpus, reader, _ = doc_figures.headline_scores()

    def said(corpus, reader, *runs):
        monkeypatch.setattr(doc_figures, "headline_scores", lambda: (corpus, reader, runs))
        blocks = (BLOCKS[name]() for name in ("headline", "verdict", "headline_runs"))
        return " ".join(" ".join(blocks).split())

    hosted = replace(reader, run=replace(reader.run, id="big", arm="cascade", model="maker/m"))
    assert "The free check is not measured" in said(corpus, None)
    assert "hosted model is **not measured**" in said(corpus, reader, reader)
    assert "may flatter" in said(replace(corpus, seal=None), reader, reader)
    assert "`big/cascade` (m, hosted)" in said(corpus, reader, reader, hosted)
    assert "not measured" not in said(corpus, reader, reader, hosted)


@pytest.mark.parametrize("page", [*pages(), ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
