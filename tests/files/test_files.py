import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from monitor.errors import MonitorError
from monitor.files.opml import read_opml
from monitor.files.reading import MAX_LINE
from monitor.files.rows import MAX_TEXT, BadRows, read_items, read_rows
from tests.items import START

TABLE = (
    "id,title,source,published\n"
    "a,渡轮在海湾沉没 船上乘客全部获救,海湾日报,2025-01-06T02:00:00Z\n"
    'b,"Ferry sinks; ""all safe""",Coast Radio,2025-01-06T03:00:00Z\n'
)
EXPECTED = [
    ("a", "渡轮在海湾沉没 船上乘客全部获救", "海湾日报", START),
    ("b", 'Ferry sinks; "all safe"', "Coast Radio", START + 3600),
]


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8", name="news.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def jsonl(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def summarise(path):
    return [(item.id, item.title, item.publisher, item.seen) for item in read_items(path, 0)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_utf_8_and_what_a_mark_declares(save, encoding):
    assert summarise(save(TABLE, encoding)) == EXPECTED
    rows = [dict(zip(("ID", "Title", "source", "published"), row, strict=True)) for row in EXPECTED]
    assert summarise(save(jsonl(*rows), encoding, "news.txt")) == EXPECTED


@pytest.mark.parametrize(
    ("title", "saved", "named"),
    [("镕铸厂复工", "gbk", "gb2312"), ("青碁電腦‧新款", "cp950", "big5"), ("“Café”", "cp1252", "latin1")],
)
def test_another_encoding_is_named_and_never_guessed(save, title, saved, named):
    path = save(f"title\nFerry\n{title}\n{title}\n", saved)
    with pytest.raises(MonitorError, match=r"line 3 and 1 more: not utf-8 text.*--encoding"):
        read_rows(path, BadRows())
    assert read_rows(path, encoding=named)[1].title == title
    assert read_rows(save(f"title\n{title}", "utf-8-sig"), encoding=named)[0].title == title
    assert read_rows(save(jsonl({"title": title})), encoding=named)[0].title == title


@pytest.mark.parametrize("command", ["replay", "cluster", "evaluate"])
def test_each_command_takes_the_encoding(save, cli, db_path, command):
    path = save("标题,label\n" + "渡轮 沉没 乘客,a\n央行 降息 利率,b\n" * 3, "gb18030")
    options = ["--db", db_path] if command == "replay" else ["--method", "kmeans", "-k", 2]
    assert "--encoding gb18030" in cli(command, path, *options).stderr
    assert "'hex' is no encoding" in cli(command, path, *options, "--encoding", "hex").stderr
    assert cli(command, path, *options, "--encoding", "gb18030").exit_code == 0


@pytest.mark.parametrize("flaw", ["沉".encode()[:2], b"\xff"])
@pytest.mark.parametrize(
    "as_text",
    [
        lambda *titles: "\n".join(["title", *titles]),
        lambda *titles: "\n" + jsonl(*({"title": title} for title in titles)),
    ],
    ids=["csv", "jsonl"],
)
def test_a_bad_byte_costs_only_its_row(save, as_text, flaw):
    path = save(as_text("渡轮", "船沉", "Café \ufffd"))
    path.write_bytes(path.read_bytes().replace("沉".encode(), flaw))
    rows = read_rows(path, bad := BadRows())
    with pytest.raises(MonitorError, match=r"(?i)line 3: not utf-8"):
        bad.check()
    assert [row.title for row in rows] == ["渡轮", "Café \ufffd"]


def test_opml_is_read_by_its_own_declaration(save):
    opml = '<opml><body><outline text="镕铸日报" xmlUrl="https://example.org/?a=1&para=2"/></body></opml>'
    for encoding, label in [("gbk", "gb2312"), ("utf-16", "utf-16"), ("utf-8-sig", "utf-8")]:
        (found,) = read_opml(save(f'<?xml version="1.0" encoding="{label}"?>{opml}', encoding))
        assert (found.title, found.url) == ("镕铸日报", "https://example.org/?a=1&para=2")
    with pytest.raises(MonitorError, match=r"line 1: not utf-8 text.*encoding="):
        read_opml(save(opml, "gbk"))


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", ", "),
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", "\n,,,\n \n"),
        TABLE.replace("\n", ",\n"),
        TABLE.replace("id,title,source,published", "ID,Headline ,来源,Date"),
        "sep=,\nSummary,,,\n\n" + TABLE,
        TABLE + TABLE,
    ],
)
def test_layouts(save, text):
    assert summarise(save(text)) == EXPECTED


def test_items_are_sorted_stably_by_time_and_rows_are_not(save):
    path = save("title,published\nnone,\nlate,2025-01-07\nfirst,2025-01-06\nsecond,2025-01-06\n")
    items = read_items(path, START)
    assert [item.title for item in items] == ["none", "first", "second", "late"]
    assert (items[0].seen, items[0].published) == (items[1].seen, None)
    assert [row.title for row in read_rows(path)] == ["none", "late", "first", "second"]
    assert read_items(save("title\nnone\n"), START)[0].seen == START


def test_a_collectors_time_outranks_the_published_one(save):
    rows = "late,2025-01-01,2025-01-06T03:00Z\nviews,2025-01-06T02:00Z,45000\nodd,2025-01-06T02:00Z,2025-13"
    items = read_items(save(f"title,published,seen\n{rows}"), 0)
    assert [(item.title, item.seen - START) for item in items] == [("views", 0), ("odd", 0), ("late", 3600)]


@pytest.mark.parametrize(
    "dates",
    [
        ["2025/1/6 2:00"],
        ["2025年01月06日 02:00"],
        ["Mon, 06 Jan 2025 10:00:00 GMT+8"],
        ["1736128800"],
        ["1736128800000"],
        ["45663.0833333333"],
        ["06.01.2025 02:00"],
        ["06/01/2025 02:00", "13/01/2025"],
        ["1/6/25 2:00 AM", "1/13/25"],
    ],
)
def test_date_spellings(save, dates):
    path = save("title\tpublished\n" + "".join(f"Ferry\t{date}\n" for date in dates))
    assert read_rows(path)[0].published == START


@pytest.mark.parametrize(
    ("dates", "reason"),
    [
        (["01/01/2025", "06/01/2025"], "line 3: 06/01/2025 could have the day or the month first"),
        (["13/01/2025", "01/13/2025"], "line 2: 13/01/2025 has the day first, but line 3"),
    ],
)
def test_ambiguous_dates_refuse_the_file(save, dates, reason):
    with pytest.raises(MonitorError, match=reason):
        read_rows(save("title,published\n" + "".join(f"Ferry,{date}\n" for date in dates)), BadRows())


@pytest.mark.parametrize(
    ("name", "row", "reason"),
    [
        ("a.csv", "x,,", "no `title`"),
        ("a.csv", "x,Ferry,soon", "'soon' is not a date"),
        ("a.csv", "x,Ferry,0001-01-01", "is not a date"),
        ("a.csv", "x,Ferry, sunk,2025-01-06", "more cells"),
        ("a.csv", 'x,"Ferry" sinks,', "a quotation mark"),
        ("a.csv", "a,Other,", "'a' is already on line 2"),
        ("a.csv", f"x,{'long ' * MAX_TEXT},", "longer than the limit"),
        ("a.jsonl", '{"title": "Ferry"', "not JSON"),
        ("a.jsonl", "[" * 100_000, "not JSON"),
        ("a.jsonl", '"Ferry"', "not a JSON object"),
        ("a.jsonl", '{"title": ["Ferry"]}', "should be text"),
        ("a.jsonl", '{"id": "\\ud800", "title": "Ferry"}', "control character"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_and_the_others_are_read(save, name, row, reason):
    if name.endswith("csv"):
        text = f'id,title,published\na,"Two\nlines",\n{row}\nb,Rates,\n'
    else:
        text = f'\n{{"id": "a", "title": "Ferry"}}\n\n{row}\n{{"id": "b", "title": "Rates"}}'
    rows = read_rows(save(text, name=name), bad := BadRows())
    with pytest.raises(MonitorError, match=f"line 4: .*{reason}"):
        bad.check()
    assert [row.id for row in rows] == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("title\n" + "x" * (MAX_LINE + 1), "line 2: longer than the limit"),
        ("name,body\nFerry,sinks\n", "no header"),
        ("title,Title\nFerry,sinks\n", "two columns"),
        ("title,id\n,a\n", "line 2"),
    ],
    ids=lambda value: value[:20],
)
def test_files_that_are_refused(save, text, reason):
    with pytest.raises(MonitorError, match=reason):
        read_rows(save(text), BadRows())


def test_rows_without_ids_keep_theirs_when_the_file_grows(save):
    first = [row.id for row in read_rows(save("title\nFerry\nRates\nFerry\n"))]
    grown = [row.id for row in read_rows(save("title\nComet\nFerry\nRates\nFerry\n"))]
    assert len(set(first)) == 3
    assert grown[1:] == first


def test_a_name_in_angle_brackets_stays_and_the_row_keeps_its_id(save):
    (row,) = read_rows(save("title\nPatch fixes <script> injection\n"))
    assert row.title == "Patch fixes <script> injection"
    assert row.id == read_rows(save("title\nPatch fixes\n"))[0].id


def test_markup_becomes_plain_text(save):
    (row,) = read_rows(save(jsonl({"id": 7, "summary": "<p>Fish &amp; chips</p>\x1b", "label": 0})))
    assert (row.id, row.summary, row.label) == ("7", "Fish & chips", "0")


@pytest.mark.parametrize("output_format", ["csv", "jsonl"])
def test_an_export_reads_back_to_the_same_items(save, cli, db_path, output_format):
    titles = ["=1+1 渡轮", "'=quoted", "'Tis the season", "-5 degrees", "Why &lt;b&gt; &amp;amp; co"]
    rows = [
        {"id": f"@{n}", "title": title, "source": "+Wire", "published": START - n / 4}
        for n, title in enumerate(titles)
    ]
    source = save(jsonl(*rows))
    assert cli("replay", source, "--db", db_path).exit_code == 0
    items = read_items(save(cli("export", "items", "--format", output_format).stdout, name="export"), 0)
    assert items == read_items(source, 0)


def test_an_export_keeps_its_order_its_first_sight_and_the_text_that_was_first_seen(save):
    text = (
        "id,title,published,arrival,seen,backlog,first_title\n"
        "b,Edited,2025-01-01,2,2025-01-06T02:00:00.000001Z,true,Original\n"
        "a,Ferry,2025-01-02,1,2025-01-06T03:00:00Z,false,\n"
    )
    items = [(item.title, item.seen, item.backlog) for item in read_items(save(text), 0)]
    assert items == [("Ferry", START + 3600, False), ("Original", START + 1e-6, True)]


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["", "id,title,published\n", "title\tseen\tarrival\n", '{"title": "a", "published": "']),
    st.lists(
        st.sampled_from([*',\t"\n\r{}\0 /:-\\T渡²', "2025", "13", "1", "NaN", "<b"]) | st.text(max_size=3)
    ),
)
def test_any_text_is_read_or_refused_with_a_message(save, opening, pieces):
    path = save(opening + "".join(pieces))
    try:
        assert all(item.id and item.headline for item in read_items(path, START, BadRows()))
    except MonitorError as error:
        assert str(path) in str(error)
