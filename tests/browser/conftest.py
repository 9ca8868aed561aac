import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.installation import running

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

expect.set_options(timeout=30_000)


def chromium(playwright):
    """The machine's own if it has one, else Playwright's. Whichever is missing is installed."""
    own = Path(playwright.chromium.executable_path)
    names = ("chromium", "chromium-browser", "google-chrome")
    if not any(map(shutil.which, names)) and not own.exists():
        if os.geteuid() == 0 and Path("/etc/debian_version").exists():
            subprocess.run("apt-get update && apt-get install -y chromium", shell=True, check=True)
        else:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return next(filter(None, map(shutil.which, names)), own)


# Playwright's event loop must end before Django's tests run, so these last for one module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(playwright))


@pytest.fixture
def page(browser):
    """Fails the test on any script error, breach of the policy, or request to another host."""
    problems = []
    with browser.new_context(locale="en-GB", timezone_id="Europe/London") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or problems.append(sent.url))
        yield page
    assert problems == []


@pytest.fixture
def check_accessibility(page):
    def check():
        # axe would fetch the stylesheets again, which the policy forbids.
        results = Axe().run(page, options={"runOnly": WCAG, "preload": False})
        assert results.violations_count == 0, results.generate_report()

    return check


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running("demo", tmp_path_factory.mktemp("demo") / "data") as installation:
        yield installation


@pytest.fixture
def sign_in(page, demo):
    def as_role(role):
        email, password = re.search(rf"{role} +(\S+@\S+) +(\S+)", demo.output).groups()
        page.goto(demo.address)
        page.get_by_label("Email").fill(email)
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()

    return as_role
