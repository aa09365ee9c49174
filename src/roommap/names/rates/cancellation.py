"""The refund terms in a rate's name."""

import re

from roommap.attributes.cancellation import HOURS_IN, NON_REFUNDABLE, PARTLY, REFUNDABLE, Terms
from roommap.attributes.lexicon import Word
from roommap.names.claims import Claim
from roommap.names.facts import Draft
from roommap.names.rates.phrases import matched, roles_of

_FREE = (
    r"(?:partly )?flexible|refund|included cancel|cancel included"
    r"|not (?:cancel )?fee|not cancel excluded|cancel(?= not (?:fee|excluded)| \d+ (?:h|days))"
)
_NOT_FREE = (
    r"nonref|not flexible|(?:refund|cancel) not(?: allowed|$)|refund excluded$"
    r"|not (?:(?:change|or|and|slash|included|allowed|not) )*(?:refund|cancel(?! fee| excluded))"
    r"|not (?:(?:unknown|excluded|allowed) ){1,2}refund"  # "sin derecho a reembolso"
)
# Patterns over the words' roles. The first match wins, so "BAR non-refundable" is non-refundable.
# The last two only imply their terms.
_TERMS = [
    (re.compile(rf"\b(?:{pattern})\b"), terms, is_implied)
    for pattern, terms, is_implied in (
        (r"partly refund", PARTLY, False),
        (rf"(?<!not )(?:{_FREE})(?= \d+ (?:h|days)\b.*(?:{_NOT_FREE}))", REFUNDABLE, False),
        (_NOT_FREE, NON_REFUNDABLE, False),
        (_FREE, REFUNDABLE, False),
        (r"(?<!not )prepay", NON_REFUNDABLE, True),
        (r"(?<!offer )bar(?!.*offer)", REFUNDABLE, True),
    )
]
_NOTICE = re.compile(rf"\b(\d{{1,3}}) ({'|'.join(HOURS_IN)})\b")
_OTHER_PERIODS = "prepay|offer|stay"
"""Beside these, "14 days" may be how early to book or how long to stay."""


def add_terms(draft: Draft, words: list[Word]) -> None:
    roles = roles_of(words)
    roles = roles.replace("hours", "h")
    if "partly" in roles:
        draft.add("cancellation", None, "semi-flexible")
    for pattern, terms, is_implied in _TERMS:
        if found := pattern.search(roles):
            draft.cite("cancellation", *matched(words, found))
            is_deadline = terms.refundable and not (is_implied or re.search(_OTHER_PERIODS, roles))
            meaning = terms
            if is_deadline and (notice := _notice(roles)):
                meaning = Terms(True, int(notice[1]) * HOURS_IN[notice[2]])
                draft.cite("cancellation", *matched(words, notice))
            claim = Claim(meaning, basis="hinted" if is_implied else "stated")
            draft.add("cancellation", claim, *labels_of(meaning))
            return


def labels_of(terms: Terms) -> list[str]:
    labels = {True: ["refundable"], False: ["non-refundable"], None: []}[terms.refundable]
    return labels + [f"by {terms.hours}"] * bool(terms.hours)


def _notice(roles: str) -> re.Match[str] | None:
    """The notice period, if the name gives exactly one. "18h" is skipped as a time of day."""
    found = [each for each in _NOTICE.finditer(roles) if each[2] != "h" or int(each[1]) % 12 == 0]
    return found[0] if len(found) == 1 else None
