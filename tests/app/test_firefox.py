"""The main path in Firefox. Playwright drives only its own build of it, so this uses Selenium."""

import json
import zipfile

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from harness.paths import DATA_DIR
from tests.app.analyst import FEBRUARY, JANUARY, ROOMS
from tests.browser import PATIENCE, program


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)  # the folder that is named next
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.implicitly_wait(PATIENCE / 1000)
        yield driver


def test_two_months_are_checked_decided_and_kept_and_notes_are_read(firefox, host, tmp_path):
    wait = WebDriverWait(firefox, PATIENCE / 1000, 0.1).until

    def drop(files):
        firefox.find_element(By.ID, "file-input").send_keys("\n".join(map(str, files)))

    def month(mappings):
        for name, text in {"rooms.csv": ROOMS, "mappings.csv": mappings}.items():
            (tmp_path / name).write_text(text)
        return tmp_path.glob("*.csv")

    def press(words):
        button = firefox.find_element(By.XPATH, f'//button[starts-with(., "{words}")]')
        wait(lambda _: button.is_displayed())
        firefox.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
        button.click()

    def shows(selector, words):
        read = "return document.querySelector(arguments[0])?.innerText ?? ''"
        try:
            wait(lambda _: words in " ".join(firefox.execute_script(read, selector).split()))
        except TimeoutException:
            pytest.fail(f"{words!r} never showed in: {firefox.execute_script(read, 'body')}")

    firefox.get(f"{host.origin}/index.html")
    drop(month(JANUARY))
    shows("#problems h1", "3 open problems")
    decision = firefox.find_element(By.XPATH, '//article[contains(., "room 12")]//select')
    Select(decision).select_by_value("accepted")
    shows("#problems h1", "2 open problems")

    drop(month(FEBRUARY))
    press("The next check")
    shows("#problems .progress", "1 new 1 fixed 1 decided")
    shows("#saved", "Saved in this browser")
    firefox.refresh()
    shows("#problems .progress", "1 new 1 fixed 1 decided")

    for words in ("Download", "Forget this work", "Forget it"):
        press(words)
    shows("#start:not([hidden])", "Try the example")
    drop((DATA_DIR / "example").iterdir())
    shows("#problems h1", "open problems")
    for words in ("Download", "Download the project"):
        press(words)
    saved = wait(lambda _: next(filter(zipfile.is_zipfile, tmp_path.glob("*.zip")), None))
    with zipfile.ZipFile(saved) as project:
        hotels = json.loads(project.read("result.json"))["properties"]
    assert "stale_listing" in [found["reason"] for each in hotels for found in each["findings"]]
