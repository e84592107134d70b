"""The story linker joined to the database."""

import logging
from dataclasses import replace

from sqlite_utils import Database

from monitor.engine.reading import TextReader
from monitor.engine.sorting import save_sorter
from monitor.i18n import _
from monitor.progress import Progress
from monitor.sections.sorter import Sorter
from monitor.sections.votes import Ballot, Lessons
from monitor.store import story_links as store
from monitor.store.database import writing
from monitor.store.stories import unlinked_items
from monitor.store.window import load_position
from monitor.stories import routines
from monitor.stories.linker import Linker, Relinks
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms
from monitor.topics.topic import Member, Step, Topic
from monitor.topics.tracker import Tracker

CATCH_UP_BATCH = 2000

log = logging.getLogger(__name__)


class _Logged(Progress):
    def note(self, message: str) -> None:
        log.warning("%s", message)


class Linking:
    def __init__(self, db: Database, tracker: Tracker) -> None:
        catch_up(db, _Logged())
        links = store.load_links(db, tracker.position.first_live)
        remembered, next_story = store.load_memory(db), store.load_next_story(db)
        self.linker = Linker(links, remembered, next_story, joins_languages=tracker.joins_languages)
        self._db, self._tracker = db, tracker

    def observe(self, step: Step) -> None:
        self.linker.observe(step)

    def save(self) -> None:
        _save(self._db, self.linker.take_changes(self._tracker.topics))


def catch_up(db: Database, progress: Progress) -> None:
    """Give stories and sections to the topics that an earlier release stored, from their items.

    It needs no lock: nothing is written until the end, and nothing then if another process was quicker.
    """
    if not (total := unlinked_items(db)):
        return
    progress.note(
        _("Finding the stories and sections of the {n:,} stored items. This happens once.", n=total)
    )
    linker, reader, last = Linker(), TextReader(Analyser(TextSettings())), 0
    sorter, lessons = Sorter({}, Ballot({}, {})), Lessons()
    growing: dict[int, Topic] = {}
    for _batch in progress.track(range(0, total, CATCH_UP_BATCH), _("Linking")):
        batch = store.grouped_items(db, last, CATCH_UP_BATCH)
        read = reader.read([each.item for each in batch])
        lessons = replace(read.lessons, weights=lessons.weights | read.lessons.weights)
        for (last, topic_id, size, item), terms, votes in zip(batch, read.terms, read.votes, strict=True):
            topic = growing.pop(topic_id, None) or Topic(topic_id)
            member = Member(last, item, Terms.unpacked(*terms), topic_id)
            topic.members[last] = member
            linker.observe(step := Step(member, [topic], [member]))
            sorter.observe(step, votes)
            if len(topic.members) < size:
                growing[topic_id] = topic
    with writing(db):
        if unlinked_items(db):
            _save(db, linker.take_changes({}))
            save_sorter(db, sorter, lessons, load_position(db).first_live)


def _save(db: Database, relinks: Relinks) -> None:
    store.save_relinks(db, relinks)
    verdicts = {
        abs(each.story): routines.is_nameless(each.ties, each.named)
        and routines.is_daily(*store.last_stretch(db, abs(each.story), routines.LOOK_BACK))
        for each in relinks.remembered
        if each.ties >= routines.LEAST_TIES
    }
    store.save_routines(db, verdicts | dict.fromkeys(relinks.merges, False))
