from email.utils import formatdate

import httpx
import pytest

from roommap.llm.retries import AttemptError, Retries, wait_asked


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "9"}, 1.5),
        ({"retry-after": "9"}, 9),
        ({"retry-after": "-3"}, 0),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"retry-after": "soon"}, None),
        ({}, None),
    ],
)
def test_the_wait_that_a_server_asks_for(headers, seconds):
    assert wait_asked(httpx.Headers(headers)) == seconds


def test_a_date_is_a_wait_until_then(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_000_000)
    assert wait_asked(httpx.Headers({"retry-after": formatdate(1_000_030, usegmt=True)})) == 30


def test_waits_double_and_end():
    def attempt():
        raise AttemptError("busy", retry=True, maybe_billed=False)

    waits = []
    reply = Retries().run(attempt, waits.append)
    assert (reply.ending, reply.error) == ("failed", "busy")
    assert all(
        0.75 * most <= wait <= most for wait, most in zip(waits, (0.5, 1, 2, 4), strict=True)
    )
