"""Where the model is. The key and the address are secrets, and are kept out of all text."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, cast, get_args

import httpx2
from dotenv import dotenv_values, find_dotenv

from roommap.errors import CallError
from roommap.llm.usage import OwnPrices

Provider = Literal["openai-compatible", "anthropic"]
SETTINGS = ("PROVIDER", "BASE_URL", "MODEL", "API_KEY")

# Anything shorter is a placeholder such as "none", and hiding that would garble replies.
_SHORTEST_SECRET = 6
# Some servers echo a key with its middle starred out.
_STARRED_KEY = r"[\w-]{3,64}\*{4,}[\w-]{2,}"


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    model: str
    base_url: str = field(repr=False)
    api_key: str = field(default="", repr=False)
    prices: OwnPrices | None = field(default=None, repr=False)
    hosted: bool | None = field(default=None, repr=False)
    """Whether a provider runs the model, or None if the user has not said.

    The address does not settle it: localhost may be a gateway to a provider.
    """

    def __post_init__(self) -> None:
        # No message repeats a value, since a key may have been pasted into the wrong setting.
        if self.provider not in get_args(Provider):
            raise _bad_setting(f"PROVIDER must be {' or '.join(get_args(Provider))}")
        if not _is_plain_url(self.base_url):
            raise _bad_setting("BASE_URL must be an http or https address with no login or query")
        if not re.fullmatch(r"[!-~]*", self.api_key):
            raise _bad_setting("API_KEY holds a space or a character that is not ASCII")

    @cached_property
    def host(self) -> str:
        return httpx2.URL(self.base_url).host

    @property
    def is_loopback(self) -> bool:
        return self.host in ("localhost", "127.0.0.1", "::1")

    @property
    def is_local(self) -> bool:
        return self.is_loopback if self.hosted is None else not self.hosted

    def scrub(self, text: str) -> str:
        """Hide the key and the address in text that came from a server or a network library."""
        authority = httpx2.URL(self.base_url).netloc.decode()
        secrets = (self.api_key, self.base_url, authority, self.host)
        patterns = [re.escape(secret) for secret in secrets if len(secret) >= _SHORTEST_SECRET]
        return re.sub("|".join([*patterns, _STARRED_KEY]), "[hidden]", text)


def endpoint_from_environment(prices: str = "", hosted: bool | None = None) -> Endpoint:
    """From the environment, else from the nearest `.env` in or above the working folder."""
    path = find_dotenv(usecwd=True)
    stored = dotenv_values(path, encoding="utf-8-sig", interpolate=False) if path else {}
    if (url := stored.get("BASE_URL")) and os.environ.get("BASE_URL", url) != url:
        stored.pop("API_KEY", None)  # It was stored for another server.
    values = {name: (os.environ.get(name, stored.get(name)) or "").strip() for name in SETTINGS}
    if missing := [name for name in SETTINGS if name != "API_KEY" and not values[name]]:
        message = f"set {', '.join(missing)} in the environment or in .env"
        raise CallError.of("PROVIDER_UNSET", message)
    provider = cast(Provider, values["PROVIDER"].lower())
    url, own = values["BASE_URL"].rstrip("/"), OwnPrices.parse(prices)
    return Endpoint(provider, values["MODEL"], url, values["API_KEY"], own, hosted)


def _is_plain_url(text: str) -> bool:
    try:
        url = httpx2.URL(text)
    except httpx2.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.host) and not (url.userinfo or url.query)


def _bad_setting(message: str) -> CallError:
    return CallError.of("PROVIDER_SETTING", message)
