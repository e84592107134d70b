"""From the reply of the feed that completes a story to the webhook's receipt, through `monitor run`.

A second channel never answers, to show that it delays nothing. The headlines are model-written.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.shared import print_table
from tests.servers import Reply, Request, Server, entry, rss, wait_until

STORIES = [
    "Gantry crane collapses at Port Selwyn container terminal",
    "北嶺鐵路隧道落石 列車全線停駛",
    "Norland regulator approves nasal measles vaccine for infants",
    "青湖水庫驗出藍綠藻 自來水廠暫停取水",
    "Ancient canoe emerges from melting Tarn glacier",
]
PUBLISHERS = {"Post": "officials say", "Wire": "in surprise turn", "Daily": "as questions mount"}


class Newsfeeds:
    def __init__(self) -> None:
        self.published = 0  # stories
        self.first_served: dict[tuple[int, str], float] = {}

    def reply(self, request: Request) -> str:
        name = request.path.strip("/")
        stories = list(enumerate(STORIES[: self.published]))
        for number, _ in stories:
            self.first_served.setdefault((number, name), time.time())
        return rss(*(entry(f"{title} {PUBLISHERS[name]}", guid=number) for number, title in stories))


def main() -> None:
    feeds, seconds = Newsfeeds(), []
    with Server() as server, TemporaryDirectory() as folder:
        channels = {"hung": Reply(delay=600), "hook": Reply()}
        settings = {
            "feeds": [
                {"url": server.serve(f"/{name}", feeds.reply), "publisher": name} for name in PUBLISHERS
            ],
            "fetch": {"every_minutes": 0.05},
            "alerts": {
                "channels": [{"name": n, "webhook": server.serve(f"/{n}", r)} for n, r in channels.items()]
            },
        }
        config = Path(folder, "feeds.yaml")
        config.write_text(json.dumps(settings))
        command = [sys.executable, "-m", "monitor", "run", "--config", config, "--db", Path(folder, "m.db")]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as daemon:
            try:
                wait_until(lambda: all(server.received(f"/{name}") for name in PUBLISHERS))
                for number in range(len(STORIES)):
                    feeds.published += 1
                    received = server.wait_for("/hook", number + 1)[number].at
                    seconds.append(received - max(feeds.first_served[number, name] for name in PUBLISHERS))
            finally:
                daemon.kill()
    print_table(
        ["Pushes", "Median seconds", "Slowest (target under 2)"],
        [[len(seconds), median(seconds), max(seconds)]],
    )


if __name__ == "__main__":
    main()
