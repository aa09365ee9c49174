"""The facts in a rate's name."""

import re
from itertools import groupby, pairwise

from roommap.attributes.cancellation import HOURS_IN, NON_REFUNDABLE, PARTLY, REFUNDABLE, Terms
from roommap.attributes.inclusions import MEALS, statements
from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.words import VOCABULARY
from roommap.names.facts import Facts, Meals

_OF_TERMS = ("cancel", "refund", "flexible", "nonref", "partly", "change", "allowed", "fee")
_OF_MEALS = ("board", "included", "excluded", "not", "with", "and", "slash", "currency", "(", ")")
LEXICON = Lexicon(
    {role: VOCABULARY["cancellation"][role] for role in (*_OF_TERMS, *HOURS_IN)},
    {
        role: VOCABULARY["inclusions"][role]
        for role in ("noise", "board", "extra", "included", "excluded", "not", "with", "currency")
    },
    VOCABULARY["names"]["any"],
    VOCABULARY["names"]["rate"],
    {"feature": VOCABULARY["features"]["rate"]},
    forgives_typos=True,
)

_FREE = (
    r"(?:partly )?flexible|refund|included cancel|cancel included"
    r"|not (?:cancel )?fee|not cancel excluded|cancel(?= not (?:fee|excluded)| \d+ (?:h|days))"
)
_NOT_FREE = (
    r"nonref|not flexible|(?:refund|cancel) not(?: allowed|$)|refund excluded$"
    r"|not (?:(?:change|or|and|slash|included|allowed|not) )*(?:refund|cancel(?! fee| excluded))"
    r"|not (?:(?:unknown|excluded|allowed) ){1,2}refund"  # "sin derecho a reembolso"
)
# Runs of roles, the surest first: "BAR non-refundable" is non-refundable. The last two only imply.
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


def read(words: list[Word]) -> Facts:
    meals, meal_words = _meals(words)
    terms, is_implied, term_words = _terms(words)
    refused = {after.meaning for word, after in pairwise(words) if word.role == "not"}
    named = [word for word in words if word.role in ("feature", "extra")]
    features = frozenset(word.meaning for word in named) - refused
    marks = {f"feature:{feature}" for feature in features}
    if "partly" in {word.role for word in words}:
        features |= {"semi-flexible"}
        marks.add("feature:semi-flexible")
    return Facts(
        features=features,
        capacity=price_tier(words),
        meals=meals,
        terms=terms,
        are_terms_implied=is_implied,
        marks=frozenset(marks | rate_marks(meals, terms)),
        wording={
            "meals": meal_words,
            "refund": term_words,
            "feature": " ".join(word.text for word in named),
        },
    )


def price_tier(words: list[Word]) -> int:
    """The number of guests that a rate is priced for, or 0 if its name does not say."""
    for word, after in pairwise([*words, Word(")", "", "")]):
        if word.meaning == "single use":
            return 1
        if word.role == "number" and word.meaning.isdecimal() and after.role == "guests":
            return int(word.meaning)
    return 0


def rate_marks(meals: Meals | None, terms: Terms | None) -> set[str]:
    marks = set()
    if meals and (meals.has or "breakfast" in meals.lacks):
        has = meals.has | ({"breakfast"} - meals.lacks)
        marks.add(f"meals:{' + '.join(sorted(has)) or 'none'}")
    if terms and terms.refundable is not None:
        marks.add("refund:yes" if terms.refundable else "refund:no")
    if terms and terms.hours:
        marks.add(f"deadline:{terms.hours}")
    return marks


def _meals(words: list[Word]) -> tuple[Meals | None, str]:
    """A board basis rules out the other meals, but "with dinner" leaves breakfast open."""
    has: set[str] = set()
    lacks: set[str] = set()
    said = []
    is_open = {word.meaning for word in words} & {"drinks"}  # with a meal, or all inclusive
    # The "non" of "BB non-refundable" denies what follows it.
    words = [
        word._replace(role="unknown")
        if word.role == "not" and after.role not in _OF_MEALS
        else word
        for word, after in pairwise([*words, Word(")", "", "")])
    ]
    for is_of_meals, group in groupby(words, lambda word: word.role in _OF_MEALS):
        run = list(group)
        stated = list(statements(run)) if is_of_meals else []
        for word, is_included, _ in stated:
            items = MEALS.intersection(word.meaning.split(" + "))
            if word.meaning in is_open:
                continue
            if is_included:
                has |= items
            lacks |= items if is_included is False else set() if items else {"breakfast"}
        said += [word.text for word in run if stated and word.text not in ",;()[]|/"]
    if not has and "breakfast" not in lacks:
        return None, ""
    is_whole = "breakfast" in has or not has
    return Meals(
        frozenset(has), MEALS - has - is_open if is_whole else frozenset(lacks - has)
    ), " ".join(said)


def _notice(roles: str) -> re.Match[str] | None:
    """Not one of several, nor a "18h" that may be the time of day."""
    found = [each for each in _NOTICE.finditer(roles) if each[2] != "h" or int(each[1]) % 12 == 0]
    return found[0] if len(found) == 1 else None


def _terms(words: list[Word]) -> tuple[Terms | None, bool, str]:
    roles = " ".join(word.meaning if word.role == "number" else word.role for word in words)
    roles = roles.replace("hours", "h")
    for pattern, terms, is_implied in _TERMS:
        if found := pattern.search(roles):
            first = roles.count(" ", 0, found.start())
            said = [word.text for word in words[first : first + found[0].count(" ") + 1]]
            notice = _notice(roles)
            if (
                notice
                and terms.refundable
                and not is_implied
                and not re.search("prepay|offer|stay", roles)
            ):
                hours = int(notice[1]) * HOURS_IN[notice[2]]
                first = roles.count(" ", 0, notice.start())
                said += [word.text for word in words[first : first + 2]]
                return Terms(True, hours), False, " ".join(said)
            return terms, is_implied, " ".join(said)
    return None, False, ""
