"""How many problems the planted mistakes come out as."""

import shlex

from hotel import FIXTURES, findings_of, review_of, suspects_of

import roommap


def checked(folder):
    words = shlex.split((folder / "args.txt").read_text("utf-8"))
    files = {}
    for flag, name in zip(words[::2], words[1::2], strict=True):
        files.setdefault(flag.removeprefix("--"), []).append(folder / name)
    return roommap.check(**files, as_of="2026-12-26", reader="off").to_dict()


def mistakes_in(folder):
    """A swap or a duplicate may be planted as two rows, so such a row counts as half."""
    rows = (folder / "truth.csv").read_text("utf-8-sig").lower().splitlines()[1:]
    return sum(0.5 if "swap" in row or "duplicate" in row else 1 for row in rows)


def test_a_mistake_is_about_one_problem_and_every_item_is_in_exactly_one():
    folders = sorted((FIXTURES / "planted").iterdir())
    problems = 0
    for result in map(checked, folders):
        items = findings_of(result) + suspects_of(result) + review_of(result)
        explained = [id_ for problem in result["problems"] for id_ in problem["items"]]
        assert sorted(explained) == sorted(item["id"] for item in items)
        problems += len(result["problems"])
    mistakes = sum(map(mistakes_in, folders))
    assert 0.9 * mistakes <= problems <= 1.2 * mistakes
