"""The HTML report in Chromium, on a phone and on a desktop."""

from datetime import datetime
from importlib.resources import files

import pytest

from monitor.item import HOUR
from monitor.text.matching.browser import tables_for
from monitor.text.matching.finder import Finder
from monitor.text.matching.words import spellings
from tests.items import item
from tests.matching import CASES
from tests.newsroom import NOW
from tests.ui.report.hostile import HOSTILE

pytestmark = pytest.mark.browser


@pytest.fixture(params=[360, 1280])
def open_report(request, browser, cli, tmp_path):
    """Opens the report from a file. Requests for anything else are answered here, and noted."""
    path = tmp_path / "brief.html"
    faults = []

    def opened(*args, **options):
        cli("report", "--output", path, *args)
        context = browser.new_context(viewport={"width": request.param, "height": 740}, **options)
        request.addfinalizer(context.close)
        context.route(lambda url: url != path.as_uri(), lambda route: route.fulfill(body="an article"))
        page = context.new_page()
        page.on("request", lambda sent: sent.url.startswith(path.as_uri()) or faults.append(sent.url))
        page.on("console", lambda message: faults.append(message.text))  # a blocked request shows here
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        return page

    yield opened
    assert faults == []


def visible(page, selector):
    return [text.strip() for text in page.locator(f"{selector}:visible").all_inner_texts()]


@pytest.mark.parametrize("scripts", [True, False])
def test_the_map_leads_to_articles(busy_day, open_report, scripts):
    page = open_report(java_script_enabled=scripts)
    assert visible(page, ".place h3") == ["颱風 · 停班"]
    page.click(".cell[href='#node-2']")
    assert visible(page, ".place h3") == ["芯片 · 工厂"]
    with page.context.expect_page() as article:
        page.get_by_role("link", name="芯片工厂开工").click()
    article.value.wait_for_url("https://example.org/chips")


def test_search_narrows_the_topics_and_lights_the_map(busy_day, open_report):
    page = open_report()
    for query, cards, places in [
        ("工廠", [], ["芯片 · 工厂"]),
        ("停班 登陆", ["颱風登陸 全台停班"], ["颱風 · 停班"]),
        ("ferr", [], []),
        ("ＦＥＲＲＩＥＳ", ["Ferry strike halts the port"], ["ferry · port"]),
        ("art", [], []),  # only its cell's label has it
        ("aid", [], []),
        ("(*[", [], []),
    ]:
        page.get_by_role("searchbox").fill(query)
        assert (visible(page, ".card h3:first-child"), visible(page, ".place h3")) == (cards, places)
        assert page.locator(".cell.hit").count() == len(places)
    assert visible(page, "#matches") == ["No matches in this report"]
    page.get_by_role("searchbox").fill("")
    assert len(visible(page, ".card")) == 2


def test_the_search_box_finds_what_a_watchlist_would(browser):
    script = (files("monitor.ui.report") / "templates" / "matching.js").read_text(encoding="utf-8")
    find = f"""([tables, texts, queries]) => {{ {script}
        const words = matcher(tables), held = texts.map((text) => words.read([text]));
        return queries.map((query) => held.map(words.terms(query)[0])); }}"""
    page = browser.new_page()
    for word, having, lacking in CASES:  # each with tables that hold no more than its own texts need
        texts = having + lacking
        (found,) = page.evaluate(find, [tables_for(" ".join(texts)), texts, [f'"{word}"']])
        assert found == [text in having for text in texts], word

    texts = [text for _, having, lacking in CASES for text in having + lacking]
    words = {case[0] for case in CASES} | {word for text in texts for word in text.split()}
    words = sorted(word for word in words if spellings(word) and "”" not in word)
    found = page.evaluate(find, [tables_for(" ".join(texts)), texts, [f'"{word}"' for word in words]])
    held = list(map(Finder(words).words_in, map(item, texts)))
    assert found == [[word in each for each in held] for word in words]


def test_hostile_text_stays_text_and_fits_the_screen(hostile_day, open_report):
    page = open_report()
    page.click("summary")
    page.get_by_role("searchbox").fill("</script>")
    assert visible(page, ".card h3") == [HOSTILE]
    assert page.evaluate("window.harmed") is None
    assert set(page.eval_on_selector_all("li a", "all => all.map(a => a.protocol)")) == {"https:", "file:"}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def links(page, selector):
    return page.eval_on_selector_all(f"{selector} a", "all => all.map(a => [a.textContent, a.href])")


def clock(hours_ago):
    time = datetime.fromtimestamp(NOW - hours_ago * HOUR)
    return f"{time:%b} {time.day}, {time:%H:%M}"


@pytest.fixture
def long_strike(news):
    """It began two days ago, has a stray, and took its headline from its last report."""
    topic = news.topic("Ferry strike ends", 0, hours_old=50)
    for hours, publisher, title in [
        (60, "Stray", "Cheap ferry tickets"),
        (50, "Harbour Post", "Crews walk out"),
        (40, "Courier", "Ferry strike spreads"),
        (2, "Tribune", "Talks resume"),
        (0, "Gazette", "Ferry strike ends"),
    ]:
        last = news.report(topic, title, publisher, NOW - hours * HOUR, url=f"https://example.org/{hours}")
    news.change("UPDATE items SET stray = publisher = 'Stray'")
    news.change("UPDATE topics SET headline = ?, keywords = json_array('ferry', 'strike', 'ends')", last)
    news.snapshot({"ferry strike": topic})
    return topic


def test_a_topic_older_than_the_period_names_who_was_first(long_strike, open_report):
    page = open_report()
    assert f"First: {clock(50)} · Harbour Post" in visible(page, ".card .facts")[0]
    assert links(page, ".card .facts") == [["Harbour Post", "https://example.org/50"]]
    assert links(page, ".place li")[:3] == [
        ["Ferry strike ends", "https://example.org/0"],
        ["Harbour Post", "https://example.org/50"],
        ["Courier", "https://example.org/40"],
    ]


def test_a_story_names_who_was_first_with_it_and_with_its_turn(long_strike, news, open_report):
    news.topic("Port reopens", 6, hours_old=1, url="https://example.org/turn")
    news.change("UPDATE topics SET story = 1")
    assert links(open_report(), "#story-1 .facts") == [
        ["Outlet 0", "https://example.org/turn"],
        ["Harbour Post", "https://example.org/50"],
    ]


def test_a_past_day_has_no_later_words(long_strike, open_report):
    page = open_report("--until", "30h")
    assert links(page, ".card h3") == [["Ferry strike spreads", "https://example.org/40"]]
    assert links(page, ".place li")[0] == ["Ferry strike spreads", "https://example.org/40"]
    assert not any(word in page.text_content("main") for word in ("ends", "Talks", "Gazette"))


def test_the_newest_small_topics_come_first_and_are_marked(news, open_report):
    for hours in range(7, 20):
        news.topic(f"Pushed {hours}", 5, hours_old=hours, alert="rising", url="https://example.org/pushed")
    for hours in 2, 1:
        news.topic(f"Small {hours}", 3, hours_old=hours, alert="emerging", url=f"https://example.org/{hours}")
    news.topic("Last", hours_old=0)
    page = open_report()
    assert visible(page, "#emerging h3")[:4] == ["Small 1", "Small 2", "Pushed 7", "Pushed 8"]
    assert links(page, "#emerging .card:has(.fresh) h3") == [
        ["Small 1", "https://example.org/1"],
        ["Small 2", "https://example.org/2"],
    ]


@pytest.mark.parametrize(
    ("query", "count", "marks"),
    [
        ("AI", 2, ["AI", "AI"]),  # on its card and on the map
        ('"chip plants" 台积电', 2, ["台積電", "chip plant"]),
        ("closed", 1, ["closed"]),
        ("label", 0, []),
    ],
)
def test_search_marks_the_words_and_counts_only_what_has_them(news, open_report, query, count, marks):
    news.topic("Airspace closed, officials said", url="https://example.org/air")
    chips = news.topic("AI boom: 台積電 builds an AI chip plant", hours_old=30, url="https://example.org/ai")
    news.snapshot({"label AI": chips, "AI label": news.topic("Bridge reopens", hours_old=2)})
    page = open_report("--since", "2d")
    page.get_by_role("searchbox").fill("bridge")
    page.get_by_role("searchbox").fill(query)
    found = page.locator(".found:visible").all()
    assert [visible(each, ":is(h3, :scope > span) mark") for each in found] == [marks] * count
    assert visible(page, "#matches")[0].startswith(str(count or "No"))
    page.get_by_role("searchbox").fill("")
    assert page.locator("mark").count() == 0
    assert ["AI boom: 台積電 builds an AI chip plant", "https://example.org/ai"] in links(page, ".card h3")


def test_a_match_in_a_closed_list_is_shown(long_strike, open_report):
    page = open_report()
    page.get_by_role("searchbox").fill("talks")
    assert links(page, "details[open] li:has(mark)") == [["Talks resume", "https://example.org/2"]]


def test_the_ticks_tell_when_a_topic_took_off(news, open_report):
    news.topic("Earlier", hours_old=24)
    news.topic("Last", hours_old=0)
    topic = news.topic("Ferry aground", 5, hours_old=10, alert="emerging", url="https://example.org/ferry")
    page = open_report()
    chart = page.locator(f"#topic-{topic} figure")
    box, ticks = chart.locator("svg").bounding_box(), chart.locator("figcaption span").all()
    points = [point.split(",") for point in chart.locator("polyline").get_attribute("points").split()]
    rise = box["x"] + box["width"] * max(float(x) for x, y in points if y == "44") / 288
    tick = next(each for each in ticks if ":" in each.inner_text())
    label, start = tick.bounding_box(), datetime.fromtimestamp(NOW - 10 * HOUR)
    read = int(tick.inner_text()[:2]) + 24 * (rise - label["x"] - label["width"] / 2) / box["width"]
    assert len(ticks) >= 5
    assert (start.hour + start.minute / 60 - read + 12) % 24 - 12 == pytest.approx(0, abs=0.6)


@pytest.mark.parametrize("scripts", [True, False])
def test_back_returns_from_a_cell(busy_day, open_report, scripts):
    page = open_report(java_script_enabled=scripts)
    page.click(".cell[href='#node-2']")
    page.click(".cell[href='#node-1']")
    for heading in "芯片 · 工厂", "颱風 · 停班":
        page.go_back()
        page.locator(".place h3", has_text=heading).wait_for()
        assert visible(page, ".place h3") == [heading]


def test_keys_cross_the_map_and_reach_an_article(busy_day, open_report):
    page = open_report()
    page.locator("summary").last.focus()
    for key, node in ("Tab", 0), ("ArrowRight", 1), ("ArrowDown", 2), ("ArrowRight", 3), ("ArrowLeft", 2):
        page.keyboard.press(key)
        assert page.locator(":focus").get_attribute("href") == f"#node-{node}"
    assert page.locator(":focus polygon").evaluate("p => getComputedStyle(p).strokeWidth") == "12px"
    page.keyboard.press("Enter")
    page.wait_for_selector("#node-2.chosen")
    for _ in range(1 + page.locator(".back:visible").count()):
        page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.href") == "https://example.org/chips"


def test_the_maps_words_can_be_read_and_every_island_is_named(news, open_report):
    topics = {
        f"earthquake{n} relief": news.topic(f"Report {n}", url="https://example.org") for n in range(64)
    }
    news.snapshot(topics, columns=8)
    news.change("UPDATE snapshot_nodes SET theme = node % 3 + 1")
    page = open_report()
    pixels = "all => all.map(t => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
    assert min(page.locator(".map text:visible").evaluate_all(pixels)) >= 11
    numbers = page.locator(".map .number").all_text_contents()
    assert set(numbers) == set(visible(page, ".legend b")) and len(numbers) > 3
    assert page.locator(".names :is(.wide, .phone):visible").count() == len(numbers)
    drawing, legend = (page.locator(each).bounding_box() for each in (".map", ".legend"))
    assert legend["y"] - drawing["y"] - drawing["height"] < 30


@pytest.mark.parametrize("scripts", [True, False])
def test_print_keeps_the_colours_opens_the_lists_and_holds_headings(busy_day, open_report, scripts):
    page = open_report(java_script_enabled=scripts)
    assert b"https://example.org/ferry" in page.pdf()
    page.emulate_media(media="print")
    assert page.locator("details li:visible").count() == page.locator("details li").count() > 0
    style = "(element, name) => getComputedStyle(element)[name]"
    assert page.locator(".legend b").first.evaluate(style, "printColorAdjust") == "exact"
    assert {each.evaluate(style, "breakAfter") for each in page.locator("h2, h3, .note").all()} == {"avoid"}
