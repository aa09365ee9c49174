"""Cut the base model's 250,000 word pieces down to what five languages need."""

import json
import re
from collections.abc import Iterable

from roommap.notes.encoder import Pieces

PIECES = 24_000
_SPECIAL = 4  # [PAD], [CLS], [SEP] and [UNK] come first.
_OF_OUR_LANGUAGES = re.compile(r"\u2581?(?:[a-zàâäáçèéêëìíîïñòóôöùúûüßœ]*|[!-@[-`{-~]|\d\d)")


def for_single_words(tokenizer_json: str) -> str:
    """The base tokenizer, made to fold case and to add nothing before or after a word."""
    spec = json.loads(tokenizer_json)
    steps = [{"type": "NFKC"}, {"type": "Lowercase"}]
    spec["normalizer"] = {"type": "Sequence", "normalizers": steps}
    spec["pre_tokenizer"] = {
        "type": "Metaspace",
        "replacement": "\u2581",
        "prepend_scheme": "never",
    }
    unused = dict.fromkeys(("truncation", "padding", "post_processor", "decoder"))
    return json.dumps(spec | unused | {"added_tokens": []})


def pruned(tokenizer_json: str, words: Iterable[str]) -> tuple[str, list[int]]:
    """A smaller tokenizer's JSON, and the base model's id for each of its pieces.

    It keeps the pieces that `words` use, and fills up with the commonest of the rest.
    """
    spec, whole = json.loads(tokenizer_json), Pieces(tokenizer_json)
    pieces = spec["model"]["vocab"]
    kept = set(range(_SPECIAL)).union(*map(whole.ids, set(words)))
    plain = [index for index, (piece, _) in enumerate(pieces) if _OF_OUR_LANGUAGES.fullmatch(piece)]
    kept.update(index for index in plain if len(pieces[index][0].lstrip("\u2581")) <= 1)
    kept.update([index for index in plain if index not in kept][: max(PIECES - len(kept), 0)])
    ids = sorted(kept)
    spec["model"]["vocab"] = [[pieces[index][0], round(pieces[index][1], 3)] for index in ids]
    return json.dumps(spec, ensure_ascii=False, separators=(",", ":")), ids
