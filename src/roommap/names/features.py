"""The features in a name, such as "accessible" or "no balcony", as the table defines them."""

from roommap.attributes import TABLE
from roommap.attributes.lexicon import Word
from roommap.attributes.words import VOCABULARY
from roommap.names.claims import Claim
from roommap.names.facts import Draft

_ATTRIBUTE_OF = {choice: name for name, entry in TABLE.items() for choice in entry.choices}
_BROADER = VOCABULARY["features"]["broader"]
_ENDS = ("and", ")")


def add_features(draft: Draft, words: list[Word]) -> None:
    """Record each feature word in a name.

    One that belongs to no attribute, such as "corner", makes no claim. It only adds a mark, which
    helps to tell a hotel's products apart.
    """
    for index, word in enumerate(words):
        if word.role != "feature":
            continue
        refusal = _refusal(words, index)
        choice = _BROADER.get(word.meaning, word.meaning)
        fact = _ATTRIBUTE_OF.get(choice, "feature")
        draft.cite(fact, *(each.text for each in refusal or [word]))
        if fact == "feature":
            draft.add(fact, None, "no " * bool(refusal) + word.meaning)
        elif meaning := TABLE[fact].read("no " * bool(refusal) + choice):
            earlier = draft.claims.get(fact)
            if earlier and isinstance(meaning, str) and earlier.meaning != meaning:
                meaning = f"{earlier.meaning} or {meaning}"
            draft.add(fact, Claim(meaning), meaning if refusal else word.meaning)


def _refusal(words: list[Word], index: int) -> list[Word]:
    """The words of "without balcony" or "lounge access not included", or else none."""
    if index and words[index - 1].role == "not":
        return words[index - 1 : index + 1]
    after = [word.role for word in words[index + 1 : index + 3]]
    is_refused = after[:1] == ["not"] and all(role in _ENDS for role in after[1:])
    return words[index : index + 2] if is_refused else []
