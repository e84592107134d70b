import json
import logging
import os
import signal
import sqlite3
import subprocess
import sys
import time

import pytest

from monitor.config import Config
from monitor.errors import MonitorError
from monitor.item import DAY, HOUR
from monitor.rebuild import SETTLE, Rebuilder, rebuild
from monitor.store import snapshots as store
from monitor.store.database import writing
from monitor.themes.settings import MapSettings, ThemeSettings
from tests.items import START
from tests.themes.subjects import SUBJECTS, headlines


def config(**settings):
    return Config(themes=ThemeSettings(**{"methods": ("som", "kmeans"), "k": 4} | settings))


def add_topic(db, titles, seen=START):
    with writing(db):
        row = {"title": titles[0], "keywords": "", "size": len(titles), "publishers": len(titles)}
        topic = db["topics"].insert(row | {"born": seen, "updated": seen, "backlog": 0}).last_pk
        fields = {"summary": "", "seen": seen, "backlog": 0, "topic": topic, "language": "en"}
        db["items"].insert_all({"id": f"{topic}-{n}", "title": t} | fields for n, t in enumerate(titles))
    return topic


@pytest.fixture
def news(db):
    """A topic of 15 items on each subject; topic 1 is sport."""
    for subject in SUBJECTS:
        add_topic(db, headlines(15, [subject])[0])
    return db


def sport(db, snapshot):
    return next(
        theme for theme in store.themes_of(db, snapshot) if theme.label.split()[0] in SUBJECTS["sport"]
    )


def test_a_snapshot_holds_themes_a_map_and_scores(news):
    snapshot = rebuild(news, config(), START)
    latest, nodes = store.latest_snapshot(news), store.nodes_of(news, snapshot)
    assert (latest.at, latest.items, latest.topics, latest.grid) == (START, 60, 4, "rectangular")
    assert [(s.method, s.agreement, s.intact, s.al is None) for s in latest.scores] == [
        ("som", pytest.approx(1), 1, False),
        ("kmeans", pytest.approx(1), 1, True),
    ]
    theme = sport(news, snapshot)
    assert [(topic.id, topic.here) for topic in store.theme_topics(news, theme.id)] == [(1, 15)]
    assert len(nodes) == 64 and all(bool(node.label) == bool(node.size) for node in nodes)
    on_its_nodes = [topic for n in nodes if n.theme == theme.id for _, topic in store.node_items(news, n.id)]
    assert on_its_nodes == [1] * 15


def test_themes_keep_their_ids_and_show_growth(news):
    before = sport(news, rebuild(news, config(), START))
    add_topic(news, headlines(12, ["sport"], seed=1)[0])
    snapshot = rebuild(news, config(seed=5), START + HOUR)
    after = sport(news, snapshot)
    assert (before.growth, after.id, after.growth, after.history) == (None, before.id, 12, [15, 27])
    assert sorted(theme.growth for theme in store.themes_of(news, snapshot)) == [0, 0, 0, 12]


def test_an_absorbed_minority_topic_is_named(news, cli):
    titles = ["referee bribed at stadium", "league referee bribed", "coach bribed referee"]
    topic = add_topic(news, titles)
    snapshot = rebuild(news, config(), START)
    (absorbed,) = store.absorbed_topics(news, snapshot)
    assert (absorbed.id, absorbed.size, absorbed.theme) == (topic, 3, sport(news, snapshot).id)
    assert titles[0] in cli("themes", "--absorbed").stdout


def test_every_topic_that_the_discount_keeps_apart_is_counted_and_named(news, monkeypatch):
    monkeypatch.setattr("monitor.store.rebuilds.NAMED_ABSORBED", 1)
    one, two, rejoined = (add_topic(news, headlines(2, ["sport"], seed=seed)[0]) for seed in (1, 2, 3))
    with writing(news):
        gone = (
            news["topics"].insert(news["topics"].get(rejoined) | {"id": 99, "merged_into": rejoined}).last_pk
        )
        for topic, bigger in {one: 1, two: 1, rejoined: gone}.items():
            arrival = next(news["items"].rows_where("topic = ?", [topic]))["arrival"]
            seating = {"arrival": arrival, "during": arrival, "reason": "arrival", "evidence": 0}
            news["seatings"].insert(seating | {"topic": topic, "kept_from": bigger})
    snapshot = rebuild(news, config(), START)
    latest = store.latest_snapshot(news)
    assert (latest.absorbed, latest.discounted) == (3, 2)
    assert {topic.id for topic in store.absorbed_topics(news, snapshot)} == {one, two}


def test_a_minority_topic_with_its_own_cluster_is_not_absorbed(news):
    add_topic(news, [f"volcano erupts overnight {place}" for place in ("island", "ash", "lava", "crater")])
    rebuild(news, config(k=5), START)
    latest = store.latest_snapshot(news)
    assert (latest.minority, latest.absorbed) == (1, 0)


def test_the_window_is_bounded_by_age_and_count(news):
    add_topic(news, headlines(2)[0], START + 4 * DAY)
    for settings in (config(), config(max_items=3), config(window_days=5)):
        rebuild(news, settings, START)
    assert [snapshot.items for snapshot in store.recent_snapshots(news)] == [68, 3, 8]


def test_a_failure_while_storing_leaves_the_earlier_snapshot_whole(news):
    rebuild(news, config(), START)
    news.execute("CREATE TRIGGER t BEFORE INSERT ON snapshot_nodes BEGIN SELECT RAISE(FAIL, 'full'); END")

    def stored():
        return [
            list(table.rows) for table in news.tables if "snapshot" in table.name or table.name == "themes"
        ]

    before = stored()
    with pytest.raises(sqlite3.Error, match="full"):
        rebuild(news, config(), START + HOUR)
    assert stored() == before


def test_thinning_leaves_no_parts_behind(news):
    for at in (START, START + HOUR, START + 5 * DAY):
        rebuild(news, config(), at)
    assert [snapshot.id for snapshot in store.recent_snapshots(news)] == [3, 1]
    assert not store.themes_of(news, 2) and not store.nodes_of(news, 2)


def test_an_empty_database_is_explained(db):
    with pytest.raises(MonitorError, match="no items"):
        rebuild(db, config(), START)


def test_the_commands(news, cli, tmp_path):
    assert "no rebuild yet" in cli("themes").stderr
    (tmp_path / "feeds.yaml").write_text("feeds: []\nthemes: {methods: [clara], k: 4}\n")
    assert cli("rebuild").stdout.count(" new ") == 4
    themes = [json.loads(line) for line in cli("themes", "--format", "jsonl").stdout.splitlines()]
    assert [theme["size"] for theme in themes] == [15] * 4
    assert themes[0]["biggest_topic"] in cli("themes", themes[0]["id"]).stdout
    assert "no theme 99" in cli("themes", 99).stderr
    scores = json.loads(cli("snapshots", "--format", "jsonl").stdout)
    assert (scores["method"], scores["clusters"], scores["items"]) == ("clara", 4, 60)


def test_readers_import_nothing_heavy():
    code = "import sys, monitor.cli.themes, monitor.store.snapshots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "jieba", "sklearn"} & set(loaded)


@pytest.fixture
def started(news, db_path, caplog):
    """Starts a scheduled rebuild with the given settings."""
    caplog.set_level(logging.INFO, "monitor.rebuild")
    rebuilder = Rebuilder(db_path, config())

    def start(**settings):
        rebuilder.reconfigure(config(**settings))
        rebuilder.tick(START)
        assert not rebuilder.pid
        rebuilder.tick(START + SETTLE)
        return rebuilder

    yield start
    rebuilder.stop()


def finish(rebuilder):
    while rebuilder.pid:
        time.sleep(0.02)
        rebuilder.tick(START + SETTLE)


def test_a_scheduled_rebuild_waits_for_its_time_and_for_new_items(started, news, caplog):
    rebuilder = started()
    assert rebuilder.pid and not store.latest_snapshot(news)
    finish(rebuilder)
    assert store.latest_snapshot(news).at == START + SETTLE and "Rebuilt" in caplog.text
    rebuilder.tick(START + 2 * HOUR)
    assert not rebuilder.pid
    add_topic(news, ["typhoon nears"])
    rebuilder.tick(START + HOUR / 2)
    assert not rebuilder.pid
    rebuilder.tick(START + 2 * HOUR)
    assert rebuilder.pid


def test_a_killed_rebuild_is_logged_and_tried_again_later(started, news, caplog):
    rebuilder = started()
    os.kill(rebuilder.pid, signal.SIGKILL)
    finish(rebuilder)
    assert "killed by signal 9" in caplog.text and not store.latest_snapshot(news)
    rebuilder.tick(START + HOUR / 2)
    assert not rebuilder.pid
    rebuilder.tick(START + 2 * HOUR)
    assert rebuilder.pid


def test_a_failed_rebuild_logs_its_cause(started, caplog):
    finish(started(map=MapSettings(1, 2)))
    assert "cannot hold 4 themes" in caplog.text


def test_a_hung_rebuild_is_ended(started, caplog, monkeypatch):
    monkeypatch.setattr("monitor.rebuild.DEADLINE", 0)
    finish(started())
    assert "still running" in caplog.text


def test_the_schedule_can_be_turned_off(started):
    assert not started(every_minutes=0).pid
