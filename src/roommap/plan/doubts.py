"""The close calls in a reading, each as a question with choices."""

from collections.abc import Iterator, Sequence

from roommap.inputs.fields import (
    CHANNEL_IDS,
    EVERY_HOTEL,
    MASTER_CODES,
    MOST_HOTELS_OFFERED,
    NO_COLUMN,
    TARGETS,
    spoken,
)
from roommap.plan.answers import column_key
from roommap.plan.candidate import Candidate, Part, Use
from roommap.plan.profile import Profile
from roommap.plan.record import Doubt
from roommap.plan.scores import ANSWERED, CLOSE_CALL, weigh
from roommap.plan.shapes import BOTH_KINDS, NEEDED_FIRST
from roommap.plan.survey import Survey
from roommap.terminal import some_of

USES: dict[Use, str] = {
    "crs": "CRS",
    "pms": "PMS",
    "mappings": "mappings",
    "listings": "a channel's catalogue",
    "notes": "notes",
    "nothing": "none of these",
}
"""The words in which a question offers each role."""
RETIRED, LIVE = "retired", "still live"

_KEYS = {*MASTER_CODES, *CHANNEL_IDS, *TARGETS}
_NEVER_ASKED = {"channel_hotel_id", "partner", "segment"}


def about_role(ranked: Sequence[Candidate]) -> Iterator[Doubt]:
    best, *others = ranked
    if best.use not in USES or not (offered := [each for each in others if each.use in USES]):
        return

    def margin(other: Candidate) -> float:
        if {best.use, other.use} != {"crs", "pms"}:
            return best.score.total - other.score.total
        # CRS or PMS? Ask only if another table holds the other role by a mere guess. Leave out the
        # signs that rest on such guesses.
        own, theirs = (
            weigh(c.score.choice, {**c.score.signs, "rival": 0, "kin": 0, "fills_a_gap": 0})
            for c in (best, other)
        )
        is_open = other.score.signs.get("rival") and not other.score.signs["sure_rival"]
        return own.total - theirs.total if is_open else ANSWERED

    runner_up = min(offered, key=margin)
    if margin(runner_up) < CLOSE_CALL:
        survey = best.survey
        titles = some_of([column.label for column in survey.columns], 5)
        meanwhile = "passed over" if best.use == "nothing" else f"read as {USES[best.use]}"
        question = f"What is the table with the columns {titles}? For now it is {meanwhile}."
        choices = tuple(USES[use] for use in dict.fromkeys((best.use, runner_up.use, *USES)))
        yield Doubt(survey.key("role"), survey.block.source, question, choices, margin(runner_up))


def about_shape(table: Candidate, part: Part) -> Iterator[Doubt]:
    other, survey = part.runner_up, table.survey
    if not other or other.lacking or table.use not in ("crs", "pms", "mappings", "listings"):
        return
    is_finer = BOTH_KINDS in (part.shape, other.shape) and table.use == "mappings"
    if (margin := part.score.total - other.score.total) < CLOSE_CALL and not is_finer:
        key = next(iter(part.fields.values()))
        question = (
            f"Does this table list {part.shape}, or {other.shape}? {_shown([key])}. "
            f"For now it is read as {part.shape}."
        )
        yield Doubt(
            survey.key("shape"), survey.block.source, question, (part.shape, other.shape), margin
        )


def about_columns(table: Candidate, part: Part) -> Iterator[Doubt]:
    if table.use not in ("crs", "pms", "mappings", "listings"):
        return
    asked: set[Profile] = set()
    for name in (name for name in part.scores if name not in _NEVER_ASKED):
        chosen = part.fields.get(name)
        margins = {c: m for c, m in _margins(part, name).items() if m < CLOSE_CALL}
        if not margins or (chosen and chosen.signs["empty"] and None in margins):
            continue
        ranked = [chosen, *sorted(margins, key=margins.__getitem__)]
        columns = [column for column in ranked if column]
        if not asked.isdisjoint(columns):
            continue
        asked.update(columns)
        meanwhile = f'"{chosen.label}" is used' if chosen else "none is used"
        whose = f" on {part.grid_label}" if columns[0].heading.channel and part.grid_label else ""
        question = (
            f"Which column gives {spoken(name)}{whose}? {_shown(columns)}. For now {meanwhile}."
        )
        choices = tuple(dict.fromkeys([*(c.label if c else NO_COLUMN for c in ranked), NO_COLUMN]))
        key = column_key(table.use, name, (column.label for column in columns))
        yield Doubt(key, table.survey.block.source, question, choices, min(margins.values()))


def _margins(part: Part, name: str) -> dict[Profile | None, float]:
    """How much worse the whole reading would be if the field had another column, or none."""
    chosen, scores = part.fields.get(name), part.scores[name]
    own = scores[chosen].total if chosen else 0
    holder_of = {column: field for field, column in part.fields.items()}
    margins: dict[Profile | None, float] = (
        {None: own + NEEDED_FIRST * (name in _KEYS)} if chosen else {}
    )
    for column, score in scores.items():
        if column is chosen or not column.values.distinct:
            continue
        loss = 0.0
        if holder := holder_of.get(column):  # which may then take this field's column
            theirs = part.scores[holder]
            regained = theirs[chosen].total if chosen in theirs else 0
            loss = theirs[column].total - max(regained, 0) + (not chosen) * ANSWERED
        if not chosen or column.values.sample != chosen.values.sample:
            margins[column] = own - score.total + loss
    return margins


def about_groups(survey: Survey) -> Iterator[Doubt]:
    """A label in the upper row of a header that fits its columns in several ways."""
    block = survey.block
    if len(block.headers) > 1:
        label = next(filter(None, block.header.groups), "")
        own = [
            title
            for title, group in zip(block.header.titles, block.header.groups, strict=True)
            if group == label
        ]
        question = (
            f'Is a heading such as "{label}" typed over the first, the last or the middle of its '
            f"columns? For now the {block.header.placement} is assumed: {some_of(own, 4)}."
        )
        yield Doubt(
            survey.key("groups"), block.source, question, tuple(h.placement for h in block.headers)
        )


def about_hotel_column(table: Candidate) -> Iterator[Doubt]:
    """A column that only just passes, or only just fails, as the hotel's."""
    scores, used = table.hotel_scores, {c.position for p in table.parts for c in p.fields.values()}
    spare = table.hotels or [column for column in scores if column.position not in used]
    column = max(spare, key=lambda each: scores[each].total, default=None)
    if not column or table.use not in ("crs", "pms", "mappings", "listings"):
        return
    has_cause = any(map(scores[column].signs.get, ("parts_the_rows", "known_hotels")))
    is_open = column.values.variety > 1 and (has_cause or table.hotels)
    if is_open and (margin := abs(scores[column].total)) < CLOSE_CALL:
        choices = (column.label, NO_COLUMN) if table.hotels else (NO_COLUMN, column.label)
        meanwhile = f'"{column.label}" is used' if table.hotels else "none is used"
        question = f"Which column gives the hotel? {_shown([column])}. For now {meanwhile}."
        key = column_key(table.use, "property", [column.label])
        yield Doubt(key, table.survey.block.source, question, choices, margin)


def about_echo(table: Candidate, name: str, column: Profile) -> Doubt:
    """A column that is read as a fact only because it agrees with the other side's."""
    question = (
        f'Which column gives {spoken(name)}? {_shown([column])}. For now "{column.label}" is used, '
        "since it mostly agrees with the other system."
    )
    key = column_key(table.use, name, [column.label])
    return Doubt(key, table.survey.block.source, question, (column.label, NO_COLUMN))


def about_shared_rates(survey: Survey, hotels: Sequence[str]) -> Doubt:
    question = "Which hotel are these rates for? For now they are read as every hotel's."
    choices = (EVERY_HOTEL, *hotels[:MOST_HOTELS_OFFERED])
    return Doubt(survey.key("hotel"), survey.block.source, question, choices)


def about_channel(survey: Survey, name: str) -> Doubt:
    question = f'Which channel is this table about? For now it goes by its file\'s name, "{name}".'
    return Doubt(survey.key("channel"), survey.block.source, question, ())


def about_struck_rows(survey: Survey, codes: list[str]) -> Doubt:
    question = (
        f"Are the rows that are struck through ({some_of(codes, 4)}) retired? For now they are."
    )
    return Doubt(survey.key("struck"), survey.block.source, question, (RETIRED, LIVE))


def _shown(columns: list[Profile]) -> str:
    cells = ([cell[:40] for cell in column.values.distinct[:3]] for column in columns)
    return "; ".join(
        f'"{c.label}" holds {", ".join(own) or "nothing"}'
        for c, own in zip(columns, cells, strict=True)
    )
