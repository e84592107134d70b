import random
from collections import Counter
from math import inf

import pytest

from monitor.item import HOUR
from monitor.store.blocks import SIZE, pack_blocks
from monitor.store.database import writing
from monitor.store.items import all_items
from monitor.store.selection import Selector
from monitor.text.query.matcher import QueryMatcher
from monitor.text.query.parsing import DEEPEST, QueryError, parse_query, rule_query
from monitor.text.query.tree import NOTHING, in_titles
from tests.items import START, item


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("a b OR c AND d", "(a b) OR (c d)"),
        ("a OR b NOT c", "a OR (b AND (NOT c))"),
        ("NOT NOT a", "a"),
        ("a or not b", 'a "or" "not" b'),
        ("title:(a OR b) c", "(title:a OR title:b) c"),
        ("Title：（台积电 OR 「辉达」）", "title:台积电 OR title:辉达"),
        ('publisher:"Fox News" lang:Chinese section:Sport', 'source:"Fox News" lang:zh section:sport'),
        ('"a"OR"b"', "a OR b"),
        ("NOT(a OR b)", "NOT (a OR b)"),
        ("NOT 401(k)", 'NOT "401(k)"'),
        ("Source: Reuters", '"Source:" Reuters'),
        ("https://example.org/a in_title:b", '"https://example.org/a" "in_title:b"'),
        ("(a OR b", "a OR b"),
        ("a) b OR", "a b"),
        ("a OR * OR NOT - b", "a OR NOT b"),
        ("OR", '"OR"'),
    ],
)
def test_how_a_query_is_read(text, meaning):
    assert parse_query(text) == parse_query(meaning, strict=True)


@pytest.mark.parametrize("text", ["", "()", "* -", '""', "title:()", "NOT ()"])
def test_a_query_without_words_does_not_find_everything(text):
    assert QueryMatcher({0: parse_query(text)}).matches(item("Anything")) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a " * 501, "the limit is 1,000"),
        ("(" * 999, "the limit is 10"),
        ("section:gossip", "They are politics, world"),
        ("lang:fr", "lang:zh"),
        ("(a OR b", "never closed"),
        ("a) b", "closes nothing"),
        ("a OR", "an OR without"),
        ("AND a", "an AND without"),
        ("a NOT", "without a word after"),
        ("*", "has no words"),
    ],
)
def test_a_rule_refuses_what_may_be_a_slip(text, cause):
    with pytest.raises(QueryError, match=cause):
        rule_query(query=text)


def test_the_lists_of_a_rule_hold_phrases_and_no_operators():
    rule = rule_query(["a b", "OR"], ["title:c"], ["d", "e"], "lang:en")
    assert rule == parse_query('("a b" OR "OR") "title:c" NOT (d OR e) lang:en')


def test_a_match_names_the_wanted_words_that_the_item_has():
    texts = "ferry OR port OR strike NOT rail", "source:fox", "NOT section:sport", "title:strike", "NOT port"
    matcher = QueryMatcher({text: parse_query(text) for text in texts})
    found = matcher.matches(item("Port shuts", "Fox News", summary="A strike stops ferries"), "business")
    assert found == {texts[0]: ["ferry", "port", "strike"], "source:fox": [], "NOT section:sport": []}


def test_headlines_only_still_rules_out_by_the_summary():
    assert in_titles(parse_query("a NOT (b NOT c)")) == parse_query("title:a NOT (b NOT title:c)")


WORDS = [
    "strike",
    "strikes",
    "US",
    "us",
    "cease-fire",
    "台積電",
    "台积",
    "川普",
    "四川普通",
    "特朗普",
    "C++",
    "港",
]
PUBLISHERS = ["Fox News", "BBC News", "自由時報", None]
FIELDS = ["source:news", "source:自由时报", 'source:"Fox News"', "lang:zh", "lang:en", "section:sport"]


def random_query(chance, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice([*WORDS, *WORDS, *FIELDS, '"US strike"', "*", "absent"])
    parts = [random_query(chance, depth - 1) for _ in range(chance.choice([1, 2, 2, 5]))]
    joined = chance.choice([" ", " AND ", " OR ", " OR ", " NOT ", " OR NOT "]).join(parts)
    return chance.choice(["({})", "({})", "NOT ({})", "title:({})", "{}"]).format(joined)


@pytest.mark.parametrize(("seed", "cost_of_reading"), [(0, 0), (1, inf), (2, inf)])
def test_the_database_and_the_matcher_agree(news, db, seed, cost_of_reading, monkeypatch):
    monkeypatch.setattr("monitor.store.selection.READING_AN_ITEM", cost_of_reading)
    chance = random.Random(seed)
    topics = [news.topic("Opening") for _ in range(3)]
    sections = dict(zip(topics, ["sport", "world", None], strict=True))
    for topic, section in sections.items():
        news.change("UPDATE topics SET section = ? WHERE id = ?", section, topic)
    news.change("UPDATE sqlite_sequence SET seq = ? WHERE name = 'items'", SIZE - 60)  # over a block's end
    with writing(db):
        for _ in range(120):
            title, summary = (" ".join(chance.choices(WORDS, k=chance.randint(1, 3))) for _ in range(2))
            seen = START + chance.randrange(50) * HOUR
            news.report(chance.choice(topics), title, chance.choice(PUBLISHERS), seen, summary=summary)
    texts = [text for _ in range(150) if len(text := random_query(chance, 3)) <= 1000]
    queries = {text: parse_query(text) for text in texts}
    queries["long"] = rule_query([*(f"absent{n}" for n in range(70)), "港"], none=["US"])
    matcher, selector = QueryMatcher(queries), Selector(db)
    matched = [(each, matcher.matches(each, sections[each.topic])) for each in all_items(db)][::-1]
    since, until = START + 10 * HOUR, START + 30 * HOUR
    for text, query in queries.items():
        expected = [each for each, names in matched if text in names]
        assert list(selector.items(query)) == expected, text
        assert selector.count(query) == len(expected), text
        within = [each for each in expected if since <= each.time.timestamp() < until]
        assert list(selector.items(query, since, until)) == within, text
        assert selector.count_by_topic(query, topics[:2]) == Counter(
            each.topic for each in expected if each.topic != topics[2]
        ), text
        assert query == NOTHING or len(str(query)) > 1000 or parse_query(str(query)) == query
    assert sum(0 < selector.count(query) < len(matched) for query in queries.values()) > 60


def test_the_deepest_query_is_not_too_deep_for_sqlite(news, monitor):
    news.topic("US strike")
    text = "title:US"
    for level in range(DEEPEST):
        text = f"a{level} OR strike NOT ({text})"
    assert monitor.count(text) == 1


def test_counts_follow_a_renamed_publisher_and_a_deleted_item(news, db, monitor):
    news.topic("Flood", 3)
    news.change("UPDATE sqlite_sequence SET seq = ? WHERE name = 'items'", 2 * SIZE)
    news.topic("Drought")
    assert db.execute("SELECT count(*) FROM item_blocks").fetchone() == (2,)
    news.change("UPDATE items SET publisher = 'Courier' WHERE arrival < 3")
    assert monitor.count("source:Courier") == 2
    with writing(db):
        pack_blocks(db)
    news.change("DELETE FROM items WHERE arrival = 1")
    assert (monitor.count("source:Courier"), monitor.count("NOT drought")) == (1, 2)
