"""Which failures deserve another try, and how long to wait before it."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

import httpx

from roommap.errors import CallError
from roommap.llm.exchange import Reply


class AttemptError(Exception):
    """One request brought no reply."""

    def __init__(
        self, message: str, *, retry: bool, maybe_billed: bool, wait: float | None = None
    ) -> None:
        super().__init__(message)
        self.retry = retry
        self.maybe_billed = maybe_billed
        self.wait = wait


class UnreachableError(AttemptError):
    """No connection was made. If that lasts, no other call will fare better."""

    def __init__(self, message: str) -> None:
        super().__init__(message, retry=True, maybe_billed=False)


@dataclass(frozen=True)
class Retries:
    attempts: int = 5
    first_wait: float = 0.5
    longest_wait: float = 120
    """A server that asks for a longer wait than this is not tried again."""

    def run(
        self, attempt: Callable[[], Reply], sleep: Callable[[float], object] = time.sleep
    ) -> Reply:
        """The first reply that `attempt` brings, or a failed one that says why none came."""
        tries = 0
        while True:
            tries += 1
            try:
                return attempt()
            except AttemptError as error:
                backoff = self.first_wait * 2 ** (tries - 1) * random.uniform(0.75, 1)
                wait = backoff if error.wait is None else error.wait
                if error.retry and tries < self.attempts and wait <= self.longest_wait:
                    sleep(wait)
                elif isinstance(error, UnreachableError):
                    raise CallError.of("PROVIDER_UNREACHABLE", str(error)) from None
                else:
                    return Reply("failed", error=str(error))


def is_transient(response: httpx.Response) -> bool:
    if (advice := response.headers.get("x-should-retry")) in ("true", "false"):
        return bool(advice == "true")
    return response.status_code in (408, 409, 429) or response.status_code >= 500


def wait_asked(headers: httpx.Headers) -> float | None:
    """In seconds: `retry-after-ms`, else `Retry-After` as seconds or as a date."""
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    )
    for read in readings:
        try:
            return max(0, read())
        except (KeyError, ValueError):
            continue
    return None
