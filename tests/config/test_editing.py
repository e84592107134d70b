import pytest

from monitor.config.editing import edit_feeds, edited, written_list
from tests.config.written import written_feeds

NEW = {"url": "https://c.example/rss", "publisher": "晨星: #1"}
TEXT = """\
# Mine
feeds:
- url: 'https://a.example/${KEY}'   # private
  publisher:

# Second group
- {url: "https://b.example/rss"}
  # - url: https://paused.example/rss

# About fetching
fetch:   {every_minutes: 5}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "feeds.yaml"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_adding_and_removing_leaves_the_rest_byte_for_byte(path, newline):
    original = TEXT.replace("\n", newline).encode()
    path.write_bytes(original)
    edit_feeds(path, add=[NEW])
    assert written_feeds(path)[2] == NEW
    edit_feeds(path, remove=[2])
    assert path.read_bytes() == original


def test_removing_every_feed_keeps_the_comments(path):
    path.write_text(TEXT)
    edit_feeds(path, remove=[0, 1])
    assert written_feeds(path) == []
    assert all(line in path.read_text() for line in TEXT.splitlines() if line.strip().startswith("#"))


@pytest.mark.parametrize(
    "text",
    [
        "# Mine",
        "feeds:  # Mine\n",
        "feeds: []  # Mine\n",
        "feeds: null # Mine\n",
        "fetch: {}\n# Mine",
        "{} # Mine",
    ],
)
def test_the_first_feed(path, text):
    path.write_text(text)
    edit_feeds(path, add=[NEW])
    assert written_feeds(path) == [NEW]
    assert "# Mine" in path.read_text(encoding="utf-8")


def test_an_edit_keeps_the_files_mode_and_a_link_to_it(path, tmp_path):
    real = tmp_path / "real.yaml"
    real.write_text(TEXT)
    real.chmod(0o640)
    path.symlink_to(real)
    edit_feeds(path, remove=[0])
    assert len(written_feeds(real)) == 1
    assert real.stat().st_mode & 0o777 == 0o640
    assert sorted(tmp_path.iterdir()) == [path, real]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# mine\nfeeds: []",
        "alerts:  # mine\nfeeds: []\n",
        "alerts:\n    daily_budget: 3  # mine\n\n# mine\nfeeds: []\n",
        "alerts: {daily_budget: 3}  # mine\n",
        "alerts:\r\n  mutes: ~  # mine\r\n",
        "alerts:\n  mutes:\n  - any: [星座]  # mine\n  daily_budget: 3\n",
        "alerts:\n  mutes: [{any: [a]},  # mine\n          {any: [b]}]\n",
    ],
)
def test_a_nested_list_is_edited_in_any_layout(tmp_path, text):
    path, place = tmp_path / "feeds.yaml", ["alerts", "mutes"]
    path.write_text(edited(text, path, place, add=[{"any": ["0050", "a, b", "null"]}]))
    last = len(written_list(path, place)) - 1
    path.write_text(edited(path.read_text(), path, [*place, last, "any"], add=["#1"], remove=[2]))
    assert written_list(path, place)[last] == {"any": ["0050", "a, b", "#1"]}
    assert path.read_text().count("# mine") == text.count("# mine")
