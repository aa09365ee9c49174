"""A paid run on a corpus of exports: the calls for each hotel or set, and then its entry."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property

from harness.arms import check_exports, free_settings
from harness.corpora import unit_of
from harness.paid.calls import Questions, prompt_sha256, remembered_builtin
from roommap.errors import CallError
from roommap.evaluation.exports.corpus import ExportsCorpus, Hotel
from roommap.evaluation.exports.sets import ExportSet, SetsCorpus
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Call, Entry, Outcome, Run
from roommap.llm.exchange import Ask, Prompt, Reply
from roommap.llm.instructions import Instructions, built_in_instructions
from roommap.llm.json_reply import items_under
from roommap.llm.usage import Price, Tokens
from roommap.readers import READER_OF_ARM
from roommap.readers.model_adviser import ModelAdviser
from roommap.readers.team import Team
from roommap.standard import Standard


@dataclass(frozen=True)
class HotelPlan:
    run_id: str
    arm: str
    corpus: ExportsCorpus | SetsCorpus
    standard: Standard
    trials: list[tuple[Hotel | ExportSet, int]]
    """Each hotel or set, with the number of its repeat."""
    instructions: Instructions = field(default_factory=built_in_instructions)
    control: None = None

    def __post_init__(self) -> None:
        if self.arm not in READER_OF_ARM:
            message = (
                f"on exports the arm must be {' or '.join(READER_OF_ARM)}, and not {self.arm!r}"
            )
            raise CallError.of("RUN_ARM", message)

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        return {name: prompt for asked in self.asked for name, prompt in asked.items()}

    @property
    def size(self) -> int:
        return len(self.trials)

    def described(self, run: Run) -> Run:
        """The run, with what this plan tells a model and which free readers go first."""
        readers = free_settings("reader") if self.arm == "cascade" else {}
        notes = prompt_sha256(self.arm, self.standard, self.instructions)
        questions = self.instructions.questions if isinstance(self.corpus, SetsCorpus) else None
        return replace(
            run,
            unit=unit_of(self.corpus),
            settings=run.settings | readers,
            prompt=self.instructions.notes,
            names_prompt=self.instructions.names,
            questions_prompt=questions,
            prompt_sha256=sha256_of([notes, self.instructions.names, questions]),
        )

    def entries(self, replies: Mapping[str, Reply]) -> list[Entry]:
        """For each trial whose calls have all come back."""
        return [
            self._entry(hotel, repeat, [(prompt, replies[name]) for name, prompt in asked.items()])
            for (hotel, repeat), asked in zip(self.trials, self.asked, strict=True)
            if asked.keys() <= replies.keys()
        ]

    @cached_property
    def asked(self) -> list[dict[str, Prompt]]:
        """For each trial, by name. No question depends on the reply to another."""
        asked = []
        for hotel, repeat in self.trials:
            self._check(hotel, questions := Questions())
            asked.append({f"{hotel.id} {repeat} {n}": p for n, p in enumerate(questions.prompts)})
        return asked

    def _check(self, hotel: Hotel | ExportSet, ask: Ask) -> Entry:
        reader, adviser = READER_OF_ARM[self.arm], ModelAdviser(ask, self.instructions)
        return check_exports(hotel, Team(reader, reader, remembered_builtin, adviser))

    def _entry(
        self, hotel: Hotel | ExportSet, repeat: int, exchanges: list[tuple[Prompt, Reply]]
    ) -> Entry:
        """What a bad reply was about is left for review, as a check would leave it."""
        by_message = {prompt.message: reply for prompt, reply in exchanges}
        entry = replace(
            self._check(hotel, lambda prompt: by_message[prompt.message]), repeat=repeat
        )
        if not exchanges:
            return entry
        replies = [reply for _, reply in exchanges]
        billed = [reply for reply in replies if reply.ending != "failed" and not reply.was_filtered]
        outcomes = (_outcome(prompt, reply) for prompt, reply in exchanges)
        return replace(
            entry,
            calls=[Call(_about(prompt), prompt.message, reply.text) for prompt, reply in exchanges],
            outcome=next((each for each in outcomes if each != "answered"), "answered"),
            error=next((reply.error for reply in replies if reply.error), ""),
            seconds={"call": round(sum(reply.seconds for reply in replies), 3)},
            tokens=_tokens(billed),
            price=_price(billed),
        )


def _about(prompt: Prompt) -> str:
    """The one key of the reply that it asks for."""
    return str(*prompt.schema["properties"])


def _outcome(prompt: Prompt, reply: Reply) -> Outcome:
    if reply.ending != "complete":
        return reply.ending
    return "unparseable" if items_under(_about(prompt), reply.text) is None else "answered"


def _tokens(replies: list[Reply]) -> Tokens | None:
    """A count that any reply lacks is not known."""
    counts = zip(*(astuple(reply.tokens) for reply in replies), strict=True)
    return Tokens(*(None if None in each else sum(each) for each in counts)) if replies else None


def _price(replies: list[Reply]) -> Price | None:
    prices = [reply.price for reply in replies if reply.price]
    if not prices or len(prices) < len(replies):
        return None
    return replace(prices[0], usd=sum(price.usd for price in prices))
