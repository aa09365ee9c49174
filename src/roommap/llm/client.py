"""One request to a model, under either protocol. Nothing that leaves here holds a secret."""

import re
import time
from dataclasses import replace
from typing import Any, Self

import httpx

from roommap.errors import CallError
from roommap.llm import anthropic, openai
from roommap.llm.endpoint import Endpoint, Provider
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt, Reply
from roommap.llm.retries import AttemptError, Retries, UnreachableError, is_transient, wait_asked
from roommap.llm.wire import Wire

DEFAULT_TIMEOUT = 900.0
"""Seconds. Anthropic's own client allows this long for 32,000 tokens."""

_NO_QUOTA = re.compile(r"insufficient_quota|credit balance|billing_error|API usage limits")
# Some providers answer a bad key with 400, and say so only in words.
_BAD_KEY = re.compile(r"(incorrect|invalid|a valid)[ _]api[ _]key", re.IGNORECASE)
_OVERLOADED = (503, 529)
_USUAL_CONTEXTS = {2**power - spare for power in range(11, 18) for spare in (0, 1)}


_WIRES: dict[Provider, Wire] = {"openai-compatible": openai.WIRE, "anthropic": anthropic.WIRE}


class Client:
    """Safe to share between threads."""

    def __init__(
        self,
        endpoint: Endpoint,
        *,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        timeout: float = DEFAULT_TIMEOUT,
        retries: Retries | None = None,
    ) -> None:
        self.endpoint = endpoint
        self.max_tokens = max_tokens
        self.retries = retries or Retries()
        self.rejected_fields: set[str] = set()
        """Optional request fields that this server turned down, and is no longer sent."""
        self._tokeniser_scale = 1.0
        """This server's count over `likely_tokens`, in the last prompt that it read whole."""
        self._wire = _WIRES[endpoint.provider]
        self._http = httpx.Client(
            headers=self._wire.headers(endpoint),
            timeout=httpx.Timeout(timeout, connect=10),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            # A proxy must not carry packets off the machine when the model is on it.
            trust_env=not endpoint.is_loopback,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def complete(self, prompt: Prompt) -> Reply:
        return self.retries.run(lambda: self.attempt(prompt))

    def attempt(self, prompt: Prompt) -> Reply:
        """Send one request. A CallError means that no later one can succeed either."""
        body = self._wire.request_body(self.endpoint, prompt, self.max_tokens, self.rejected_fields)
        started = time.perf_counter()
        response = self._post(body)
        seconds = round(time.perf_counter() - started, 3)
        if not response.is_success:
            raise self._error_for(response, body)
        try:
            reply = self._wire.read_reply(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            message = f"not a reply in this protocol: {self._describe(response)}"
            raise AttemptError(message, retry=False, maybe_billed=True) from None
        if self._was_cut(prompt, reply.tokens.input):
            error = f"the server read {reply.tokens.input} of about {prompt.likely_tokens} tokens"
            reply = replace(reply, ending="prompt_cut", error=error)
        return replace(reply, text=self._safe(reply.text), seconds=seconds)

    def _was_cut(self, prompt: Prompt, read: int | None) -> bool:
        """Some servers drop what does not fit their context, and show it only by this count."""
        if not read:
            return False
        if read < prompt.fewest_tokens:
            return True
        # Hosted models refuse a long prompt, so for them a round count is only a coincidence.
        # So it is for any server, if its other counts would predict it.
        if self.endpoint.base_url.startswith("http:") and read in _USUAL_CONTEXTS:
            return read < 0.95 * self._tokeniser_scale * prompt.likely_tokens
        self._tokeniser_scale = read / max(1, prompt.likely_tokens)
        return False

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        try:
            return self._http.post(self.endpoint.base_url + self._wire.path, json=body)
        except httpx.RequestError as error:
            message = self._safe(f"{type(error).__name__}: {error}")
            if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
                raise UnreachableError(f"nothing answers at BASE_URL ({message})") from None
            raise AttemptError(message, retry=True, maybe_billed=True) from None

    def _error_for(self, response: httpx.Response, body: dict[str, Any]) -> Exception:
        status, message = response.status_code, self._describe(response)
        if status == 402 or _NO_QUOTA.search(response.text):
            return CallError.of("PROVIDER_QUOTA", f"the quota is spent ({message})")
        if status in (401, 403) or (status == 400 and _BAD_KEY.search(response.text)):
            return CallError.of("PROVIDER_KEY", f"the server refused API_KEY ({message})")
        if status in (404, 405) or response.is_redirect:
            advice = "check MODEL and PROVIDER, and that BASE_URL ends in /v1"
            return CallError.of("PROVIDER_NOT_FOUND", f"{advice} ({message})")
        complaints = self._wire.complaints.items()
        named = {
            name for name, said in complaints if name in body and re.search(said, response.text)
        }
        if status in (400, 422) and named:
            self.rejected_fields |= named
            return AttemptError(message, retry=True, maybe_billed=False, wait=0)
        return AttemptError(
            message,
            retry=is_transient(response),
            maybe_billed=status >= 500 and status not in _OVERLOADED,
            wait=wait_asked(response.headers),
        )

    def _describe(self, response: httpx.Response) -> str:
        # JSON is decoded first, and the text cut last, so that neither can disguise a secret.
        try:
            said = str(response.json())
        except ValueError:
            said = response.text
        return f"HTTP {response.status_code}: {' '.join(self._safe(said).split())[:300]}"

    def _safe(self, text: str) -> str:
        """Without secrets, and without the lone surrogates that JSON allows and files do not."""
        return self.endpoint.scrub(text).encode(errors="replace").decode()
