"""Cut the base model's 128,000 word pieces down to what fits in the wheel."""

import json
from collections import Counter
from collections.abc import Sequence

from roommap.notes.encoder import Pieces
from roommap.notes.mentions import words_of

PIECES = 15_000
_SPECIAL = 4  # [PAD], [CLS], [SEP] and [UNK] come first.


def pruned(tokenizer_json: str, texts: Sequence[str]) -> tuple[str, list[int]]:
    """A lower-casing tokenizer's JSON, and the base model's id for each of its pieces.

    It keeps the pieces that `texts` use, and fills up with the commonest of the rest.
    """
    spec = json.loads(tokenizer_json)
    steps = [{"type": "NFKC"}, {"type": "Lowercase"}]
    spec |= {"normalizer": {"type": "Sequence", "normalizers": steps}}
    spec |= {"truncation": None, "padding": None, "added_tokens": []}
    pieces = spec["model"]["vocab"]
    whole = Pieces(json.dumps(spec))
    kept = set(range(_SPECIAL)).union(*(whole.ids(text) for text in texts))
    plain = [
        index
        for index, (piece, _) in enumerate(pieces)
        if piece == piece.lower() and piece.lstrip("▁").isascii() and not piece.startswith("<0x")
    ]
    kept.update(index for index in plain if len(pieces[index][0].lstrip("▁")) <= 1)
    kept.update([index for index in plain if index not in kept][: max(PIECES - len(kept), 0)])
    ids = sorted(kept)
    spec["model"]["vocab"] = [[pieces[index][0], round(pieces[index][1], 3)] for index in ids]
    return json.dumps(spec, ensure_ascii=False, separators=(",", ":")), ids


def ordinary_words(texts: Sequence[str]) -> list[str]:
    """Words that notes use as prose, so that "king" is not taken for a room code KING."""
    counts = Counter(word for text in texts for word in set(words_of(text)) if word.isalpha())
    return sorted(word for word, count in counts.items() if count > 1)
