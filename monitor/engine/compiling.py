"""Compiling the kernels at the first start. Two children share the work, and take its memory with them."""

import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress

from monitor.item import Item
from monitor.stories.linker import Linker
from monitor.system.jit import is_compiled
from monitor.system.paths import cache_folder
from monitor.system.worker import PULSE_SECONDS, Worker, WorkerError
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms
from monitor.topics.settings import TopicSettings
from monitor.topics.topic import Member, Step, Topic
from monitor.topics.tracker import Tracker

_ITEM = Item("", "热身运动 warming up", "", 0.0)


def compile_kernels(note: Callable[[str], None]) -> None:
    """Into the cache, if they are not there. Whatever does not get there is compiled at its first use."""
    if is_compiled():
        return
    note("First start: compiling the sampler. This takes some seconds, and happens once.")
    if not os.access(cache_folder(), os.W_OK):
        return
    with suppress(WorkerError), Worker() as one, Worker() as other:
        calls = [one.submit(_run, _seat_an_item), other.submit(_run, _cut_and_link)]
        while wait(calls, PULSE_SECONDS).not_done:  # on Windows, a wait without a timeout ignores Ctrl-C
            pass


def _run(job: Callable[[], None]) -> None:
    gc.disable()
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba would load it, for nothing that we use
    job()


def _seat_an_item() -> None:
    tracker = Tracker(TopicSettings())
    tracker.add(Member(1, _ITEM, Terms(["warm"], [], ["warm"])))
    tracker.take_changes()


def _cut_and_link() -> None:
    member = Member(1, _ITEM, Analyser(TextSettings()).terms(_ITEM.title, ""), topic=1)
    Linker().observe(Step(member, [Topic(1, {1: member})], [member]))
