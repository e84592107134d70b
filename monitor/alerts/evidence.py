"""What an alert says of the reports behind it: who made them, and how fast."""

from collections.abc import Collection, Iterable

from monitor.alerts.alert import Alert
from monitor.records.news import Evidence, Kind
from monitor.text.sentences import Sentence
from monitor.topics.strays import early_strays
from monitor.topics.topic import Member, Topic

LINKS = 3


def topic_evidence(topic: Topic, lead: Member | None = None) -> Evidence:
    return evidence_of(topic.members.values(), lead, early_strays(topic))


def evidence_of(
    reports: Collection[Member], lead: Member | None, strays: Collection[Member] = ()
) -> Evidence:
    """The link of `lead`, whose headline the alert bears, comes first. Strays come last."""
    firsts = [member.item for member in _first_reports(reports, strays)]
    linked = [lead.item, *firsts] if lead else firsts
    if len(firsts) > 1:
        seconds = max(item.time for item in firsts) - firsts[0].time
        summary = Sentence("spread", publishers=len(firsts), seconds=round(seconds))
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


def _first_reports(members: Iterable[Member], strays: Collection[Member]) -> list[Member]:
    """Each publisher's earliest report, earliest first."""
    firsts: dict[str, Member] = {}
    for member in sorted(members, key=lambda member: (member in strays, member.item.time, member.arrival)):
        firsts.setdefault(member.item.publisher_key, member)
    return list(firsts.values())


def is_backlog(reports: Collection[Member]) -> bool:
    return 2 * sum(report.item.backlog for report in reports) > len(reports)
