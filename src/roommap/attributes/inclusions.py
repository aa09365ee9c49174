"""What a rate includes: its meals, and extras such as parking."""

from collections.abc import Iterator
from typing import NamedTuple

from roommap.attributes.flags import answer, contradiction, is_negative, with_header
from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.values import BLANK, Attribute, Cells, Items, Read, Value
from roommap.attributes.words import VOCABULARY

_LEXICON = Lexicon(VOCABULARY["inclusions"])
MEALS = frozenset(("breakfast", "lunch", "dinner", "drinks"))
_AMENITIES = VOCABULARY["inclusions"]["amenity"].keys()
_THINGS = ("board", "extra", "amenity")
_OF_PRICE = ("included", "not", "excluded", "currency")
_NOTHING, EXTRAS = "nothing", "extras"
_MOST_GUESTS = 12


class Inclusions(NamedTuple):
    items: Items
    """Each with its number of guests, or a credit's amount; 0 where it does not say."""
    silent_on: frozenset[str] = frozenset()
    """What its columns cannot tell: a Breakfast column says nothing of dinner or "extras"."""

    @property
    def stored(self) -> tuple[Items]:
        return (self.items,)


_NO_BREAKFAST = Inclusions((), MEALS - {"breakfast"} | {EXTRAS})


def read(text: str) -> Inclusions | None:
    words = _LEXICON.scan(text)
    roles = {word.role for word in words}
    is_only_offered = roles >= {"available", "board"} and roles.isdisjoint(_OF_PRICE)
    if is_only_offered or roles & {"unknown", "or"}:
        return None
    words = [word for word in words if word.role not in ("terms", "available")]
    stated = list(statements(words))
    if not stated:
        return Inclusions(()) if [word.role for word in words] == ["not"] else None
    items: dict[str, int] = {}
    for word, is_included, count in stated:
        if is_included is None:
            return None
        for item in word.meaning.split(" + "):
            if is_included:
                items[item] = max(count, items.get(item, 0))
            else:
                items.pop(item, None)
    if items.pop(_NOTHING, None) is not None and items.keys() & MEALS:
        return None  # "room only, breakfast"
    return Inclusions(tuple(sorted(items.items())))


def statements(words: list[Word]) -> Iterator[tuple[Word, bool | None, int]]:
    """Each thing named, whether it is included (None if that is unclear), and its number."""
    for clause in _clauses(words):
        places = [index for index, word in enumerate(clause) if word.role in _THINGS]
        roles = [word.role for word in clause]
        is_refused = "not" in roles or "excluded" in roles
        costs_nothing = any(w.role == "number" and not w.meaning.strip("0.,") for w in clause)
        is_priced = "currency" in roles and "included" not in roles and not costs_nothing
        kinds = {roles[index] for index in places} - {"amenity"}
        # In "half board and parking (extra charge)", the remark may be about the parking alone.
        is_unclear = is_refused and len(kinds) > 1 and roles[0] in _THINGS
        for start, index, end in zip([-1, *places], places, [*places[1:], None], strict=False):
            word = clause[index]
            near = clause[index + 1 : end] + (clause[:index] if start < 0 else [])
            number = next((int(w.meaning) for w in near if _is_count(w)), 0)
            if word.meaning.endswith("credit"):
                yield word, not is_refused, number
            elif word.meaning == _NOTHING:
                yield word, True, 0
            elif is_unclear or (number > _MOST_GUESTS and "currency" not in roles):
                yield word, word.role == "amenity" or None, 0
            else:
                yield word, not (is_refused or is_priced), 0 if "currency" in roles else number


def _is_count(word: Word) -> bool:
    return word.role == "number" and word.meaning.isdecimal() and len(word.meaning) < 6


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Runs of words in which all things are included, or none is."""
    clause: list[Word] = []
    for index, word in enumerate(words):
        if _opens_a_clause(clause, word, words[index + 1 : index + 4]):
            yield clause
            clause = []
        clause.append(word)
    yield clause


def _opens_a_clause(clause: list[Word], word: Word, following: list[Word]) -> bool:
    roles = [each.role for each in clause]
    if not any(role in _THINGS for role in roles):
        return False
    ahead = [each.role for each in following if each.role not in ("number", "currency")]
    thing_is_next = bool(ahead) and ahead[0] in _THINGS
    if word.role in ("and", "with", "slash", "("):
        is_list = word.role != "and" or (not word.text.isalpha() and word.text != "&")
        is_settled = roles[-1] in ("included", "excluded", ")")
        starts_anew = len(ahead) > 1 and ahead[0] in ("not", "included", "excluded")
        return (thing_is_next and (is_list or is_settled)) or (starts_anew and ahead[1] in _THINGS)
    if word.role in ("not", "included"):
        return thing_is_next and not (word.role == "included" and roles[-1] == "not")
    return word.role in _THINGS and roles[-1] in ("included", "excluded", ")", *_THINGS)


def agree(one: Inclusions, other: Inclusions) -> bool | None:
    """What every guest gets, such as Wi-Fi, never counts."""
    ours, theirs = dict(one.items), dict(other.items)
    if any(
        count and theirs.get(item, 0) not in (0, count)
        for item, count in ours.items()
        if item not in _AMENITIES
    ):
        return False
    is_unsaid = [
        (item if item in MEALS else EXTRAS) in (other if item in ours else one).silent_on
        for item in (ours.keys() ^ theirs.keys()) - _AMENITIES
    ]
    if not all(is_unsaid):
        return False
    return None if is_unsaid or "breakfast" in one.silent_on | other.silent_on else True


def same(one: tuple[Items] | str, other: tuple[Items] | str) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    theirs = dict(other[0])
    return dict(one[0]).keys() == theirs.keys() and all(
        not count or theirs[item] in (0, count) for item, count in one[0]
    )


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """Add up the meal plan, the package list and the breakfast flag.

    What none of these columns could have shown goes in `silent_on`, and is not taken as excluded.
    """
    lists = {f: _cell(cells, f, read) for f in ("meals", "inclusions") if f in cells}
    flag = _cell(cells, "breakfast", read) if "breakfast" in cells else None
    if not (said := [value for value in (flag, *lists.values()) if value and value.text]):
        is_package_list = lists.keys() == {"inclusions"} and not flag
        if is_package_list and not cells["inclusions"][1].strip():
            return BLANK._replace(denial=_NO_BREAKFAST)
        return BLANK if lists or flag else None
    value = said[0] if len(said) == 1 else _sum(said, read)
    if value.meaning is None:
        return value
    named = dict(value.meaning.items).keys()
    if flag and flag.meaning and not flag.meaning.items and "breakfast" in named:
        return contradiction(attribute, said, read)
    silent_on = set(value.meaning.silent_on)
    if not lists and named <= MEALS | _AMENITIES:
        silent_on.add(EXTRAS)
    if not lists.get("meals", BLANK).text and not named & (MEALS - {"breakfast"}):
        if flag and flag.text:
            silent_on |= MEALS - {"breakfast"}
        elif (flag or "meals" in lists) and not named & MEALS:
            silent_on |= MEALS
    return Value(value.text, value.meaning._replace(silent_on=frozenset(silent_on)))


def _cell(cells: Cells, field: str, read: Read) -> Value:
    title, text = cells[field]
    asks = field == "breakfast" or any(w.meaning == "breakfast" for w in _LEXICON.scan(title))
    reply = answer(text) if asks else None
    if asks and reply is None:
        roles = {word.role for word in _LEXICON.scan(text)} - {"number", "available", "(", ")"}
        if roles and roles.issubset(_OF_PRICE):
            reply = roles == {"included"}
    if reply is None:
        return read("inclusions", text)
    items = (("breakfast", 0),) if reply != is_negative(title) else ()
    silent_on = frozenset() if field == "breakfast" else MEALS - {"breakfast"} | {EXTRAS}
    return with_header(cells, field, Inclusions(items, silent_on))


def _sum(values: list[Value], read: Read) -> Value:
    text = " + ".join(value.text for value in values)
    if any(value.meaning is None for value in values):
        # Use the config's meaning for the joined text if it has one. Otherwise return the unknown
        # part, so that the user is asked about it.
        whole = read("inclusions", text)
        return whole if whole.meaning else next(v for v in values if v.meaning is None)
    items: dict[str, int] = {}
    for item, count in (each for value in values for each in value.meaning.items):
        items[item] = max(count, items.get(item, 0))
    return Value(text, Inclusions(tuple(sorted(items.items()))))


def read_or_quote(text: str) -> Inclusions:
    """Unknown words are quoted, so that they equal no known item."""
    if meaning := read(text):
        return meaning
    parts = [part.strip().removesuffix(" view") for part in text.split("+")]
    known = (read(part) or Inclusions(((repr(part), 0),)) for part in parts)
    return Inclusions(tuple(sorted({item for each in known for item in each.items})))
