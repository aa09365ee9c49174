import pytest

from report.app.build import build
from tests.app.analyst import Analyst, static_host
from tests.browser import chromium, program


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    program("npm")
    build(folder := tmp_path_factory.mktemp("site") / "check")
    return folder


@pytest.fixture(scope="module")
def host(built):
    with static_host(built) as serving:
        yield serving


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def visitor(browser, host):
    """One page for a whole module, since Python takes seconds to start in it."""
    visitor = Analyst(browser.new_context(reduced_motion="reduce").new_page())
    visitor.requests = []
    visitor.page.context.on("request", lambda request: visitor.requests.append(request))
    visitor.page.goto(f"{host.origin}/index.html")
    return visitor


@pytest.fixture
def analyst(visitor, host):
    """At the first screen. A script error, or a request to another origin, fails the test."""
    host.refuses = lambda path: False
    visitor.forget()
    yield visitor
    assert visitor.errors == []
    sent = [each for each in visitor.requests if not each.url.startswith(("blob:", "data:"))]
    assert {(each.method, each.url[: len(host.origin) + 1]) for each in sent} == {
        ("GET", f"{host.origin}/")
    }
