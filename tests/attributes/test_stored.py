"""Waivers hold a digest of each meaning's JSON. The fixture is what version 0.1.0 gave."""

import json
from pathlib import Path

import pytest

from roommap.attributes import Glossary, agree
from roommap.checking.break_list import _meanings

RELEASED = Path(__file__).parents[1] / "fixtures/meanings-0.1.0.jsonl"


def digested(glossary, attribute, text):
    row = glossary.attributes([(attribute, glossary.value(attribute, text))])
    return json.loads(_meanings(row, (attribute,)))[attribute]


@pytest.mark.parametrize("is_packet", [False, True])
def test_what_was_understood_keeps_its_digest(is_packet):
    glossary = Glossary(unknown_is_text=is_packet)
    released = [json.loads(line) for line in RELEASED.read_text("utf-8").splitlines()]
    assert [[name, text, digested(glossary, name, text)] for name, text, _ in released] == released


def test_a_view_or_an_inclusion_that_a_config_invents_keeps_its_digest():
    glossary = Glossary().define("view", {"GV": "Glacier view"})
    glossary.define("inclusions", {"GOLF": "breakfast + green fee"})
    assert digested(glossary, "view", "GV") == "'glacier'"
    assert digested(glossary, "inclusions", "GOLF") == [[["'green fee'", 0], ["breakfast", 0]]]
    assert agree("view", glossary.value("view", "GV"), glossary.value("view", "garden")) is False
