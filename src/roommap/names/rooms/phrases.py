"""A room's name as a list of known phrases, with helpers to look at each one's neighbours."""

from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.words import VOCABULARY
from roommap.names.facts import Draft

LEXICON = Lexicon(
    {role: VOCABULARY["view"][role] for role in ("outlook", "view", "partial", "side")},
    {role: VOCABULARY["beds"][role] for role in ("bed", "beds", "times", "style")},
    {role: VOCABULARY["area"][role] for role in ("metres", "feet")},
    {"unit": VOCABULARY["units"], "grade": VOCABULARY["grades"]},
    {"feature": VOCABULARY["features"]["room"]},
    VOCABULARY["names"]["any"],
    VOCABULARY["names"]["room"],
    forgives_typos=True,
)
NOUNS = ("bed", "beds")
SLEEPS = {"single": 1, "double": 2, "twin": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
_EDGE = Word("edge", "", "")


class Phrases:
    """The phrases of one name, and the facts found so far. Past either end, the role is "edge"."""

    def __init__(self, words: list[Word]) -> None:
        self.words: list[Word] = []
        self._before_noise: set[int] = set()
        for word in words:
            if word.role == "noise":
                self._before_noise.add(len(self.words) - 1)
            else:
                self.words += _expanded(word)
        self.sizes = [index for index in self.where("size") if not self._is_proper_name(index)]
        """Where words such as "king" and "double" stand."""
        self.draft = Draft()

    def __getitem__(self, index: int) -> Word:
        return self.words[index] if 0 <= index < len(self.words) else _EDGE

    @property
    def has_several_bedrooms(self) -> bool:
        claim = self.draft.claims.get("bedrooms")
        return claim is not None and claim.meaning.high > 1

    def where(self, *roles: str) -> list[int]:
        return [index for index, word in enumerate(self.words) if word.role in roles]

    def meanings(self, role: str) -> frozenset[str]:
        return frozenset(self[index].meaning for index in self.where(role))

    def number(self, index: int) -> int:
        """The whole number under 100 at this index, or 0 if there is none."""
        role, digits, _ = self[index]
        return int(digits) if role == "number" and digits.isdecimal() and len(digits) < 3 else 0

    def is_plural(self, index: int) -> bool:
        text = self[index].text
        return text.endswith(("s", "S")) and " " not in text  # not shorthand, as "1 o 2 camas" is

    def is_in_a_remark(self, index: int) -> bool:
        """Whether a word is in an addition to the name, as "Pool" is in "King Room with Pool".

        An addition starts at a comma, a bracket or "with" that follows the kind of room or bed.
        """
        named = next((at for at in self.where("unit", "size") if at < index), index)
        return any(word.role in ("and", "(") for word in self.words[named:index])

    def qualifies_something_else(self, index: int) -> bool:
        """Whether a word describes a thing in the room, as in "King Room with Premium Bedding"."""
        is_followed = index in self._before_noise or self[index + 1].role == "unknown"
        return is_followed and self.is_in_a_remark(index)

    def cite(self, fact: str, first: int, last: int) -> None:
        """Record the words that state a fact."""
        self.draft.cite(fact, *(word.text for word in self.words[max(first, 0) : last + 1]))

    def _is_proper_name(self, index: int) -> bool:
        """ "Twin Palms Villa", "Kings Court" and "Queen Anne Suite" say nothing of beds."""
        size, after, beyond = self[index].meaning, self[index + 1], self[index + 2]
        if self.number(index - 1) or self[index - 1].role in NOUNS:
            return False
        if after.role == "name":
            return size in ("king", "queen")
        if after.role == "building":
            return size == "twin" or self.is_plural(index)
        if after.role not in ("unknown", "outlook") or beyond.role == "view":
            return False
        if size in ("king", "queen", "twin") and self.is_plural(index + (size == "twin")):
            return True
        return after.role == "unknown" and beyond.role == "unit" and beyond.meaning != "room"


def _expanded(word: Word) -> list[Word]:
    """Shorthand such as "SV" becomes the words that it stands for, and keeps its spelling."""
    if word.role != "shorthand":
        return [word]
    parts = [part for each in word.meaning.split() for part in LEXICON.scan(each)]
    return [part._replace(text=word.text) for part in parts]
