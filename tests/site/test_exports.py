"""The verdict, once a corpus of exports has been run."""

from dataclasses import replace

from written import copies

from harness.arms import run_free_arm
from harness.field import write_field_corpus
from roommap.evaluation.exports.corpus import load_exports
from roommap.llm.usage import Price
from tests.evaluation.given import STANDARD
from tests.site.test_pages import FLOOR, said


def test_the_verdict_rests_on_your_own_exports_and_names_a_price(root, study_with):
    write_field_corpus(copies(8), 1, root / "data/mine")
    (root / "data/mine/corpus.json").unlink()
    corpus = load_exports(root / "data/mine")
    reader, null = (run_free_arm(arm, "free", corpus, STANDARD) for arm in ("reader", "null"))
    study = study_with(FLOOR, replace(reader, entries=null.entries))
    assert "No model has been measured in full" in said(study, "index", "verdict")
    assert "your own corpus" in said(study, "index", "verdict")
    assert "development data" in said(study, "06-evals", "lead")

    bought = [replace(entry, price=Price(0.5, {})) for entry in reader.entries]
    paid = replace(reader, id="paid", arm="cascade", model="acme/big", entries=bought)
    verdict = said(
        study_with(paid, replace(paid, id="part", entries=bought[:2])), "index", "verdict"
    )
    assert "A model call beats the free code" in verdict
    assert "false alarms, for $4.0000" in verdict
    assert "part/cascade is partial" in verdict
