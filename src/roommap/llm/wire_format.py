"""What a protocol must provide. A new one is a module that fills this in."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Any

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt, Reply, Sampling


@dataclass(frozen=True)
class WireFormat:
    path: str
    headers: Callable[[Endpoint], dict[str, str]]
    request_body: Callable[[Endpoint, Prompt, int, Sampling, Set[str]], dict[str, Any]]
    """From the token cap, the sampling, and the fields that this server has turned down."""
    read_reply: Callable[[dict[str, Any]], Reply]
    complaints: dict[str, str]
    """For each field that a request can do without, a pattern in the error that turns it down."""
