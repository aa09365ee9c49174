"""Many prompts, several at a time, under caps that hold for calls in flight and across resumes."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace

from roommap.errors import CallError
from roommap.llm.client import Client
from roommap.llm.exchange import Prompt, Reply
from roommap.llm.journal import Journal, Spend
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.retries import AttemptError

MOST_FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class Caps:
    max_usd: float
    max_calls: int

    def passed_by(self, spent: Spend, worst: Spend) -> str | None:
        if spent.calls + worst.calls > self.max_calls:
            return f"another call would pass max_calls={self.max_calls}"
        if spent.usd + worst.usd > self.max_usd:
            at_worst = f"up to ${worst.usd:.4f} at this max_tokens"
            return f"another call, costing {at_worst}, could pass max_usd={self.max_usd}"
        return None


class _StoppedError(Exception):
    """The batch has stopped, so this call is not made."""


class Batch:
    def __init__(self, client: Client, journal: Journal, caps: Caps) -> None:
        self.client = client
        self.journal = journal
        self.caps = caps
        self.capped: str | None = None
        """Which cap stopped the batch, if one did."""
        self._stop = threading.Event()
        self._room = threading.Condition()
        self._in_flight = 0
        self._failures_in_a_row = 0

    def pending(self, prompts: Mapping[str, Prompt]) -> list[str]:
        replies = self.journal.replies
        return [key for key in prompts if key not in replies or replies[key].ending == "failed"]

    def run(
        self, prompts: Mapping[str, Prompt], workers: int, on_reply: Callable[[], object]
    ) -> None:
        """Buy the replies that the journal lacks. Raises CallError if the provider is unusable."""
        pending = self.pending(prompts)
        with ThreadPoolExecutor(workers) as pool:
            try:
                # The first call goes alone: it proves the key, and fills the prefix cache.
                for keys in (pending[:1], pending[1:]):
                    calls = [pool.submit(self._buy, key, prompts[key]) for key in keys]
                    for call in as_completed(calls):
                        if call.result():
                            on_reply()
            finally:
                # Calls in flight are paid for, so the pool waits for their replies.
                self._stop.set()
        if prompts and not self.capped and len(self.pending(prompts)) == len(prompts):
            raise _failing("every call failed", self.journal.replies[pending[-1]])

    def _buy(self, key: str, prompt: Prompt) -> bool:
        try:
            reply = self.client.retries.run(lambda: self._attempt(key, prompt), self._stop.wait)
            if reply.ending == "failed":
                self.journal.keep(key, reply, Spend())
            self._watch_for_failures(reply)
        except _StoppedError:
            return False
        except BaseException:
            self._stop.set()
            raise
        return True

    def _attempt(self, key: str, prompt: Prompt) -> Reply:
        endpoint = self.client.endpoint
        if self._stop.is_set():
            raise _StoppedError
        worst = Spend(1, worst_usd(endpoint, prompt, self.client.max_tokens) or 0)
        self._reserve(worst)
        try:
            reply = self.client.attempt(prompt)
            price = price_of(endpoint, reply.tokens)
            reply = replace(reply, price=price)
            self.journal.keep(key, reply, Spend(0, price.usd - worst.usd) if price else Spend())
        except AttemptError as error:
            if not error.maybe_billed:
                self.journal.charge(-worst)
            raise
        except CallError:
            self._stop.set()
            self.journal.charge(-worst)
            raise
        finally:
            with self._room:
                self._in_flight -= 1
                self._room.notify_all()
        return reply

    def _reserve(self, worst: Spend) -> None:
        """Wait until the caps allow this call at its worst. Calls in flight may yet make room."""
        with self._room:
            while (cap := self.caps.passed_by(self.journal.spent, worst)) and self._in_flight:
                self._room.wait()
            if cap and not self._stop.is_set():
                self.capped = cap
                self._stop.set()
            if self._stop.is_set():
                raise _StoppedError
            self.journal.charge(worst)
            self._in_flight += 1

    def _watch_for_failures(self, reply: Reply) -> None:
        with self._room:
            self._failures_in_a_row = self._failures_in_a_row + 1 if reply.ending == "failed" else 0
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                raise _failing(f"{MOST_FAILURES_IN_A_ROW} calls in a row failed", reply)


def _failing(what: str, last: Reply) -> CallError:
    return CallError.of("PROVIDER_FAILING", f"{what}, the last with {last.error}")
