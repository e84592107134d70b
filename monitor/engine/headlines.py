"""Naming a topic that a correction made, or left without its headline."""

from collections import Counter
from operator import attrgetter

from sqlite_utils import Database

from monitor.item import Item
from monitor.store import regrouping, topics
from monitor.store.items import topic_items
from monitor.text.roles import NAME, PLACE
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms
from monitor.topics import naming
from monitor.topics.topic import Member


def choose_headline(db: Database, topic_id: int) -> None:
    """Without the sampler's weights, a term counts by the items that use it, and a name for more."""
    stored, members = topic_items(db, topic_id), []
    sample = stored[:: naming.sampled_every(len(stored))]
    remembered = regrouping.remembered_terms(db, [each.arrival for each in sample])
    analyser, weights = Analyser(TextSettings()), Counter[str]()
    for each in sample:
        item = Item(each.id, each.title, each.summary, each.seen.timestamp(), publisher=each.publisher)
        packed = remembered.get(each.arrival)
        terms = Terms.unpacked(*packed) if packed else analyser.terms(item.title, item.summary)
        members.append(Member(each.arrival, item, terms))
        names = [term for term, role in zip(terms.both, terms.roles, strict=False) if role in (NAME, PLACE)]
        weights.update(terms.both + names)
    members.sort(key=attrgetter("arrival"))
    weighed: naming.Weights = {m: [weights[term] for term in m.terms.heading] for m in members}
    lead = naming.headline(weighed)
    topics.save_headlines(db, {topic_id: (lead, naming.keywords(weighed, lead))})
