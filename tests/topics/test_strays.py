import pytest

from monitor.alerts.evidence import topic_evidence
from monitor.config import Config
from monitor.engine.pipeline import Pipeline
from monitor.item import HOUR
from monitor.records import moment
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.topics.strays import early_strays
from monitor.topics.topic import Member, Topic
from tests.items import START, item

FERRY = [
    "Ferry Marigold runs aground near Port Ansel, 40 rescued",
    "40 rescued after ferry Marigold runs aground off Port Ansel",
    "Port Ansel ferry Marigold aground: 40 passengers rescued",
    "Passengers rescued as ferry Marigold runs aground at Port Ansel",
]
TIMETABLE = "Port Ansel ferry Marigold gets a summer timetable"


def topic_of(*reports):
    analyser = Analyser(TextSettings())
    members = {
        at: Member(at, item(title, f"Paper {at}", START + hours * HOUR), analyser.terms(title, ""))
        for at, (title, hours) in enumerate(reports)
    }
    return Topic(1, members)


def strays_among(*reports):
    return [member.item.title for member in early_strays(topic_of(*reports))]


@pytest.mark.parametrize(
    ("title", "hours_ahead", "stray"),
    [
        ("Ten cafés to try in Port Ansel", 0.5, True),
        (TIMETABLE, 9, True),
        ("Ferry Marigold runs aground near Port Ansel", 9, False),  # a scoop
        ("安瑟爾港渡輪擱淺 40人獲救", 9, False),
    ],
)
def test_a_first_report_is_a_stray_if_it_says_something_else(title, hours_ahead, stray):
    found = strays_among((title, -hours_ahead), *((later, 0) for later in FERRY))
    assert found == [title] * stray


def test_two_later_reports_are_too_few_to_judge():
    assert strays_among((TIMETABLE, -9), *((later, 0) for later in FERRY[:2])) == []


def test_an_alert_names_the_first_report_after_a_stray():
    evidence = topic_evidence(topic_of((TIMETABLE, -9), *zip(FERRY, (0, 0.5, 1, 2), strict=True)))
    assert (evidence.first, evidence.summary) == ("Paper 1", "5 publishers in 2 hours")


def test_a_stray_gives_its_topic_neither_its_age_nor_its_first_publisher(db, db_path, monitor, cli):
    summary = "The ferry Marigold carries 40 passengers from Port Ansel."
    pipeline = Pipeline(db, Config())
    with pipeline.transaction():
        pipeline.add([item(TIMETABLE, "Gazette", START - 7 * HOUR, summary=summary)])
        pipeline.add([item(FERRY[0], "Herald", START, summary=summary)])
    for at, title in enumerate(FERRY[1:], 1):
        pipeline = Pipeline(db, Config())
        with pipeline.transaction():
            pipeline.add([item(title, f"Paper {at}", START + at * 3 * HOUR)])
    (card,) = (brief := monitor.brief(moment(START - 8 * HOUR))).emerging + brief.biggest
    assert (card.topic.items, card.topic.born, card.topic.times[0]) == (5, moment(START), moment(START))
    assert [report.publisher for report in card.so_far.reports[::4]] == ["Herald", "Gazette"]
    lines = cli("topic", str(card.topic.id), "--db", str(db_path)).output.splitlines()
    assert any("stray" in line and "Gazette" in line for line in lines)
    assert any(" first " in line and "Herald" in line for line in lines)


@pytest.mark.parametrize(
    ("title", "languages"),
    [
        ("Wilson", ("zh",)),
        ("Wilson Pro Staff Classic 開賣", ("zh",)),
        ("Wilson opens a new shop", ("zh", "en")),
    ],
)
def test_a_latin_name_is_not_english_coverage(news, monitor, title, languages):
    topic = news.topic("威爾森新店開幕", 3)
    news.report(topic, title, "Tags", monitor.now.timestamp())
    assert monitor.topic(topic).languages == languages
