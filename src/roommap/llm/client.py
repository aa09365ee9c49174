"""Sends one request to a model, under either protocol. Replies and errors have secrets removed."""

import re
import time
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Self

import httpx2

from roommap.errors import CallError
from roommap.llm import anthropic, openai
from roommap.llm.connection import Connect, connect
from roommap.llm.endpoint import Endpoint, Provider
from roommap.llm.error_responses import ErrorResponse
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt, Reply, Sampling
from roommap.llm.retries import AttemptError, Retries, UnreachableError
from roommap.llm.wire_format import WireFormat

DEFAULT_TIMEOUT = 900.0
"""Seconds for a whole call. Anthropic's own client allows this long for 32,000 tokens."""

_NOT_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_USUAL_CONTEXTS = {2**power - spare for power in range(11, 18) for spare in (0, 1)}
_FORMATS: dict[Provider, WireFormat] = {
    "openai-compatible": openai.FORMAT,
    "anthropic": anthropic.FORMAT,
}


class Client:
    """Connected inside a `with` block, and safe to share between threads."""

    def __init__(
        self,
        endpoint: Endpoint,
        *,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        timeout: float = DEFAULT_TIMEOUT,
        retries: Retries | None = None,
        sampling: Sampling | None = None,
        connect: Connect = connect,
    ) -> None:
        self.endpoint = endpoint
        self.max_tokens = max_tokens
        self.timeout = timeout
        self.retries = retries or Retries()
        self.sampling = sampling or Sampling()
        self.rejected_fields: set[str] = set()
        """Optional request fields that this server turned down, and is no longer sent."""
        self._tokeniser_scale = 1.0
        """This server's count over `likely_tokens`, in the last prompt that it read whole."""
        self._format = _FORMATS[endpoint.provider]
        self._connect = connect
        self._connection = ExitStack()

    def __enter__(self) -> Self:
        headers = self._format.headers(self.endpoint)
        connected = self._connect(self.endpoint, headers, self.timeout)
        self._send = self._connection.enter_context(connected)
        return self

    def __exit__(self, *raised: Any) -> None:
        self._connection.__exit__(*raised)

    def attempt(self, prompt: Prompt) -> Reply:
        """Send one request. A CallError means that no later one can succeed either."""
        body = self._format.request_body(
            self.endpoint, prompt, self.max_tokens, self.sampling, self.rejected_fields
        )
        started = time.perf_counter()
        response = self._post(body)
        seconds = round(time.perf_counter() - started, 3)
        if error := ErrorResponse.found_in(response):
            message = self._describe(response)
            if error.is_content_filter:
                return Reply("refused", seconds=seconds, error=message)
            if self._drop_rejected_fields(error, body):
                raise AttemptError(message, wait=0)
            raise error.as_exception(message, self.max_tokens)
        try:
            reply = self._format.read_reply(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            message = f"not a reply in this protocol: {self._describe(response)}"
            raise AttemptError(message, retry=False, maybe_billed=True) from None
        if self._was_cut(prompt, reply.tokens.input):
            cut = f"the server read {reply.tokens.input} of about {prompt.likely_tokens} tokens"
            reply = replace(reply, ending="prompt_cut", error=cut)
        return replace(reply, text=self._safe(reply.text), seconds=seconds)

    def _was_cut(self, prompt: Prompt, read: int | None) -> bool:
        """Whether the server silently dropped part of the prompt, going by the tokens it `read`."""
        if not read:
            return False
        if read < prompt.fewest_tokens:
            return True
        # A count that equals a usual context size, such as 4,096, suggests a cut. It is only a
        # coincidence on a hosted (https) server, which would refuse a long prompt, or if the
        # server's earlier counts predict about that many tokens.
        if self.endpoint.base_url.startswith("http:") and read in _USUAL_CONTEXTS:
            return read < 0.95 * self._tokeniser_scale * prompt.likely_tokens
        self._tokeniser_scale = read / max(1, prompt.likely_tokens)
        return False

    def _post(self, body: dict[str, Any]) -> httpx2.Response:
        try:
            return self._send(self._format.path, body)
        except TimeoutError:
            message = f"no whole reply came within timeout={self.timeout:g} seconds"
            raise AttemptError(message, maybe_billed=True) from None
        except httpx2.RequestError as error:
            message = self._safe(f"{type(error).__name__}: {error}")
            if not isinstance(error, _NOT_CONNECTED):
                raise AttemptError(message, maybe_billed=True) from None
            if "certificate" in message.lower():
                advice = "add its issuer to the system's certificates, or set SSL_CERT_FILE"
                message = f"the server's certificate is not trusted: {advice} ({message})"
                raise CallError.of("PROVIDER_CERTIFICATE", message) from None
            raise UnreachableError(f"nothing answers at BASE_URL ({message})") from None

    def _drop_rejected_fields(self, error: ErrorResponse, body: dict[str, Any]) -> bool:
        """Whether the error turns down an optional field, which is then no longer sent."""
        if error.status not in (400, 422):
            return False
        for name, value in vars(self.sampling).items():
            # Dropping what the user asked for would record a run that they did not ask for.
            if value not in (None, "") and name.rpartition("_")[2] in error.text:
                message = f"the server turns down {name}={value}: change it, or leave it out"
                raise CallError.of("PROVIDER_SAMPLING", message)
        complaints = self._format.complaints.items()
        named = {name for name, said in complaints if name in body and re.search(said, error.text)}
        self.rejected_fields |= named
        return bool(named)

    def _describe(self, response: httpx2.Response) -> str:
        # JSON is decoded first, and the text cut last, so that neither can disguise a secret.
        try:
            said = str(response.json())
        except ValueError:
            said = response.text
        return f"HTTP {response.status_code}: {' '.join(self._safe(said).split())[:300]}"

    def _safe(self, text: str) -> str:
        """The text without secrets, or lone surrogates, which JSON allows but UTF-8 cannot hold."""
        return self.endpoint.scrub(text).encode(errors="replace").decode()
