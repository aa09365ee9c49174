"""Someone who uses the check's page, and a static host to serve it. The benchmark uses both."""

import json
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.browser import PATIENCE

ROOMS = "Room Code,Name,Max guests\nKNG,King Room,2\nTWN,Twin Room,2\nFAM,Family Room,4\n"
JANUARY = """\
Channel,Room ID,Room code,Max guests
Agoda,11,KNG,3
Agoda,12,TWN,3
Agoda,13,FAM,5
Expedia,21,KNG,2
Expedia,22,TWN,2
Expedia,23,FAM,4
"""
"""Each of Agoda's rooms takes one guest too many."""
FEBRUARY = JANUARY.replace("11,KNG,3", "11,KNG,2").replace("23,FAM,4", "23,FAM,6")
"""Agoda's 11 is mended, and Expedia's 23 is broken."""
AMBIGUOUS = """\
Channel,Room ID,Room code,Sleeps,Max Occ
Agoda,11,KNG,2,2
Agoda,12,TWN,2,2
Agoda,13,FAM,4,5
"""
"""Room 13 is wrong only if "Max Occ" is the column that counts."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.refuses(self.path):
            self.send_error(503)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that a refusal is always met
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.asked, host.refuses = [], lambda path: False
        host.origin = f"http://127.0.0.1:{host.server_port}"
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


class Analyst:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error))

    def press(self, words):
        self.page.get_by_role("button", name=words).filter(visible=True).first.click()

    def go(self, step):
        self.page.click(f"#steps [value={step}]")

    def drop(self, files):
        """Files are paths, or contents by name."""
        if isinstance(files, dict):
            files = [
                {"name": name, "mimeType": "", "buffer": c if isinstance(c, bytes) else c.encode()}
                for name, c in files.items()
            ]
        self.page.set_input_files("#file-input", files)

    def check(self, files):
        self.drop(files)
        self.page.locator("#steps").wait_for()
        return self.settled()

    def settled(self):
        """Wait for the check and its preview, and for the list to be drawn."""
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')", polling=50)
        return self

    def card(self, words):
        return self.page.locator("#problems article", has_text=words)

    def decide(self, words, decision, comment=None):
        self.card(words).locator("select").select_option(decision)
        if comment:
            self.card(words).get_by_label("Comment").fill(comment)
            self.page.keyboard.press("Tab")

    @property
    def headline(self):
        return " ".join(self.page.inner_text("#problems header h1").split())

    @property
    def progress(self):
        return self.page.locator("#problems .progress li").all_inner_texts()

    @property
    def notices(self):
        return self.page.inner_text("#notices")

    @property
    def is_warned_before_closing(self):
        return not self.page.evaluate(
            "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        )

    def download(self, words, folder):
        self.go("download")
        with self.page.expect_download() as started:
            self.press(words)
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def result(self, folder):
        with zipfile.ZipFile(self.download("Download the project", folder)) as project:
            return json.loads(project.read("result.json"))

    def forget(self):
        if self.page.is_visible("#steps"):
            self.page.click("#saved")
            self.press("Forget this work")
            self.press("Forget it")
        self.page.locator("#start").wait_for()
