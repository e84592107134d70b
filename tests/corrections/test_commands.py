import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.corrections.desk import BANK, FERRY, QUAKE

HOSTILE = "=SUM(1) [bold]<script>x</script>\x1b[31m\n'; DROP TABLE items; --"
AS_STORED = "=SUM(1) [bold]<script>x</script>[31m '; DROP TABLE items; --"


@pytest.fixture
def ids(desk):
    """Topics 1, 2 and 3."""
    return [desk.report(titles) for titles in (FERRY[:3], QUAKE[:3], BANK)]


def test_the_next_read_shows_a_correction_and_why_tells_of_it(ids, cli, rows):
    assert "corrections" not in rows("export", "items")[0]
    assert "corrections" not in cli("export", "items", "--format", "csv").stdout
    assert "Merged topic 2 into topic 1" in cli("merge", 2, 1).stderr
    assert f"id {ids[0][0]}" in cli("topic", 1, "--ids").stdout
    assert "Detached 1 item as topic 4" in cli("detach", ids[0][0]).stderr
    assert [row["topic"] for row in rows("export", "items")] == [4, 1, 1, 1, 1, 1, 3, 3, 3]
    assert {row["id"]: row["items"] for row in rows("topics")} == {1: 5, 3: 3, 4: 1}
    assert rows("search", "Forty") == rows("export", "items")[1:2]
    cli("undo")
    assert "correction 2: (undone) Detached 1 item" in cli("why", ids[0][0]).stdout
    assert [(row["action"], row["undone"]) for row in rows("corrections")] == [
        ("merge", False), ("detach", True), ("undo", False)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (("merge", 1, 99), "no topic 99"),
        (("merge", 1, 10**30), "no topic"),
        (("merge", 1, 1), "with itself"),
        (("merge", 1, 3), "Topic 3 is now part of topic 2"),
        (("star", 3), "Topic 3 is now part of topic 2"),
        (("detach", "nothing"), "No item has the id 'nothing'"),
        (("detach", "\udcff"), "No item has the id"),
        (("rename", 1, " \x1b"), "empty"),
        (("rename", 1, "x" * 201), "limit of 200"),
        (("star", 1, "x" * 1001), "limit of 1,000"),
        (("star", 1, "--undo"), "no `star` to undo"),
        (("dismiss", "s99"), "no story 99"),
        (("dismiss", "x1"), "neither a topic"),
        (("dismiss", 1, "--until", "2001-01-01"), "must end in the future"),
        (("dismiss", 1, "--for", "99999w"), "before 2100"),
        (("undo", 10**30), "no correction"),
    ],
)
def test_bad_input_changes_nothing(ids, cli, db, command, error):
    cli("merge", 2, 3)
    before = db.execute("PRAGMA data_version").fetchone()
    result = cli(*command)
    assert result.exit_code and error in result.stderr
    assert db.execute("PRAGMA data_version").fetchone() == before


def test_one_unknown_item_stops_the_whole_detach(ids, cli, rows):
    assert cli("detach", ids[0][0], "nothing").exit_code == 1
    assert rows("corrections") == []


def test_a_name_lasts_as_the_topic_grows_and_can_be_taken_back(ids, desk, cli, monitor):
    cli("rename", 1, "Harbour", "inquiry")
    cli("rename", 1, "Ansel inquiry")
    desk.report(FERRY)
    assert (monitor.topic(1).title, monitor.topic(1).items) == ("Ansel inquiry", 8)
    cli("undo")
    assert monitor.topic(1).title == "Harbour inquiry"
    cli("rename", 1, "--undo")
    assert monitor.topic(1).title in FERRY
    assert "undone already" in cli("undo", 1).stderr and "nothing to undo" in cli("undo").stderr


def test_stars_keep_their_order_and_go_along_with_a_merge(ids, cli, rows):
    for command in ("star", 3, "first"), ("star", 2), ("star", 3, "second"), ("star", 3), ("merge", 1, 2):
        cli(*command)
    assert [(row["id"], row["note"]) for row in rows("starred")] == [(3, "second"), (1, "")]
    cli("star", 3, "--undo")
    assert [row["id"] for row in rows("starred")] == [1]


def test_names_and_notes_stay_text(ids, cli, tmp_path):
    cli("rename", 1, "--", HOSTILE)
    cli("star", 2, "--", HOSTILE)
    for command in ["topic", 1], ["topic", 2], ["why", 2]:
        assert AS_STORED in cli(*command).stdout
    assert "'=SUM" in cli("starred", "--format", "csv").stdout
    assert "'=SUM" in cli("corrections", "--format", "csv").stdout
    cli("report", "--output", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;x" in page and "<script>x" not in page


def test_what_came_since_the_last_look_is_counted(ids, desk, monitor):
    assert {topic.unseen for topic in monitor.topics()} == {0}
    monitor.mark_seen()
    desk.report(FERRY[3:])
    assert {topic.id: topic.unseen for topic in monitor.topics()} == {1: 2, 2: 0, 3: 0}


def test_what_the_first_release_stored_can_be_corrected(db_path, cli, rows):
    shutil.copy(Path(__file__).parents[1] / "store" / "format_1" / "monitor.sqlite", db_path)
    one, other = [row["id"] for row in rows("topics") if row["items"] > 1][:2]
    before = [rows("topic", each) for each in (one, other)]
    assert cli("merge", one, other).exit_code == cli("detach", before[0][0]["id"]).exit_code == 0
    assert len(rows("topic", other)) == len(before[0] + before[1]) - 1
    assert all(row["story"] for row in rows("export", "items"))
    cli("undo")
    cli("undo")
    assert [[row["id"] for row in rows("topic", each)] for each in (one, other)] == [
        [row["id"] for row in topic] for topic in before
    ]


def test_correcting_loads_no_sampler(ids):
    code = """
import sys
from monitor.ui.cli import main
for command in "merge 1 2", f"detach {sys.argv[1]}", "undo", "corrections", "starred", "export items":
    main(command.split(), standalone_mode=False)
assert not {"numba", "jieba"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", code, ids[1][0]], check=True, capture_output=True)


def test_an_export_whose_whole_numbers_gained_a_point_keeps_its_order(ids, desk, cli, rows, tmp_path):
    cli("merge", 1, 2)
    desk.report(QUAKE[3:])
    resaved = [json.dumps(row | {"arrival": float(row["arrival"])}) for row in rows("export", "items")]
    (file := tmp_path / "items.jsonl").write_text("\n".join(resaved))
    cli("replay", file, "--db", tmp_path / "copy.db")
    assert rows("export", "items", "--db", tmp_path / "copy.db") == rows("export", "items")


@pytest.mark.parametrize("command", ["topic s7", "star s7", "rename s7 Name", "merge 1 s7"])
def test_a_story_in_place_of_a_topic_is_named_as_the_mistake(cli, command):
    assert "s7 is a story, and this takes a topic" in cli(*command.split()).stderr


def test_merging_twice_says_that_it_is_done(news, cli):
    topics = news.topic("Ferry aground"), news.topic("Ferry stuck")
    news.merge(*topics)
    assert "are one already" in cli("merge", *topics).stderr
