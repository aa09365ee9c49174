"""What a provider's error means. Its status alone seldom says, so its words are read too."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Self

import httpx2

from roommap.errors import CallError
from roommap.llm.retries import AttemptError, RateLimitError

_FILTERED = re.compile(
    r"content[ _](filter|policy)|invalid_prompt|(bio|cyber)_policy"  # Azure, OpenAI, Anthropic
    r"|flagged_input|(input|prompt) was flagged|prompt injection"  # OpenRouter
    r"|content exists risk|data_inspection_failed",  # DeepSeek, Alibaba
    re.IGNORECASE,
)
_NO_QUOTA = re.compile(
    r"insufficient_quota|credit balance|billing_error|API usage limits|(Budget|Key) limit exceeded"
)
_BAD_KEY = re.compile(r"(incorrect|invalid|a valid)[ _]api[ _]key", re.IGNORECASE)
_NAMES_MAX_TOKENS = re.compile(
    r"max_?(completion|output|new)?_?tokens|output tokens|in the (completion|output)", re.IGNORECASE
)
# Groq and OpenAI count max_tokens against the minute's allowance, so waiting cannot help.
_OVER_THE_ALLOWANCE = re.compile(r"Request too large .* tokens per min")
_WAIT_IN_BODY = re.compile(r'(?:"retryDelay":\s*"|try again in |retry (?:in|after) )([\d.]+) ?s')
_BAD_REQUEST = (400, 413, 422)
_OVERLOADED = (503, 529)


@dataclass(frozen=True)
class ErrorResponse:
    status: int
    headers: httpx2.Headers
    text: str

    @classmethod
    def found_in(cls, response: httpx2.Response) -> Self | None:
        """The error in a response, if any. A gateway may send 200, with the error in the body."""
        if not response.is_success:
            return cls(response.status_code, response.headers, response.text)
        try:
            body = response.json()
        except ValueError:
            return None
        match body:
            case {"error": error} | [{"error": error}] | {"choices": [{"error": error}]} if error:
                code = str(error.get("code")) if isinstance(error, dict) else ""
                status = int(code) if re.fullmatch(r"[45]\d\d", code) else 502
                return cls(status, response.headers, response.text)
        return None

    @property
    def is_content_filter(self) -> bool:
        return self.status in (400, 403) and bool(_FILTERED.search(self.text))

    @property
    def wait(self) -> float | None:
        """The seconds that the server asks for, in a header or else in the body."""
        readings: tuple[Callable[[], float], ...] = (
            lambda: float(self.headers["retry-after-ms"]) / 1000,
            lambda: float(self.headers["retry-after"]),
            lambda: parsedate_to_datetime(self.headers["retry-after"]).timestamp() - time.time(),
            lambda: max(map(float, _WAIT_IN_BODY.findall(self.text))),
        )
        for read in readings:
            try:
                return max(0, read())
            except (KeyError, ValueError):
                continue
        return None

    def as_exception(self, message: str, max_tokens: int) -> CallError | AttemptError:
        """A CallError if later requests would fail too, and otherwise an AttemptError."""
        status, text = self.status, self.text
        limited = status == 429 or (status == 402 and "retry-after" in self.headers)
        if (status == 402 and not limited) or _NO_QUOTA.search(text):
            return CallError.of("PROVIDER_QUOTA", f"the quota is spent ({message})")
        if status in (401, 403) or (status == 400 and _BAD_KEY.search(text)):
            return CallError.of("PROVIDER_KEY", f"the server refused API_KEY ({message})")
        if status in (404, 405) or 300 <= status < 400:
            advice = "check MODEL and PROVIDER, and that BASE_URL ends in /v1"
            return CallError.of("PROVIDER_NOT_FOUND", f"{advice} ({message})")
        names_it = status in _BAD_REQUEST and _NAMES_MAX_TOKENS.search(text)
        if names_it or _OVER_THE_ALLOWANCE.search(text):
            advice = f"the server refuses max_tokens={max_tokens}: lower that setting"
            return CallError.of("PROVIDER_MAX_TOKENS", f"{advice} ({message})")
        passing = limited or status in (408, 409) or status >= 500
        retry = {"true": True, "false": False}.get(self.headers.get("x-should-retry", ""), passing)
        billed = status >= 500 and status not in _OVERLOADED
        kind = RateLimitError if limited else AttemptError
        return kind(message, retry=retry, maybe_billed=billed, wait=self.wait)
