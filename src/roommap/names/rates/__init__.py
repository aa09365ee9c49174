"""The facts in a rate's name."""

from roommap.names.facts import Draft, Facts
from roommap.names.features import add_features
from roommap.names.rates.cancellation import add_terms
from roommap.names.rates.inclusions import add_meals, add_package
from roommap.names.rates.phrases import LEXICON, STAY_LEXICON, TAX_LEXICON
from roommap.names.rates.prices import add_currency, add_minimum_stay, add_tax, price_tier

__all__ = ["LEXICON", "LEXICONS", "read"]

LEXICONS = (LEXICON, STAY_LEXICON, TAX_LEXICON)


def read(text: str) -> Facts:
    words, draft = LEXICON.scan(text), Draft()
    add_minimum_stay(draft, STAY_LEXICON.scan(text))
    add_tax(draft, TAX_LEXICON.scan(text))
    add_currency(draft, words)
    add_meals(draft, words)
    add_package(draft, words)
    add_terms(draft, words)
    add_features(draft, words)
    return draft.facts(price_tier(words))
