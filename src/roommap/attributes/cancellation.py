"""Until when a booking can be cancelled for nothing."""

import re
from typing import NamedTuple

from roommap.attributes.flags import answer, contradiction, is_negative, spaced, with_header
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import BLANK, Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY, any_of, fold, spelt_out

_LEXICON = Lexicon(VOCABULARY["cancellation"])
HOURS_IN = {"hours": 1, "h": 1, "days": 24, "weeks": 168, "months": 720}
_A_YEAR = 365 * 24
_DAY = 24


class Terms(NamedTuple):
    """A deadline, where there is one, is some hours before arrival and perhaps a time of day."""

    refundable: bool | None
    """None for terms such as "partially refundable"."""
    hours: int | None = None
    clock: str = ""

    @property
    def stored(self) -> str:
        if self.hours is not None:
            return f"{self.hours}h at {self.clock}" if self.clock else f"{self.hours}h"
        return {True: "refundable", False: "non-refundable", None: "partly"}[self.refundable]


NON_REFUNDABLE, REFUNDABLE, PARTLY = Terms(False), Terms(True), Terms(None)

# In 2D1N_100P, cancelling within 2 days costs 1 night, and not coming costs 100 percent.
_PENALTY_CODE = re.compile(r"(?<![a-z\d])(\d{1,3})d ?(\d{1,3})([np])(?![a-z])")
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{5})|(?<=[%)]))\.(?= )")
_DAYS_BEFORE = re.compile(r"\b[jd] ?(\d{1,2})\b(?! ?[:h])")  # J-2
_HOUR_FIRST = re.compile(r"\bore (\d\d)(?:[.:](\d\d))?\b(?! ?%)")
_MONTH = any_of(map(fold, spelt_out(VOCABULARY["months"])))
_DATE = re.compile(
    r"\b(?:\d\d?[./]\d\d?[./]\d{2,4}|20\d\d[ ./]\d\d[ ./]\d\d|\d\d \d\d 20\d\d"
    r"|\d\d?/(?:0[1-9]|1[0-2])|\d\d?\.(?:0[1-9]|1[0-2])(?=\.)"
    rf"|\d\d?(?:\.|st|nd|rd|th| de| of)? {_MONTH}|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?)"
    r"(?:t|\b)(?:,? (?:de )?20\d\d)?(?: \d\d? ?h(?:\d\d)?\b)?"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\bnot (?:cancel )?(?:fee|pay)(?: cancel)?\b|\b0 %", "free"),
        (r"\b(?:100 %|full) (refund)\b|\brefund (?:100 %|full)", "free refund"),
        (r"(?:\b[\d.,]+ % refund|\brefund [\d.,]+ %|partly (?:refund|flexible))", "partly"),
        (
            r"\bnot (?:(?:change|or|and|comma|free|allowed|not) )*(?:refund|cancel|flexible)\b",
            "nonref",
        ),
        (r"\b(?:refund|cancel) (?:(?:change|or|and|free) )*not(?: allowed| free|$)", "nonref"),
        (r"\bor (?:\? )*no_show\b", "or"),
        (r"\bnonref deposit\b|\bdeposit nonref\b", "deposit"),
        (r"\b(\d+)(?:[.,]0+)?(?= (?:hours|days|weeks))", r"\1"),
        (r"\b(\d\d?) h (\d\d)\b(?! (?:%|night))", r"\1:\2"),
        (r"\b(\d\d?)\.(\d\d)\b(?= (?:oclock|am|pm|h)\b)", r"\1:\2"),
        (r"\b(\d\d?:\d\d) (?:hours|h)\b", r"\1"),
        (
            r"\b(1\d|2[0-3]) (?:h|hours)\b(?= (?:comma )?(?:\d+ days|arrival))(?! arrival$)",
            r"\1:00",
        ),
        (r"(days (?:\S+ )?)(1\d|2[0-3]) (?:h|hours)\b", r"\1\2:00"),
        (r"^((?:cancel |flexible |free )+)(24|48|72)$", r"\1\2 hours"),
        (r"(\d\d|pm|am|oclock) (?:comma|\() (?=\d+ days)", r"\1 "),
        (r"(days) (?:comma|\() (?=(?:until )?\d\d?(?::\d\d| pm| am| oclock))", r"\1 "),
    )
]
_NOTICE = re.compile(r"(?<![\d.,:])(\d{1,4}) (hours|h|days|weeks|months)\b")
_CLOCK = re.compile(r"\b(\d\d?)(?::(\d\d)(?: (am|pm))?| (am|pm|oclock))\b")
_CLAUSE_END = re.compile(r"\b(?:comma|then|or|slash)\b|[()]")
_FREE = re.compile(r"\b(?:free|refund|flexible)\b")
_FREE_TO_CANCEL = re.compile(r"\b(?:refund|flexible|free cancel|cancel (?:free|allowed))\b|^free$")
_PENALTY = re.compile(r"%|\b(?:fee|night|nonref|partly|full)\b")


def read(text: str) -> Terms | None:
    if " versus " in text:
        return None
    if tiers := [(int(days), cost + unit) for days, cost, unit in _PENALTY_CODE.findall(text)]:
        days, cost = max((tier for tier in tiers if tier[1][0] != "0"), default=(0, ""))
        if days * _DAY < _A_YEAR:
            return Terms(True, days * _DAY)
        return NON_REFUNDABLE if cost == "100p" else PARTLY
    text = _HOUR_FIRST.sub(lambda time: f"{time[1]}:{time[2] or '00'}", text)
    text = _DAYS_BEFORE.sub(r"\1 days", text)
    text, has_date = _DATE.subn(" ", text)
    words = _LEXICON.translate(_FULL_STOP.sub(";", text))
    for pattern, replacement in _REWRITES:
        words = pattern.sub(replacement, words)
    if has_date and not _NOTICE.search(words):  # a time on a date says nothing of the notice
        words = _CLOCK.sub("", words).strip()
    if "?" in words and not re.search(r"\b(?:cancel|refund|nonref|free|flexible|fee)\b", words):
        return None
    if re.fullmatch(r"arrival (?:within )?\d\d?:\d\d|00:00", words):  # check-in, or an empty time
        return None
    clauses = [clause.strip() for clause in _CLAUSE_END.split(words)]
    dated = [index for index, clause in enumerate(clauses) if _has_deadline(clause)]
    if not dated:
        return _without_deadline(words)
    earlier = " ".join(clauses[: dated[0]])
    first = clauses[dated[0]]
    if "nonref" in f"{earlier} {first}" and not _FREE_TO_CANCEL.search(earlier):
        is_qualified = re.search(r"within|free|until|flexible", first)
        if not is_qualified or "booking" in first:
            return NON_REFUNDABLE
    return _first_deadline([clauses[index] for index in dated], earlier)


def _has_deadline(clause: str) -> bool:
    is_about_payment = re.search(r"\b(?:pay|deposit|stay)\b", clause) and not re.search(
        r"\b(?:cancel|free|refund|nonref)\b", clause
    )
    return not is_about_payment and bool(_NOTICE.search(clause) or _CLOCK.search(clause))


def _without_deadline(words: str) -> Terms | None:
    policy = words.partition("no_show")[0]
    if "partly" in policy:
        return PARTLY
    if _FREE_TO_CANCEL.search(policy):
        if "nonref" not in policy:
            return None if re.search(r"\bnot (?!pay)", policy) else REFUNDABLE
        return REFUNDABLE if re.search(r"until.*nonref", policy) else None
    if "nonref" in policy or (re.search(r"100 %|\bfull\b", policy) and "until" not in policy):
        return None if re.search(r"\b(?:within|until)\b(?! booking)", policy) else NON_REFUNDABLE
    if re.fullmatch(r"(?:free |cancel )*until arrival", policy):
        return Terms(True, 0)
    return REFUNDABLE if re.match(r"free until", policy) else None


def _first_deadline(clauses: list[str], earlier: str) -> Terms | None:
    """The deadline of the clause that is free, or else the first at which a penalty starts."""
    free = [clause for clause in clauses if _FREE.search(clause.partition("nonref")[0])][:1]
    if not free and _PENALTY.search(earlier) and "within" not in clauses[0]:
        return None
    deadlines: list[Terms] = []
    for clause in free or clauses:
        start = min(found.start() for p in (_NOTICE, _CLOCK) if (found := p.search(clause)))
        costs_until = "until" in clause[:start] and "within" not in clause[:start]
        if not free and _PENALTY.search(clause) and costs_until:
            if deadlines:
                continue
            return None  # "50% until 3 days before" is never free
        if re.search(
            r"(?:hours|h|days) (?:within )?booking|(?<![\d:])\d+ (?:until )?\d+ days", clause
        ):
            if deadlines:
                continue
            return None  # counted from the booking, or one tier of several
        deadlines.append(_deadline(clause))
    return max(deadlines, key=lambda terms: terms.hours or 0)


def _deadline(clause: str) -> Terms:
    notice, time = _NOTICE.search(clause), _CLOCK.search(clause)
    hours = int(notice[1]) * HOURS_IN[notice[2]] if notice else 0
    if not time or (notice and HOURS_IN[notice[2]] == 1):
        return Terms(True, hours)
    half = time[3] or time[4]
    hour = int(time[1]) % 12 + 12 * (half == "pm") if half in ("am", "pm") else int(time[1])
    return Terms(True, hours, f"{hour:02}:{time[2] or '00'}")


def agree(one: Terms, other: Terms) -> bool | None:
    if one == other:
        return True
    if None in (one.refundable, other.refundable):
        return None
    if one.refundable != other.refundable:
        is_never_free = max(one.hours or 0, other.hours or 0) >= _A_YEAR
        return None if is_never_free else False
    if one.hours is None or other.hours is None:
        return None
    if one.hours == other.hours:
        return not (one.clock and other.clock)
    early, late = sorted((one, other), key=lambda terms: -(terms.hours or 0))
    gap = abs(one.hours - other.hours)
    # Midnight ends one day and starts the next, and a few hours' notice has no time of day.
    is_midnight = gap == _DAY and early.clock >= "23:59" and late.clock in ("", "00:00")
    return None if is_midnight or (gap < _DAY and (one.clock or other.clock)) else False


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """The most precise of the policy, the deadline and the flag, unless they contradict."""
    fields = [
        field for field in ("refundable", "cancellation", "cancel_deadline") if field in cells
    ]
    said = {f: value for f in fields if (value := _cell(cells, f, read)).text}
    if not said:
        return BLANK if fields else None
    if "cancel_deadline" in said and (deadline := said["cancel_deadline"].meaning):
        if any(value.meaning == NON_REFUNDABLE for value in said.values()):
            return next(value for value in said.values() if value.meaning == NON_REFUNDABLE)
        is_confirmed = any(value.meaning == REFUNDABLE for value in said.values())
        if deadline == Terms(True, 0) and not is_confirmed:  # 0 may mean that there is none
            said["cancel_deadline"] = Value(said["cancel_deadline"].text, PARTLY)
    known = [value for value in said.values() if value.meaning]
    if any(agree(one.meaning, other.meaning) is False for one in known for other in known):
        return contradiction(attribute, known, read)
    return max(known or said.values(), key=_precision)


def _precision(value: Value) -> tuple[bool, ...]:
    terms = value.meaning or PARTLY
    return bool(terms.clock), terms.hours is not None, terms.refundable is not None


def _cell(cells: Cells, field: str, read: Read) -> Value:
    """Read a cell with its header: 2 under "Days" is 48 hours, and Y under "Refundable" is yes."""
    title, text = cells[field]
    header = _LEXICON.translate(spaced(title)).split()
    number = re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", text.strip())
    units = {HOURS_IN[word] for word in header if word in HOURS_IN}
    value = read("cancellation", text)
    if not value.unrecognised:
        return value
    if number and len(units) == 1:
        return with_header(cells, field, Terms(True, int(number[1]) * units.pop()))
    asks = field == "refundable" or {"free", "refund", "nonref", "flexible"} & set(header)
    if asks and (reply := answer(text)) is not None and not (number and field != "refundable"):
        is_reversed = "nonref" in header or is_negative(title)
        return with_header(cells, field, Terms(reply != is_reversed))
    return value
