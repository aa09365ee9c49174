import random
from fnmatch import fnmatchcase

from roommap.inputs.patterns import Patterns


def test_patterns_match_as_the_shell_does():
    rng = random.Random(1)
    parts = ["A", "B", "AB", "*", "?", "[AB]", "[!A]", "["]
    for _ in range(500):
        patterns = ["".join(rng.choices(parts, k=rng.randint(1, 4))) for _ in range(3)]
        text = "".join(rng.choices("AB[", k=rng.randint(0, 5)))
        assert Patterns(patterns).match(text) == any(fnmatchcase(text, p) for p in patterns)
