"""How many problems the planted mistakes come out as."""

from hotel import findings_of, review_of, suspects_of
from planted import PLANTED, checked, files_of


def mistakes_in(folder):
    """A swap or a duplicate may be planted as two rows, so such a row counts as half."""
    rows = (folder / "truth.csv").read_text("utf-8-sig").lower().splitlines()[1:]
    return sum(0.5 if "swap" in row or "duplicate" in row else 1 for row in rows)


def test_a_mistake_is_about_one_problem_and_every_item_is_in_exactly_one():
    problems = 0
    for result in map(checked, map(files_of, PLANTED)):
        items = findings_of(result) + suspects_of(result) + review_of(result)
        explained = [id_ for problem in result["problems"] for id_ in problem["items"]]
        assert sorted(explained) == sorted(item["id"] for item in items)
        problems += len(result["problems"])
    mistakes = sum(map(mistakes_in, PLANTED))
    assert 0.9 * mistakes <= problems <= 1.2 * mistakes
