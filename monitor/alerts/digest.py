"""When a digest is due, and the alert that carries it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from operator import itemgetter

from monitor.alerts.alert import Alert
from monitor.alerts.settings import AlertSettings
from monitor.records.news import DigestLine, Evidence, StoredAlert
from monitor.text.sentences import Sentence

LINKS = 5


def next_time(after: float, settings: AlertSettings) -> float:
    """The first time of a digest, by the local clock, that is later than `after`."""
    local = datetime.fromtimestamp(after, settings.zone())
    times = (
        datetime.combine(local.date() + timedelta(days), time, local.tzinfo).timestamp()
        for days in (0, 1)
        for time in settings.digest_times()
    )
    return min(time for time in times if time > after)


def hit_lines(hits: Iterable[Alert | StoredAlert], publishers: Callable[[int], int]) -> list[DigestLine]:
    """List by list: first those not pushed, those with the word in the headline, the most widely reported."""
    by_topic: dict[tuple[str, int], list[Alert | StoredAlert]] = {}
    for hit in hits:
        if hit.evidence.earlier:  # some channels were spared this push, so the hold before it stands
            continue
        for name in hit.evidence.watchlists:
            key = name, hit.topic or 0
            by_topic[key] = [hit] if hit.push else [*by_topic.get(key, ()), hit]  # a push replaces its hold
    ranked = []
    for (name, topic), alerts in reversed(by_topic.items()):
        for hit in alerts:
            count, link = max(publishers(topic), len(hit.evidence.publishers)), [*hit.evidence.links, None][0]
            line = DigestLine("watch", hit.title, topic, count, link, name, hit.push)
            ranked.append(((name, hit.push, not hit.evidence.in_headline, -count), line))
    return [line for _, line in sorted(ranked, key=itemgetter(0))]


def digest_alert(at: float, lines: Sequence[DigestLine]) -> Alert:
    title, evidence = described(lines)
    return Alert("digest", at, title, evidence, push=bool(lines))


def described(lines: Sequence[DigestLine]) -> tuple[str, Evidence]:
    hits = Counter(line.watchlist for line in lines if line.watchlist)
    news = len(lines) - hits.total()
    counts = [Sentence("headlines", n=news)] * bool(news)
    counts += [Sentence("hits", n=count, name=name) for name, count in hits.items()]
    return Sentence("digest") if news else Sentence("watch_digest"), Evidence(
        Sentence("list", parts=tuple(counts)) if counts else Sentence("all_pushed"),
        tuple(map(_detail, lines)),
        links=tuple(dict.fromkeys(line.url for line in lines if line.url))[:LINKS],
        watchlists=tuple(
            dict.fromkeys(line.watchlist for line in lines if line.watchlist and not line.pushed)
        ),
        lines=tuple(lines),
    )


def _detail(line: DigestLine) -> Sentence:
    if line.watchlist:
        return Sentence("hit_line", name=line.watchlist, title=line.title, topic=line.topic)
    return Sentence("news_line", part=line.part, title=line.title, topic=line.topic)


class HeldHits:
    """The hits that wait for a digest. Without a schedule in the config, they get one of their own."""

    def __init__(self, since_last: Iterable[Alert], settings: AlertSettings) -> None:
        self._settings = settings
        self._hits: list[Alert] = []  # from the first that was held; a later push takes its line away
        self._due = 0.0
        for hit in since_last:
            self.record(hit)

    def record(self, hit: Alert) -> None:
        if self._hits:
            self._hits.append(hit)
        elif hit.evidence.held and not self._settings.digest_at:
            self._hits, self._due = [hit], next_time(hit.at, self._settings)

    def is_due(self, now: float | None) -> bool:
        """Without a time, whether there is anything to tell."""
        return bool(self._hits) and (now is None or now >= self._due)

    def sum_up(self, publishers: Callable[[int], int], *, early: bool = False) -> Alert:
        """It bears the time that it was due, so it is the same whether an item or the clock prompted it."""
        hits, self._hits = self._hits, []
        lines = hit_lines((hit for hit in hits if hit.evidence.held or hit.push), publishers)
        return digest_alert(hits[-1].at if early else self._due, [line for line in lines if not line.pushed])
