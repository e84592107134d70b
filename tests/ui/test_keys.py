"""The dashboard, driven by key presses and judged by what is on its screen."""

import asyncio
import logging
import threading
import webbrowser
from contextlib import asynccontextmanager, closing

import pytest

from monitor.alerts.alert import Alert
from monitor.records.news import Evidence
from monitor.store.alerts import insert_alert
from monitor.store.database import writing
from monitor.ui.dashboard import app, reader
from monitor.ui.dashboard.app import Dashboard
from monitor.ui.dashboard.reader import Reader
from tests.newsroom import NOW


class Viewer:
    def __init__(self, pilot):
        self.pilot = pilot
        self.press = pilot.press

    @property
    def strips(self):
        return self.pilot.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def line_of(self, words):
        return next(number for number, strip in enumerate(self.strips) if words in strip.text)

    @property
    def cursor(self):
        """The text in reverse video, below the title bar."""
        return "".join(
            part.text for strip in self.strips[1:] for part in strip if part.style and part.style.reverse
        )

    @property
    def backgrounds(self):
        colours = {part.style.bgcolor for strip in self.strips for part in strip if part.style}
        return {colour for colour in colours if colour and not colour.is_default}

    async def until(self, condition):
        for _ in range(500):
            await self.pilot.pause(0.01)
            if condition():
                return
        pytest.fail(f"The screen stayed at:\n{self.text}")

    async def sees(self, *words):
        await self.until(lambda: all(each in self.text for each in words))


@pytest.fixture
def dashboard(db, db_path, monkeypatch):
    monkeypatch.setattr(app, "HEARTBEAT", 0.02)
    monkeypatch.setattr(reader, "LONGEST_REST", 0)

    @asynccontextmanager
    async def opened(size=(80, 24), **options):
        with closing(Reader(db_path)) as source:
            async with Dashboard(source, **options).run_test(size=size) as pilot:
                viewer = Viewer(pilot)
                await viewer.sees("New")
                yield viewer

    return opened


async def test_enter_opens_a_topic_and_then_only_web_links(news, dashboard, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    topic = news.topic("[/red] Ferry aground", url="file:///notes.txt")
    news.report(topic, "Ferry refloated", "Wire", url="https://example.org/ferry")
    async with dashboard() as viewer:
        await viewer.press("enter")
        await viewer.sees("Timeline", "[/red] Ferry aground", "2 publishers")
        await viewer.press("enter", "down", "enter")
        await viewer.sees("Opened in the browser")
        assert opened == ["https://example.org/ferry"]
        await viewer.press("escape")
        await viewer.sees("Running")


async def test_rows_keep_their_places_under_the_cursor(news, dashboard):
    news.topic("Ferry aground", 3)
    fire = news.topic("Warehouse fire", 2)
    async with dashboard() as viewer:
        await viewer.press("down", "down")
        line = viewer.line_of("Warehouse fire")
        news.topic("Bridge closed", 5, alert="emerging")
        news.merge(fire, news.topic("Blaze"))
        await viewer.sees("Bridge closed", "2 new below")
        assert viewer.line_of("Warehouse fire") == line and "Warehouse fire" in viewer.cursor
        await viewer.press("escape")
        assert viewer.line_of("Bridge closed") < viewer.line_of("Ferry aground")
        assert "Warehouse fire" not in viewer.text


async def test_a_forgotten_cursor_lets_go(news, dashboard):
    news.topic("Ferry aground")
    seconds = [0]
    async with dashboard(clock=lambda: seconds[0]) as viewer:
        await viewer.press("down")
        assert "Ferry" in viewer.cursor
        seconds[0] = app.HOLD_SECONDS + 1
        await viewer.until(lambda: not viewer.cursor)


async def test_long_lists_scroll_and_tab_and_the_mouse_move_the_cursor(news, dashboard):
    for number in range(30):
        news.topic(f"Story {number:02}", hours_old=number / 2)
    news.topic("Election", 20)
    async with dashboard() as viewer:
        await viewer.press("end")
        assert "Story 29" in viewer.cursor
        await viewer.press("down")
        assert "Election" in viewer.cursor
        await viewer.press("up", "home")
        assert "Story 00" in viewer.cursor
        await viewer.press("tab")
        assert "Election" in viewer.cursor
        await viewer.pilot.click(offset=(10, viewer.line_of("Story 02")))
        await viewer.until(lambda: "Story 02" in viewer.cursor)


async def test_with_nothing_new_the_keys_go_to_the_backlog(news, dashboard):
    news.topic("From the archive", 3, backlog=True)
    async with dashboard() as viewer:
        await viewer.sees("Nothing new", "From the archive")
        await viewer.press("enter")
        await viewer.sees("Timeline")


async def test_alerts_are_read_once_shown_and_lead_to_their_topic(news, dashboard):
    news.topic("Ferry aground", 3, alert="rising")
    async with dashboard() as viewer:
        await viewer.sees("1 unread alert")
        await viewer.press("2")
        await viewer.sees("rising", "3 publishers in 2 minutes", "0 unread alerts")
        await viewer.press("enter")
        await viewer.sees("Timeline")
        await viewer.press("1")
        await viewer.sees("Running", "0 unread alerts")


async def test_failing_feeds_come_first_with_their_error(news, dashboard):
    news.feed("Alpha")
    news.feed("Omega", failures=3, error="HTTP 503")
    async with dashboard() as viewer:
        await viewer.press("3")
        await viewer.sees("HTTP 503", "1/2 feeds ok")
        assert viewer.line_of("Omega") < viewer.line_of("Alpha")


async def test_search_as_you_type_leads_to_the_topic(news, dashboard):
    news.topic("台積電 Q3 財報")
    news.topic("Ferry aground")
    async with dashboard() as viewer:
        await viewer.press("slash", *"积电", "space", *"q3")
        await viewer.sees("积电 q3", "1 found", "台積電 Q3 財報")
        await viewer.press("enter")
        await viewer.until(lambda: "財報" in viewer.cursor)
        await viewer.press("enter")
        await viewer.sees("Timeline", "財報")


@pytest.mark.parametrize("no_color", [False, True])
async def test_arrows_browse_the_map_down_to_topics_and_items(news, dashboard, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", "1") if no_color else monkeypatch.delenv("NO_COLOR", raising=False)
    sizes = {"vote": 5, "sport": 1, "港口": 1, "chips": 2}
    news.snapshot({label: news.topic(f"All about {label}", size) for label, size in sizes.items()})
    async with dashboard() as viewer:
        await viewer.press("5")
        await viewer.sees("港口", "All about vote")
        assert ("C:港口" in viewer.text) == no_color
        assert bool(viewer.backgrounds) != no_color
        await viewer.press("right", "right", "down")
        await viewer.sees("All about chips")
        assert "chips" in viewer.cursor
        await viewer.press("enter")
        await viewer.sees("Most typical items", "Outlet 1")
        await viewer.press("enter")
        await viewer.sees("Timeline", "All about chips")


async def test_a_map_larger_than_the_screen_scrolls(news, dashboard):
    news.snapshot({f"n{number}": news.topic("Story") for number in range(15)}, columns=15)
    async with dashboard() as viewer:
        await viewer.press("5")
        await viewer.sees("n0")
        assert "n14" not in viewer.text
        await viewer.press(*["right"] * 14)
        await viewer.until(lambda: "n14" in viewer.cursor)


async def test_a_snapshot_names_the_topics_that_batch_methods_absorbed(news, dashboard):
    news.snapshot({"weather": news.topic("Ferry aground")})
    async with dashboard() as viewer:
        await viewer.press("4")
        await viewer.sees("Methods", "0.125", "0.625")
        await viewer.press("enter")
        await viewer.sees("Ferry aground", "weather")


@pytest.mark.parametrize("size", [(80, 24), (12, 5)])
async def test_empty_screens_say_what_to_do_and_none_breaks_when_tiny(dashboard, size):
    advice = {"2": "No alerts", "3": "feeds add", "4": "monitor rebuild", "5": "monitor rebuild", "?": "Quit"}
    async with dashboard() as viewer:
        await viewer.sees("monitor demo", "daemon not running")
        for key, words in advice.items():
            await viewer.pilot.resize_terminal(*size)
            await viewer.press(key, "down", "tab", "enter")
            await viewer.pilot.resize_terminal(80, 24)
            await viewer.sees(words)


async def test_a_topic_pruned_while_open_is_explained(news, dashboard):
    news.topic("Ferry aground")
    async with dashboard() as viewer:
        await viewer.press("enter")
        await viewer.sees("Timeline")
        news.change("DELETE FROM topics")
        await viewer.sees("There is no topic 1")


async def test_the_daemons_warnings_are_shown(dashboard):
    async with dashboard() as viewer:
        await asyncio.to_thread(logging.getLogger("monitor.daemon.service").warning, "The disk is [full]")
        await viewer.sees("The disk is [full]")


async def test_q_or_the_event_ends_it(dashboard):
    async with dashboard() as viewer:
        await viewer.press("q")
        assert viewer.pilot.app.return_code == 0
    async with dashboard(until=(stop := threading.Event())) as viewer:
        stop.set()
        async with asyncio.timeout(5):
            while viewer.pilot.app.return_code is None:
                await asyncio.sleep(0.01)


async def test_enter_opens_a_story_then_its_topics_which_lead_back(news, dashboard):
    for hours in range(12, 1, -1):
        news.topic(f"Storm report {hours}", 12, hours_old=hours)
    news.change("UPDATE topics SET story = 7")
    async with dashboard() as viewer:
        assert viewer.text.count("› Storm report") == 1
        await viewer.press("enter")
        await viewer.sees("The story so far", "story 7 · 11 topics · 132 items", "Storm report 12")
        await viewer.press("end", "enter")
        await viewer.sees("Its topics", "Storm report 7")
        await viewer.press("enter")
        await viewer.sees("Timeline", "Part of the story")
        await viewer.press("tab", "enter")
        await viewer.sees("The story so far")


async def test_two_presses_merge_and_one_undoes(news, dashboard, monitor):
    ferry, boat = news.topic("Ferry aground", 4), news.topic("Boat stuck", 3)
    async with dashboard() as viewer:
        await viewer.press("down", "m")
        await viewer.sees("✓", "1 row picked")
        await viewer.press("down", "m")
        await viewer.sees(f"Merged topic {boat} into topic {ferry}")
        await viewer.until(lambda: "Boat stuck" not in viewer.text and "✓" not in viewer.text)
        assert monitor.topic(ferry).items == 7
        await viewer.press("u")
        await viewer.sees("Undid correction 1", "Boat stuck")


async def test_picked_items_are_detached_together(news, dashboard, monitor):
    topic = news.topic("Ferry aground", 2)
    news.report(topic, "Violinist wins", "Wire")
    news.report(topic, "Violinist takes the prize", "Post")
    async with dashboard() as viewer:
        await viewer.press("d")
        await viewer.sees("press d on an item")
        await viewer.press("enter")
        await viewer.sees("Timeline")
        await viewer.press("end", "space", "up", "space", "d")
        await viewer.until(lambda: "Detached 2 items" in viewer.text and "Violinist" not in viewer.text)
    assert sorted(each.items for each in monitor.topics()) == [2, 2]


async def test_prompts_take_text_as_text_and_escape_drops_them(news, dashboard, monitor):
    news.topic("Ferry aground", 3)
    async with dashboard() as viewer:
        await viewer.press("r")
        await viewer.sees("A name for topic 1")
        await viewer.press("q", "escape")
        await viewer.until(lambda: "A name" not in viewer.text)
        for key, question, text in ("r", "A name", "[/b] x"), ("s", "Star topic 1", "[red]qu"):
            await viewer.press(key)
            await viewer.sees(question)
            await viewer.press(*text, "enter")
            await viewer.sees(f"{text} · u undoes it")
        await viewer.press("f", "6")
        await viewer.sees("★ ◆ [/b] x", "[red]qu", "Renamed topic 1", "Followed topic 1")
    assert [each.action for each in monitor.corrections()] == ["follow", "star", "rename"]


async def test_a_dismissed_row_leaves_and_the_desk_brings_it_back(news, dashboard):
    news.topic("Ferry aground", 3)
    async with dashboard() as viewer:
        for answer, notice in ("soon", "neither a span"), ("", "Dismissed topic 1 for good"):
            await viewer.press("down", "x")
            await viewer.sees("Dismiss topic 1")
            await viewer.press(*answer, "enter")
            await viewer.sees(notice)
        await viewer.until(lambda: "Ferry" not in viewer.text)
        await viewer.press("6")
        await viewer.sees("Corrections", "Ferry")
        await viewer.press("u")
        await viewer.sees("(undone)")
        await viewer.press("1")
        await viewer.sees("New", "Ferry aground")


async def test_items_since_the_last_look_are_marked_until_the_user_catches_up(news, dashboard):
    topic = news.topic("Ferry aground", 3)
    async with dashboard() as viewer:
        await viewer.press("q")
    news.report(topic, "Ferry refloated", "Wire")
    async with dashboard() as viewer:
        await viewer.sees("+1 Ferry aground")
        await viewer.press("c")
        await viewer.until(lambda: "+1" not in viewer.text)


async def test_a_row_dismissed_by_command_leaves_from_under_the_cursor(news, dashboard, cli):
    ferry, _ = news.topic("Ferry aground", 4), news.topic("Boat stuck", 3)
    async with dashboard() as viewer:
        await viewer.press("down")
        cli("dismiss", ferry)
        await viewer.until(lambda: "Ferry" not in viewer.text and "Boat" in viewer.cursor)


async def test_hits_are_listed_by_watchlist_and_lead_to_their_topics(news, dashboard):
    for number, name in enumerate(["chips", "[b]ports"]):
        evidence = Evidence("", watchlists=(name,), held=not number)
        alert = Alert("watch", NOW - 9000, f"Hit {number}", evidence, bool(number), news.topic("Ferry", 3))
        with writing(news.db):
            insert_alert(news.db, alert)
    async with dashboard() as viewer:
        await viewer.press("2")
        await viewer.sees("chips › Hit 0")
        await viewer.press("7")
        await viewer.sees("[b]ports: 1 this week, 1 at once", "chips: 1 this week, 0 at once", "digest")
        await viewer.press("down", "enter")
        await viewer.sees("Outlet 2")


async def test_a_fourth_watchlist_is_shown_and_a_hit_can_be_starred(news, dashboard):
    for name in "chips", "planes", "ports", "trains":
        alert = Alert("watch", NOW, "A hit", Evidence("", watchlists=(name,)), True, news.topic("Ferry", 3))
        with writing(news.db):
            insert_alert(news.db, alert)
    async with dashboard() as viewer:
        await viewer.press("7")
        await viewer.sees("chips", "trains")
        await viewer.press("end", "enter")
        await viewer.sees("trains: 1 this week")
        await viewer.press("s")
        await viewer.sees("Star topic 4")


@pytest.mark.parametrize(("tab", "shown"), [("4", "Kept apart by"), ("5", "Most typical")])
async def test_a_topic_of_a_rebuild_can_be_starred(news, dashboard, tab, shown):
    news.snapshot({"ferry": news.topic("Ferry aground", 3)})
    async with dashboard() as viewer:
        await viewer.press(tab)
        await viewer.sees("Methods" if tab == "4" else "in the theme")
        await viewer.press("enter")
        await viewer.sees(shown)
        await viewer.press("s")
        await viewer.sees("Star topic 1")


async def test_a_note_typed_over_search_results_is_no_query(news, dashboard, monitor):
    news.topic("Ferry aground")
    async with dashboard() as viewer:
        await viewer.press("slash", *"ferry", "enter")
        await viewer.sees("1 found")
        await viewer.press("s")
        await viewer.sees("Star topic 1")
        await viewer.press(*"ab", "enter")
        await viewer.sees("Starred topic 1: ab", "1 found")


async def test_a_section_is_turned_off_and_brought_back(news, db, dashboard):
    topic = news.topic("Rovers win the cup", 3)
    with db.conn:
        db.execute("UPDATE topics SET section = 'sport' WHERE id = ?", [topic])
    async with dashboard() as viewer:
        await viewer.press("down", "0")
        await viewer.sees("Sport: none")
        await viewer.until(lambda: "Rovers" not in viewer.text)
        await viewer.press("p")
        await viewer.sees("Sections in the last day")
        await viewer.press("end", "up", "plus")
        await viewer.sees("Sport: less")
        await viewer.press("p")
        await viewer.sees("Rovers")
