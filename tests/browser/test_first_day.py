"""From a new installation to a highlighted quote, through the real workers."""

import csv
import re

from playwright.sync_api import expect

from tests import cast
from tests.installation import PATIENCE_SECONDS, running

PASSWORD = "seven herons by the weir"


def test_a_clinician_gets_from_a_file_to_the_words_behind_a_sentence(
    page, check_accessibility, tmp_path
):
    file = tmp_path / "diary.csv"
    with file.open("w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([("date", "text"), *cast.POSTS.items()])

    with running("serve", tmp_path / "data") as server:
        page.goto(re.search(r"\S+/join/\S+", server.output)[0])
        check_accessibility()
        page.get_by_label("Your name").fill("Sam Adeyemi")
        page.get_by_label("E-mail address").fill("Sam@example.org")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_label("I work alone").check()
        page.get_by_role("button", name="Create account").click()

        page.get_by_role("button", name="Sign out").click()
        check_accessibility()
        page.get_by_label("Email").fill("sam@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()

        page.get_by_role("link", name="Add a client").click()
        expect(page.get_by_label("Time zone")).to_have_value("Europe/London")
        check_accessibility()
        page.get_by_label("Name or code").fill("Client 014")
        page.get_by_role("button", name="Add client").click()

        page.get_by_label("New account or diary").fill("Diary")
        check_accessibility()
        page.get_by_role("button", name="Record consent").click()

        page.get_by_label("File", exact=True).set_input_files(file)
        check_accessibility()
        page.get_by_role("button", name="Upload", exact=True).click()
        expect(page.get_by_role("progressbar").first).to_be_visible()

        sentence = page.locator(".layer .row", has_text="12 Jan 2025").first
        sentence.click(timeout=PATIENCE_SECONDS * 1000)
        evidence = page.get_by_role("complementary", name="Evidence")
        expect(evidence).to_contain_text("12 Jan 2025, 03:10")
        assert cast.SLEEPLESS in "".join(evidence.locator("mark").all_text_contents())
        expect(page.locator(".safety")).to_contain_text(cast.WISH_TO_DIE)
        check_accessibility()

        assert page.evaluate("localStorage.length") == 0
        assert "boiler" not in page.evaluate("JSON.stringify(sessionStorage)")
        assert "boiler" not in server.output
