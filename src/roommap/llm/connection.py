"""HTTP for calls that may stay silent for many minutes, yet must end by a deadline."""

import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal

from roommap.llm.endpoint import Endpoint

Post = Callable[[str, dict[str, Any]], httpx2.Response]
"""Sends JSON to a path under BASE_URL, from any thread. Raises TimeoutError at the deadline."""
Connect = Callable[[Endpoint, dict[str, str], float], AbstractContextManager[Post]]
"""Opens a connection, given the headers and the timeout in seconds.

The browser app supplies its own, since a browser has no sockets.
"""

_CONNECT_SECONDS = 10
_KEEP_ALIVE_SECONDS = 60
# The first two are one option, as Linux and macOS name it.
_KEEP_ALIVE_TIMERS = ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL")


@contextmanager
def connect(endpoint: Endpoint, headers: dict[str, str], timeout: float) -> Iterator[Post]:
    """Open a connection. It uses an event loop, so that a timeout can cancel a read midway."""
    http = httpx2.AsyncClient(
        headers=headers,
        timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        verify=httpx2.create_ssl_context(),  # The system's certificates, or SSL_CERT_FILE.
        # A proxy must not carry packets off the machine when the model is on it.
        trust_env=not endpoint.is_loopback,
    )

    async def post(path: str, body: dict[str, Any]) -> httpx2.Response:
        with anyio.fail_after(timeout):
            url = endpoint.base_url + path
            return await http.post(url, json=body, extensions={"trace": _keep_alive})

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(http):
        yield partial(portal.call, post)


async def _keep_alive(event: str, details: dict[str, Any]) -> None:
    """Turn on TCP keep-alive, or a firewall may drop the connection while a model reasons.

    A transport could set these options, but a client given one ignores HTTPS_PROXY.
    """
    if event == "connection.connect_tcp.complete":
        connection = details["return_value"].get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        for timer in _KEEP_ALIVE_TIMERS:
            with suppress(AttributeError, OSError):
                option = getattr(socket, timer)
                connection.setsockopt(socket.IPPROTO_TCP, option, _KEEP_ALIVE_SECONDS)
