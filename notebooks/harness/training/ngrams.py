"""The cheap rival: word and character n-grams with logistic regression, on the same notes."""

import random
from collections.abc import Iterator, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from harness.training.examples import one_epoch
from harness.training.labelled import Labelled
from roommap.notes.decide import Belief
from roommap.notes.mentions import Masked, Name, words_of

_WORDS_EITHER_SIDE = 8


class Ngrams:
    """Stands where the encoder does, so masking and deciding are the same for both."""

    def __init__(self, notes: Sequence[Labelled], seed: int) -> None:
        examples = [(each, each.masked()) for each in one_epoch(notes, random.Random(seed))]
        grams = make_union(
            TfidfVectorizer(ngram_range=(1, 3), min_df=2, sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), min_df=2, sublinear_tf=True),
        )
        self._event = make_pipeline(grams, LogisticRegression(alpha=0.05, max_iter=1000))
        self._event.fit(
            [masked.text for _, masked in examples], [example.event for example, _ in examples]
        )
        mentions = [
            (_surroundings(masked, name), name.code.strip("{}") in example.involved)
            for example, masked in examples
            for name in masked.places
            if example.event != "none"
        ]
        self._involved = make_pipeline(
            TfidfVectorizer(analyzer=str.split, min_df=2),
            LogisticRegression(alpha=0.05, max_iter=1000),
        )
        self._involved.fit(*zip(*mentions, strict=True))

    def __call__(self, masked: Masked) -> Iterator[Belief]:
        events = self._event.predict_proba([masked.text])[0].tolist()
        involved = {
            name: float(self._involved.predict_proba([_surroundings(masked, name)])[0, 1])
            for name in masked.places
        }
        yield Belief(dict(zip(self._event.classes_.tolist(), events, strict=True)), involved)


def _surroundings(masked: Masked, name: Name) -> str:
    """The words round each mention, marked by side and distance, and how many rivals it has."""
    rivals = sum(other.role == name.role for other in masked.places)
    features = [f"{name.role}/{rivals}"]
    for place in masked.places[name]:
        before = words_of(masked.text[:place])[-2::-1]
        after = words_of(masked.text[place + 1 :])
        for side, words in (("<", before), (">", after)):
            for distance, word in enumerate(words[:_WORDS_EITHER_SIDE]):
                features += [f"{name.role}{side}{word}", f"{name.role}{side}{distance // 2}{word}"]
    return " ".join(features)
