"""Review, edit, regenerate, sign off and export, on the demo's first client."""

import json

from playwright.sync_api import expect

from tests.installation import PATIENCE_SECONDS

LONG = PATIENCE_SECONDS * 1000


def test_from_the_caseload_to_a_signed_note(page, sign_in, check_accessibility, tmp_path):
    sign_in("Clinician")
    page.get_by_role("link", name="New posts").click()
    page.get_by_label("Find a client").fill("nadia")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    assert "nadia" not in page.url
    check_accessibility()
    page.get_by_role("link", name="Nadia Marsden").click()
    page.locator(".layer .row").first.wait_for(timeout=LONG)
    evidence = page.get_by_role("complementary", name="Evidence")

    page.locator(".layer .row").first.click()
    evidence.get_by_text("Edit this sentence").click()
    evidence.get_by_label("Your wording").fill("Reworded after our talk.")
    check_accessibility()
    evidence.get_by_role("button", name="Save").click()
    page.locator(".layer .computed-sentence").first.click()
    evidence.get_by_text("Edit this sentence").click()
    evidence.get_by_role("button", name="Strike out").click()
    struck = page.locator(".layer del").inner_text()
    page.get_by_role("link", name="Add a sentence to Strengths").click()
    evidence.get_by_label("Your wording").fill("Came to every appointment.")
    page.once("dialog", lambda question: question.dismiss())
    page.locator(".layer .row").first.click()  # by mistake
    check_accessibility()
    evidence.get_by_role("button", name="Add the sentence").click()

    # A correction outdates the summary, and the edits outlive the next one.
    page.locator("#mood-plot .scatterlayer .point").first.click(force=True)
    evidence.get_by_text("Correct").click()
    evidence.get_by_role("button", name="Confirm").click()
    expect(evidence.locator("details.rulings")).to_have_attribute("open", "")
    page.wait_for_load_state("networkidle")
    page.reload()
    page.get_by_role("button", name="Update the summary").click()
    page.get_by_role("button", name="Mark reviewed").wait_for(timeout=LONG)
    expect(page.locator(".layer")).to_contain_text("Reworded after our talk.")
    expect(page.locator(".layer del")).to_have_text(struck)
    page.get_by_role("button", name="Mark seen").first.click()
    check_accessibility()

    page.get_by_role("button", name="Mark reviewed").click()
    expect(page.get_by_role("heading", name="No new posts")).to_be_visible()
    check_accessibility()
    page.get_by_role("button", name="Undo the last review").click()

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name, exact=True).click()
        return started.value.path().read_bytes()

    page.get_by_role("link", name="Sign off or export").click()
    check_accessibility()
    assert b"DRAFT" in download("Text")
    page.get_by_role("button", name="Sign as").click()
    expect(page.get_by_role("heading", name="Signed by Demo clinician")).to_be_visible()
    check_accessibility()
    text = download("Text").decode()
    assert "Came to every appointment. (Written by Demo clinician)" in text
    assert struck not in text
    assert download("PDF").startswith(b"%PDF")
    assert json.loads(download("FHIR"))["entry"][0]["resource"]["status"] == "final"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy as text").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == text

    page.get_by_role("link", name="Summary", exact=True).click()
    expect(page.get_by_role("heading", name="No new posts")).to_be_visible()
    expect(page.get_by_text("Signed notes (1)")).to_be_visible()


def test_a_tiny_thvae_is_trained_by_the_worker_and_opens_beside_the_default(
    page, sign_in, check_accessibility
):
    sign_in("Study lead")
    check_accessibility()
    page.get_by_role("link", name="Timelines", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(5)
    check_accessibility()
    page.get_by_role("link", name="Models").click()
    page.get_by_label("Size").select_option("tiny")
    check_accessibility()
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("heading", name="On held-out passages").wait_for(timeout=LONG)
    expect(page.locator("#loss-plot .scatterlayer .trace")).to_have_count(1)
    check_accessibility()
    page.get_by_role("button", name="Sign out").click()

    sign_in("Clinician")
    page.locator("tbody a").filter(has_not_text="Nadia").first.click()
    page.get_by_role("link", name="Compare with other systems").click(timeout=LONG)
    page.get_by_role("link", name="TH-VAE").click()
    page.get_by_role("button", name="Summarise with TH-VAE").click()
    page.get_by_text("sentences withheld").wait_for(timeout=LONG)
    expect(page.locator(".comparison .default .row").first).to_be_visible()
    page.locator(".comparison .other .row").first.click()
    expect(page.get_by_role("complementary", name="Evidence").locator("mark").first).to_be_visible()
    check_accessibility()
