import tomllib
from itertools import combinations
from pathlib import Path

import pytest

from roommap.attributes import Glossary, agree

MEANINGS = {
    attribute: [line.split(" | ") for line in lines]
    for attribute, lines in tomllib.loads(
        Path(__file__).with_name("spellings.toml").read_text("utf-8")
    ).items()
}
GLOSSARY = Glossary()


def verdict(attribute, one, other):
    return agree(attribute, GLOSSARY.value(attribute, one), GLOSSARY.value(attribute, other))


@pytest.mark.parametrize("attribute", MEANINGS)
def test_spellings_of_one_meaning_agree(attribute):
    misread = {
        other: GLOSSARY.value(attribute, other).meaning
        for plain, *others in MEANINGS[attribute]
        for other in others
        if verdict(attribute, plain, other) is not True
    }
    assert misread == {}


@pytest.mark.parametrize("attribute", MEANINGS)
def test_spellings_of_two_meanings_differ(attribute):
    confused = [
        (one, theirs[0])
        for pair in combinations(MEANINGS[attribute], 2)
        for ours, theirs in (pair, pair[::-1])
        for one in ours
        if verdict(attribute, one, theirs[0]) is not False
    ]
    assert confused == []
