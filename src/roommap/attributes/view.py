"""What a room looks out on. A meaning is one or more outlooks, joined by " + " or " or "."""

from collections.abc import Iterator
from itertools import groupby

from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.words import VOCABULARY

_LEXICON = Lexicon(VOCABULARY["view"])
_RELATIONS = VOCABULARY["view_relations"]
UNNAMED = "some view"
"""A landmark's name, or words such as "panoramic view"."""
_LONGEST_NAME = 3  # words


def read(text: str) -> str | None:
    words = _LEXICON.scan(text)
    roles = [word.role for word in words]
    if "not" in roles:
        return "none" if set(roles) <= {"not", "view", "praise"} else None
    if roles[:1] == ["or"]:  # "full or partial sea view"
        return None
    unknown = roles.count("unknown") + roles.count("number")
    if unknown > _LONGEST_NAME or (unknown and "view" not in roles):
        return None
    parts = groupby(words, lambda word: word.role in ("and", "or", "slash"))
    outlooks = {each for is_joint, part in parts if not is_joint for each in _outlooks(list(part))}
    if not outlooks:
        return UNNAMED if "view" in roles and len(roles) > 1 else None
    return (" or " if {"or", "slash"} & set(roles) else " + ").join(sorted(outlooks))


def _outlooks(words: list[Word]) -> Iterator[str]:
    """ "Side sea view" and "sea side view" are partial, but "garden side" is only a position."""
    roles = [word.role for word in words]
    is_side = "side" in roles and not (roles[-1] == "side" and "view" not in roles)
    prefix = "partial " if "partial" in roles or is_side else ""
    return (prefix + word.meaning for word in words if word.role == "outlook")


def agree(one: str, other: str) -> bool | None:
    ours, theirs = (each.replace(" or ", " + ").split(" + ") for each in (one, other))
    verdicts = [[_agree(a, b) for b in theirs] for a in ours]
    if all(True in line for line in (*verdicts, *zip(*verdicts, strict=True))):
        return True
    # A system with one field for the view can name only one of two.
    return False if all(verdict is False for line in verdicts for verdict in line) else None


def _agree(one: str, other: str) -> bool | None:
    ours, theirs = one.removeprefix("partial "), other.removeprefix("partial ")
    if UNNAMED in (ours, theirs):
        return None
    if ours == theirs or _are("same", ours, theirs):
        return (ours == one) == (theirs == other)
    is_landmark = {ours, theirs} & set(_RELATIONS["landmarks"])
    return None if is_landmark or _are("close", ours, theirs) else False


def _are(relation: str, one: str, other: str) -> bool:
    table = _RELATIONS[relation]
    return other in table.get(one, ()) or one in table.get(other, ())


def read_or_quote(text: str) -> str:
    is_known = all(word.role != "unknown" for word in _LEXICON.scan(text))
    meaning = read(text) if is_known else None
    return meaning if meaning and meaning != UNNAMED else quote(text)


def quote(text: str) -> str:
    """Unknown words are quoted, so that they equal no known meaning. Order does not matter."""
    return repr(" + ".join(sorted(part.strip().removesuffix(" view") for part in text.split("+"))))
