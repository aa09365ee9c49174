"""Many prompts, several at a time, under caps that hold for calls in flight and across resumes."""

import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from roommap.errors import CallError
from roommap.llm.caps import Caps, Spend
from roommap.llm.client import Client
from roommap.llm.exchange import Prompt, Reply
from roommap.llm.journal import Journal
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.retries import AttemptError, RateLimitError, UnreachableError

MOST_FAILURES_IN_A_ROW = 5
MOST_REFUSALS_IN_A_ROW = 5
"""A refusal is billed, and a prompt that draws so many will draw more."""

_log = logging.getLogger(__name__)


class _StoppedError(Exception):
    """The batch has stopped, so this call is not made."""


class Batch:
    """Buys replies into a journal. It can be run many times, until a cap or an error stops it."""

    def __init__(self, client: Client, journal: Journal, caps: Caps) -> None:
        self.client = client
        self.journal = journal
        self.caps = caps
        self.capped: str | None = None
        """Which cap stopped the batch, if one did."""
        self._stop = threading.Event()
        self._room = threading.Condition()
        self._in_flight = 0
        self._replies_received = 0
        self._failures_in_a_row = 0
        self._refusals_in_a_row = 0
        self._price_earlier_replies()
        self._dearest_usd = max(
            (r.price.usd for r in journal.replies.values() if r.price), default=0
        )

    def pending(self, prompts: Mapping[str, Prompt]) -> list[str]:
        """The calls that failed come last, so that they cannot bar the way to those never made."""
        replies = self.journal.replies
        failed = [key for key in prompts if key in replies and replies[key].ending == "failed"]
        return [key for key in prompts if key not in replies] + failed

    def run(
        self,
        prompts: Mapping[str, Prompt],
        workers: int = 1,
        on_reply: Callable[[], object] = lambda: None,
    ) -> None:
        """Buy the replies that the journal lacks. Raises CallError if the provider is unusable.

        Calls in flight are paid for, so an error, or a first Ctrl-C, waits for their replies.
        """
        pending = self.pending(prompts)
        pool = ThreadPoolExecutor(workers)
        try:
            # The first call goes alone: it proves the key, and fills the prefix cache.
            for keys in (pending[:1], pending[1:]):
                calls = [pool.submit(self._buy, key, prompts[key]) for key in keys]
                for call in as_completed(calls):
                    if call.result():
                        on_reply()
        except BaseException:
            self._stop.set()
            if count := self._in_flight:
                _log.warning(
                    "Stopping once the calls in flight (%d) are back. Ctrl-C now loses them.", count
                )
            # Not on leaving a `with`, which would still wait after a Ctrl-C during the warning.
            pool.shutdown()
            raise
        finally:
            pool.shutdown(wait=False)

    def _buy(self, key: str, prompt: Prompt) -> bool:
        received = self._replies_received
        try:
            try:
                self.client.retries.run(lambda: self._attempt(key, prompt), self._stop.wait)
            except AttemptError as error:
                self._give_up(key, error, others_got_through=self._replies_received > received)
        except _StoppedError:
            return False
        except BaseException:
            self._stop.set()
            raise
        return True

    def _attempt(self, key: str, prompt: Prompt) -> Reply:
        if self._stop.is_set():
            raise _StoppedError
        worst = self._reserve(worst_usd(self.client.endpoint, prompt, self.client.max_tokens) or 0)
        try:
            reply = self.client.attempt(prompt)
        except AttemptError as error:
            if not error.maybe_billed:
                self.journal.charge(-worst)
            raise
        except CallError:
            self._stop.set()
            self.journal.charge(-worst)
            raise
        else:
            self._settle(key, prompt, reply, worst)
        finally:
            with self._room:
                self._in_flight -= 1
                self._room.notify_all()
        return reply

    def _reserve(self, usd: float) -> Spend:
        """Wait until the caps allow this call at its worst. Calls in flight may yet make room."""
        with self._room:
            while True:
                # A server may bill for more than max_tokens, and then only its bills tell.
                worst = Spend(1, max(usd, self._dearest_usd))
                cap = self.caps.passed_by(self.journal.spent, worst)
                if not (cap and self._in_flight):
                    break
                self._room.wait()
            if cap and not self._stop.is_set():
                self.capped = cap
                self._stop.set()
            if self._stop.is_set():
                raise _StoppedError
            self.journal.require_room()
            self.journal.charge(worst)
            self._in_flight += 1
        return worst

    def _settle(self, key: str, prompt: Prompt, reply: Reply, reserved: Spend) -> None:
        """Keep the reply, and correct its charge. One that reports no counts stays at its worst."""
        endpoint, usd = self.client.endpoint, reserved.usd
        if price := price_of(endpoint, reply.tokens):
            usd = price.usd
        elif reply.was_filtered:
            usd = worst_usd(endpoint, prompt, max_tokens=0) or 0
        with self._room:
            self._dearest_usd = max(self._dearest_usd, price.usd if price else 0)
            self._replies_received += 1
            self._failures_in_a_row = 0
            is_refusal = reply.ending == "refused" and not reply.was_filtered
            refusals = self._refusals_in_a_row + 1 if is_refusal else 0
            self._refusals_in_a_row = refusals
        self.journal.keep(key, replace(reply, price=price), Spend(0, usd - reserved.usd))
        if refusals >= MOST_REFUSALS_IN_A_ROW:
            message = f"{refusals} calls in a row were refused. For the last, {reply.fault}"
            raise CallError.of("PROVIDER_REFUSING", message)

    def _give_up(self, key: str, error: AttemptError, *, others_got_through: bool) -> None:
        """Record a failed call, or raise if the fault is one that every other call would meet."""
        if isinstance(error, UnreachableError):
            raise CallError.of("PROVIDER_UNREACHABLE", str(error)) from None
        if isinstance(error, RateLimitError) and not others_got_through:
            message = f"the rate limit has not lifted: resume later ({error})"
            raise CallError.of("PROVIDER_RATE_LIMIT", message) from None
        self.journal.keep(key, Reply("failed", error=str(error)), Spend())
        with self._room:
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                message = f"{MOST_FAILURES_IN_A_ROW} calls in a row failed, the last with {error}"
                raise CallError.of("PROVIDER_FAILING", message) from None

    def _price_earlier_replies(self) -> None:
        """Prices that are given only on resuming apply to what was bought without any."""
        for key, reply in list(self.journal.replies.items()):
            if not reply.price and (price := price_of(self.client.endpoint, reply.tokens)):
                self.journal.keep(key, replace(reply, price=price), Spend(0, price.usd))
