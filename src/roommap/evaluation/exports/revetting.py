"""Applies the current checks on a model's replies to the replies stored in an earlier run."""

import re
from dataclasses import replace

from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.runs import Entry, Listed
from roommap.llm.exchange import one_line
from roommap.llm.json_reply import items_under, numbered
from roommap.llm.privacy import masked
from roommap.names import LONGEST_NAME
from roommap.readers.model_names import contradicts_itself
from roommap.records import Mapping, Product, source_of

_ASKED = re.compile(r"^Name (\d+), mapped to \w+ (.+?): (.*)$", re.MULTILINE)


def vetted_afresh(entry: Entry, hotel: Hotel) -> Entry:
    """The entry without suspects from self-contradicting replies. One review item replaces them."""
    unsound = {
        (code, name)
        for call in entry.calls
        for number, code, name in _ASKED.findall(call.message if call.about == "names" else "")
        for item in numbered(items_under("names", call.reply) or [], "name", int(number))
        if contradicts_itself(item, code)
    }
    named = {each: _named_row(each, hotel) for each in entry.listed or () if unsound}
    dropped = {
        each: row
        for each, row in named.items()
        if row and (each.target, one_line(masked(row.name[:LONGEST_NAME]))) in unsound
    }
    if not dropped:
        return entry
    listed = [each for each in entry.listed or () if each not in dropped]
    return replace(
        entry, listed=listed, review=[*entry.review, source_of(next(iter(dropped.values())))]
    )


def _named_row(listed: Listed, hotel: Hotel) -> Mapping | Product | None:
    held = hotel.mapping_set
    if listed.reason == "pms_name":
        return next(
            (rows[listed.target] for rows in held.pms.values() if listed.target in rows), None
        )
    place = listed.channel, listed.code, listed.target
    rows = (row for row in held.mappings if (row.channel, row.code, row.target) == place)
    return next(rows, None) if listed.reason == "name" else None
