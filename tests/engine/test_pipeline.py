import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from monitor.config import Config
from monitor.engine import pipeline as pipeline_module
from monitor.engine.pipeline import Pipeline
from monitor.engine.reading import ReaderProcess
from monitor.item import DAY, HOUR
from monitor.semantic.settings import SemanticSettings
from monitor.store.database import open_database
from monitor.text import boilerplate
from monitor.topics import sampler
from monitor.topics.settings import TopicSettings
from monitor.topics.weights import JOIN_MEANING
from tests.items import START, item
from tests.topics.headlines import TURNS
from tests.topics.stream import made_up_stream

FERRY = [
    "Ferry runs aground near Port Ansel, 40 rescued",
    "Forty rescued after ferry grounds off Port Ansel",
    "Port Ansel ferry aground: all passengers rescued",
]
OTHERS = [
    "Central bank holds interest rates steady",
    "Violinist wins the Aldergate prize",
    "Storm closes mountain roads in the north",
]
QUAKE = ["青嵐縣發生規模6.1地震 多處停電", "青岚县6.1级地震造成多处停电", "青嵐縣地震規模6.1 停電逾萬戶"]
SEMANTIC = SemanticSettings(enabled=True)


def add(pipeline, items):
    with pipeline.transaction():
        pipeline.add(items)


def reports(titles, seen=START):
    return [item(title, f"Paper {at}", seen + at) for at, title in enumerate(titles)]


def topic_of(db):
    return dict(db.execute("SELECT title, topic FROM items"))


def decisions(db):
    queries = (
        "SELECT id, topic, copy_of FROM items",
        "SELECT * FROM seatings",
        "SELECT kind, topic, at, items, push FROM alerts",
        "SELECT id, size, publishers, born, updated, story FROM topics",
        "SELECT * FROM story_memory",
        "SELECT * FROM story_exits",
    )
    return [db.execute(query).fetchall() for query in queries]


class WordEncoder:
    """Stands in for a sentence model: a sum of random word vectors, with one pair of translations."""

    centres = np.zeros((2, 64))

    def __init__(self, model):
        self.name, self.texts = model or "default", []

    def encode(self, texts):
        self.texts += texts
        vectors = []
        for text in texts:
            words = (FERRY[0] if "渡輪" in text else text).lower().split()
            total = sum(np.random.default_rng(zlib.crc32(w.encode())).normal(size=64) for w in words)
            vectors.append(np.rint(127 * total / np.linalg.norm(total)).astype(np.int8))
        return vectors


@pytest.fixture
def encoder(monkeypatch):
    monkeypatch.setattr(pipeline_module, "Encoder", WordEncoder)


def test_reports_of_one_event_form_one_named_topic(db):
    add(Pipeline(db, Config()), reports(OTHERS + FERRY + QUAKE))

    topics = topic_of(db)
    assert len({topics[title] for title in FERRY}) == len({topics[title] for title in QUAKE}) == 1
    assert len(set(topics.values())) == 5
    ferry = db["topics"].get(topics[FERRY[0]])
    assert ferry["title"] in FERRY
    assert {"Ferry", "Port Ansel", "rescued"} <= set(json.loads(ferry["keywords"]))
    assert (ferry["size"], ferry["publishers"]) == (3, 3)
    assert "地震" in json.loads(db["topics"].get(topics[QUAKE[0]])["keywords"])


def test_an_idle_topic_expires_and_stays_stored(db):
    pipeline = Pipeline(db, Config())
    add(pipeline, reports(FERRY))
    add(pipeline, reports(FERRY, START + 6 * DAY))
    add(pipeline, reports(OTHERS[:1], START + 6 * DAY + 2 * HOUR))

    assert db.execute("SELECT id, size FROM topics").fetchall() == [(1, 3), (2, 3), (3, 1)]
    assert list(pipeline.tracker.topics) == [2, 3]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("error", [-365 * DAY, 365 * DAY])
def test_one_poll_under_a_wrong_clock_does_not_end_the_running_topics(db, error, restart):
    pipeline = Pipeline(db, Config())
    for items in reports(FERRY[:2]), reports(OTHERS, START + error), reports(FERRY[2:], START + 600):
        add(Pipeline(db, Config()) if restart else pipeline, items)
    assert len({topic_of(db)[title] for title in FERRY}) == 1


def test_a_latecomer_does_not_rename_a_topic_whose_reports_have_left_the_window(db):
    config = Config(topics=TopicSettings(window_items=10))
    filler = [f"Notice{number} posted{number}" for number in range(8)]
    late = [
        "Port Ansel ferry: rescued passengers eat soup",
        "Soup for passengers rescued from Port Ansel ferry",
    ]
    for titles in FERRY, late[:1], filler, late[1:]:
        add(Pipeline(db, config), [item(title, None, START + 60) for title in titles])
    topic = db["topics"].get(topic_of(db)[FERRY[0]])
    assert topic["size"] == 5
    assert topic["title"] in FERRY


def test_wire_copies_count_as_publishers_but_do_not_sway_the_words(db):
    pipeline = Pipeline(db, Config())
    add(pipeline, reports(OTHERS + FERRY))
    (topic,) = (topic for topic in pipeline.tracker.topics.values() if len(topic.members) == 3)
    before = db["topics"].get(topic.id)["keywords"]
    add(pipeline, [item(FERRY[2], f"Reprinter {n}", START + HOUR) for n in range(5)])

    assert db["topics"].get(topic.id)["keywords"] == before
    assert db["topics"].get(topic.id)["publishers"] == 8
    assert db.execute("SELECT DISTINCT copy_of FROM items WHERE arrival > 6").fetchall() == [(6,)]


@pytest.mark.parametrize("semantic", [SemanticSettings(), SEMANTIC])
def test_restarts_and_commit_sizes_change_no_decision(db, tmp_path, monkeypatch, encoder, semantic):
    monkeypatch.setattr(sampler, "MEMORY", 200)
    monkeypatch.setattr(boilerplate, "MEMORY", 150)
    config = Config(topics=TopicSettings(window_items=120, seed=7), semantic=semantic)
    items = made_up_stream(1, 900)
    add(Pipeline(db, config), items)

    with open_database(tmp_path / "restarted.db", create=True) as restarted:
        for start in range(0, len(items), 37):
            add(Pipeline(restarted, config), items[start : start + 37])
        assert decisions(restarted) == decisions(db)


def test_every_id_leads_to_a_topic_with_items(db):
    pipeline, items = Pipeline(db, Config(topics=TopicSettings(window_items=60))), made_up_stream(2, 1200)
    for start in range(0, len(items), 25):
        add(pipeline, items[start : start + 25])

    sizes = dict(db.execute("SELECT topic, count(*) FROM items GROUP BY topic"))
    topics = list(db["topics"].rows)
    assert [topic["id"] for topic in topics] == list(range(1, len(topics) + 1))
    assert {t["id"]: t["size"] for t in topics if t["merged_into"] is None} == sizes
    assert {t["merged_into"] for t in topics} - {None} <= sizes.keys()
    assert len(sizes) < len(topics)
    assert all(db["items"].get(t["headline"])["topic"] == t["id"] for t in topics if t["id"] in sizes)


def test_a_failed_transaction_leaves_no_trace(db, tmp_path):
    items, pipeline = made_up_stream(3, 300), Pipeline(db, Config())
    add(pipeline, items[:100])
    with pytest.raises(OSError), pipeline.transaction():
        pipeline.add(reports(FERRY) + items[100:200])
        raise OSError("the disk is full")
    add(pipeline, items[100:])

    with open_database(tmp_path / "untroubled.db", create=True) as untroubled:
        add(Pipeline(untroubled, Config()), items)
        assert decisions(db) == decisions(untroubled)


def test_items_without_words_stand_alone(db):
    add(Pipeline(db, Config()), reports(["!!!", "???", "the and of", "!!!"]))
    assert db.execute("SELECT count(DISTINCT topic) FROM items").fetchone() == (4,)


def test_meaning_joins_languages_and_alerts_once(db, encoder):
    chinese = [
        "安塞港渡輪擱淺 四十人獲救",
        "渡輪在安塞港外擱淺 乘客全數獲救",
        "安塞港渡輪擱淺意外 海巡救出四十人",
        "四十人受困安塞港擱淺渡輪 已獲救",
    ]
    add(Pipeline(db, Config(semantic=SEMANTIC)), reports(OTHERS + FERRY + chinese))

    topics = topic_of(db)
    assert len({topics[title] for title in FERRY + chinese}) == 1
    (alert,) = db["alerts"].rows_where("kind = 'emerging'")
    assert len(json.loads(alert["items"])) == 3
    assert [push["title"] in FERRY for push in db["alerts"].rows_where("push")] == [True]


def test_vectors_are_encoded_once_for_each_model(db, encoder):
    def start(**semantic):
        return Pipeline(db, Config(semantic=SemanticSettings(**semantic)))

    add(start(), reports(OTHERS))
    turned_on = start(enabled=True)
    add(turned_on, reports(FERRY[:1]))
    assert turned_on._encoder.texts == OTHERS + FERRY[:1]
    assert start(enabled=True)._encoder.texts == []

    add(start(), reports(FERRY[1:]))
    assert start(enabled=True)._encoder.texts == FERRY[1:]
    assert start(enabled=True, model="another")._encoder.texts == OTHERS + FERRY
    assert len(set(topic_of(db).values())) == 4


def test_other_numbers_weigh_against_a_look_alike_event(encoder):
    def evidence(title):
        with open_database(Path(":memory:"), create=True) as db:
            add(Pipeline(db, Config(semantic=SEMANTIC)), reports([*OTHERS, FERRY[0], title]))
            return db.execute("SELECT evidence FROM seatings WHERE arrival = 5").fetchone()[0]

    # The stand-in gives all of these the vector of the English headline, which says 40.
    agreeing, silent, clashing = (evidence(f"渡輪擱淺 {count}人獲救") for count in ("40", "多", "17"))
    assert agreeing > clashing
    assert clashing - silent == pytest.approx(JOIN_MEANING.foreign_figures, abs=0.3)


def test_a_daily_notice_does_not_run_on_as_one_topic(db):
    notices = [
        item(
            f"Winning lottery numbers for the evening jackpot draw {day} {n}", f"Paper {n}", START + day * DAY
        )
        for day in range(30)
        for n in range(3)
    ]
    add(Pipeline(db, Config()), notices)
    assert db.execute("SELECT max(updated - born) FROM topics").fetchone()[0] < 15 * DAY


def test_a_second_process_takes_up_the_reading_and_hands_it_back(db, tmp_path):
    filed = [replace(each, filed_under="sport") for each in reports(FERRY)]
    batches = [reports(QUAKE), filed, reports(QUAKE[::-1] + OTHERS), reports(FERRY), reports(FERRY + QUAKE)]
    pipeline = Pipeline(db, Config())
    add(pipeline, batches[0])
    with ReaderProcess(Config().text, batches[1]) as process:
        pipeline.add_batches(batches[1:-1], process)
    add(pipeline, batches[-1])

    with open_database(tmp_path / "inline.db", create=True) as inline:
        add(Pipeline(inline, Config()), [each for batch in batches for each in batch])
        for table in "window", "section_votes", "section_terms":
            assert list(db[table].rows) == list(inline[table].rows) != []
        assert decisions(db) == decisions(inline)


def test_a_turn_is_stored_with_its_parent_and_holds_after_a_restart(db, cli):
    previews, news = TURNS["an attack at a gala"]
    add(Pipeline(db, Config()), reports(previews))
    for report in reports(news, START + 20 * HOUR + 60):
        add(Pipeline(db, Config()), [report])
    add(Pipeline(db, Config()), reports(["Gunman held at Lindqvist Museum gala"], START + 21 * HOUR))

    assert list(topic_of(db).values()) == [1, 1, 1, 2, 2, 2, 2]
    rows = map(json.loads, cli("topics", "--format", "jsonl").stdout.splitlines())
    assert {row["id"]: row["parent"] for row in rows} == {1: None, 2: 1}
    assert "Turn in" in cli("why", "2").stdout
    assert "a turn in topic 1" in cli("topic", "2").stdout
