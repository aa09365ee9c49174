"""Which sheets of a workbook are tables, and which are cover pages, legends and logs."""

import re
from typing import NamedTuple

from roommap.attributes.words import fold
from roommap.inputs.columns import candidates, missing_fields
from roommap.inputs.tables.header import Header
from roommap.records import ATTRIBUTES_OF, KINDS, Kind

_PLAINLY_NAMED = re.compile(
    r"((crs|pms|all) )?(room|rate)s?( ?(type|plan|code|categorie|master|list)s?)*( \d+)?"
)
_IDS = ("channel_code", "channel_room_id", "channel_rate_id", "maps_to", "room_code", "rate_code")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    header: Header


def tables_among(sheets: list[Sheet]) -> list[Sheet]:
    """A sheet that is plainly meant is chosen even if it lacks a column, so that this is told."""
    if sheets[0].header.role in ("crs", "pms"):
        chosen = _masters([sheet for sheet in sheets if not _is_mapping_table(sheet)])
    else:
        chosen = [sheet for sheet in sheets if sheet.header.usable or _is_half_mapped(sheet)]
    return chosen or [max(sheets, key=lambda sheet: sheet.header.merit)]


def _masters(sheets: list[Sheet]) -> list[Sheet]:
    """Sheets that only mention codes, such as an inventory, count if no better one has the kind."""
    plain = {sheet.name: _plain_kinds(sheet) for sheet in sheets}
    lacking = set(KINDS).difference(*plain.values())
    return [
        sheet
        for sheet in sheets
        if plain[sheet.name]
        or (len(sheet.header.found) > 1 and any(f"{k}_code" in sheet.header.found for k in lacking))
    ]


def _plain_kinds(sheet: Sheet) -> list[Kind]:
    found, name = sheet.header.found, fold(sheet.name)
    if "kind" in found and "code" in found and not any(kind in name for kind in KINDS):
        return list(KINDS) if any(_attribute_columns(sheet, kind) for kind in KINDS) else []
    return [
        kind
        for kind in KINDS
        if (kind in name and _PLAINLY_NAMED.fullmatch(name))
        or _attribute_columns(sheet, kind) + (f"{kind}_code" in found or kind in name) >= 2
    ]


def _attribute_columns(sheet: Sheet, kind: Kind) -> int:
    found = {"inclusions" if field == "meals" else field for field in sheet.header.found}
    return len(found.intersection(ATTRIBUTES_OF[kind]))


def _is_mapping_table(sheet: Sheet) -> bool:
    return not missing_fields("mappings", candidates("mappings", sheet.header.titles, {}))


def _is_half_mapped(sheet: Sheet) -> bool:
    found = sheet.header.found
    return sum(field in found for field in ("channel", *_IDS)) >= 2
