from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness import tables
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score


def scored(entries, **changes):
    return score(scripted_run(entries, **changes), CORE_CORPUS, STANDARD)


def test_each_way_to_lose_a_citation_is_told_apart():
    quotes = [BROKEN[0].key.citation, BROKEN[1].key.citation[:20], "PACKET FACTS", "made up", None]
    entries = [keyed_entry(p, citation=quote) for p, quote in zip(BROKEN, quotes, strict=False)]
    entries += [keyed_entry(CLEAN[0], citation="CASE NOTES"), Entry(CLEAN[1].id, outcome="failed")]
    assert tables.citation_fates([scored(entries)])["scripted/model"].tolist() == [1] * 7


def test_the_grid_falls_away_where_a_quote_is_trimmed():
    trimmed = keyed_entry(BROKEN[0], citation=BROKEN[0].key.citation[:-5])
    grid = tables.threshold_grid(scored([trimmed, keyed_entry(BROKEN[1])]), steps=(0.5, 1))
    assert grid.to_numpy().tolist() == [[2, 2], [1, 1]]


def test_a_run_with_no_miss_or_no_entry_still_makes_its_tables():
    assert tables.miss_table([scored([keyed_entry(CLEAN[0])])]).empty
    assert set(tables.headline_table([scored([])])["scripted/model"]) == {"not measured"}
    assert tables.citation_fates([scored([])]).empty


def test_four_runs_of_one_arm_make_four_columns():
    runs = [scored(map(keyed_entry, CLEAN[:n]), id=f"run-{n}") for n in (1, 2, 3, 4)]
    right = tables.headline_table(runs).loc["fully right, rechecked"]
    assert right.str[:3].to_dict() == {f"run-{n}/model": f"{n}/{n}" for n in (1, 2, 3, 4)}


def test_a_miss_says_which_field_failed():
    scores = scored([keyed_entry(BROKEN[0], citation=None), keyed_entry(BROKEN[1])])
    assert tables.miss_table([scores])["wrong_fields"].tolist() == ["citation"]
    assert tables.answer_table(scores.rows[0])["right"].tolist() == [True] * 4 + [False]
