"""Compiling the kernels at the first start. Two children share the work, and take its memory with them."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from monitor.system.editions import edition
from monitor.system.paths import cache_folder
from monitor.system.worker import PULSE_SECONDS, Worker, WorkerError, give_way

if TYPE_CHECKING:
    from monitor.topics.sampler import Centres


def compile_kernels(note: Callable[[str], None], semantic: bool = False) -> None:
    """Into the cache, if they are not there. Whatever does not get there is compiled at its first use."""
    with compiling(note, semantic) as finish:
        finish()


@contextmanager
def compiling(note: Callable[[str], None], semantic: bool = False) -> Iterator[Callable[[], None]]:
    """Begin `compile_kernels`, and give the function that waits for it."""
    # Code for sentence vectors is compiled only where it is used.
    done = cache_folder() / edition() / ("semantic.done" if semantic else "plain.done")
    calls: list[Future[None]] = []

    def finish() -> None:
        while wait(calls, PULSE_SECONDS).not_done:  # on Windows, a wait without a timeout ignores Ctrl-C
            pass
        one.stop()
        other.stop()
        if calls and not any(call.exception() for call in calls):
            with suppress(OSError):
                done.touch()

    with Worker() as one, Worker() as other:
        if not done.exists():
            note("First start: compiling the sampler. This takes some seconds, and happens once.")
            if os.access(cache_folder(), os.W_OK):
                with suppress(WorkerError):
                    calls.append(one.submit(_run, _seating, semantic))
                    calls.append(other.submit(_run, _all_the_rest, semantic))
        yield finish


# In the children, which alone need the libraries.
def _run(job: Callable[["Centres | None"], None], semantic: bool) -> None:
    gc.disable()
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba would load it, for nothing that we use

    import numpy as np

    from monitor.system.jit import remember_typing

    remember_typing()
    job(np.zeros((2, 1)) if semantic else None)


def _seating(centres: "Centres | None") -> None:
    from monitor.topics.model import Model
    from monitor.topics.sampler import Sampler

    Sampler(Model(), 0, centres).compile_seating()


def _all_the_rest(centres: "Centres | None") -> None:
    """By using it: a text is cut, and a topic of two items is restored, named and given a story.

    What this missed would load the compiler into the daemon, where it would stay.
    """
    give_way()  # the seating takes longer

    from monitor.item import Item
    from monitor.stories.memory import Memory
    from monitor.stories.profiles import Rule
    from monitor.text.settings import TextSettings
    from monitor.text.terms import Analyser
    from monitor.topics.settings import TopicSettings
    from monitor.topics.topic import Member
    from monitor.topics.tracker import Position, Tracker

    item = Item("", "热身运动，蔡丞燊", "", 0.0)  # no dictionary has the name
    terms = Analyser(TextSettings(dictionary=("热身运动",))).terms(item.title, "")
    members = [Member(arrival, item, terms, topic=1) for arrival in (1, 2)]
    tracker = Tracker(TopicSettings(), centres)
    tracker.restore(members, {}, Position(1, 1, 2), {})
    tracker.headline(tracker.topics[1])
    stories = Memory((), Rule(), room=1)
    stories.draft(members)
    stories.add(1, now=1)
    stories.twin(1, now=1, margin=0.0)
