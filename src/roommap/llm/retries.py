"""How often a request that brought no reply is tried again, and after how long."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from roommap.llm.exchange import Reply


class AttemptError(Exception):
    """One request brought no reply."""

    def __init__(
        self,
        message: str,
        *,
        retry: bool = True,
        maybe_billed: bool = False,
        wait: float | None = None,
    ) -> None:
        super().__init__(message)
        self.retry = retry
        self.maybe_billed = maybe_billed
        self.wait = wait


class UnreachableError(AttemptError):
    """No connection was made."""


class RateLimitError(AttemptError):
    """The server turned the request away for now, and at no charge."""


@dataclass(frozen=True)
class Retries:
    attempts: int = 5
    rate_limited_attempts: int = 12
    """Enough for the backoff to outlast a limit that is counted by the minute."""
    first_wait: float = 0.5
    longest_backoff: float = 8
    longest_wait: float = 120
    """A server that asks for a longer wait than this is not tried again."""

    def run(
        self, attempt: Callable[[], Reply], sleep: Callable[[float], object] = time.sleep
    ) -> Reply:
        """The first reply that `attempt` brings. If none comes, its last error is raised."""
        limited, failed = count(1), count(1)
        while True:
            try:
                return attempt()
            except AttemptError as error:
                if isinstance(error, RateLimitError):
                    tries, most = next(limited), self.rate_limited_attempts
                else:
                    tries, most = next(failed), self.attempts
                wait = self._backoff(tries) if error.wait is None else error.wait
                if not error.retry or tries >= most or wait > self.longest_wait:
                    raise
                sleep(wait)

    def _backoff(self, tries: int) -> float:
        doubled = self.first_wait * 2.0 ** (tries - 1)
        return min(doubled, self.longest_backoff) * random.uniform(1, 1.25)
