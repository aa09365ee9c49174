from email.utils import formatdate

import httpx2
import pytest

from roommap.llm.error_responses import ErrorResponse
from roommap.llm.retries import AttemptError, Retries


def wait_asked(headers, text=""):
    return ErrorResponse(429, httpx2.Headers(headers), text).wait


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
    assert wait_asked(headers) == seconds


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ('{"retryDelay": "45.3s"}', 45.3),
        ("Please try again in 1.2s.", 1.2),
        ("Please retry after 6 seconds.", 6),
        ("Please try again in 20ms.", None),
    ],
)
def test_a_wait_in_the_body(text, seconds):
    assert wait_asked({}, text) == seconds


def test_a_date_is_a_wait_until_then(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_000_000)
    assert wait_asked({"retry-after": formatdate(1_000_030, usegmt=True)}) == 30


def test_waits_double_and_end():
    def attempt():
        raise AttemptError("busy", retry=True, maybe_billed=False)

    waits = []
    with pytest.raises(AttemptError, match="busy"):
        Retries().run(attempt, waits.append)
    for wait, least in zip(waits, (0.5, 1, 2, 4), strict=True):
        assert least <= wait <= 1.25 * least
