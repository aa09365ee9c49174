"""The channel and the kind of a table's rows, where no column gives them."""

import re

import numpy as np

from roommap import channels
from roommap.inputs.dates import undated
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES
from roommap.inputs.headings import heading_of, key_of
from roommap.inputs.tables.column import Column, latest_of
from roommap.plan.candidate import Candidate, Part, stated_kinds
from roommap.plan.joins import Joins
from roommap.plan.profile import code_key
from roommap.plan.record import Choice
from roommap.records import KINDS

BY_FILE_NAME = "it is the name of the file"


def channel_of(table: Candidate, part: Part, joins: Joins) -> Choice:
    """The channel of a table that has no channel column, or of one part of a grid."""
    sheet, captions = table.survey.block.sheet, table.survey.block.captions
    if part.grid_channel:
        return Choice(part.grid_channel, ("it heads these columns",))
    if channels.well_known(sheet.name):
        return Choice(sheet.name.strip(), ("it is the name of the sheet",))
    in_sheet, in_file = heading_of(sheet.name), heading_of(sheet.stem)
    places = {
        "the sheet's name mentions it": [in_sheet.channel],
        "the file's name mentions it": [in_file.channel],
        "the headers mention it": [" ".join(c.heading.channel for c in part.fields.values())],
        "a title mentions it": [heading_of(caption).channel for caption in captions],
    }
    names_another = in_sheet.unknown and not (
        in_sheet.channel or in_file.channel or table.survey.is_alone
    )
    for evidence, mentions in () if names_another else places.items():
        if channel := next(filter(None, map(channels.named_in, mentions)), None):
            is_suffixed = re.fullmatch(rf"{re.escape(in_file.channel)}[-_ ][A-Z\d]", sheet.stem)
            return Choice(sheet.stem if is_suffixed else channel.name, (evidence,))
    if table.use == "listings" and (mapped := _channel_that_maps(part, joins)):
        return Choice(mapped, ("that channel's mappings use these ids",))
    if name := own_name(sheet.name):
        return Choice(name, ("it is the name of the sheet",))
    name = own_name(sheet.stem) or undated(sheet.stem) or sheet.stem
    is_borne_out = any(
        key_of(name) in key_of(text) for text in [*captions, *table.survey.block.header.titles]
    )
    return Choice(name, ("a title mentions it" if is_borne_out else BY_FILE_NAME,))


def own_name(name: str) -> str:
    """The channel in a sheet's or a file's name: "Sunny rooms 2026-12" gives "Sunny"."""
    if not heading_of(name).label:
        return ""
    words = re.split(r"[\s_]+", undated(name) or name)
    kept = [w for w in words if not heading_of(w).has(*KINDS, "type", "mapping", "external")]
    return (
        " ".join(kept)
        if kept and (len(kept) < len(words) or undated(name) != name)
        else name.strip()
    )


def _channel_that_maps(part: Part, joins: Joins) -> str:
    """The one channel whose mapping rows use most of a catalogue's ids."""
    ids = {code for _, column in part.keyed(CHANNEL_IDS) for code in column.values.codes}
    used: dict[str, set[str]] = {}
    for table in joins.of("mappings"):
        for other in table.parts:
            named = other.fields.get("channel")
            for _, column in other.keyed(CHANNEL_IDS):
                names = (
                    named.values.sample
                    if named
                    else [channel_of(table, other, joins).chosen] * len(column.values.sample)
                )
                for name, cell in zip(names, column.values.sample, strict=True):
                    used.setdefault(name, set()).add(code_key(cell))
    fitting = [name for name, own in used.items() if len(own & ids) > len(ids) / 2]
    return fitting[0] if len(fitting) == 1 else ""


def kinds_of(table: Candidate, part: Part, joins: Joins) -> Column[str] | None:
    """Whether each row is a room or a rate. None if a column says, or each row holds both."""
    survey, fields = table.survey, part.fields
    if part.sole_kind:
        return Column.repeating(part.sole_kind, len(survey.block.rows))
    key = part.first_of(("code", "maps_to", "channel_code"))
    if "kind" in fields or not key or "channel_room_id" in fields or "rate_code" in fields:
        return None
    if stated := stated_kinds(survey, fields):
        return stated
    if table.use == "mappings":
        held = joins.codes(joins.of("crs", "pms"), MASTER_CODES)
    else:
        held = joins.ids((), "mappings") if table.use == "listings" else joins.used

    def known_as(cell: str) -> str:
        kinds = [
            kind
            for kind in KINDS
            if code_key(cell) in held[kind] or key_of(cell) in joins.master_names[kind]
        ]
        return kinds[0] if len(kinds) == 1 else ""

    # A code that no other table knows takes the kind of the nearest known row above it. If a gap or
    # a heading lies between them, it takes that of the next known row below.
    kinds = key.values.whole.map(known_as).merged()
    is_known, rows = kinds.where(), survey.block.rows
    above, below = latest_of(is_known), len(rows) - 1 - latest_of(is_known[::-1])[::-1]
    is_unbroken = rows - rows[above] == np.arange(len(rows)) - above
    return kinds.take(np.where(is_known[above] & (is_unbroken | ~is_known[below]), above, below))
