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
"""The batch stops after this many, since refusals are billed and more are likely to follow."""

_log = logging.getLogger(__name__)


class _StoppedError(Exception):
    """The batch has stopped, so this call is not made."""


class Batch:
    """Sends prompts and saves the replies in a journal.

    It can be run many times, until a cap or an error stops it.
    """

    def __init__(self, client: Client, journal: Journal, caps: Caps) -> None:
        self.client = client
        self.journal = journal
        self.caps = caps
        self.capped: str | None = None
        """Which cap stopped the batch, if one did."""
        self._stop = threading.Event()
        self._condition = threading.Condition()
        """Guards the counts below, and is notified whenever a call ends."""
        self._in_flight = 0
        self._replies_received = 0
        self._failures_in_a_row = 0
        self._refusals_in_a_row = 0
        self._price_earlier_replies()
        self._highest_usd = max(
            (r.price.usd for r in journal.replies.values() if r.price), default=0
        )

    def pending(self, prompts: Mapping[str, Prompt]) -> list[str]:
        """The keys that still need a reply. Failed ones come last, so as not to block new ones."""
        replies = self.journal.replies
        failed = [key for key in prompts if key in replies and replies[key].ending == "failed"]
        return [key for key in prompts if key not in replies] + failed

    def run(
        self,
        prompts: Mapping[str, Prompt],
        workers: int = 1,
        on_reply: Callable[[], object] = lambda: None,
    ) -> None:
        """Get the replies that the journal lacks. Raises CallError if the provider is unusable.

        Calls in flight are already paid for, so after an error or a first Ctrl-C it waits for them.
        """
        pending = self.pending(prompts)
        pool = ThreadPoolExecutor(workers)
        try:
            # The first call goes alone, to test the API key and to fill the provider's prompt
            # cache.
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
            # The pool is not in a `with` block, whose exit would wait even after a second Ctrl-C
            # during the warning.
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
            with self._condition:
                self._in_flight -= 1
                self._condition.notify_all()
        return reply

    def _reserve(self, usd: float) -> Spend:
        """Charge the journal the most that this call could cost, or stop if that passes a cap.

        Before stopping it waits for the calls in flight, which may cost less than they reserved.
        """
        with self._condition:
            while True:
                # A server may bill beyond max_tokens, so reserve at least the highest bill so far.
                worst = Spend(1, max(usd, self._highest_usd))
                cap = self.caps.passed_by(self.journal.spent, worst)
                if not (cap and self._in_flight):
                    break
                self._condition.wait()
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
        """Save the reply, and replace its reserved cost with the real one, if that is known."""
        endpoint, usd = self.client.endpoint, reserved.usd
        if price := price_of(endpoint, reply.tokens):
            usd = price.usd
        elif reply.was_filtered:
            usd = worst_usd(endpoint, prompt, max_tokens=0) or 0
        with self._condition:
            self._highest_usd = max(self._highest_usd, price.usd if price else 0)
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
        with self._condition:
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                message = f"{MOST_FAILURES_IN_A_ROW} calls in a row failed, the last with {error}"
                raise CallError.of("PROVIDER_FAILING", message) from None

    def _price_earlier_replies(self) -> None:
        """Price the journal's unpriced replies, since the user may give prices only on resuming."""
        for key, reply in list(self.journal.replies.items()):
            if not reply.price and (price := price_of(self.client.endpoint, reply.tokens)):
                self.journal.keep(key, replace(reply, price=price), Spend(0, price.usd))
