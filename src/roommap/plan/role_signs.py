"""The signs that a table has the role under which it was read. `plan.toml` weighs them."""

from collections.abc import Container
from functools import cache

from roommap.attributes.words import fold
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES, NAMES, TARGETS
from roommap.inputs.headings import key_of
from roommap.plan.candidate import DESCRIBING, Candidate
from roommap.plan.joins import Joins
from roommap.plan.profile import Profile
from roommap.plan.scores import Signs
from roommap.plan.shapes import PAIRS
from roommap.records import KINDS


def signs_of(table: Candidate, joins: Joins, register_states: Container[str]) -> Signs:
    part, signs = table.parts[0], _of_any_table(table)
    if signs["lacking"]:
        return signs
    match table.use:
        case "crs" | "pms":
            return {**signs, **_of_a_master(table, joins), **_of_its_system(table, joins)}
        case "mappings" | "listings":
            return {**signs, **_of_a_channels_table(table, joins)}
        case "notes":
            [note] = part.signs_of(["note"])
            signs |= {"says_note": note["said"] and not note["rank"], "sentences": note["fits"]}
            is_dated = any(column.signs["dates"] > 0.5 for column in table.survey.columns)
            signs["dated"] = is_dated or "date" in part.fields
            signs["has_progress"] = "progress" in part.fields
            signs["gaps"] = note["gaps"]
        case "register":
            states = part.fields["state"].values
            signs["known_states"] = states.share(lambda state: fold(state) in register_states)
        case "waivers" if ids := part.first_of(("id", "pattern")):
            signs["finding_ids"] = ids.values.share(lambda id_: "/" in id_ or "*" in id_)
    return signs


def _of_any_table(table: Candidate) -> dict[str, float]:
    part, columns = table.parts[0], table.survey.columns
    attributes = {DESCRIBING[kind].get(name) for kind in KINDS for name in part.fields} - {None}
    prose = max((c.signs["sentences"] * (1 - c.signs["gaps"]) for c in columns), default=0)
    dates = (c.signs["dates"] for c in columns if not c.heading.has("end", "valid", "start"))
    channels = (c.signs["channels"] for c in columns if not c.heading.has("distributed"))
    return {
        "lacking": all(each.lacking for each in table.parts),
        "attributes": min(len(attributes) / 2, 1),
        "has_names": part.first_of(NAMES) is not None,
        "has_hotels": bool(table.hotels),
        "hotels_spelt_twice": len(table.hotels) > 1,
        "few_columns": len(columns) - len(table.hotels) <= 2,
        "diary": prose * (max(dates, default=0) > 0.5),
        "channel_column": max(channels, default=0) > 0.5,
        "channel_ids": any(_is_a_channels_id(c) for c in columns if c not in table.hotels),
    }


def _is_a_channels_id(column: Profile) -> bool:
    heading, signs = column.heading, column.signs
    is_about_one = bool(heading.channel) or (heading.has("channel") and heading.is_channels)
    is_something_else = signs["says_something_else"] or signs["answers"]
    return is_about_one and signs["codes"] > 0.5 and not is_something_else


def _of_a_master(table: Candidate, joins: Joins) -> Signs:
    [part], own = table.parts, joins.codes([table], MASTER_CODES)
    [code, *_], targets = part.signs_of(MASTER_CODES), joins.codes(joins.of("mappings"), TARGETS)
    grouping = (c.values for t in joins.of("crs", "pms", "mappings") for c in t.hotels)
    hotels = {key for own in grouping if own.variety < len(own.sample) for key in own.codes}
    is_joined = code["used"] or code["in_other_master"] or "pms_code" in part.fields
    return {
        **{sign: code[sign] for sign in ("used", "in_other_master", "repeated")},
        "keyed_by_the_other": code["says_other_system"] and "crs_code" not in part.fields,
        "code_headed": code["says_code"] or code["says_id"],
        "unused": not is_joined and any(own[kind] and targets[kind] for kind in KINDS),
        "gives_pms_codes": any(signs["says_other_system"] for signs in part.signs_of(["pms_code"])),
        "distribution": "distributed" in part.fields,
        "codes_are_hotels": not table.hotels
        and max(column.values.share_in(hotels) for _, column in part.keyed(MASTER_CODES)),
        "no_master_yet": not joins.of("crs", "pms"),
    }


def _of_its_system(table: Candidate, joins: Joins) -> Signs:
    """The signs that tell the CRS from the PMS.

    Two tables that both list one hotel's rooms are rivals: they come from different systems. Tables
    that share a file or some headers, and are no rivals, are kin: likely from one system.
    """
    survey, own = table.survey, joins.codes([table], MASTER_CODES)
    in_names = (word for each in joins.of("mappings") for word in each.survey.own_words)
    known_hotels = set(map(key_of, (*in_names, *joins.hotels)))

    def hotels_of(master: Candidate) -> set[str]:
        in_columns = set().union(*(column.values.many_codes for column in master.hotels))
        return in_columns or set().union(*master.survey.phrases) & known_hotels

    @cache
    def is_rival(other: Candidate) -> bool:
        held = joins.codes([other], MASTER_CODES)
        if not any(own[kind] and held[kind] for kind in KINDS):
            return False
        if other.survey.headers_key != survey.headers_key:
            return True
        is_another_hotels = hotels_of(table) - hotels_of(other)
        return not is_another_hotels and len(held[None] & own[None]) > len(own[None]) / 3

    def is_kin(other: Candidate) -> bool:
        shared = {c.title for c in survey.columns} & {c.title for c in other.survey.columns}
        return survey.block.sheet.file == other.survey.block.sheet.file or len(shared) > 1

    system, pms = joins.of(table.use), joins.of("pms")
    rivals = list(filter(is_rival, system))
    kin = [] if rivals else list(filter(is_kin, system))
    used = table.parts[0].signs_of(MASTER_CODES)[0]["used"]
    uses = [each.score.signs.get("used", 0) for each in joins.of("crs", "pms") if is_rival(each)]
    return {
        "rival": bool(rivals),
        "sure_rival": any(map(_is_sure, rivals)),
        "kin": bool(kin),
        "sure_kin": any(map(_is_sure, kin)),
        "fills_a_gap": bool(system) and not rivals,
        "splits_the_pms": bool(pms) and not system and not any(map(is_rival, pms)),
        "more_used": used > 0.7 and min(uses, default=1) < 0.2,
    }


def _is_sure(master: Candidate) -> bool:
    """Whether a flag, an answer, its name or its codes show which system this table is from."""
    signs = master.score.signs
    is_evident = master.use == "crs" and (signs.get("gives_pms_codes") or signs.get("more_used"))
    return bool(master.is_told or signs.get(f"named_{master.use}") or is_evident)


def _of_a_channels_table(table: Candidate, joins: Joins) -> Signs:
    survey, part = table.survey, next(part for part in table.parts if not part.lacking)
    ids, targets = part.signs_of(CHANNEL_IDS), part.signs_of(TARGETS)
    names = [part.fields.get(name) for name in NAMES]
    id_scores = [
        part.scores[n][c].total * (c not in names)
        for n, c in part.fields.items()
        if n in CHANNEL_IDS
    ]
    mapped, codes = joins.ids(table.channels, "mappings"), joins.any_masters_codes[None]
    pointing = (c.values.share_in(codes) for c in survey.columns if c.signs["small_numbers"] < 1)
    proven = max((signs["master_codes"] + signs["pms_codes"] for signs in targets), default=0)
    targeted = joins.codes(joins.of("mappings"), TARGETS)
    is_named = any(map(survey.signs.get, ("named_channel", "named_mappings")))
    is_in_a_series = proven > 0.5 and not is_named and _is_one_of_a_series(table, joins)
    is_headed = any(column.heading.is_channels for column in part.fields.values())
    mapping_it = joins.on(table.channels, "mappings") if table.channels else []
    return {
        "named_like_a_channel": not is_named and bool(survey.channel_like_name),
        "no_sign_of_a_channel": not (
            is_named or is_headed or is_in_a_series or "channel" in part.fields
        ),
        "is_a_grid": len(table.parts) > 1,
        "has_pairs": part.shape == PAIRS,
        "has_channel": "channel" in part.fields,
        "has_ids": min(1, min(id_scores) / 5),
        "channels_own": max(max(signs["says_channels"], signs["long_numbers"]) for signs in ids),
        "ids_are_masters": min(signs["master_codes"] for signs in ids),
        "ids_mapped": min(c.values.share_in(mapped[kind]) for kind, c in part.keyed(CHANNEL_IDS)),
        "ids_are_targets": min(c.values.share_in(targeted[k]) for k, c in part.keyed(CHANNEL_IDS))
        * (not table.channels),
        "target_proven": min(1, 1.5 * proven),
        "one_of_a_series": is_in_a_series,
        "one_row_a_hotel": not proven and any(c.signs["all_differ"] for c in table.hotels),
        "target_headed": any(signs["says_hotels"] for signs in targets),
        "points_at_master": max(pointing, default=0) > 0.5,
        "channel_is_mapped": any(each.channels for each in mapping_it),
        "no_mappings_yet": not joins.of("mappings"),
        "nothing_else_to_check": bool(joins.of("crs", "pms"))
        and not joins.of("mappings", "listings"),
    }


def _is_one_of_a_series(table: Candidate, joins: Joins) -> bool:
    """Whether it seems to be one more channel's file, as "Helloworld.csv" is beside "Agoda.csv".

    A second master would have the same codes too. But it would mostly repeat the first one's
    names, and its file would have no name of its own.
    """
    [part, *_], others = table.parts, joins.of("mappings")
    name, own_id = part.first_of(NAMES), part.first_of(CHANNEL_IDS)
    if not (others and name and own_id) or own_id is name:
        return False
    if any(len(each.parts) > 1 or "channel" in each.parts[0].fields for each in others):
        return False
    of_masters = {word for each in joins.of("crs", "pms") for word in each.survey.own_words}
    has_own_names = name.values.names and name.values.share_named(joins.master_names[None]) < 0.5
    return bool({*table.survey.own_words} - of_masters and has_own_names)
