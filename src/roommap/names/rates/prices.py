"""What a rate's name says of its price: currency, tax, minimum stay, and for how many guests."""

import re
from itertools import pairwise

from roommap.attributes.features import read_currency
from roommap.attributes.lexicon import Word
from roommap.attributes.quantities import Span
from roommap.attributes.words import fold
from roommap.names.claims import Claim
from roommap.names.facts import Draft
from roommap.names.rates.phrases import END, matched, roles_of

# "Séjour 1/2 pension" is half board, and no stay of one night.
_MINIMUM_STAY = re.compile(
    r"(?:minimum|stay)(?: stay| nights| and)* (?!1 slash 2)(\d\d?)\b(?! (?:%|guests|notice))"
    r"|\b(\d\d?) (?:and )?nights\b(?! penalty)"
)
# The first match wins. In "breakfast included tax excluded", the word after "tax" decides.
_TAX_BASES = [
    (re.compile(rf"\b(?:{pattern})\b"), basis)
    for pattern, basis in (
        ("tax (?:not inclusive|exclusive)", "exclusive"),
        ("(?<!not )tax inclusive", "inclusive"),
        ("(?:exclusive|plus|not inclusive|not) tax|net", "exclusive"),
        ("(?:inclusive|with) tax|gross", "inclusive"),
    )
]


def price_tier(words: list[Word]) -> int:
    for word, after in pairwise([*words, END]):
        if word.meaning == "single use":
            return 1
        if word.role == "number" and word.meaning.isdecimal() and after.role == "guests":
            return int(word.meaning)
    return 0


def add_currency(draft: Draft, words: list[Word]) -> None:
    """Record the rate's currency. One beside a number, as in "breakfast EUR 18", is ignored."""
    for before, word, after in zip([END, *words], words, [*words[1:], END], strict=False):
        is_of_the_rate = word.role == "currency" and "number" not in (before.role, after.role)
        if is_of_the_rate and (currency := read_currency(fold(word.text))):
            draft.add("currency", Claim(currency), currency)
            draft.cite("currency", word.text)


def add_minimum_stay(draft: Draft, words: list[Word]) -> None:
    """From "min. 3 nights", "3+ nights" or "Stay 4, pay 3"."""
    roles = roles_of(words)
    if found := _MINIMUM_STAY.search(roles):
        nights = int(found[1] or found[2])
        if found[1] or nights > 1 or "minimum" in roles:
            draft.add("minimum_stay", Claim(Span(nights, nights)), nights)
            draft.cite("minimum_stay", *matched(words, found))
    elif found := re.search(r"not minimum(?: stay)?", roles):
        draft.add("minimum_stay", Claim(Span(1, 1)))
        draft.cite("minimum_stay", *matched(words, found))


def add_tax(draft: Draft, words: list[Word]) -> None:
    for pattern, basis in _TAX_BASES:
        if found := pattern.search(roles_of(words)):
            draft.add("tax", Claim(basis), basis)
            draft.cite("tax", *matched(words, found))
            return
