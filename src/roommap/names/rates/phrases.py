"""The known phrases of a rate's name, and patterns over their roles."""

import re
from itertools import chain

from roommap.attributes.cancellation import HOURS_IN
from roommap.attributes.lexicon import Lexicon, Word
from roommap.attributes.words import VOCABULARY

_OF_TERMS = ("cancel", "refund", "flexible", "nonref", "partly", "change", "allowed", "fee")
_NAMES = VOCABULARY["names"]
STAY_LEXICON = Lexicon(_NAMES["stay"])
TAX_LEXICON = Lexicon(VOCABULARY["tax"], _NAMES["tax"])
LEXICON = Lexicon(
    {"currency": [*VOCABULARY["currencies"], *chain(*VOCABULARY["currencies"].values())]},
    {role: VOCABULARY["cancellation"][role] for role in (*_OF_TERMS, *HOURS_IN)},
    {
        role: VOCABULARY["inclusions"][role]
        for role in ("noise", "board", "extra", "included", "excluded", "not", "with", "currency")
    },
    _NAMES["any"],
    _NAMES["rate"],
    {"feature": VOCABULARY["features"]["rate"]},
    forgives_typos=True,
)
END = Word(")", "", "")


def roles_of(words: list[Word]) -> str:
    """The words' roles as one text for a pattern to search, such as "cancel 24 hours".

    A number is written as its value.
    """
    return " ".join(word.meaning if word.role == "number" else word.role for word in words)


def matched(words: list[Word], found: re.Match[str]) -> list[str]:
    """The words whose roles a pattern has matched."""
    first = found.string.count(" ", 0, found.start())
    return [word.text for word in words[first : first + found[0].count(" ") + 1]]
