"""Which file is which: a master, a mapping table, a catalogue, notes, a register or waivers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from roommap import channels
from roommap.errors import DataError
from roommap.inputs.config import Config
from roommap.inputs.fields import TARGETS
from roommap.inputs.files import Role
from roommap.inputs.headings import heading_of
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import NAMING_IDEAS
from roommap.inputs.layouts.reading import open_file, read_exports, read_records
from roommap.inputs.register import read_register
from roommap.records import KINDS
from roommap.standard import load_standard

_MASTERS: tuple[Role, ...] = ("crs", "pms")
_NO_TABLE = "it does not read as a table of rooms, rates or mappings"


@dataclass
class Roles:
    files: dict[Role, list[Path]] = field(default_factory=lambda: defaultdict(list))
    """A workbook may be under several."""
    undecided: list[Path] = field(default_factory=list)
    """Masters, where nothing tells whose."""
    passed_over: dict[Path, str] = field(default_factory=dict)
    """With the reason."""


def roles_of(paths: list[Path]) -> Roles:
    roles, masters, channel_files = Roles(), [], []
    for path in paths:
        try:
            if role := _list_role(path):
                roles.files[role].append(path)
                continue
            seen = {_seen_as(each) for each in open_file(path, path.name, "crs", {}).layouts}
        except DataError as error:
            roles.passed_over[path] = error.problems[0].message
            continue
        for role in (role for role in _MASTERS if role in seen):
            roles.files[role].append(path)
        if "channel" in seen:
            channel_files.append(path)
        if "master" in seen and seen.isdisjoint(_MASTERS):
            masters.append(path)
        if seen == {""}:
            roles.passed_over[path] = _NO_TABLE
    _place_unnamed_masters(roles, masters, channel_files)
    given = {role: roles.files[role] for role in _MASTERS}
    if any(given.values()):  # a file that points at a known master is no master itself
        for path in [p for p in roles.undecided if "mappings" in _channel_roles(p, given)]:
            roles.undecided.remove(path)
            channel_files.append(path)
    given["crs"] = given["crs"] + roles.undecided
    found = {path: list(_channel_roles(path, given)) for path in channel_files}
    has_mappings = any("mappings" in each for each in found.values())
    for path, own in found.items():
        if own or not has_mappings:  # with no other, its faults are the ones to settle
            for role in own or ["mappings"]:
                roles.files[role].append(path)
        elif not any(path in paths for paths in given.values()):
            roles.passed_over[path] = "it mentions channels, but is no whole mapping table"
    return roles


def _list_role(path: Path) -> Role | None:
    """These have few columns, and must read whole."""
    lists: tuple[Role, ...] = ("register", "waivers", "notes")
    for role in lists if path.suffix.lower() != ".json" else lists[:1]:
        try:
            if role == "register":
                is_one = bool(read_register(path, load_standard()))
            else:
                is_one = bool(list(read_records(path, role, {}))) and _is_prose(path, role)
        except DataError:
            if path.suffix.lower() == ".json":
                raise
            continue
        if is_one:
            return role
    return None


def _is_prose(path: Path, role: Role) -> bool:
    """A master's Description or a grid's Notes column does not make it a list of notes."""
    layouts = open_file(path, path.name, role, {}).layouts
    headings = [column.heading for layout in layouts for column in layout.free]
    of_products = (each for each in headings if not each.has("property", "note"))
    has_codes = any(each.channel or each.has("code", "id", "room", "rate") for each in of_products)
    has_notes = any(each.has("note", "comment") and each.is_plain for each in headings)
    return role == "waivers" or (has_notes and not has_codes)


def _seen_as(layout: Layout) -> str:
    """By its names and headers alone: crs, pms, channel, master (of either), or nothing."""
    sheet, headings = heading_of(layout.block.sheet.name), [c.heading for c in layout.free]
    # Any prose splits into cells at its commas, so a .txt file must look more like a table.
    is_text = layout.block.sheet.file.lower().endswith(".txt")
    worded = sum(
        each.is_plain if is_text else bool(each.ideas or each.channel) for each in headings
    )
    if len(headings) < 2 or worded < len(headings) / (2 if is_text else 3) or not len(layout.block):
        return ""
    has_channel_column = any(column.mostly(channels.well_known) for column in layout.free)
    for name in layout.headings[: 2 if layout.block.sheet.name else 1]:
        if name.has("mapping") or (name is sheet and name.channel and not name.has(*_MASTERS)):
            return "channel"
        if (
            name.has(*_MASTERS)
            and not name.has("channel")
            and (name is sheet or not has_channel_column)
        ):
            return "pms" if name.has("pms") else "crs"
    codes = [each for each in headings if each.has("code", "id")]
    is_grid = any(each.channel and each.ideas <= NAMING_IDEAS for each in headings)
    if is_grid or has_channel_column or any(each.is_channels for each in codes):
        return "channel"
    for name in layout.headings:
        channel = channels.well_known(name.channel)
        if name.has("mapping") or (channel and channel.type != "direct"):
            return "channel"
        if channel or name.has(*_MASTERS):  # a hotel's booking engine is its CRS
            return "pms" if name.has("pms") else "crs"
        if name.has("external"):
            return "channel"
    is_ours_and_theirs = len(codes) == 2 and sum(each.has("own") for each in codes) == 1
    return "channel" if is_ours_and_theirs else "master"


def _place_unnamed_masters(roles: Roles, paths: list[Path], channel_files: list[Path]) -> None:
    """One with PMS codes, or a word on distribution, is the CRS. Others fill what is lacking."""
    kinds = {path: _kinds_in(path) for path in (*paths, *roles.files["crs"], *roles.files["pms"])}
    roles.passed_over |= {p: _NO_TABLE for p in paths if not kinds[p] and p not in channel_files}
    unplaced = [path for path in paths if kinds[path]]

    def is_lacking(role: Role, path: Path) -> bool:
        return not any(kinds[path] & kinds[other] & set(KINDS) for other in roles.files[role])

    def has_rival(path: Path, among: list[Path]) -> bool:
        return any(kinds[path] & kinds[other] & set(KINDS) for other in among if other != path)

    for sign in ("pms_code", "distributed"):
        signed = [path for path in unplaced if sign in kinds[path]]
        for path in signed:
            if sign == "pms_code" or (is_lacking("crs", path) and not has_rival(path, signed)):
                roles.files["crs"].append(path)
                unplaced.remove(path)
    for path in unplaced:
        lacking = [role for role in _MASTERS if is_lacking(role, path)]
        if lacking and not has_rival(path, unplaced):
            roles.files[lacking[0]].append(path)
        elif path not in channel_files:
            roles.undecided.append(path)


def _kinds_in(path: Path) -> set[str]:
    """With the fields that mark a CRS."""
    tables = read_exports({"crs": [path]}, {path: path.name}, Config()).tables
    kinds = {kind for table in tables for kind in table.cells["kind"]}
    return kinds | {f for f in ("pms_code", "distributed") for table in tables if f in table}


def _channel_roles(path: Path, masters: dict[Role, list[Path]]) -> Iterator[Role]:
    """A table that points at the master is a mapping table, and any other is a catalogue."""
    names = {each: each.name for paths in (*masters.values(), [path]) for each in paths}
    as_mappings, as_listings = (
        read_exports(masters | {role: [path]}, names, Config()).layouts(role)
        for role in ("mappings", "listings")
    )
    is_a_catalogue = heading_of(path.stem).has("external") and not heading_of(path.stem).has(
        "mapping"
    )
    targeted = [each for each in as_mappings if _points_at_master(each) and not is_a_catalogue]
    mapped = {each.block.source for each in targeted}
    listed = {each.block.source for each in as_listings if _is_whole(each)} - mapped
    is_named_so = heading_of(path.stem).has("mapping")
    if is_named_so or any(map(_is_whole, targeted)):
        yield "mappings"
    has_named_catalogue = any(each.headings[0].has("external") for each in as_listings)
    if listed and (has_named_catalogue or not (is_named_so or mapped)):
        yield "listings"


def _points_at_master(layout: Layout) -> bool:
    """A catalogue's names may equal the master's, and are no target."""
    target = layout.first_of(TARGETS)
    return target is not None and (target.holds_codes or target.heading.is_hotels)


def _is_whole(layout: Layout) -> bool:
    channel = layout.fields.get("channel")
    has_gaps = channel is not None and 0 < channel.sample.count("") < len(channel.sample) / 2
    has_gaps |= any(not column.values for column in layout.property_columns)
    return not layout.problems and not has_gaps
