"""The shapes that a table can have, and the best assignment of its columns under each."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from roommap.inputs.fields import (
    CHANNEL_IDS,
    MASTER_CODES,
    NAMES,
    STATUS_FIELDS,
    TARGETS,
    attribute_fields,
)
from roommap.inputs.statuses import is_placeholder
from roommap.plan.answers import Answers
from roommap.plan.assignment import best_assignment
from roommap.plan.candidate import DESCRIBING, Part, Use, stated_kinds
from roommap.plan.naming import Naming, Scores, slot_of
from roommap.plan.profile import Profile
from roommap.plan.scores import ANSWERED, Score, Signs, weigh
from roommap.records import KINDS, Kind

BOTH_KINDS, PAIRS, PAIRS_WITH_ONE_ID = "rooms and rates", "pairs", "pairs with one id"
SIDE_BY_SIDE = "rooms beside rates"

NEEDED_FIRST = 2.0
"""A bonus for required fields, so that they win a column before optional ones do."""
_BETTER_STATUS = 3.0

Described = Callable[[str], Scores]


class _Shape(NamedTuple):
    name: str
    needs: str
    may: str = ""


_MASTERS = (
    _Shape("rooms", "room_code", "room_name"),
    _Shape("rates", "rate_code", "rate_name"),
    _Shape(BOTH_KINDS, "code", "name kind"),
    _Shape(SIDE_BY_SIDE, "room_code rate_code", "room_name rate_name"),
)
_SHAPES: dict[Use, tuple[_Shape, ...]] = {
    "crs": _MASTERS,
    "pms": _MASTERS,
    "mappings": (
        _Shape("rooms", "channel_room_id room_code", "room_name partner"),
        _Shape("rates", "channel_rate_id rate_code", "rate_name partner"),
        _Shape(BOTH_KINDS, "channel_code maps_to", "name kind"),
        _Shape("a target for each kind", "channel_code room_code rate_code", "name kind"),
        _Shape("an id for each kind", "channel_room_id channel_rate_id maps_to", "name"),
        _Shape(PAIRS, "channel_room_id channel_rate_id room_code rate_code", "room_name rate_name"),
        _Shape(PAIRS_WITH_ONE_ID, "channel_code room_code rate_code", "name"),
    ),
    "listings": (
        _Shape("rooms", "channel_room_id", "room_name"),
        _Shape("rates", "channel_rate_id", "rate_name"),
        _Shape(BOTH_KINDS, "channel_code", "name kind"),
        _Shape(PAIRS, "channel_room_id channel_rate_id", "room_name rate_name"),
    ),
    "notes": (_Shape("a list", "note", "panel room_code rate_code maps_to channel progress date"),),
    "register": (_Shape("a list", "state"),),
    "waivers": (
        _Shape("a list", "id reason expiry", "values"),
        _Shape("a list", "pattern reason expiry", "values"),
    ),
    "hotels": (_Shape("a list", ""),),
}


def best_part(naming: Naming, described: Described, answers: Answers) -> Part:
    """Assign the columns under the best-scoring shape, or under the one that a person chose."""
    use, scores_of = naming.use, _field_scores(naming, described, answers)
    parts = [_assigned(shape, naming, scores_of) for shape in _SHAPES[use]]
    told = answers.choice(naming.survey.key("shape"), (part.shape for part in parts))
    best, *others = sorted(parts, key=lambda part: (part.shape != told, -part.score.total))
    return replace(best, runner_up=others[0] if others and not told else None)


@cache
def common_fields(use: Use) -> list[str]:
    """The optional fields that all shapes share, so that shapes compete on equal terms."""
    product = [*attribute_fields(), *STATUS_FIELDS]
    channels = [*product, "parent", "channel", "channel_hotel_id"]
    own = {"crs": [*product, "pms_code", "segment"], "pms": [*product, "crs_code", "segment"]}
    return (own | {"mappings": channels, "listings": channels}).get(use, [])


def _field_scores(
    naming: Naming, described: Described, answers: Answers
) -> Callable[[str, str], Scores]:
    use = naming.use
    given = answers.fields_given(use, naming.survey.columns)
    given_at = {column.position: name for column, name in given.items()}
    about = answers.about(use, naming.survey.columns)
    refused = {(column.position, name) for column, name, is_it in about if not is_it}

    def evidence(field: str, shape: str) -> Scores:
        if field == "partner":  # the other half of a pair, where another table maps that half
            kind: Kind = "room" if shape == "rates" else "rate"
            either = (*naming.scores("target", kind).items(), *naming.scores("id", kind).items())
            ranked = sorted(either, key=lambda each: each[1].total)
            return {
                c: s._replace(total=s.total / 2 - 1) for c, s in ranked if c.heading.kind == kind
            }
        if slot := slot_of(field, use):
            return {} if field == "channel" and naming.grid_channel else naming.scores(*slot)
        scores = described(field)
        if field == "distributed" and use in ("crs", "pms"):
            inferred = {c: naming.distribution(c) for c in naming.columns if c.signs["answers"]}
            scores = inferred | {c: s for c, s in scores.items() if s.total > 0}
        if field in STATUS_FIELDS and any(
            s.total > _BETTER_STATUS for s in described("status").values()
        ):
            scores = {c: s for c, s in scores.items() if not c.signs["ambiguous"]}
        return scores

    @cache
    def scores_of(field: str, shape: str) -> Scores:
        scores = evidence(field, shape)
        if not given_at and not refused:
            return scores
        kept = {
            c: s
            for c, s in scores.items()
            if c.position not in given_at and (c.position, field) not in refused
        }
        for column in (c for c in naming.columns if c.position in given_at):
            if _serves(given_at[column.position], field, use):
                score = scores.get(column, Score(0))
                kept[column] = score._replace(total=ANSWERED + max(score.total, -5))
        return kept

    return scores_of


def _serves(given: str, field: str, use: Use) -> bool:
    """A column that was given as `code` is the `room_code` of a table of rooms, and the reverse."""
    one, other = slot_of(given, use), slot_of(field, use)
    return given == field or bool(
        one and other and one[0] == other[0] and not (one[1] and other[1])
    )


def _assigned(shape: _Shape, naming: Naming, scores_of: Callable[[str, str], Scores]) -> Part:
    needs = shape.needs.split()
    names = [*needs, *shape.may.split(), *common_fields(naming.use)]
    stand_in_for = dict(
        zip(MASTER_CODES if naming.use in ("crs", "pms") else CHANNEL_IDS, NAMES, strict=True)
    )

    def has_a_column(name: str) -> bool:
        return any(score.total > 0 for score in scores_of(name, "").values())

    if not all(
        has_a_column(n) or (n in stand_in_for and has_a_column(stand_in_for[n])) for n in needs
    ):
        names = needs  # it cannot be this shape, so the other fields need no scoring
    scores = {
        name: own for name in names if (own := scores_of(name, shape.name * (name == "partner")))
    }
    bids = {
        name: {c: s.total + NEEDED_FIRST * (name in needs) for c, s in own.items() if s.total > 0}
        for name, own in scores.items()
    }
    fields = best_assignment(bids)
    explained = sum(scores[name][column].total for name, column in fields.items())
    # A product with no code or id goes by its name.
    stand_ins = {
        n: by for n, by in stand_in_for.items() if n in needs and n not in fields and by in fields
    }
    scores |= {
        name: scores.get(name, {}) | {fields[by]: scores[by][fields[by]]}
        for name, by in stand_ins.items()
    }
    fields |= {name: fields[by] for name, by in stand_ins.items()}
    lacking = [name for name in needs if name not in fields]
    signs = _shape_signs(shape.name, fields, naming)
    if (
        shape.name == BOTH_KINDS
        and not lacking
        and not (signs["kinds_stated"] or signs["used_as_both"])
    ):
        lacking.append("kind")
    score = weigh(f"shape.{shape.name}", signs)
    flaws = weigh("shape", {"lacking": len(lacking), "name_for_id": len(stand_ins)})
    score = score._replace(total=round(score.total + flaws.total + explained, 6))
    labels = naming.grid_channel, naming.grid_hotel
    return Part(shape.name, score, fields, scores, tuple(lacking), *labels)


def _shape_signs(shape: str, fields: dict[str, Profile], naming: Naming) -> Signs:
    use, joins, survey = naming.use, naming.joins, naming.survey
    signs = {name: survey.signs.get(name, 0) for name in ("named_room", "named_rate")}
    for kind in KINDS:
        signs[f"{kind}_attributes"] = min(1, len(DESCRIBING[kind].keys() & fields.keys()) / 3)
    if shape == BOTH_KINDS:
        is_master = use in ("crs", "pms")
        key = fields.get(
            "code" if is_master else "maps_to" if use == "mappings" else "channel_code"
        )
        held = (
            joins.used
            if is_master
            else joins.master_codes
            if use == "mappings"
            else joins.ids((), "mappings")
        )
        only = (held["room"] - held["rate"], held["rate"] - held["room"])
        signs["kinds_stated"] = "kind" in fields or stated_kinds(survey, fields) is not None
        signs["used_as_both"] = bool(key and all(map(key.values.share_in, only)))
    elif shape == SIDE_BY_SIDE:
        signs["both_described"] = all(
            signs[f"{k}_attributes"] or f"{k}_name" in fields for k in KINDS
        )
    elif use == "mappings" and (halves := _halves_of(fields)):
        rows = zip(*(half.values.sample for half in halves), strict=True)
        signs["rows_fill_both"] = any(not any(map(is_placeholder, row)) for row in rows)
        has_no_room_id = fields.get("channel_room_id") in (None, fields.get("room_name"))
        elsewhere = (p.shape for each in joins.on(naming.channels, "mappings") for p in each.parts)
        signs["rooms_mapped_elsewhere"] = has_no_room_id and "rooms" in elsewhere
    return signs


def _halves_of(fields: dict[str, Profile]) -> list[Profile]:
    """The room's and the rate's targets, or else their ids."""
    whole = (names for names in (TARGETS[:2], CHANNEL_IDS[:2]) if fields.keys() >= set(names))
    return [fields[name] for name in next(whole, ())]
