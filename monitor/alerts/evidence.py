"""What an alert says of the reports behind it: who made them, and how fast."""

from collections.abc import Collection, Iterable

from monitor.alerts.alert import Alert
from monitor.records.news import Evidence, Kind
from monitor.text.sentences import Sentence
from monitor.topics.topic import Member, Topic

LINKS = 3


def evidence_of(reports: Collection[Member], lead: Member | None = None) -> Evidence:
    """The link of `lead`, whose headline the alert bears, comes first."""
    firsts = [member.item for member in first_reports(reports)]
    linked = [lead.item, *firsts] if lead else firsts
    if len(firsts) > 1:
        summary = Sentence("spread", publishers=len(firsts), seconds=round(firsts[-1].time - firsts[0].time))
    else:
        summary = Sentence("one_publisher", n=len(reports))
    return Evidence(
        summary,
        publishers=tuple(item.publisher_key for item in firsts),
        first=firsts[0].publisher,
        links=tuple(dict.fromkeys(item.link for item in linked if item.link))[:LINKS],
        backlog=is_backlog(reports),
    )


def topic_alert(kind: Kind, topic: Topic, title: str, cause: Member, evidence: Evidence, push: bool) -> Alert:
    """An alert on `topic` as it stands after the arrival of `cause`."""
    items = tuple(topic.members[arrival].item.id for arrival in sorted(topic.members))
    return Alert(kind, cause.item.seen, title, evidence, push, topic.id, items)


def first_reports(members: Iterable[Member]) -> list[Member]:
    """Each publisher's earliest report, earliest first."""
    firsts: dict[str, Member] = {}
    for member in sorted(members, key=lambda member: (member.item.time, member.arrival)):
        firsts.setdefault(member.item.publisher_key, member)
    return list(firsts.values())


def is_backlog(reports: Collection[Member]) -> bool:
    return 2 * sum(report.item.backlog for report in reports) > len(reports)
