"""A clinician's way through the demo."""

import re

import pytest
from playwright.sync_api import expect

from tests.installation import PATIENCE_SECONDS


@pytest.fixture
def evidence(page, sign_in):
    """The evidence panel on the page of the demo's first client, once her summary is written."""
    sign_in("Clinician")
    page.get_by_role("link", name="Nadia Marsden").click()
    page.locator(".layer .row").first.wait_for(timeout=PATIENCE_SECONDS * 1000)
    return page.get_by_role("complementary", name="Evidence")


def test_the_caseload_lists_five_invented_clients(page, sign_in, check_accessibility):
    sign_in("Clinician")
    expect(page.get_by_text("Invented", exact=True)).to_have_count(5)
    check_accessibility()


@pytest.mark.parametrize("role", ["Administrator", "Annotator", "Evaluator", "Study lead"])
def test_every_other_role_can_sign_in_and_sees_no_client(page, sign_in, check_accessibility, role):
    sign_in(role)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    expect(page.get_by_text("Nadia")).to_have_count(0)
    check_accessibility()


def test_a_point_on_the_plot_opens_its_post(page, evidence):
    point = page.locator("#mood-plot .scatterlayer .point").first
    point.hover(force=True)
    expect(page.locator(".hovertext")).to_be_visible()
    point.click(force=True)
    expect(evidence).to_contain_text("nineteen thousand steps")
    evidence.get_by_role("link", name="Later post").click()
    expect(evidence).to_contain_text("taking my pens")


def test_evidence_is_reached_and_left_by_keyboard(page, evidence):
    sentence = page.locator(".layer .row").first
    sentence.press("Enter")
    expect(evidence).to_be_focused()
    page.keyboard.press("Escape")
    expect(sentence).to_be_focused()


def test_a_heat_map_cell_opens_quotes_and_a_finding_can_be_dismissed(
    page, evidence, check_accessibility
):
    page.get_by_role("link", name="Symptoms").click()
    cells = page.get_by_role("row").filter(has_text="Disturbed sleep").locator("td a")
    cells.first.click()
    expect(evidence.get_by_role("heading", name="Disturbed sleep")).to_be_visible()
    check_accessibility()

    evidence.locator(".row").first.click()
    evidence.get_by_text("Correct").click()
    finding = evidence.locator("form", has_text="Disturbed sleep").first
    finding.get_by_role("button", name="Dismiss").click()
    finding.get_by_role("button", name="Restore").click()
    expect(finding.get_by_role("button", name="Dismiss")).to_be_visible()


def test_posts_are_found_by_meaning_and_a_change_is_added(page, evidence, check_accessibility):
    page.get_by_role("link", name="Posts", exact=True).click()
    page.get_by_label("Search by meaning").fill("insomnia")
    page.get_by_role("button", name="Search").click()
    best = page.locator(".post").first
    expect(best).to_contain_text(re.compile("sleep|slept|awake", re.IGNORECASE))
    assert "insomnia" not in page.url

    best.get_by_text("Correct").click()
    best.get_by_label("Change of mood").select_option("Sudden fall")
    best.get_by_role("button", name="Confirm").click()
    expect(best).to_contain_text("Change of mood (confirmed)")
    check_accessibility()


def test_a_period_is_kept_from_tab_to_tab(page, evidence):
    page.get_by_role("button", name="Period").click()
    page.get_by_role("link", name="Last 30 days").click()
    expect(page.get_by_role("heading", name="Background")).to_be_visible()
    expect(page.locator(".safety")).to_contain_text("not wake up")
    page.get_by_role("link", name="Posts", exact=True).click()
    expect(page.get_by_text("nineteen thousand steps")).to_have_count(0)
    assert "first=" in page.url


def test_a_period_is_chosen_by_dragging_across_the_plot(page, evidence):
    page.locator("#mood-plot .point").first.wait_for()
    page.locator("#mood-plot").scroll_into_view_if_needed()
    box = page.locator("#mood-plot").bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 30, steps=5)
    page.mouse.up()
    expect(page.get_by_role("heading", name="No summary of this period yet")).to_be_visible()
    assert re.search(r"\?first=[\d-]{10}&last=[\d-]{10}$", page.url)


def test_the_page_is_accessible_on_a_dark_tablet(page, evidence, check_accessibility):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 768, "height": 1024})
    page.locator(".layer .row").first.click()
    expect(evidence.locator("mark").first).to_be_visible()
    check_accessibility()
    evidence.get_by_role("button", name="Close").click()
    expect(evidence).to_be_hidden()


def test_an_event_opens_its_quotes_and_can_be_redated(page, evidence, check_accessibility):
    page.get_by_role("link", name="Events", exact=True).click()
    page.locator("#event-lanes .point").first.click(force=True)
    expect(evidence.locator("mark").first).to_be_visible()
    evidence.get_by_text("Set the date").click()
    check_accessibility()
    evidence.get_by_label("Month").select_option("Mar")
    evidence.get_by_label("Year").fill("2024")
    evidence.get_by_role("button", name="Use this date").click()
    expect(page.get_by_role("row", name="About March 2024")).to_contain_text("Confirmed by")
