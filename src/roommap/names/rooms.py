"""The facts in a room's name."""

from collections import defaultdict
from collections.abc import Iterator

from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.words import VOCABULARY
from roommap.names.facts import ANY_SIZE, FOR_TWO, Bed, Facts

LEXICON = Lexicon(
    {role: VOCABULARY["view"][role] for role in ("outlook", "view", "partial", "side")},
    {role: VOCABULARY["beds"][role] for role in ("bed", "beds", "times", "style")},
    {role: VOCABULARY["occupancy"][role] for role in ("adults", "children")},
    VOCABULARY["names"]["any"],
    VOCABULARY["names"]["room"],
    forgives_typos=True,
)
SINGULAR, PLURAL = "xqx", "xqxs"
"""Stand-ins for a word that the vocabulary does not know."""

_SLEEPS = {"single": 1, "double": 2, "twin": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
_TIERS = {grade: tier for tier, grades in VOCABULARY["names"]["tiers"].items() for grade in grades}
_NOUNS = ("bed", "beds")
_EDGE = Word("edge", "", "")


def read(words: list[Word]) -> Facts:
    return _Reader(words).facts()


class _Reader:
    """Each word is read with its neighbours."""

    def __init__(self, words: list[Word]) -> None:
        self.words = [part for word in words for part in _expanded(word)]
        self.wording: dict[str, list[str]] = defaultdict(list)
        self.roles = {word.role for word in self.words}
        self.features = self._meanings("feature") - self._refused_features()
        self.sizes = [index for index in self._places("size") if not self._is_proper_name(index)]

    def facts(self) -> Facts:
        views, places = self._views()
        bedrooms, beds, sleeps = self._bedrooms(), self._beds(), self._sleeps()
        units, grades, capacity = self._units(), self._meanings("grade"), self._capacity()
        if "dormitory" in units:  # its numbers are of the whole room, and one bed is sold
            beds, sleeps = frozenset(), frozenset()
            capacity = max(map(self._number, self._places("number")), default=0)
        marks = {
            *(mark for bed in beds for mark in bed_marks(bed)),
            *(f"view:{view}" for view in views | places),
            *(f"unit:{unit}" for unit in units - {"room"}),
            *(f"bedrooms:{min(bedrooms)}" for _ in bedrooms),
            *(f"sleeps:{count}" for count in (*sleeps, capacity) if count not in (0, 2)),
            *(f"grade:{grade}" for grade in grades),
            *(f"tier:{_TIERS[grade]}" for grade in grades if grade in _TIERS),
            *(f"feature:{feature}" for feature in self.features),
        }
        if 2 in sleeps and not beds:
            marks.add("plain:double")
        return Facts(
            beds=beds,
            views=views,
            places=places,
            units=units,
            bedrooms=bedrooms,
            sleeps=sleeps,
            capacity=capacity,
            has_extra_bed=bool(
                self._meanings("style") - {"crib"}
                or "children" in self.roles
                or any(word.text == "+" for word in self.words)
            ),
            grades=grades,
            features=self.features,
            marks=frozenset(marks),
            wording={fact: " ".join(dict.fromkeys(said)) for fact, said in self.wording.items()},
        )

    def _at(self, index: int) -> Word:
        return self.words[index] if 0 <= index < len(self.words) else _EDGE

    def _places(self, *roles: str) -> list[int]:
        return [index for index, word in enumerate(self.words) if word.role in roles]

    def _note(self, fact: str, first: int, last: int) -> None:
        self.wording[fact] += [word.text for word in self.words[max(first, 0) : last + 1]]

    def _meanings(self, role: str) -> frozenset[str]:
        found = [word for word in self.words if word.role == role]
        self.wording[role] = [word.text for word in found]
        return frozenset(word.meaning for word in found)

    def _number(self, index: int) -> int:
        word = self._at(index)
        is_count = word.role == "number" and word.meaning.isdecimal() and len(word.meaning) < 3
        return int(word.meaning) if is_count else 0

    def _refused_features(self) -> set[str]:
        return {self._at(index + 1).meaning for index in self._places("not")}

    def _is_proper_name(self, index: int) -> bool:
        """ "Twin Palms Villa" and "Queen Anne Suite" say nothing of beds."""
        word, after = self._at(index), self._at(index + 1)
        if self._number(index - 1) or self._at(index - 1).role in _NOUNS:
            return False
        if after.role in ("name", "building"):
            return (
                word.meaning in ("king", "queen")
                if after.role == "name"
                else word.meaning == "twin" or word.text[-1] in "sS"
            )
        if after.role not in ("unknown", "outlook"):
            return False
        if word.meaning in ("king", "queen") and word.text[-1] in "sS":  # Kings Court
            return self._at(index + 2).role != "view"
        if word.meaning == "twin" and after.text[-1] in "sS":
            return self._at(index + 2).role != "view"
        is_unit = self._at(index + 2).role == "unit" and self._at(index + 2).meaning != "room"
        return after.role == "unknown" and is_unit

    def _beds(self) -> frozenset[Bed]:
        beds = {bed for index in self.sizes if (bed := self._bed(index))}
        if any(bed.is_counted for bed in beds):  # "Queen Room with Two Queen Beds"
            sizes = {bed.size for bed in beds if bed.is_counted}
            beds = {bed for bed in beds if bed.is_counted or bed.size not in sizes}
        if any(
            self._is_offer(index) and self._at(index).meaning == "double" for index in self.sizes
        ):
            beds.add(Bed("single", 2, is_counted=False))  # "matrimoniale o doppia"
        counts = [index for index in self._places(*_NOUNS) if self._number(index - 1)]
        if counts and not any(bed.is_counted for bed in beds):
            self._note("beds", counts[0] - 1, counts[0])
            sizes = {bed.size for bed in beds} or {ANY_SIZE}
            return frozenset(Bed(size, self._number(counts[0] - 1)) for size in sizes)
        return frozenset(beds)

    def _bed(self, index: int) -> Bed | None:
        size, before, after = self._at(index).meaning, self._at(index - 1), self._at(index + 1)
        is_of_a_sofa = after.role == "style" and after.meaning != "crib" and size in _SLEEPS
        if _SLEEPS.get(size, 0) > 2 or is_of_a_sofa or (before.role == "style" and size != "king"):
            return None
        start = index - 1 - (before.role in (*_NOUNS, "times"))
        count = 0 if self._at(start - 1).role in ("for", "building") else self._number(start)
        if after.role == "times":
            count = self._number(index + 2)
        noun = next((word.role for word in (after, before) if word.role in _NOUNS), "")
        if size in ("double", "queen") and self._at(index).text[-1] in "sS" and not count:
            noun = "beds"  # "Deluxe Queens"
        if size in ("single", "double") and after.meaning in ("king", "queen"):
            return None  # it counts the next word, or says how many sleep there
        if size in ("single", "double") and not (count or noun):
            return (
                Bed(FOR_TWO, 1, is_counted=False)
                if size == "double" and self._is_offer(index)
                else None
            )
        self._note("beds", start if count else index, index + (after.role in _NOUNS))
        if size == "twin":
            is_one = count == 1 and (after.role == "bed" or "single" in self._meanings("size"))
            return Bed("single", count if count > 1 or is_one else 2, is_counted=bool(count))
        if not count and (noun == "beds" or before.meaning in ("double", "twin")):
            return Bed(size.replace("_", " "), 2 if noun == "beds" else 0, is_counted=False)
        return Bed(size.replace("_", " "), count or 1, is_counted=bool(count))

    def _is_offer(self, index: int) -> bool:
        return any(
            self._at(index + step).role in ("or", "slash")
            and self._at(index + 2 * step).role in ("size", "number", *_NOUNS)
            for step in (-1, 1)
        )

    def _sleeps(self) -> frozenset[int]:
        sleeps = set()
        for index in self.sizes:
            size, near = self._at(index).meaning, (self._at(index - 1), self._at(index + 1))
            is_bed = any(word.role in (*_NOUNS, "style") for word in near) or self._number(
                index - 1
            )
            is_bed = is_bed or (size == "single" and near[1].meaning in ("king", "queen"))
            if size in _SLEEPS and (not is_bed or _SLEEPS[size] > 2):
                self._note("guests", index, index)
                sleeps.add(_SLEEPS[size])
        is_sum = any(self._at(i + 1).text == "+" and i + 2 in self.sizes for i in self.sizes)
        return frozenset({sum(sleeps)} if is_sum and sleeps else sleeps)

    def _capacity(self) -> int:
        """ "For 4" and "2 adults + 1 child" are capacity. "2 adults" may be a price tier."""
        counts = {
            role: max((self._number(index - 1) for index in self._places(role)), default=0)
            for role in ("guests", "adults", "children")
        }
        led = [
            self._number(index + 1)
            for index in self._places("for")
            if self._at(index + 2).role not in (*_NOUNS, "size", "bedrooms", "adults", "unit")
        ]
        party = counts["adults"] + counts["children"] if counts["children"] else 0
        for index in self._places("number"):  # 2+2
            if self._at(index + 1).text == "+" and self._at(index + 3).role not in (
                "size",
                *_NOUNS,
            ):
                party = max(party, self._number(index) + self._number(index + 2))
        capacity = max(counts["guests"], party, *led, counts["adults"] * (counts["adults"] > 2))
        for index in self._places("guests", "adults", "children") if capacity else ():
            self._note("guests", index - 1, index)
        for index in self._places("for") if capacity in led and capacity else ():
            self._note("guests", index, index + 1)
        return capacity

    def _bedrooms(self) -> frozenset[int]:
        for index in self._places("bedrooms", "rooms", "unit"):
            word, count = self._at(index), self._number(index - 1)
            if count and (word.role != "unit" or (word.meaning == "room" and self._is_large())):
                self._note("bedrooms", index - 1, index)
                return frozenset({count} if word.role == "bedrooms" else {count - 1, count})
        for index in self._places(*_NOUNS):  # a "2 bed apartment" has two bedrooms
            is_of_a_home = self._at(index + 1).meaning in ("apartment", "villa", "suite")
            if self._number(index - 1) and is_of_a_home:
                self._note("bedrooms", index - 1, index)
                self.words[index] = self._at(index)._replace(role="bedrooms")
                return frozenset({self._number(index - 1)})
        return frozenset()

    def _is_large(self) -> bool:
        return bool(self._units() - {"room"})

    def _units(self) -> frozenset[str]:
        """A suite is often called a room too. A single, a double or a king implies one."""
        units = self._meanings("unit")
        if units & {"villa", "apartment"} and "suite" not in units:
            last = self._places("unit")[-1]
            is_inside = any(self._at(last - step).role == "in" for step in (1, 2, 3))
            is_named = bool(self.sizes) and self._at(last + 1).role in ("unknown", "building")
            if (
                is_inside or is_named or self._at(last).meaning == "room"
            ):  # a "Villa Room" may be either
                return units | {"room"}
        return units - {"room"} or units

    def _views(self) -> tuple[frozenset[str], frozenset[str]]:
        views: set[str] = set()
        places: set[str] = set()
        for first, last in self._outlook_runs():
            before, after = self._at(first - 1), self._at(last + 1)
            run = self.words[first : last + 1]
            roles = {word.role for word in run}
            is_seen = bool(roles & {"view", "partial", "side"}) or after.meaning == "panorama"
            if before.role == "not" and roles == {"view"}:
                views.add("none")
                self._note("view", first - 1, last)
            is_a_thing = (before.role == "and" and before.text != ",") or run[
                0
            ].text.lower() == "patio"
            is_a_name = after.role == "building" or (
                before.role == "size" and first - 1 not in self.sizes
            )
            if before.role == "not" or (
                not is_seen and (is_a_thing or is_a_name or before.role == "near")
            ):
                continue
            is_side = "side" in roles and "view" in roles
            prefix = "partial " if "partial" in roles or is_side else ""
            outlooks = {
                prefix + word.meaning.replace("skyline", "city")
                for word in run
                if word.role == "outlook"
            }
            is_seen = is_seen or (before.role in ("size", "grade") and after is _EDGE)
            (views if is_seen else places).update(outlooks)
            if outlooks:
                self._note("view" if is_seen else "place", first, last)
        if not views:
            self.wording["view"] = self.wording["place"]
        return frozenset(views), frozenset(places - views)

    def _outlook_runs(self) -> Iterator[tuple[int, int]]:
        """Stretches such as "partial sea view" and "garden or pool view"."""
        first = None
        for index, word in enumerate([*self.words, _EDGE]):
            before, after = self._at(index - 1), self._at(index + 1)
            is_joint = (
                word.role in ("and", "or", "slash")
                and word.text != ","
                and before.role == "outlook"
                and after.role == "outlook"
            )
            is_bracket = word.role == "(" and after.role == "partial"
            is_new = word.role == before.role == "outlook"  # "Garden Sea View"
            if first is not None and (
                is_new or not (word.role in _OF_VIEWS or is_joint or is_bracket)
            ):
                yield first, index - 1
                first = None
            if first is None and word.role in _OF_VIEWS:
                first = index


_OF_VIEWS = ("outlook", "view", "partial", "side")


def _expanded(word: Word) -> list[Word]:
    """Shorthand such as "SV" becomes the words that it stands for, and keeps its spelling."""
    if word.role != "shorthand":
        return [word]
    parts = [part for each in word.meaning.split() for part in LEXICON.scan(each)]
    return [part._replace(text=word.text) for part in parts]


def bed_marks(bed: Bed) -> Iterator[str]:
    if bed.size not in (ANY_SIZE, FOR_TWO):
        yield "bed:twin" if bed.size == "single" and bed.count_ > 1 else f"bed:{bed.size}"
    if bed.count_ > 1 and bed.size != "single":
        yield f"beds:{bed.count_}"
