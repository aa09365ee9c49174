"""The meals and the extras in a rate's name."""

from itertools import groupby, pairwise

from roommap.attributes.inclusions import EXTRAS, MEALS, Inclusions, statements
from roommap.attributes.lexicon import Word
from roommap.attributes.words import VOCABULARY
from roommap.names.claims import Claim
from roommap.names.facts import Draft
from roommap.names.rates.phrases import END

_OF_MEALS = ("board", "included", "excluded", "not", "with", "and", "slash", "currency", "(", ")")
_BROADER = VOCABULARY["features"]["broader"]
_EVERY_EXTRA = frozenset(VOCABULARY["inclusions"]["extra"].keys() - _BROADER.keys())


def add_meals(draft: Draft, words: list[Word]) -> None:
    """Record the meals in a rate's name.

    "Half board" rules out the other meals, but "with dinner" says nothing about breakfast.
    """
    has: set[str] = set()
    lacks: set[str] = set()
    said = []
    # "Drinks" may come with one meal, or mean all inclusive.
    is_open = {word.meaning for word in words} & {"drinks"}
    # The "non" of "BB non-refundable" is about the refund, and must not deny the breakfast.
    words = [
        word._replace(role="unknown")
        if word.role == "not" and after.role not in _OF_MEALS
        else word
        for word, after in pairwise([*words, END])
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
        items = tuple((meal, _guests_fed(draft, words, meal)) for meal in sorted(has))
        included = Inclusions(items, frozenset({*unsaid, EXTRAS}))
        draft.add("inclusions", Claim(included), *labels_of(included))
        draft.cite("inclusions", *said)


def add_package(draft: Draft, words: list[Word]) -> None:
    """Record extras such as parking. "Parking not included" fits any package but parking."""
    given, refused = set[str](), set[str]()
    for index, word in enumerate(words):
        if word.role == "extra":
            refusal = _refusal(words, index)
            (refused if refusal else given).add(_BROADER.get(word.meaning, word.meaning))
            draft.cite("package", *(each.text for each in refusal or [word]))
            draft.add("package", None, f"no {word.meaning}" if refusal else word.meaning)
    if given or refused:
        draft.add("package", Claim(" or ".join(sorted(given or _EVERY_EXTRA - refused))))


def labels_of(included: Inclusions) -> list[str]:
    has = MEALS.intersection(dict(included.items)) | (included.silent_on & {"breakfast"})
    is_silent = "breakfast" in included.silent_on and len(has) == 1
    return [] if is_silent else [" + ".join(sorted(has)) or "none"]


def _refusal(words: list[Word], index: int) -> list[Word]:
    """The words of "no parking" or "parking (extra charge)", or else none."""
    if index and words[index - 1].role == "not":
        return words[index - 1 : index + 1]
    remark = next((word for word in words[index + 1 : index + 3] if word.role != "("), END)
    return [words[index], remark] if remark.role == "excluded" else []


def _guests_fed(draft: Draft, words: list[Word], meal: str) -> int:
    """The 2 of "breakfast for 2", or else 0."""
    for word, count, after in zip(words, words[1:], [*words[2:], END], strict=False):
        is_of_guests = after.role in ("guests", "and", "included", "(", ")")
        if word.meaning == meal and count.meaning in ("1", "2", "3", "4") and is_of_guests:
            return 0 if f"minimum_stay:{count.meaning}" in draft.marks else int(count.meaning)
    return 0
