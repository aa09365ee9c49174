"""The facts in a rate's name."""

import re
from itertools import chain, groupby, pairwise

from roommap.attributes.cancellation import HOURS_IN, NON_REFUNDABLE, PARTLY, REFUNDABLE, Terms
from roommap.attributes.features import read_currency
from roommap.attributes.inclusions import EXTRAS, MEALS, Inclusions, statements
from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.quantities import Span
from roommap.attributes.words import VOCABULARY, fold
from roommap.names.claims import Claim
from roommap.names.facts import Draft, Facts
from roommap.names.features import add_features, assume_the_usual

_OF_TERMS = ("cancel", "refund", "flexible", "nonref", "partly", "change", "allowed", "fee")
_OF_MEALS = ("board", "included", "excluded", "not", "with", "and", "slash", "currency", "(", ")")
_STAY = Lexicon(VOCABULARY["names"]["stay"])
LEXICON = Lexicon(
    {"noise": [*chain(*VOCABULARY["names"]["stay"].values())]},
    {"currency": [*VOCABULARY["currencies"], *chain(*VOCABULARY["currencies"].values())]},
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
_OTHER_PERIODS = "prepay|offer|stay"
"""Beside these, "14 days" may be how early to book or how long to stay."""
_MINIMUM_STAY = re.compile(
    r"(?:minimum|stay)(?: stay| nights| and)* (\d\d?)\b(?! (?:%|guests|notice))"
    r"|\b(\d\d?) (?:and )?nights\b(?! penalty)"
)
_END = Word(")", "", "")


def read(text: str) -> Facts:
    words, draft = LEXICON.scan(text), Draft()
    _add_meals(draft, words)
    _add_terms(draft, words)
    _add_currency(draft, words)
    _add_minimum_stay(draft, _STAY.scan(text))
    add_features(draft, words)
    assume_the_usual(draft, "rate")
    return draft.facts(_price_tier(words))


def meal_labels(included: Inclusions) -> list[str]:
    has = MEALS.intersection(dict(included.items)) | (included.silent_on & {"breakfast"})
    is_silent = "breakfast" in included.silent_on and len(has) == 1
    return [] if is_silent else [" + ".join(sorted(has)) or "none"]


def term_labels(terms: Terms) -> list[str]:
    labels = {True: ["refundable"], False: ["non-refundable"], None: []}[terms.refundable]
    return labels + [f"by {terms.hours}"] * bool(terms.hours)


def _price_tier(words: list[Word]) -> int:
    for word, after in pairwise([*words, _END]):
        if word.meaning == "single use":
            return 1
        if word.role == "number" and word.meaning.isdecimal() and after.role == "guests":
            return int(word.meaning)
    return 0


def _add_currency(draft: Draft, words: list[Word]) -> None:
    """Not that of a price, as in "breakfast EUR 18"."""
    for before, word, after in zip([_END, *words], words, [*words[1:], _END], strict=False):
        is_of_the_rate = word.role == "currency" and "number" not in (before.role, after.role)
        if is_of_the_rate and (currency := read_currency(fold(word.text))):
            draft.add("currency", Claim(currency), currency)
            draft.cite("currency", word.text)


def _add_minimum_stay(draft: Draft, words: list[Word]) -> None:
    """From "min. 3 nights", "3+ nights" or "Stay 4, pay 3"."""
    roles = " ".join(word.meaning if word.role == "number" else word.role for word in words)
    if found := _MINIMUM_STAY.search(roles):
        nights = int(found[1] or found[2])
        if found[1] or nights > 1 or "minimum" in roles:
            draft.add("minimum_stay", Claim(Span(nights, nights)), nights)
            draft.cite("minimum_stay", *_matched(words, found))
    elif found := re.search(r"not minimum(?: stay)?", roles):
        draft.add("minimum_stay", Claim(Span(1, 1)))
        draft.cite("minimum_stay", *_matched(words, found))


def _matched(words: list[Word], found: re.Match[str]) -> list[str]:
    """The words whose roles a pattern has matched."""
    first = found.string.count(" ", 0, found.start())
    return [word.text for word in words[first : first + found[0].count(" ") + 1]]


def _add_meals(draft: Draft, words: list[Word]) -> None:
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
        for word, after in pairwise([*words, _END])
    ]
    for is_of_meals, group in groupby(words, lambda word: word.role in _OF_MEALS):
        run = list(group)
        stated = list(statements(run)) if is_of_meals else []
        for word, is_included, _ in stated:
            meals = MEALS.intersection(word.meaning.split(" + "))
            if word.meaning in is_open:
                continue
            if is_included:
                has |= meals
            lacks |= meals if is_included is False else set() if meals else {"breakfast"}
        said += [word.text for word in run if stated and word.text not in ",;()[]|/"]
    if has or "breakfast" in lacks:
        is_whole = "breakfast" in has or not has
        unsaid = (is_open if is_whole else MEALS - lacks) - has
        items = tuple((meal, 0) for meal in sorted(has))
        included = Inclusions(items, frozenset({*unsaid, EXTRAS}))
        draft.add("inclusions", Claim(included), *meal_labels(included))
        draft.cite("inclusions", *said)


def _notice(roles: str) -> re.Match[str] | None:
    """Not one of several, nor a "18h" that may be the time of day."""
    found = [each for each in _NOTICE.finditer(roles) if each[2] != "h" or int(each[1]) % 12 == 0]
    return found[0] if len(found) == 1 else None


def _add_terms(draft: Draft, words: list[Word]) -> None:
    roles = " ".join(word.meaning if word.role == "number" else word.role for word in words)
    roles = roles.replace("hours", "h")
    if "partly" in roles:
        draft.add("cancellation", None, "semi-flexible")
    for pattern, terms, is_implied in _TERMS:
        if found := pattern.search(roles):
            draft.cite("cancellation", *_matched(words, found))
            is_deadline = terms.refundable and not (is_implied or re.search(_OTHER_PERIODS, roles))
            meaning = terms
            if is_deadline and (notice := _notice(roles)):
                meaning = Terms(True, int(notice[1]) * HOURS_IN[notice[2]])
                draft.cite("cancellation", *_matched(words, notice))
            claim = Claim(meaning, basis="hinted" if is_implied else "stated")
            draft.add("cancellation", claim, *term_labels(meaning))
            return
