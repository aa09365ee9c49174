"""The layout of a CRS or PMS table."""

import re
from collections.abc import Container, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from roommap.attributes import Glossary
from roommap.inputs.fields import MASTER_CODES, STATUS_FIELDS, attribute_fields, target_field
from roommap.inputs.layouts.contents import Column, loosely
from roommap.inputs.layouts.kinds import attribute_columns, imply_kind, take_kind_column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.rules import infer_described, take_described
from roommap.inputs.statuses import answer_of
from roommap.inputs.tables.sheet import by_value
from roommap.records import KINDS, Kind

NAMING_IDEAS = {
    *("room", "rate", "product", "type", "category", "code", "id", "number", "name"),
    *("description", "crs", "pms", "own", "property", "mapping", "to"),
}
"""Those that the header of a code or a name may hold."""

OF_A_PUBLIC_NAME = {"external", "distributed", "active", "sale"}
"""Those that a name's header may add, as "Published name" does."""

_LONGEST_NAME = 80


class _Form(IntEnum):
    """How a column could stand for the code, the likeliest first."""

    CODE = auto()
    TYPE = auto()
    """Headed "Room type", and holding codes."""
    ID = auto()
    UNKNOWN = auto()
    NUMBER = auto()
    NAME = auto()


class _CodeMerit(NamedTuple):
    """Merits compare field by field."""

    is_unique: bool
    is_not_other_masters: bool
    is_mentioned: bool
    form: int
    says_this_system: int
    is_plain: bool


def lay_out_master(
    layout: Layout,
    glossary: Glossary,
    mentioned: Mapping[str, Kind | None],
    pms_codes: Container[str] | None,
) -> list[Layout]:
    """One layout, or two for a table that holds rooms beside rates.

    `mentioned` are the values of the other tables, each with the kind that its header names.
    `pms_codes` is None where there is one master.
    """
    take_described(layout, [*attribute_fields(), *STATUS_FIELDS], glossary)
    take_kind_column(layout)
    halves = _side_by_side(layout) or [layout]
    for half in halves:
        if code := code_column(half) or _take_code(half, mentioned, pms_codes is not None):
            _take_name(half, code)
            if pms_codes is not None or layout.role == "crs":
                _take_other_systems_code(half, code, pms_codes or ())
            infer_described(half, glossary)
            if "name" not in half and (name := name_beside(half, code)):
                half.take("name", name, inferred=True)
            _infer_distribution(half, code, mentioned)
            _settle_kind(half, code, mentioned)
    return halves


def code_column(layout: Layout) -> Column | None:
    return layout.first_of(MASTER_CODES)


def name_beside(layout: Layout, code: Column) -> Column | None:
    """A column of words next to a code, under a header that says nothing else."""
    for column in layout.free:
        heading = column.heading
        is_open = heading.ideas <= NAMING_IDEAS | OF_A_PUBLIC_NAME | {"channel"}
        is_beside = abs(column.position - code.position) == 1 and not heading.is_hotels
        is_worded = column.holds_words and not column.holds_codes
        if is_open and is_beside and is_worded and len(column.values) >= 0.7 * len(code.values):
            return column
    return None


def _side_by_side(layout: Layout) -> list[Layout]:
    """A row for each room and rate that are sold together, with the attributes of both."""
    halves = []
    for kind in KINDS:
        own = [c for c in layout.free if c.heading.kind == kind and _form(c) is not None]
        is_described = attribute_columns(layout, kind) or any(map(_is_name, own))
        if "kind" in layout or not is_described or not any(_form(c) == _Form.CODE for c in own):
            return []
        halves.append(half := layout.with_free(own))
        half.holds_both_kinds = True
    return halves


def _take_code(layout: Layout, mentioned: Container[str], has_other_master: bool) -> Column | None:
    """The one that tells the rows apart, and that the other tables use."""
    forms = {column: form for column in layout.free if (form := _form(column))}
    merits: dict[Column, _CodeMerit] = {}
    for column, form in forms.items():
        heading = column.heading
        is_foreign = heading.has(_other_system(layout))
        is_mentioned = column.mostly(lambda value: loosely(value) in mentioned)
        is_outranked_name = form is _Form.NAME and min(forms.values()) <= _Form.TYPE
        merit = _CodeMerit(
            is_unique=_is_unique(column, layout),
            is_not_other_masters=not (is_foreign or is_outranked_name) or not has_other_master,
            is_mentioned=is_mentioned and not (form is _Form.NAME and _Form.CODE in forms.values()),
            form=-form,
            says_this_system=heading.has(layout.role) - is_foreign,
            is_plain=not heading.unknown,
        )
        is_unproven = form in (_Form.UNKNOWN, _Form.NUMBER) and not all(merit[:3])
        is_second_name = form is _Form.NAME and any(forms[each] is form for each in merits)
        if not is_unproven and not is_second_name:
            merits[column] = merit
    if not (chosen := layout.best("code", merits)):
        layout.report_missing("code")
        return None
    kind = None if "kind" in layout else chosen.heading.kind
    layout.take(f"{kind}_code" if kind else "code", chosen, inferred=forms[chosen] > _Form.ID)
    if forms[chosen] is _Form.NAME:
        layout.fields.setdefault("name", chosen)
    return chosen


def _settle_kind(layout: Layout, code: Column, mentioned: Mapping[str, Kind | None]) -> None:
    used_as = [mentioned[key] for key in map(loosely, code.values) if key in mentioned]
    layout.is_referred_to = len(used_as) >= len(code.values) / 2
    commonest = max(filter(None, used_as), key=used_as.count, default=None)
    imply_kind(layout, next(iter(layout.kinds_with(target_field)), None), last_resort=commonest)


def _form(column: Column) -> _Form | None:
    heading = column.heading
    may = OF_A_PUBLIC_NAME if heading.has("name") else {"external"}
    if heading.channel or not heading.ideas <= NAMING_IDEAS | may:
        return None
    if heading.has("name", "description") and not heading.has("code"):
        return _Form.NAME if column.holds_words else None
    if heading.unknown or heading.has("external") or not heading.ideas:
        return _Form.UNKNOWN if column.holds_codes else None
    if heading.has("code", "id"):
        return _Form.CODE if heading.has("code") else _Form.ID
    if heading.has("number") or (column.share(str.isdigit) == 1 and not heading.has("type")):
        return _Form.NUMBER
    return _Form.TYPE if column.holds_codes else _Form.NAME


def _is_name(column: Column) -> bool:
    return _form(column) == _Form.NAME


def _is_unique(column: Column, layout: Layout) -> bool:
    within = (each.sample for each in layout.property_columns)
    rows = list(zip(column.sample, *within, strict=True))
    return len({row for row in rows if row[0]}) >= 0.7 * len(rows)


def _take_name(layout: Layout, code: Column) -> None:
    def may_be(column: Column) -> bool:
        heading = column.heading
        is_own_kind = not code.heading.kind or heading.kind in (None, code.heading.kind)
        is_headed = heading.has("name", "description") or _is_unique(column, layout)
        is_short = column.nearly_all(lambda value: len(value) <= _LONGEST_NAME)
        return is_own_kind and is_headed and is_short and not heading.has(_other_system(layout))

    def merit(column: Column) -> tuple[bool, bool, bool]:
        return not column.heading.unknown, column.heading.has("name"), _is_unique(column, layout)

    names = [column for column in layout.free if _is_name(column) and may_be(column)]
    if names and "name" not in layout:
        layout.take("name", max(names, key=merit))


def _take_other_systems_code(layout: Layout, code: Column, pms_codes: Container[str]) -> None:
    """A CRS may give each product's PMS code, or a PMS its CRS code."""
    other = _other_system(layout)
    if (name := f"{other}_code") in layout:
        return

    def share(column: Column) -> float:
        return column.share(lambda value: loosely(value) in pms_codes)

    headed = [c for c in layout.free if c.heading.has(other) and _form(c) not in (None, _Form.NAME)]
    found = [c for c in layout.free if c.holds_codes and share(c) > max(share(code), 0.5)]
    if chosen := max(headed or found, key=share, default=None):
        layout.take(name, chosen, inferred=not headed)


def _infer_distribution(layout: Layout, code: Column, mentioned: Container[str]) -> None:
    """A yes or no about channels, in any words. The mapped products show which way round it is."""
    for column in layout.free if "distributed" not in layout else ():
        # "Sent to channels" and "Hide from OTAs" are such phrases. "OTA photos" is not.
        heading, is_a_phrase = column.heading, len(re.findall(r"[^\W_]+", column.title)) > 2
        is_about_channels = heading.has("channel") and not (heading.channel or heading.has("other"))
        if not (is_about_channels and is_a_phrase and column.holds_answers):
            continue
        rows = zip(code.sample, column.sample, strict=True)
        of_mapped = [bool(answer_of(cell)) for code, cell in rows if loosely(code) in mentioned]
        if of_mapped and not 0.2 < (share := sum(of_mapped) / len(of_mapped)) < 0.8:
            if share < 0.5:
                flipped = by_value(column.cells, lambda cell: "no" if answer_of(cell) else "yes")
                layout.implied["distributed"] = flipped
            layout.take("distributed", column, inferred=True)
            return


def _other_system(layout: Layout) -> str:
    return "pms" if layout.role == "crs" else "crs"
