"""Which tables of a file are read, and which are cover pages, legends and logs."""

import re

from roommap.attributes.words import VOCABULARY, any_of, fold
from roommap.inputs.fields import CHANNEL_IDS, TARGETS
from roommap.inputs.headings import Heading, heading_of
from roommap.inputs.layouts.kinds import attribute_columns, kinds_of
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import code_column
from roommap.records import KINDS, Kind

_ASIDE = re.compile(any_of(VOCABULARY["sheets"]["aside"]))
_OF_A_MASTERS_NAME = {"room", "rate", "type", "category", "code", "crs", "pms", "own", "setup"}


def tables_among(layouts: list[Layout]) -> list[Layout]:
    """Of one file. A sheet that is plainly meant is chosen even if it lacks a column, to say so."""
    if len({id(each.block) for each in layouts}) == 1:
        return layouts
    role = layouts[0].role
    current = [each for each in layouts if not _is_set_aside(each)] or layouts
    if role in ("crs", "pms"):
        chosen = _masters(current)
    elif role in ("mappings", "listings"):
        chosen = [each for each in current if _is_channel_table(each)]
        # One workbook may hold both the mappings and the catalogues.
        chosen = [each for each in chosen if _is_catalogue(each) == (role == "listings")] or chosen
    else:
        chosen = [each for each in current if not each.problems]
    return chosen or [min(current, key=lambda each: (len(each.problems), -len(each.fields)))]


def _name(layout: Layout) -> Heading:
    return heading_of(layout.block.sheet.name)


def _is_set_aside(layout: Layout) -> bool:
    """An old copy or a log; or the other master, in a workbook that holds both."""
    other = {"crs": "pms", "pms": "crs"}.get(layout.role, "")
    is_other_masters = _name(layout).has(other) and not _name(layout).has(layout.role)
    rest, asides = _ASIDE.subn("", fold(layout.block.sheet.name))
    may_be_a_place = heading_of(rest).unknown and not layout.problems  # such as "Old Town"
    return is_other_masters or bool(asides and not may_be_a_place)


def _masters(layouts: list[Layout]) -> list[Layout]:
    """Sheets that only mention codes, such as an inventory, count if no better one has the kind."""
    layouts = [each for each in layouts if not _has_channels(each)] or layouts
    plain = [_plain_kinds(each) for each in layouts]
    lacking = set(KINDS).difference(*plain)

    def fills_a_gap(layout: Layout) -> bool:
        is_headed = len(layout.fields) > 1 and any(f"{kind}_code" in layout for kind in lacking)
        is_lacking = bool(lacking & set(kinds_of(layout)[:1])) or bool(lacking and layout.problems)
        return is_headed or (layout.is_referred_to and is_lacking)

    return [each for each, kinds in zip(layouts, plain, strict=True) if kinds or fills_a_gap(each)]


def _plain_kinds(layout: Layout) -> list[Kind]:
    name = _name(layout)
    if not name.kind and layout.block.captions:
        name = heading_of(layout.block.captions[0])
    if code_column(layout) and ("kind" in layout or "kind" in layout.block.sections):
        return list(KINDS)
    return [
        kind
        for kind in KINDS
        if (name.kind == kind and name.is_plain and name.ideas <= _OF_A_MASTERS_NAME)
        or attribute_columns(layout, kind) + (f"{kind}_code" in layout or name.kind == kind) >= 2
    ]


def _has_channels(layout: Layout) -> bool:
    """Whether a sheet in a master's workbook is a mapping table."""
    name, headings = _name(layout), [column.heading for column in layout.free]
    has_channel_column = any(each.ideas == {"channel"} for each in headings)
    has_ids = any(each.is_channels and each.has("id", "code") for each in headings)
    is_grid = len({each.channel for each in headings} - {""}) > 1 and not name.has(layout.role)
    return (has_channel_column and has_ids) or is_grid or bool(name.channel) or name.has("mapping")


def _is_channel_table(layout: Layout) -> bool:
    has_ids = bool(layout.first_of(CHANNEL_IDS))
    is_a_channels = "channel" in layout or bool(_name(layout).channel or layout.grid_channel)
    if not is_a_channels and _name(layout).has("crs", "pms") and not _name(layout).has("mapping"):
        return False
    if layout.role == "listings":
        return not layout.problems or (is_a_channels and has_ids)
    has_targets = bool(layout.first_of(TARGETS))
    is_named = bool(_name(layout).channel) and len(layout.block) > 1
    return is_named or is_a_channels + has_ids + has_targets >= 2


def _is_catalogue(layout: Layout) -> bool:
    if layout.role == "mappings":
        return _name(layout).has("external") and bool(layout.problems)
    return not any(column.heading.is_hotels for column in layout.free)
