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
    """Its last three arguments are max_tokens, the sampling and the fields the server rejected."""
    read_reply: Callable[[dict[str, Any]], Reply]
    complaints: dict[str, str]
    """For each optional request field, a pattern that matches a server's error rejecting it."""
