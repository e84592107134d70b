"""The `rising` pushes of a replay of taiwan-rss: how many, how early, how many grow, and 50 to read.

Give the path of a database that holds that replay already, to skip it.
"""

import json
import sys
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo

from benchmarks.shared import TAIWAN, monitor, print_table

ZONE = ZoneInfo("Asia/Taipei")
BIG = 8
TO_READ = 50

Row = dict[str, Any]


def export(what: str, db: Path) -> list[Row]:
    return [json.loads(line) for line in monitor("export", what, "--db", db).split("\n") if line]


def report(items: list[Row], alerts: list[Row]) -> None:
    source = {item["id"]: item["source"] for item in items}
    publishers = defaultdict(set)
    for item in items:
        publishers[item["topic"]].add(item["source"])
    for alert in alerts:
        alert["at"] = datetime.fromisoformat(alert["at"]).astimezone(ZONE)
        alert["then"] = len({source[key] for key in alert["items"]})
        alert["finally"] = len(publishers[alert["topic"]])
    start, end = (datetime.fromisoformat(item["seen"]) for item in (items[0], items[-1]))
    middle = start + (end - start) / 2

    def figures(since: datetime, until: datetime) -> dict[str, str]:
        days = (until - since).total_seconds() / 86400
        emerging, rising, escalations = (
            [alert for alert in alerts if alert["kind"] == kind and since <= alert["at"] <= until]
            for kind in ("emerging", "rising", "escalation")
        )
        quarters = Counter(alert["at"].hour // 6 for alert in rising)
        return {
            "Pushes a day (target 5 to 10)": f"{len(rising) / days:.1f}",
            "By quarter of the Taipei day": " / ".join(str(quarters[quarter]) for quarter in range(4)),
            "Median publishers when pushed (at most 4)": f"{median(alert['then'] for alert in rising):g}",
            "Pushed at four publishers or fewer": f"{mean(alert['then'] <= 4 for alert in rising):.0%}",
            "Went on to eight publishers (at least 40%)": f"{mean(a['finally'] >= BIG for a in rising):.1%}",
            "The same for all emerging topics": f"{mean(a['finally'] >= BIG for a in emerging):.1%}",
            "Emerging topics a day": f"{len(emerging) / days:.0f}",
            "Escalations a day": f"{len(escalations) / days:.1f}",
        }

    columns = [figures(start, end), figures(start, middle), figures(middle, end)]
    print_table(
        ["", "Whole", "First half", "Second half"], [[k, *(c[k] for c in columns)] for k in columns[0]]
    )

    # In a run, not at random, so that a repeat is read beside what it repeats.
    run = [alert for alert in alerts if alert["kind"] == "rising"][-TO_READ:]
    rows = [[f"{a['at']:%m-%d %H:%M}", a["then"], a["finally"], a["title"].replace("|", "｜")] for a in run]
    print_table(["Pushed", "Publishers", "In the end", "Headline"], rows)


def main() -> None:
    with TemporaryDirectory() as folder:
        db = Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "replay.db")
        if not sys.argv[1:]:
            monitor("replay", TAIWAN, "--db", db)
        report(export("items", db), export("alerts", db))


if __name__ == "__main__":
    main()
