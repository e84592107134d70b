"""Sentences that are stored as a code and values, so that each reader gets them in their own language."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from monitor.i18n import N_, _, current_language, ngettext, speaking
from monitor.text.wording import clauses, counted, duration, feed_label, label, labelled, listed, sentences

Value = str | int | float | tuple[str, ...] | None  # a string may be a Sentence


class Sentence(str):
    """As data it is its English text. `str` and formatting give it in the current language.

    Where a sentence may stand, a plain string is text that is not ours to translate, such as a server's.
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, /, **values: Value) -> Self:
        with speaking("en"):
            sentence = super().__new__(cls, _worded(code, values))
        sentence.code, sentence.values = code, values
        return sentence

    def __str__(self) -> str:
        return super().__str__() if current_language() == "en" else _worded(self.code, self.values)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sentence, self.code, **self.values), ()


def edited(text: str, edit: Callable[[str], str]) -> str:
    """With `edit` applied to the parts that are not ours."""
    if not isinstance(text, Sentence):
        return edit(text)
    values = {name: edited(v, edit) if isinstance(v, str) else v for name, v in text.values.items()}
    return Sentence(text.code, **values)


def encoded(value: Value) -> Any:
    """Ready for JSON, where a sentence is {code: values}."""
    if isinstance(value, Sentence):
        return {value.code: {name: encoded(each) for name, each in value.values.items()}}
    return list(map(encoded, value)) if isinstance(value, tuple) else value


def decoded(value: Any) -> Any:
    if isinstance(value, dict):
        ((code, values),) = value.items()
        return Sentence(code, **{name: decoded(each) for name, each in values.items()})
    return tuple(map(decoded, value)) if isinstance(value, list) else value


def to_column(text: str | None) -> str | None:
    return None if text is None else json.dumps(encoded(text), ensure_ascii=False)


def from_column(stored: str | None) -> str | None:
    return None if stored is None else decoded(json.loads(stored))


def with_error_read(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"error": from_column(row["error"])}


def _worded(code: str, values: dict[str, Any]) -> str:
    wording = WORDINGS[code]
    return _(wording, **values) if isinstance(wording, str) else wording(**values)


def _unstopped(sentence: str | None) -> str:
    return str(sentence or "").rstrip(".。")


_SYSTEM_ERRORS = (
    N_("Connection refused"),
    N_("Connection reset by peer"),
    N_("Connection timed out"),
    N_("Name or service not known"),
    N_("Network is unreachable"),
    N_("No route to host"),
    N_("Temporary failure in name resolution"),
)

# Databases hold these codes and the names of their values. Reword freely, but rename or remove none.
WORDINGS: dict[str, str | Callable[..., str]] = {
    # Parts of others
    "list": lambda parts: listed(parts),
    "clauses": lambda parts: clauses(parts),
    "sentences": lambda parts: sentences(parts),
    "headlines": lambda n: counted(n, "headline"),
    "local_time": N_("local time, UTC{offset}"),
    "system_error": lambda text: _(text) if text in _SYSTEM_ERRORS else text,
    # Why an alert fired
    "spread": lambda publishers, seconds: _("{n} publishers in {time}", n=publishers, time=duration(seconds)),
    "one_publisher": lambda n: ngettext(
        "{n:,} report from one publisher", "{n:,} reports from one publisher", n
    ),
    "grown": lambda was, n: ngettext(
        "Grown from {was} to {n:,} report", "Grown from {was} to {n:,} reports", n, was=was
    ),
    "watchlist": N_("Watchlist {name}"),
    "watched": lambda name, words: _("Watchlist {name}: {words}", name=name, words=listed(words)),
    "watched_turn": N_("A turn in a topic that matched before"),
    "edited": N_("Edited; it was: {title}"),
    "spike": N_("A spike: {items} items in {hours:.0f} hours, where {usual:.1f} would be usual"),
    "followed_topic": N_("A turn in a topic that you follow"),
    "followed_story": N_("A turn in a story that you follow"),
    "also": N_("Also: {title} (topic {topic})"),
    # Summaries and digests
    "caught_up": lambda n: ngettext("Caught up on {n:,} topic", "Caught up on {n:,} topics", n),
    "backlog": N_("They were old when fetched. `monitor alerts` lists them."),
    "backlog_hits": N_("{hits}. They were old when fetched. `monitor alerts` lists them."),
    "hits": lambda n, name: ngettext("{n:,} hit on {name}", "{n:,} hits on {name}", n, name=name),
    "topic_line": N_("{title} (topic {topic})"),
    "hit_line": N_("{name}: {title} (topic {topic})"),
    "news_line": lambda part, title, topic: _(
        "{name}: {title} (topic {topic})", name=label("part", part), title=title, topic=topic
    ),
    "digest": N_("Digest"),
    "watch_digest": N_("Watchlist digest"),
    "all_pushed": N_("Every hit was pushed in the end"),
    # Health
    "outage": N_("No feed can be reached"),
    "outage_advice": N_("Check the network, or set fetch.proxy"),
    "feeds_stopped": lambda n: ngettext(
        "{n:,} feed stopped bringing news", "{n:,} feeds stopped bringing news", n
    ),
    "feeds_advice": N_("monitor feeds list shows all"),
    "feed_trouble": lambda publisher, address, trouble: labelled(feed_label(publisher, address), trouble),
    "silence": lambda seconds: _("nothing new for {time}", time=duration(seconds)),
    "channel_failing": N_("Pushes to {name} are failing"),
    "channel_advice": N_("Each is tried again for a day. To try the channel now: monitor notify test"),
    "never_reached": lambda n, name: ngettext(
        "{n:,} alert never reached {name}", "{n:,} alerts never reached {name}", n, name=name
    ),
    "given_up": N_("Given up after a day of trying. To see which: monitor alerts --pushed"),
    "channel_removed": N_("That channel is no longer in the config. To see which: monitor alerts --pushed"),
    "test": N_("A test from monitor"),
    "channel_works": N_("The channel {name} works."),
    # Why a feed cannot be fetched
    "http": N_("The server says {status}."),
    "gone": N_("The feed is paused; remove it from the config."),
    "check_login": N_("Check its `username` and `password`."),
    "check_agent": N_("It may want another `user_agent`."),
    "check_proxy_login": N_("Put the proxy's login in its address."),
    "redirects": N_("It redirects more than {limit} times."),
    "redirect_not_web": N_("It redirects to something that is not a web address."),
    "redirect_local": N_("It redirects from the internet into the local network, which is not allowed."),
    "slow_reply": N_("No whole reply within {seconds:g} s."),
    "gzip_parts": N_("It is gzipped in more parts or layers than the limit of {limit}."),
    "too_large": N_("It is larger than the limit of {limit} MiB."),
    "proxy_http": N_("The proxy says {status}."),
    "no_proxy": N_("Cannot connect to the proxy at {host}:{port}."),
    "no_socks": N_("Cannot connect to the SOCKS proxy."),
    "socks_failed": N_("The SOCKS proxy did not connect to {host}: {reason}."),
    "no_host": N_("Cannot find the host {host}."),
    "no_tls": N_("Cannot set up TLS with {host}."),
    "tls_failed": N_("Cannot set up TLS with {host}: {reason}."),
    "untrusted": N_("The certificate of {host} is not trusted: {reason}."),
    "no_connection": N_("Cannot connect to {host}."),
    "connection_failed": N_("Cannot connect to {host}: {reason}."),
    "cut_short": N_("The reply is cut short or wrongly compressed."),
    "not_http": N_("The reply is not HTTP that can be read."),
    "bad_request": N_("Its address, login or proxy cannot be used in a request."),
    "connection_lost": N_("The connection was lost."),
    # Why it cannot be read
    "empty": N_("The reply is empty."),
    "encoding": N_("Its text cannot be read as {codec}. Give the feed an `encoding`."),
    "broken_xml": N_("Its XML is too broken to read."),
    "deep_json": N_("Its JSON is nested too deeply."),
    "broken_json": N_("Its JSON is broken: {reason}."),
    "other_json": N_("The reply is JSON, but not a JSON Feed."),
    "not_a_feed": N_("The reply is not RSS, Atom or JSON Feed."),
    "web_page": N_("This is a web page, not a feed."),
    "links_to_none": N_("This is a web page, not a feed. It links to none."),
    "links_to_one": N_("It links to one, which `monitor feeds add` finds from the page's address."),
    "links_to": N_("It links to {url}"),
    "many_entries": N_("It lists {entries:,} entries; the limit is {limit:,}."),
    "many_tags": N_("It has more tags than the limit of {limit:,}."),
    "nested_entities": N_("It declares XML entities in terms of each other, which can expand without limit."),
    "large_entities": N_("Its XML entities expand past the limit of {limit} MiB."),
    "deep_xml": N_("Its elements are nested deeper than the limit of {limit}."),
    "slow_parsing": N_("Parsing it takes longer than the limit of {limit} s."),
    "parser_memory": N_("Parsing it takes more memory than the limit of {limit} MiB."),
    "parser_stopped": N_("The parser stopped while reading it: {reason}."),
    "parser_failed": N_("The parser failed on it ({reason})."),
    "unprocessed": N_("Its items could not be processed ({reason}); see the log."),
    # Why a push did not arrive
    "advised": lambda error, advice: _("{error}. {advice}", error=_unstopped(error), advice=advice),
    "the_service": N_("the service"),
    "no_answer": N_("no answer within {seconds:g} seconds"),
    "unreached": N_("cannot reach it: {reason}"),
    "unreached_by_proxy": N_("cannot reach it through the proxy: {reason}"),
    "refused": N_("the service refused the message"),
    "apprise_failed": N_("Apprise failed: {reason}"),
    "moved": N_("It redirects, which would lose the message. Put its new address in the config."),
    "unknown_service": N_(
        "Apprise does not recognise this address; see github.com/caronc/apprise for the forms"
    ),
    "name_the_server": N_(
        "If the mail server is not the mailbox's domain, add smtp=ITS.NAME to the address."
    ),
    # What the status says is wrong
    "not_running": N_("The daemon is not running. Start it with `monitor run`."),
    "no_feed_reached": N_(
        "No feed can be reached. Check the network, set `fetch.proxy`, or try `monitor demo`."
    ),
    "feeds_failing": N_("{broken} of {feeds} feeds are failing. `monitor feeds list` says why."),
    "stalled": N_("The daemon is running but has stopped polling. Its log says why."),
    "feeds_troubled": N_("Feeds in trouble: {troubled} of {feeds}. `monitor feeds list` says why."),
    "pushes_failing": lambda names, error: _(
        "Pushes to {names} are failing ({error}). Check with `monitor notify test`.",
        names=listed(names),
        error=_unstopped(error),
    ),
}
