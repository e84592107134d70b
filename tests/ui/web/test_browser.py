"""The pages in Chromium, on a phone and on a desktop."""

import pytest

from monitor.records import moment
from tests.newsroom import NOW
from tests.ui.web.client import PAGES, TOKEN

pytestmark = pytest.mark.browser


@pytest.fixture(params=[(390, "dark"), (1280, "light")], ids=["phone", "desktop"])
def visit(request, browser):
    """Opens a page on a clock that the test moves. A request to any other site is a fault."""
    (width, scheme), faults = request.param, []

    def opened(web, path="/", **options):
        context = browser.new_context(
            viewport={"width": width, "height": 700}, color_scheme=scheme, **options
        )
        request.addfinalizer(context.close)
        context.set_default_timeout(20_000)
        context.route(
            lambda url: not url.startswith(web.address), lambda route: route.fulfill(body="an article")
        )
        page = context.new_page()
        page.on("request", lambda sent: sent.url.startswith(web.address) or faults.append(sent.url))
        page.on("console", lambda message: "Failed to load" in message.text or faults.append(message.text))
        page.on("pageerror", faults.append)
        page.clock.install()
        page.goto(web.origin + path, wait_until="networkidle")
        return page

    yield opened
    assert faults == []


def refresh(page):
    with page.expect_response(page.url):
        page.clock.fast_forward(30_000)


def test_every_page_fits_the_screen_and_runs_no_feed_text(hostile, web, visit):
    web.post("/topic/1/star")
    page = visit(web)
    for path in PAGES:
        page.goto(web.origin + path)
        assert page.evaluate("[document.documentElement.scrollWidth <= innerWidth, window.harmed]") == [
            True,
            None,
        ]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_reader_dismisses_undoes_stars_and_opens_an_article(harbour, web, visit, monitor, scripts):
    page = visit(web, java_script_enabled=scripts)
    page.click("#dismiss-topic-3")
    page.wait_for_selector("#topic-3", state="detached")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Ferry strike").click()
    page.get_by_role("button", name="Star").click()
    page.get_by_label("A note").fill("Ring the port")
    page.get_by_role("button", name="Save").click()
    page.wait_for_selector("#notice:has-text('Ring the port')")
    assert (monitor.topic(3).note, monitor.topic(3).dismissed) == ("Ring the port", False)
    with page.context.expect_event("request", lambda sent: "example.org" in sent.url) as article:
        page.locator(".timeline a").first.click()
    assert article.value.url == "https://example.org/ferry" and "referer" not in article.value.all_headers()


def test_keys_reach_a_button_and_the_focus_stays_near(harbour, web, visit, monitor):
    page = visit(web)
    for key in ["Tab", "Enter", *["Tab"] * (6 + page.locator(".jump:visible").count()), "Enter"]:
        page.keyboard.press(key)
    page.wait_for_selector("#star-topic-3[aria-pressed=true]:focus-visible")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    page.wait_for_selector("#story-1 a:focus")
    assert monitor.topic(3).dismissed


def test_a_page_refreshes_but_not_under_a_reader(harbour, news, web, visit):
    for number in range(12):
        news.topic(f"Report {number}", 2)
    page = visit(web)
    news.topic("Bridge reopens", 3, alert="emerging")
    refresh(page)
    page.wait_for_selector("text=Bridge reopens")
    page.evaluate("scrollTo(0, 400)")
    news.topic("Dam gates open", 3, alert="emerging")
    refresh(page)
    page.wait_for_selector("#newer")
    assert (page.evaluate("scrollY"), page.get_by_text("Dam gates open").count()) == (400, 0)
    page.click("#newer")
    page.wait_for_selector("text=Dam gates open")


def test_what_is_being_typed_is_kept(harbour, news, web, visit):
    web.post("/topic/3/star")
    page = visit(web, "/topic/3")
    page.get_by_label("A note").fill("Half a thou")
    news.report(3, "Talks resume", "Courier")
    refresh(page)
    page.wait_for_selector("#newer")
    page.get_by_role("button", name="Follow").click()
    page.wait_for_selector("text=Talks resume")
    assert page.get_by_label("A note").input_value() == "Half a thou"


def test_a_page_outlasts_a_lost_connection(harbour, news, web, visit):
    page = visit(web)
    page.context.set_offline(True)
    page.click("#star-topic-3")
    page.wait_for_selector("#notice:has-text('not saved')")
    page.clock.fast_forward(30_000)
    page.wait_for_selector("#notice:has-text('catch up')")
    page.context.set_offline(False)
    news.topic("Bridge reopens", 2)
    refresh(page)
    page.wait_for_selector("text=Bridge reopens")
    assert page.inner_text("#notice") == ""


def test_a_link_in_a_push_opens_after_signing_in_with_local_times(harbour, serve, visit):
    page = visit(serve(f"web: {{token: {TOKEN}}}"), "/topic/3", timezone_id="Asia/Kolkata")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    page.wait_for_selector(f"header time:has-text('{moment(NOW + 4.5 * 3600):%H:%M}')")
    assert page.url.endswith("/topic/3") and "monitor-" not in page.evaluate("document.cookie")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Token").wait_for()


def test_search_marks_its_words_and_the_map_takes_keys(harbour, web, visit):
    page = visit(web, "/search")
    page.locator("input:focus").press_sequentially("船员 OR strikes")
    page.keyboard.press("Enter")
    page.wait_for_selector("mark")
    assert set(page.locator("mark").all_inner_texts()) == {"船員", "strike"}
    page.get_by_role("link", name="Map").click()
    page.wait_for_selector(".cell[tabindex='0']").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.wait_for_selector("#cell #topic-3")
