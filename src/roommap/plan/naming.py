"""Scores the columns that say which product a row is: its hotel, channel, codes, ids and names.

`Naming.scores("code")` calls `_code_signs`, and so on. Those methods give the signs that depend on
another column or table, and `plan.toml` weighs them.
"""

import re
from collections.abc import Callable, Collection, Container, Sequence
from functools import cached_property

from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES, NAMES, TARGETS
from roommap.inputs.headings import heading_of
from roommap.inputs.statuses import answer_of, audience_of
from roommap.plan.candidate import Use
from roommap.plan.joins import ByKind, Joins
from roommap.plan.profile import NAMING_IDEAS, Profile, Values, code_key
from roommap.plan.scores import CLOSE_CALL, Score, Signs, most_from_others, weigh
from roommap.plan.survey import Survey
from roommap.records import KINDS, Kind

Scores = dict[Profile, Score]
Slot = tuple[str, Kind | None]
"""A table of weights in `plan.toml`, and the kind of product."""

_OF_A_CHANNEL = {"channel", "sale", "distributed"}
_OF_A_KIND = {"kind", "type", "category", "product", "mapping", "own", *KINDS}
_OF_NAMES = {
    "room": {"room", "beds", "view"},
    "rate": {"rate", "meals", "breakfast", "refundable", "cancellation"},
}


def slot_of(field: str, use: Use) -> Slot | None:
    """Which weights score this field. None for an attribute or a status: see `described.py`."""
    codes = {"code": MASTER_CODES} if use in ("crs", "pms") else {"target": TARGETS}
    for choice, fields in (codes | {"id": CHANNEL_IDS, "name": NAMES}).items():
        if field in fields:
            return choice, (*KINDS, None)[fields.index(field)]
    if field in ("pms_code", "crs_code"):
        return "other_code", None
    return (field, None) if field in ("kind", "channel", "channel_hotel_id", "segment") else None


class Naming:
    """The scores of one table's columns, if it has that `use`."""

    def __init__(
        self,
        use: Use,
        survey: Survey,
        columns: Sequence[Profile],
        hotels: Sequence[Profile],
        joins: Joins,
        declared: Container[str],
        grid_channel: str = "",
        grid_hotel: str = "",
    ) -> None:
        self.use, self.survey, self.columns, self.joins = use, survey, columns, joins
        self.grid_channel, self.grid_hotel = grid_channel, grid_hotel
        self.channels: Collection[str] = ()
        """The channels that the table is known to be about."""
        self._hotel = [column.values for column in hotels[:1]]
        self._declared = declared
        self._other_master: Use = "pms" if use == "crs" else "crs"
        self._scores: dict[Slot, Scores] = {}

    def scores(self, choice: str, kind: Kind | None = None) -> Scores:
        if (choice, kind) not in self._scores:
            more: Callable[[Profile, Kind | None], Signs] = getattr(self, f"_{choice}_signs")
            weights = "master_name" if choice == "name" and self.use in ("crs", "pms") else choice
            self._scores[choice, kind] = scores = {}
            for column in self.columns:
                own = _own_score(column, weights, kind)
                if own.total + most_from_others(own) > -CLOSE_CALL:
                    scores[column] = own.plus(more(column, kind))
        return self._scores[choice, kind]

    def best(self, choice: str, kind: Kind | None = None) -> Profile | None:
        """The column that scores best for this field, though another field may win it later."""
        scores = self.scores(choice, kind)
        best = max(scores, key=lambda column: scores[column].total, default=None)
        return best if best and scores[best].total > 0 else None

    def _code_signs(self, column: Profile, kind: Kind | None) -> Signs:
        other = self._other_master
        rows = zip(column.values.sample, *(each.sample for each in self._hotel), strict=True)
        filled = [row for row in rows if row[0]]
        used = self._used[kind]
        return {
            "used": used[column],
            "another_is_used": not used[column]
            and any(used[c] > 0.8 and c.signs["codes"] > 0.5 for c in used),
            "in_other_master": column.values.share_in(self.joins.any_masters_codes[kind]),
            "repeated": 1 - len(set(filled)) / max(len(filled), 1),
            "says_this_system": column.heading.has(self.use),
            "says_other_system": column.heading.has(other) and not column.heading.has(self.use),
        }

    @cached_property
    def _used(self) -> dict[Kind | None, dict[Profile, float]]:
        """How far the mappings use each column's values.

        About 60% earns full marks, since many products are on no channel.
        """
        return {
            kind: {c: min(1, 1.7 * c.values.share_in(used)) for c in self.columns}
            for kind, used in self.joins.used.items()
        }

    def _other_code_signs(self, column: Profile, _: Kind | None) -> Signs:
        """A CRS may give each product's PMS code, or a PMS its CRS code."""
        other = self._other_master
        held, code = self._other_masters_codes, self.best("code")
        own_share = code.values.share_in(held) if code else 0
        return {
            "says_other_system": column.heading.has(other) and (other == "pms" or bool(held)),
            "joins_better": column.values.share_in(held) > max(own_share, 0.5),
        }

    @cached_property
    def _other_masters_codes(self) -> set[str]:
        return self.joins.codes(self.joins.of(self._other_master), MASTER_CODES)[None]

    def _target_signs(self, column: Profile, kind: Kind | None) -> Signs:
        joins, values, heading = self.joins, column.values, column.heading
        held = values.share_in(joins.master_codes[kind])
        return {
            "master_codes": held,
            "pms_codes": max(0, values.share_in(joins.any_masters_codes[kind]) - held),
            "master_names": values.share_named(joins.master_names[kind]),
            "says_master": heading.has(joins.master) and held > 0 and not column.signs["says_name"],
            "says_other_master": heading.has("crs", "pms") and not heading.has(joins.master),
            "counts": column.signs["small_numbers"] * (not heading.is_hotels),
        }

    def _id_signs(self, column: Profile, kind: Kind | None) -> Signs:
        values, joined = column.values, self._joined[kind]
        target = self.best("target", kind) if self.use == "mappings" else None
        masters = values.share_in(self.joins.any_masters_codes[kind])
        settles = bool(target and values.settles(target.values, self._scope))
        # "Supplier code" and "Contract ref" are the channel's, if another column is the hotel's.
        is_doubted = column.signs["says_hotels"] or column.signs["says_something_else"]
        is_spare = settles and column is not target and not masters and column.signs["codes"] == 1
        is_no_count = not column.signs["no_letters"] or column.signs["long_numbers"] == 1
        return {
            "spare_code": is_doubted and is_spare and is_no_count,
            "joined": joined[column],
            "another_is_joined": max(joined.values()) > 0.5 > 2 * joined[column],
            "master_codes": masters,
            "settles_target": settles,
            "counts": column.signs["small_numbers"] * (not column.heading.has("id", "code")),
            "constant": not column.heading.kind and self._is_constant(column),
        }

    @cached_property
    def _joined(self) -> dict[Kind | None, dict[Profile, float]]:
        """How far each column holds the ids that a catalogue and the mappings share."""
        ids: ByKind = self.joins.ids(
            self.channels, "listings" if self.use == "mappings" else "mappings"
        )
        return {
            kind: {c: c.values.share_in(held) * (not c.heading.is_hotels) for c in self.columns}
            for kind, held in ids.items()
        }

    def _name_signs(self, column: Profile, kind: Kind | None) -> Signs:
        values, is_master = column.values, self.use in ("crs", "pms")
        key = self.best("code" if is_master else "id", kind)
        target = self.best("target", kind) if self.use == "mappings" else key
        words, ideas = (
            self.joins.name_words,
            set().union(*(_OF_NAMES[k] for k in KINDS if kind in (k, None))),
        )
        return {
            "product_words": values.share(
                lambda name: (
                    heading_of(name).has(*ideas) or not words.isdisjoint(name.casefold().split())
                )
            ),
            "beside_its_code": bool(key and abs(key.position - column.position) == 1),
            "settles_target": bool(target and values.settles(target.values, self._scope)),
            "constant": self._is_constant(column),
            "repeats_master": not is_master and self._repeats_master(column, target),
            "says_other_system": column.heading.has(self._other_master),
        }

    def _repeats_master(self, column: Profile, target: Profile | None) -> bool:
        """Whether it has the master's own name for the product in nearly every row."""
        rows = {*zip(target.values.sample, column.values.sample, strict=True)} if target else set()
        names_of = self.joins.names_of
        same = [
            name in names_of[key]
            for code, name in rows
            if name and (key := code_key(code)) in names_of
        ]
        return sum(same) > 0.9 * len(same)

    def _kind_signs(self, column: Profile, _: Kind | None) -> Signs:
        """A Type column may hold "Suite" or "Package", so its values must bear it out."""
        heading = column.heading
        return {"says_type": heading.is_plain and heading.ideas <= _OF_A_KIND and not heading.kind}

    def _channel_signs(self, column: Profile, _: Kind | None) -> Signs:
        heading, named = column.heading, self.survey.signs
        says_channel = heading.has("channel") and heading.is_plain
        has_product_ids = any(
            each.heading.kind and each.heading.is_channels for each in self.columns
        )
        return {
            "says_channel": says_channel and heading.ideas <= _OF_A_CHANNEL,
            "says_channels_name": says_channel and heading.has("name", "code", "id", "mapping"),
            "beside_product_ids": says_channel and has_product_ids,
            "says_a_kind": heading.has(*KINDS, "property"),
            "says_more": not heading.ideas <= _OF_A_CHANNEL | NAMING_IDEAS,
            "master_codes": column.values.share_in(self.joins.any_masters_codes[None]),
            "declared": column.values.share(lambda name: name.casefold() in self._declared),
            "parts_the_rows": self.use == "mappings" and self._parts_the_rows(column),
            "named_channel": named.get("named_channel", 0)
            * any(heading_of(n).channel for n in self.survey.block.names),
        }

    def _parts_the_rows(self, column: Profile) -> bool:
        """Whether the same products are listed again under each value, as under each channel."""
        if not 1 < column.values.variety <= len(column.values.sample) / 2 or column.signs["gaps"]:
            return False
        targets = dict.fromkeys(
            filter(None, (self.best("target", kind) for kind in (*KINDS, None)))
        )
        keys = [*self._hotel, *(each.values for each in targets)]
        rows = list(zip(column.values.sample, *(each.sample for each in keys), strict=True))
        is_once_each = len(set(rows)) >= 0.85 * len(rows)
        return bool(targets) and is_once_each and len({row[1:] for row in rows}) <= 0.65 * len(rows)

    def _channel_hotel_id_signs(self, column: Profile, _: Kind | None) -> Signs:
        return {"constant": self._is_constant(column)}

    def _segment_signs(self, column: Profile, _: Kind | None) -> Signs:
        """A Type or a Market column may say "House use" or "Corporate" for a few rows."""
        return {
            "says_segment": column.heading.has("segment", "type", "kind", "category", "grade"),
            "unsold_words": any(audience_of(cell) for cell in column.values.distinct),
        }

    def distribution(self, column: Profile) -> Score:
        """Score a yes-or-no column as "sent to channels", however its header words that.

        If the mapped products nearly all say no, it asks the opposite, as "Hide from OTAs" does.
        """
        heading, code = column.heading, self.best("code")
        # "Sent to channels" and "Hide from OTAs" are such phrases. "OTA photos" is not.
        is_a_phrase = len(re.findall(r"[^\W_]+", column.title)) > 2 and heading.has("channel")
        if (
            not (code and is_a_phrase and column.signs["answers"])
            or heading.channel
            or heading.has("other")
        ):
            return weigh("distributed", {})
        rows = zip(code.values.sample, column.values.sample, strict=True)
        said = [
            bool(answer_of(cell)) for key, cell in rows if code_key(key) in self.joins.used[None]
        ]
        yes, no = (said.count(answer) > 0.8 * len(said) for answer in (True, False))
        return weigh("distributed", {"mapped_say_yes": yes, "mapped_say_no": no})

    @cached_property
    def _scope(self) -> list[Values]:
        """The hotel and channel columns. A product's id is unique only within those."""
        channel = self.best("channel") if self.use in ("mappings", "listings") else None
        return [*self._hotel, *([channel.values] if channel else [])]

    def _is_constant(self, column: Profile) -> bool:
        """Whether it has one value for each hotel and channel, as an account number does."""
        if not column.signs["repeats"] or column.signs["gaps"]:
            return False
        rows = {*zip(column.values.sample, *(each.sample for each in self._scope), strict=True)}
        return len(rows) == len({row[1:] for row in rows}) < len(column.values.sample) / 2


def _own_score(column: Profile, weights: str, kind: Kind | None) -> Score:
    """The score from the column's own header and values. No other table affects it: cached."""
    if (weights, kind) not in column.scores:
        said = column.heading.kind
        sign = "says_kind" if said == kind else "says_other_kind" if kind else "says_one_kind"
        signs = {"says_kind": 0, "says_other_kind": 0, "says_one_kind": 0, sign: bool(said)}
        column.scores[weights, kind] = weigh(weights, column.signs | signs)
    return column.scores[weights, kind]
