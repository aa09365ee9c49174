"""The whole site, rendered once into a temporary copy and opened in Chromium."""

import os
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from filelock import FileLock

from harness.paths import ROOT
from report.app.build import build as build_app
from report.build import build
from tests.browser import chromium, program
from tests.site.browser.runs import CANARY, save_runs


@pytest.fixture(scope="module")
def browser():
    """One for each file, because other folders' tests start their own and only one can run."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The first test process to ask renders it. Any other waits, and opens the same copy."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    root = shared / "site-checkout"
    with FileLock(shared / "site.lock"):
        if not (root / "rendered").exists():
            render(root)
            (root / "rendered").touch()
    return root / "_site"


def render(root):
    quarto = program("quarto")
    shutil.rmtree(root, ignore_errors=True)
    for folder in ("report", "data"):
        unused = shutil.ignore_patterns("train", "app", "_generated")
        shutil.copytree(ROOT / folder, root / folder, ignore=unused)
    shutil.copy(ROOT / "_quarto.yml", root)
    save_runs(root)
    build(root)
    environment = os.environ | {"SITE_CANARY": CANARY}
    done = subprocess.run([quarto, "render"], cwd=root, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    build_app(root / "_site/check")


@pytest.fixture(scope="session")
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(browser, site, served, request):
    """Opens pages. A request for anything but the site, or a script error, fails the test."""
    how, width = getattr(request, "param", ("file", 1280))
    home, faults = served if how == "served" else site.as_uri(), []
    page = browser.new_page(offline=how == "file", viewport={"width": width, "height": 800})
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith((home, "data:")) or faults.append(sent))

    def open_page(name, ending=""):
        page.goto(f"{home}/report/{name}.html{ending}")
        return page

    yield open_page
    page.close()
    assert faults == []
