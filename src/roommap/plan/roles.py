"""Reads a table as each thing that it could be, and scores how well that explains it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial

from roommap import channels
from roommap.attributes import Glossary
from roommap.attributes.words import fold
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES, NAMES, TARGETS
from roommap.inputs.headings import heading_of, key_of
from roommap.plan.answers import Answers
from roommap.plan.candidate import DESCRIBING, Candidate, Part, Use
from roommap.plan.described import described_score
from roommap.plan.grids import Grid
from roommap.plan.implied import own_name
from roommap.plan.joins import Joins
from roommap.plan.naming import Naming, Scores, hotel_scores
from roommap.plan.profile import Profile
from roommap.plan.scores import Signs, weigh
from roommap.plan.shapes import PAIRS, best_part
from roommap.plan.survey import Survey
from roommap.records import KINDS

_SIDE_OF = {"crs": "master", "pms": "master", "mappings": "channel", "listings": "channel"}


@dataclass
class Reader:
    """Holds what stays the same while the roles are tried out."""

    glossary: Glossary
    declared_channels: Collection[str]
    register_states: Collection[str]
    _grids: dict[Survey, Grid] = field(default_factory=dict)
    _described: dict[object, Scores] = field(default_factory=dict)

    def candidates(
        self, survey: Survey, uses: Collection[Use], joins: Joins, answers: Answers
    ) -> Iterator[Candidate]:
        scores_if = cache(partial(hotel_scores, survey, joins))
        for use in uses:
            if use == "nothing":
                yield Candidate(use, survey)
                continue
            given = answers.fields_given(use, survey.columns)
            lists_hotels = use == "register" or (use == "hotels" and survey.signs["named_hotels"])
            scores = scores_if(lists_hotels=bool(lists_hotels))
            hotels = [column for column, name in given.items() if name == "property"] or sorted(
                (c for c, score in scores.items() if score.total > 0 and c not in given),
                key=lambda column: -scores[column].total,
            )
            candidate = self._read(use, survey, hotels, joins, answers)
            if use == "register" and not hotels:
                candidate.parts[0] = replace(candidate.parts[0], lacking=("property",))
            signs = {**survey.signs, "columns_given": bool(given), **self._signs(candidate, joins)}
            is_told = len(uses) == 1 or use in survey.given_as
            yield replace(candidate, score=weigh(f"role.{use}", signs), is_told=is_told)

    def _read(
        self, use: Use, survey: Survey, hotels: list[Profile], joins: Joins, answers: Answers
    ) -> Candidate:
        def naming_of(columns: list[Profile], channel: str = "") -> Naming:
            taken = {column.position for column in hotels}
            free = [column for column in columns if column.position not in taken]
            return Naming(use, survey, free, hotels, joins, self.declared_channels, channel)

        namings = [naming_of(survey.columns)]
        if (
            use == "mappings"
            and "channel" not in answers.fields_given(use, survey.columns).values()
        ):
            grid = self._grids.setdefault(survey, Grid(survey))
            if not namings[0].best("channel") and (
                names := grid.channels(joins, self.declared_channels)
            ):
                namings = [
                    naming_of(columns, name) for name, columns in grid.columns(names).items()
                ]
        parts, on = [], dict[str, Part]()
        for naming in namings:
            naming.channels = _channels_of(naming) if _SIDE_OF.get(use) == "channel" else ()
            parts.append(best_part(naming, partial(self._describe, naming), answers))
            on |= dict.fromkeys(naming.channels, parts[-1])
        return Candidate(use, survey, parts, hotels, channels=on)

    def _describe(self, naming: Naming, name: str) -> Scores:
        side = _SIDE_OF.get(naming.use, "")
        if (key := (name, side, *naming.columns)) not in self._described:
            scored = ((c, described_score(name, c, self.glossary, side)) for c in naming.columns)
            self._described[key] = {column: score for column, score in scored if score}
        return self._described[key]

    def _signs(self, candidate: Candidate, joins: Joins) -> Signs:
        part, columns = candidate.parts[0], candidate.survey.columns
        described = {
            name for kind in KINDS for f, name in DESCRIBING[kind].items() if f in part.fields
        }
        states = part.fields.get("state")
        signs = {
            "lacking": all(each.lacking for each in candidate.parts),
            "attributes": min(len(described) / 2, 1),
            "has_names": part.first_of(NAMES) is not None,
            "has_hotels": bool(candidate.hotels),
            "hotels_spelt_twice": len(candidate.hotels) > 1,
            "few_columns": len(columns) - len(candidate.hotels) <= 2,
            "diary": max((c.signs["sentences"] * (1 - c.signs["gaps"]) for c in columns), default=0)
            * any(
                c.signs["dates"] > 0.5 and not c.heading.has("end", "valid", "start")
                for c in columns
            ),
            "channel_column": any(
                c.signs["channels"] > 0.5 and not c.heading.has("distributed") for c in columns
            ),
            "channel_ids": any(
                _is_a_channels_id(column) for column in columns if column not in candidate.hotels
            ),
            "known_states": states.values.share(lambda s: fold(s) in self.register_states)
            if states
            else 0,
        }
        if part.lacking and len(candidate.parts) == 1:
            return signs
        if candidate.use == "notes":
            [note] = part.signs_of(["note"])
            return signs | {
                "says_note": note["said"] and not note["rank"],
                "sentences": note["fits"],
                "gaps": note["gaps"],
                "dated": "date" in part.fields,
                "has_progress": "progress" in part.fields,
            }
        if _SIDE_OF.get(candidate.use) == "master":
            return {**signs, **_master_signs(candidate, joins)}
        return {**signs, **_channel_signs(candidate, joins)} if candidate.use in _SIDE_OF else signs


def _is_a_channels_id(column: Profile) -> bool:
    heading = column.heading
    is_about_a_channel = heading.channel or (heading.has("channel") and heading.is_channels)
    return bool(
        is_about_a_channel
        and column.signs["codes"] > 0.5
        and not column.signs["says_something_else"]
        and not column.signs["answers"]
    )


def _channels_of(naming: Naming) -> set[str]:
    if naming.grid_channel:
        return {channels.identity(naming.grid_channel)}
    if column := naming.best("channel"):
        return set(map(channels.identity, column.values.distinct))
    named = (heading_of(name).channel for name in naming.survey.block.names)
    return {
        channels.identity(name)
        for name in [next(filter(None, named), own_name(naming.survey.channel_like_name))]
        if name
    }


def _master_signs(candidate: Candidate, joins: Joins) -> Signs:
    use, survey, [part] = candidate.use, candidate.survey, candidate.parts
    own = joins.codes([candidate], MASTER_CODES)
    kinds = {kind for kind in KINDS if own[kind]}
    [code, *_] = part.signs_of(MASTER_CODES)
    in_mappings = {key_of(w) for each in joins.of("mappings") for w in each.survey.own_words}

    def hotels_of(table: Candidate) -> set[str]:
        named = set().union(*table.survey.phrases) & (in_mappings | set(map(key_of, joins.hotels)))
        return set().union(*(column.values.many_codes for column in table.hotels)) or named

    @cache
    def is_rival(other: Candidate) -> bool:
        """Two tables of one system do not both give the same hotel's rooms."""
        held = joins.codes([other], MASTER_CODES)
        is_one_export = other.survey.headers_key == survey.headers_key
        if not any(held[kind] for kind in kinds) or (
            is_one_export and hotels_of(candidate) - hotels_of(other)
        ):
            return False
        return not is_one_export or len(held[None] & own[None]) > len(own[None]) / 3

    def is_kin(other: Candidate) -> bool:
        sheets = survey.block.sheet, other.survey.block.sheet
        same_form = {c.title for c in survey.columns} & {c.title for c in other.survey.columns}
        return not is_rival(other) and (sheets[0].file == sheets[1].file or len(same_form) > 1)

    system = joins.of(use)
    rivals = list(filter(is_rival, system))
    is_mapped = bool(
        joins.of("mappings") and any(joins.codes(joins.of("mappings"), TARGETS)[k] for k in kinds)
    )
    return {
        "code_headed": code["says_code"] or code["says_id"],
        "used": code["used"],
        "in_other_master": code["in_other_master"],
        "unused": is_mapped
        and not code["used"]
        and not code["in_other_master"]
        and "pms_code" not in part.fields,
        "repeated": code["repeated"],
        "splits_the_pms": not system
        and bool(joins.of("pms"))
        and not any(map(is_rival, joins.of("pms"))),
        "gives_pms_codes": any(signs["says_other_system"] for signs in part.signs_of(["pms_code"])),
        "distribution": "distributed" in part.fields,
        "rival": bool(rivals),
        "sure_rival": any(map(_is_sure, rivals)),
        "sure_kin": not rivals and any(map(_is_sure, filter(is_kin, system))),
        "more_used": any(
            code["used"] > 0.7 and c.score.signs.get("used", 0) < 0.2
            for c in filter(is_rival, joins.of("crs", "pms"))
        ),
        "kin": not rivals and any(map(is_kin, system)),
        "fills_a_gap": bool(system) and not rivals,
        "no_master_yet": not joins.of("crs", "pms"),
    }


def _is_sure(master: Candidate) -> bool:
    """Whether more than a default makes it the CRS, or the PMS."""
    signs = master.score.signs
    is_evident = master.use == "crs" and (signs.get("gives_pms_codes") or signs.get("more_used"))
    return bool(master.is_told or signs.get(f"named_{master.use}") or is_evident)


def _channel_signs(candidate: Candidate, joins: Joins) -> Signs:
    whole = [part for part in candidate.parts if not part.lacking] or candidate.parts
    part: Part = whole[0]
    ids, targets = part.signs_of(CHANNEL_IDS) or [{}], part.signs_of(TARGETS)
    mapped = joins.ids(candidate.channels, "mappings")
    keyed = list(part.keyed(CHANNEL_IDS))
    pointing = [
        c.values.share_in(joins.any_masters_codes[None]) * (c.signs["small_numbers"] < 1)
        for c in candidate.survey.columns
    ]
    is_named = any(map(candidate.survey.signs.get, ("named_channel", "named_mappings")))
    is_headed = any(column.heading.is_channels for column in part.fields.values())
    return {
        "named_like_a_channel": not is_named and bool(candidate.survey.channel_like_name),
        "no_sign_of_a_channel": not (is_named or is_headed or "channel" in part.fields),
        "is_a_grid": len(candidate.parts) > 1,
        "has_pairs": part.shape == PAIRS,
        "has_channel": "channel" in part.fields,
        "has_ids": min(
            (
                min(1, part.scores[n][c].total / 5) * (c not in map(part.fields.get, NAMES))
                for n, c in part.fields.items()
                if n in CHANNEL_IDS
            ),
            default=0,
        ),
        "channels_own": max(max(s.get("says_channels", 0), s.get("long_numbers", 0)) for s in ids),
        "ids_are_masters": min(s.get("master_codes", 0) for s in ids),
        "ids_mapped": min(
            (column.values.share_in(mapped[kind]) for kind, column in keyed), default=0
        ),
        "target_proven": max(
            (min(1, 1.5 * (s["master_codes"] + s["pms_codes"])) for s in targets), default=0
        ),
        "target_headed": any(s["says_hotels"] for s in targets),
        "points_at_master": max(pointing, default=0) > 0.5,
        "channel_is_mapped": bool(candidate.channels)
        and any(c.channels for c in joins.on(candidate.channels, "mappings")),
        "no_mappings_yet": not joins.of("mappings"),
        "nothing_else_to_check": not joins.of("mappings", "listings")
        and bool(joins.of("crs", "pms")),
    }
