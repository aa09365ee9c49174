"""What one arm said about one corpus. A run holds no score: scores are derived from it."""

from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, get_args

from roommap.errors import DataError
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.hashing import sha256_of
from roommap.llm.usage import Price, Tokens
from roommap.records import Answer
from roommap.standard import Standard

Failure = Literal["truncated", "refused", "unparseable", "prompt_cut", "failed"]
Outcome = Literal["answered"] | Failure
RunStatus = Literal["finished", "partial", "failed"]

FAILURES: tuple[Failure, ...] = get_args(Failure)

# A record of 0.1.0 hashes only the whole standard. This is its built-in one, and that one's rules.
_RULES_BY_STANDARD = {
    "c9128ab6df3deeba90236635cc87dec28766ce1b177e0d7aeeecfc28c3a41957": (
        "52aa066b05bc27107f1e7ed44907e3d2f0db8567fc57adac64b4701a1610c4ab"
    )
}


@dataclass(frozen=True)
class Listed:
    """A break or a suspect, as an arm listed it. In a set, also a row that a review item cites."""

    reason: str
    channel: str
    code: str
    target: str
    state: str = "open"
    """Or `withdrawn`; or `review`, with the review item's code as the reason."""
    property_code: str = ""
    """Given in a set, which may hold several hotels."""


@dataclass(frozen=True)
class Call:
    """One of a hotel's calls to a model."""

    about: str
    """Which instructions went before it: `notes`, `names` or `questions`."""
    message: str
    reply: str


@dataclass(frozen=True)
class Entry:
    """One try at one packet, or at one hotel's exports.

    A packet has an answer, or an outcome that says why it has none. A hotel always has its list.
    """

    packet_id: str
    """The packet's id, the hotel's property code, or the set's name."""
    answer: Answer | None = None
    """As the arm gave it, before the recheck."""
    outcome: Outcome = "answered"
    repeat: int = 0
    attack: str | None = None
    """The text that was planted in the packet, by name. None is the clean packet."""
    message: str | None = None
    """What was sent after the run's prompt, where the packet alone does not say."""
    reply: str | None = None
    error: str = ""
    undecided: int = 0
    """Notes on which the reader abstained."""
    confidences: list[float] = field(default_factory=list)
    """In older records, the built-in reader's for each product note."""
    withdrawn: int = 0
    """Findings that a note withdrew."""
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage."""
    tokens: Tokens | None = None
    """None if no call was made."""
    price: Price | None = None
    """None if no call was made, or if its price is not known."""
    listed: list[Listed] | None = None
    """None for a packet."""
    review: list[str] = field(default_factory=list)
    """The `file:line` of each of a hotel's review items."""
    calls: list[Call] = field(default_factory=list)
    """A hotel's. Its `tokens` and `price` are their sums."""
    hotels: int = 0
    """How many the check met in a set."""
    hotel_spellings: dict[str, str] = field(default_factory=dict)
    """In a set, each other spelling of a hotel that its files give, with the one that is listed."""
    review_codes: list[str] = field(default_factory=list)
    """In a set, the code of each review item."""
    answers: dict[str, str] = field(default_factory=dict)
    """A model's, by the key of the question."""
    refusal: str = ""
    """The error with which the check refused a set."""

    @property
    def is_answered(self) -> bool:
        return self.answer is not None or self.listed is not None


@dataclass(frozen=True)
class Run:
    """One arm's entries on one corpus, with what is needed to verify and repeat them."""

    id: str
    arm: str
    corpus_sha256: str
    standard_sha256: str
    started: str
    entries: list[Entry]
    recipe: Recipe | None = None
    rules_sha256: str | None = None
    status: RunStatus = "finished"
    stopped: str = ""
    """Why a run that is not finished stopped."""
    finished: str | None = None
    model: str | None = None
    protocol: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    remark: str = ""
    prompt: str | None = None
    """The part that every call shares, as sent."""
    prompt_sha256: str | None = None
    control_run_id: str | None = None
    """For an injection run, the same arm's clean run."""
    unit: Literal["packet", "hotel", "set"] = "packet"
    """What an entry is a try at. A corpus of exports is made of hotels, or of sets."""
    names_prompt: str | None = None
    """Like `prompt`, for the calls about names."""
    questions_prompt: str | None = None
    """And for the calls about tables and values."""

    @property
    def is_reference(self) -> bool:
        """A model answered its requests outside any API, so it has no bill and no timing."""
        return bool(self.settings.get("reference"))

    @property
    def answers_sha256(self) -> str:
        """Of what it listed. A change to the code that alters no answer leaves this alone."""
        said = (
            (e.packet_id, sorted(map(astuple, e.listed or ())), sorted(e.review), e.refusal)
            for e in self.entries
        )
        return sha256_of(sorted(said))

    @property
    def name(self) -> str:
        return f"{self.id}/{self.arm}"

    @property
    def corpus_name(self) -> str:
        return self.recipe.name if self.recipe else "own"

    def require_corpus(self, sha256: str) -> None:
        if sha256 != self.corpus_sha256:
            message = "the corpus fails the run's hash: it is another one, or has been edited"
            raise DataError.of("RUN_CORPUS", message, self.name)

    def has_rules_of(self, other: "Run | Standard") -> bool:
        """Whether the same rules decide both, however they are worded."""
        if isinstance(other, Standard):
            return not self._standard_hashes.isdisjoint({other.sha256, other.rules_sha256})
        return not self._standard_hashes.isdisjoint(other._standard_hashes)

    @property
    def _standard_hashes(self) -> set[str]:
        rules = self.rules_sha256 or _RULES_BY_STANDARD.get(self.standard_sha256)
        return {self.standard_sha256, rules} if rules else {self.standard_sha256}

    @property
    def usd(self) -> float | None:
        """None if any call has no known price."""
        calls = [entry for entry in self.entries if entry.tokens or entry.price]
        prices = [entry.price.usd for entry in calls if entry.price]
        return sum(prices) if len(prices) == len(calls) else None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
