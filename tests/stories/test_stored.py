"""Stories through the pipeline, the database and the commands."""

import shutil

import pytest

from monitor import MonitorError
from monitor.delivery.message import compose
from monitor.item import DAY
from monitor.store.stories import shared_label
from monitor.store.stories import story_of as story_of_topic
from tests.items import START
from tests.store.format_1.newsroom import FOLDER
from tests.stories.news import GAP, TRIAL, add, chatter, event, story_of, trial
from tests.topics.stream import made_up_stream


@pytest.fixture
def story(db):
    add(db, trial())
    (story,) = story_of(db, "Varga")
    return story


def test_the_events_of_a_trial_are_one_story(story, monitor):
    told = monitor.story(story)
    assert (told.topics, told.items, sum(told.growth)) == (4, 12, 12)
    assert {"Ottoline Varga", "Kestrel"} <= set(told.label.words)
    for point, headline in zip(told.turning_points, TRIAL, strict=True):
        assert point.title.startswith(headline)
        assert point.publishers == ("Paper 0", "Paper 1", "Paper 2")


def test_topics_of_one_item_belong_too(db):
    add(db, trial(publishers=1))
    assert len(story_of(db, "Varga")) == 1


def test_a_story_wakes_after_months_and_a_restart(story, db):
    add(db, chatter(9, 600, START + 100 * DAY))
    add(db, event("Appeal court frees Ottoline Varga in Kestrel fund case", START + 300 * DAY))
    assert story_of(db, "Varga") == [story]


def test_every_id_that_was_ever_shown_leads_to_a_story(db, monitor):
    items, shown = made_up_stream(1, 900), set()
    for start in range(0, len(items), 30):
        add(db, items[start : start + 30])
        shown |= {each.story for each in monitor.items()}
    today = {each.story for each in monitor.items()}
    assert None not in shown and len(shown) > len(today)
    assert {monitor.story(each).id for each in shown} == today
    assert all(monitor.story(each).id == each for each in today)


@pytest.mark.parametrize("unknown", [0, -1, 9999, 10**30])
def test_an_unknown_id_is_refused(story, monitor, unknown):
    with pytest.raises(MonitorError, match="There is no story"):
        monitor.story(unknown)


def test_pruning_leaves_the_counts_true(story, db, monitor):
    add(db, chatter(5, 30, START + 3 * GAP + DAY))
    monitor.prune("15d")
    told = monitor.story(story)
    assert (told.topics, told.items) == (2, 6)
    assert told.born.timestamp() == START + 2 * GAP + 100


def test_the_commands_tell_it(story, cli, rows):
    listed = next(row for row in rows("stories") if row["id"] == story)
    assert (listed["topics"], listed["items"], listed["gained"], listed["publishers"]) == (4, 12, 3, 3)
    assert listed["latest_title"].startswith(TRIAL[-1])
    assert TRIAL[-1] in cli("stories").stdout

    page = cli("story", f"s{story}").stdout
    assert sorted(TRIAL, key=page.index) == TRIAL and "Paper 0, Paper 1, Paper 2" in page
    assert [row["items"] for row in rows("story", story)] == [3] * 4
    assert {row["story"] for row in rows("story", story, "--all")} == {story}
    assert {row["story"] for row in rows("export", "items") if "Varga" in row["title"]} == {story}


def test_a_new_topic_and_its_push_say_which_story(story, db, monitor, cli, rows):
    (topic,) = (row for row in rows("topics") if "Varga" in row["title"])
    assert (topic["story"], topic["story_name"]) == (story, monitor.story(story).name)
    assert f"› {TRIAL[-1]}" in cli("topics").stdout
    assert topic["story_name"] in cli("topic", topic["id"]).stdout

    alert = next(each for each in monitor.alerts() if each.topic == topic["id"])
    message = compose(alert, None, shared_label(db, story_of_topic(db, alert.topic)))
    assert f"Part of story {story}: {topic['story_name']}" in message.body
    assert message.payload["story"] == story


def test_the_running_list_has_one_row_a_story(news, monitor):
    first, second = news.topic("Storm nears", 5, hours_old=9), news.topic("Storm lands", 12, hours_old=3)
    third, alone = news.topic("Storm floods the coast", 11, hours_old=2), news.topic("Bank fails", 14)
    news.change("UPDATE topics SET story = iif(id = ?, 8, 7)", alone)
    front = monitor.front_page()
    assert [topic.id for topic in front.new] == [first]
    storm, bank = front.running
    assert (storm.id, storm.items, storm.latest.id, bank.id, bank.part_of) == (7, 28, third, alone, None)
    assert [topic.id for topic in monitor.topics()] == [first, alone, second, third]


def test_topics_of_format_1_get_their_stories_without_a_daemon(db_path, cli, rows):
    shutil.copy(FOLDER / "monitor.sqlite", db_path)
    assert "This happens once" in cli("stories").stderr
    assert "This happens once" not in cli("stories").stderr
    assert all(row["story"] for row in rows("export", "items"))
    first = rows("export", "items")[0]
    assert first["topic"] in {row["topic"] for row in rows("story", first["story"])}


def test_the_pipeline_finds_the_stories_of_old_topics_and_carries_on(story, db):
    db.executescript(
        """UPDATE topics SET story = NULL; UPDATE linker SET behind = 1;
           DELETE FROM story_memory; DELETE FROM section_votes"""
    )
    add(db, event("Appeal court frees Ottoline Varga in Kestrel fund case", START + 4 * GAP))
    (found,) = story_of(db, "Varga")
    assert found


def test_the_digest_counts_the_publishers_of_the_whole_story(news, monitor):
    arrest = news.topic("Varga arrested", 6, hours_old=30)
    for number in range(5):
        news.report(arrest, "Varga arrested", f"Weekly {number}")
    charge = news.topic("Varga charged", 4)
    news.change("UPDATE topics SET story = 7, publishers = min(publishers, 6)")
    (line,) = monitor.digest().lines
    assert (line.part, line.topic, line.publishers) == ("biggest", charge, 9)
