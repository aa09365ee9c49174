"""The beds in a room, as one or more layouts on offer."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from roommap.attributes import occupancy
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import BLANK, Attribute, Cells, Items, Read, Value
from roommap.attributes.words import VOCABULARY

_LEXICON = Lexicon(VOCABULARY["beds"])
_FOR_TWO = ("bed_for_two", "double", "queen", "king", "california_king", "super_king")
_SIZES = ("single", "twin", "small_double", *_FOR_TWO)
_TWO_SINGLES: Items = (("single", 2),)
_MOST_OFFERS = 8

_MEASURE = re.compile(
    r"\b(?:de |da )?(?:(\d{2,3}|[012][.,]\d\d?) ?(?:cm|m)? ?[x\u00d7] ?(?:\d{3}|[12][.,]\d\d?)"
    r"|(?:\d{2,3} )?([89]0|1\d[015]|200)) ?(?:cm|m)?\b"
)
_WIDEST_SINGLE, _NARROWEST_DOUBLE = 110, 135  # cm
_REPEATED = re.compile(r"\b([kqdts])\1+\b")  # KK is two kings
_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\( \)|^beds? (?=\d)", ""),
        (r"\b(\d+)[.,]0+\b", r"\1"),
        (r"(?<=[a-z]) (?=\( (?:crib|rollaway))", " and "),  # king (cot on request)
        (r"(\bking|(?:single|twin|double|queen|king) beds?) (?=sofa)", r"\1 and "),
        (r"\broom (?:\d (?=\d))?|\broom$", "and "),  # Bedroom 1: 1 king
        (r"\b(\d+) \( \1 \)", r"\1"),  # one (1) king
        (r"(?<=[a-z]) \( (\d+) \)", r" times \1"),  # queen (2)
        (r"^(\d+ )?(double|queen|king|twin) (?:slash )?\2$", r"2 \2"),
        (r"\bslash(?= (?:\d+ )?(?:sofa|crib|rollaway))", "and"),
        (r"\bslash\b", "or"),
    )
]
# In "1 double (2 singles)", the brackets may add beds, offer others, or say what the bed is.
_BRACKETED = re.compile(rf"\b(?:{'|'.join(_FOR_TWO)})(?: bed)? \( (?:sofa|2 (?:single|twin))")
_TOTAL_THEN_LIST = re.compile(r"(\d{1,3}) beds? (?:\( |and )?(\d.*?)(?: \))?")
_BED = re.compile(
    r"(?:(?P<before>\d{1,3}) (?:times )?)?(?P<words>[a-z_ ]+?)(?: times (?P<after>\d{1,3}))?"
)


class Beds(NamedTuple):
    """ "1 double or 2 singles" has two layouts, and a bare "3 beds" has none."""

    layouts: tuple[Items, ...]
    """A sofa bed's name may end in its size, after a colon."""
    also: tuple[Items, ...] = ()
    """Other layouts that the words may mean: "twin" may be two singles."""
    doubtful: tuple[Items, ...] = ()
    """Layouts that need the occupancy to confirm them: "1 twin" as two singles."""

    @property
    def stored(self) -> tuple[tuple[Items, ...]]:
        return (tuple(sorted({_without_sizes(layout) for layout in self.layouts})),)


def read(text: str) -> Beds | None:
    text = _REPEATED.sub(lambda run: f"{len(run[0])} {run[1]}", text)
    text = re.sub(r"(?<=\d)x(?=[a-z]{2})", " x ", text.replace("(s)", ""))
    words = _LEXICON.translate(_MEASURE.sub(" ", text))
    # A large double is a queen in America, and a king in Britain.
    beds = _offered(words.replace("large_double", "queen"), text)
    if beds and "large_double" in words:
        british = _offered(words.replace("large_double", "king"), text) or beds
        return beds._replace(also=beds.also + british.layouts)
    return beds


def _offered(words: str, text: str) -> Beds | None:
    for pattern, replacement in _TIDYING:
        words = " ".join(pattern.sub(replacement, words).split())
    if re.fullmatch(r"(?:\d{1,2} )?beds?", words):
        words += _size_by_width(text)
    if re.fullmatch(r"(?:\d{1,2}|several) beds?|several", words):
        return Beds(())
    if _BRACKETED.search(words):
        return None
    total = _TOTAL_THEN_LIST.fullmatch(words)
    listed = " ".join(re.sub(r"[()]", " ", total[2] if total else words).split())
    offers = listed.split(" or ")
    layouts = [layout for offer in offers[:_MOST_OFFERS] if (layout := _layout(offer))]
    if len(layouts) < len(offers):
        return None
    if len(offers) > 1:
        layouts += _shared_extras(offers)
    is_bare = [offer for offer in offers if re.fullmatch(r"twin(?: bed)?(?: and .*)?", offer)]
    pairs = tuple(filter(None, (_layout(f"2 {offer}") for offer in is_bare)))
    if len(offers) > 1 and (("single", 1),) in layouts and not re.search(r"\d", listed):
        layouts.append(_TWO_SINGLES)
    if total and all(sum(dict(layout).values()) != int(total[1]) for layout in layouts):
        return None
    doubtful = (_TWO_SINGLES,) if "1 twin" in offers else ()
    return Beds(tuple(sorted(set(layouts))), pairs, doubtful)


def _size_by_width(text: str) -> str:
    """ "1 lit 160x200" gives no size but its width."""
    width = "".join("".join(each) for each in _MEASURE.findall(text))
    if not width.isdecimal() or len(width) > 3 or _WIDEST_SINGLE < int(width) < _NARROWEST_DOUBLE:
        return ""
    return " single" if int(width) <= _WIDEST_SINGLE else " bed_for_two"


def _shared_extras(offers: list[str]) -> list[Items]:
    """ "A or B, and C" may add C to both offers."""
    _, joined, extra = offers[-1].partition(" and ")
    readings = (_layout(f"{offer} and {extra}") for offer in offers[:-1] if joined)
    return [layout for layout in readings if layout]


def _layout(words: str) -> Items | None:
    beds: Counter[str] = Counter()
    for part in re.split(r"\band\b|(?<=[a-z])(?<!times) (?=\d+ (?!and\b)[a-z])", words):
        if part.strip():
            if not (counted := _bed(part.strip())):
                return None
            beds[counted[0]] += counted[1]
    return tuple(sorted((+beds).items()))


def _bed(part: str) -> tuple[str, int] | None:
    if not (match := _BED.fullmatch(part)):
        return None
    words = match["words"].split()
    count = match["before"] or match["after"]
    sizes = {"single" if word == "twin" else word for word in words if word in _SIZES}
    if len(sizes) > 1 and "single" not in sizes:  # "cama doble king size" is a king
        sizes -= {"double", "bed_for_two"}
    styles = set(words) & VOCABULARY["beds"]["style"].keys()
    if len(styles) > 1:  # an extra sofa bed
        styles.discard("rollaway")
    if len(sizes) > 1 or len(styles) > 1 or not set(words) <= {*_SIZES, *styles, "bed", "beds"}:
        return None
    if not count and "beds" in words and not styles:  # only singles come in pairs as a rule
        return ("single", 2) if sizes == {"single"} else None
    name = ":".join((*styles, *sizes)) if styles == {"sofa"} else next(iter(styles or sizes), "")
    return (name.replace("_", " "), int(count or 1)) if name else None


def _without_sizes(layout: Items) -> Items:
    beds: Counter[str] = Counter()
    for name, count in layout:
        beds[name.partition(":")[0]] += count
    return tuple(sorted(beds.items()))


def agree(one: Beds, other: Beds) -> bool | None:
    if not one.layouts or not other.layouts:
        return None
    verdicts = {
        _agree(ours, theirs)
        if ours not in one.doubtful and theirs not in other.doubtful
        else (None if _agree(ours, theirs) else False)
        for ours in (*one.layouts, *one.also, *one.doubtful)
        for theirs in (*other.layouts, *other.also, *other.doubtful)
    }
    return True if True in verdicts else None if None in verdicts else False


def _agree(one: Items, other: Items) -> bool | None:
    """A cot is no bed, and an extra bed may go unlisted or be listed as a single."""
    ours, theirs = Counter(dict(one)), Counter(dict(other))
    ours, theirs = ours - theirs, theirs - ours
    verdict: bool | None = True
    if "bunk" in dict(one) and "bunk" in dict(other) and "bunk" in ours + theirs:
        del ours["bunk"], theirs["bunk"]
        verdict = None  # some count the frames, and others the berths
    for fit in (True, None):
        for name, rival in product(ours, theirs):
            fits = fit in (_stands_for(name, rival), _stands_for(rival, name))
            if fits and (matched := min(ours[name], theirs[rival])):
                ours[name] -= matched
                theirs[rival] -= matched
                verdict = fit
    return verdict if set(+ours + theirs) <= {"crib", "rollaway"} else False


def _stands_for(vague: str, precise: str) -> bool | None:
    """Whether a vague bed covers a precise one, as "bed for two" does "king". None if it may."""
    if vague == "sofa":
        return precise.startswith("sofa:")
    if vague.endswith("bed for two"):
        style, size = vague.removesuffix("bed for two"), precise.rpartition(":")[2]
        return precise == style + size and size.replace(" ", "_") in _FOR_TWO
    alike = {
        "king": ("super king", "california king"),  # one bed under two countries' names
        "small double": ("single", "double", "bed for two"),
        "rollaway": ("single", "sofa", "sofa:single"),
        "daybed": ("single", "sofa"),
    }
    return None if precise in alike.get(vague, ()) else False


def has_sofa(beds: Beds) -> bool:
    return any(name.startswith("sofa") for layout in beds.layouts for name, _ in layout)


def agree_but_for_sofas(one: Beds, other: Beds) -> bool | None:
    def main(layouts: tuple[Items, ...]) -> tuple[Items, ...]:
        return tuple(tuple(b for b in each if not b[0].startswith("sofa")) for each in layouts)

    return agree(Beds(*map(main, one)), Beds(*map(main, other)))


def same(one: tuple[tuple[Items, ...]] | str, other: tuple[tuple[Items, ...]] | str) -> bool:
    """For packets: whether two stored values offer a layout in common."""
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return not set(one[0]).isdisjoint(other[0])


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    if "beds" not in cells:
        return None
    value = read(attribute, cells["beds"][1])
    count = re.fullmatch(r"([1-9]\d?)(?:[.,]0+)?", cells.get("bed_count", ("", ""))[1].strip())
    if count and value.text[:1].isalpha():
        value = _counted(value, int(count[1]), read)
    if not value.meaning or not value.meaning.doubtful:
        return value
    guests = (occupancy.combine("occupancy", cells, read) or BLANK).meaning
    if not guests and not count:
        return value
    also = value.meaning.doubtful if guests and guests.most > 1 else ()  # a single sleeps one
    return Value(value.text, value.meaning._replace(also=value.meaning.also + also, doubtful=()))


def _counted(beds: Value, count: int, read: Read) -> Value:
    """Apply a bed-count column: 2 and "queen" make "2 queen". A list of beds is left as it is."""
    counted = read("beds", f"{count} {beds.text}")
    if beds.meaning is None:
        return counted
    is_one_bed = all(sum(dict(layout).values()) == 1 for layout in beds.meaning.layouts)
    return counted if is_one_bed and len(beds.meaning.layouts) == 1 and counted.meaning else beds
