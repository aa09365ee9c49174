"""Scores the columns that say which hotel a row belongs to."""

import re
from itertools import accumulate

from roommap.attributes.words import VOCABULARY
from roommap.inputs.headings import key_of
from roommap.plan.candidate import Use
from roommap.plan.joins import Joins
from roommap.plan.profile import Profile
from roommap.plan.scores import Score, Signs, weigh
from roommap.plan.survey import Survey
from roommap.records import KINDS

_MAY_MEAN_A_HOTEL = set(map(key_of, VOCABULARY["titles"]["hotel_or_other"]))
_NAMING_END = re.compile(r"(?<=...)(code|id|na+me?|nr)$")  # as in "Parkcode"
_MOST_SPELLINGS_TRIED = 60
_LEADING_COLUMNS = 3  # where a hotel column usually is
_MASTERS = ("crs", "pms")


def hotel_scores(survey: Survey, joins: Joins, use: Use) -> dict[Profile, Score]:
    scores = {c: weigh("property", _signs(c, survey, joins, use)) for c in survey.columns}
    best = max(scores, key=lambda column: scores[column].total, default=None)
    if use in _MASTERS and best and scores[best].total > 0 and best.values.variety > 1:
        paired = (c for c, score in scores.items() if score.total <= 0 and _is_paired(c, best))
        scores |= {column: scores[column].plus({"spells_the_hotel": 1}) for column in paired}
    return scores


def _signs(column: Profile, survey: Survey, joins: Joins, use: Use) -> Signs:
    values, heading = column.values, column.heading
    # Each note may be about another hotel. Any other table has several rows for one.
    is_grouped = 0 < values.variety < len(values.sample) + (use == "notes")
    is_grouped |= len(values.sample) == 1
    known = _share_of_known_hotels(column, joins) if is_grouped else 0
    may_mean_a_hotel = is_grouped and values.variety > 1 and _may_mean_a_hotel(column)
    is_unexplained = may_mean_a_hotel or bool(heading.unknown and not heading.ideas)
    parts_the_rows = use in _MASTERS and is_unexplained and _parts_codes(column, survey)

    # In a list of hotels, a bare Code or Name is a hotel's.
    lists_hotels = use == "register" or (use == "hotels" and survey.signs["named_hotels"])
    signs = column.signs | {
        "says_a_kind": heading.has(*KINDS),
        "may_mean_a_hotel": may_mean_a_hotel,
        "listed_hotels": lists_hotels and heading.ideas in ({"code"}, {"name"}),
        "known_hotels": known,
        "parts_the_rows": parts_the_rows,
        **_joined_signs(column, survey, joins),
    }
    if parts_the_rows and not known:
        signs["parts_another_table"] = _parts_other_tables(column, joins)
    if may_mean_a_hotel:  # so "Unit" is no sign of a room, nor "Site" of a channel
        signs |= dict.fromkeys(("says_a_kind", "says_channels", "says_something_else"), 0)
        signs["small_numbers"] *= not known
    if (known or parts_the_rows) and not heading.has(*KINDS):
        signs["master_codes"] = 0  # a list of hotels may have been taken for a master so far
    return signs


def _joined_signs(column: Profile, survey: Survey, joins: Joins) -> Signs:
    """Whether it holds the masters' products, or the values that group the other tables."""
    values, codes = column.values, set(column.values.codes)
    alike = [codes in columns[:_LEADING_COLUMNS] for columns in joins.column_values]
    is_headed_elsewhere = any(each.signs["says_property"] for each in survey.columns)
    is_everywhere = bool(alike) and all(alike) and not is_headed_elsewhere
    return {
        "master_codes": values.share_in(joins.any_masters_codes[None]),
        "master_names": values.share_named(joins.master_names[None]),
        "shared_by_all": is_everywhere and len(codes) > 1 and column.signs["repeats"],
    }


def _parts_other_tables(column: Profile, joins: Joins) -> bool:
    """Whether its values group the other tables too: in a column, or with a table for each."""
    if any(set(column.values.codes) in columns for columns in joins.column_values):
        return True
    names = set(column.values.names)
    owned = {min(own) for labels in joins.labels if len(own := labels & names) == 1}
    return len(owned) > max(len(names) / 2, 1)


def _may_mean_a_hotel(column: Profile) -> bool:
    """Whether its header is a word such as Unit or Site, which some houses use for a hotel."""
    words = (_NAMING_END.sub("", key_of(word)) for word in column.title.split())
    is_of_a_product = column.heading.has("type", "category", "rate", "description", "max", "guests")
    return not _MAY_MEAN_A_HOTEL.isdisjoint(words) and not is_of_a_product


def _share_of_known_hotels(column: Profile, joins: Joins) -> float:
    values = column.values
    exact = values.share_in(joins.hotels)
    if exact == 1 or not 1 < values.variety <= _MOST_SPELLINGS_TRIED:
        return exact
    # Two values must point at two hotels, since one may share a word with a hotel by chance.
    meant = {frozenset(hotels) for v in values.distinct if (hotels := joins.directory.like(v))}
    return max(exact, len(meant) / values.variety if len(meant) > 1 else 0)


def _parts_codes(column: Profile, survey: Survey) -> bool:
    """Whether a master's codes come again under this column's values, but once under each."""
    groups = list(accumulate(column.values.sample, _filled_down))
    if not 1 < column.values.variety <= len(groups) / 2:
        return False
    keys = (each for each in survey.columns if each is not column and _may_be_the_code(each))
    return any(
        1 < key.values.variety < len(groups)
        and len({*zip(groups, key.values.sample, strict=True)}) >= 0.95 * len(groups)
        for key in keys
    )


def _filled_down(above: str, cell: str) -> str:
    return cell or above


def _may_be_the_code(column: Profile) -> bool:
    signs = column.signs
    is_headed = signs["says_code"] or signs["says_id"] or signs["bare"]
    return bool(is_headed and signs["codes"] > 0.5 and not signs["says_something_else"])


def _is_paired(column: Profile, other: Profile) -> bool:
    """Whether each value of one goes with one value of the other, as a code does with a name."""
    ours, theirs = column.values, other.values
    return ours.variety == theirs.variety and ours.settles(theirs) and theirs.settles(ours)
