"""How much the user wants of each section and publisher."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from monitor.item import SectionName
from monitor.records.sections import Amount

WEIGHTS: dict[Amount, float] = {"none": 0, "less": 0.6, "usual": 1, "more": 1.5}


class Preference(NamedTuple):
    kind: Literal["section", "publisher"]
    name: str
    amount: Amount


class Preferences:
    """Weights, which are 1 wherever the user has said nothing."""

    def __init__(self, stated: Iterable[Preference] = ()) -> None:
        self.sections: dict[str | None, float] = {}
        self.publishers: dict[str, float] = {}
        for kind, name, amount in stated:
            if amount != "usual":
                (self.sections if kind == "section" else self.publishers)[name.casefold()] = WEIGHTS[amount]

    def of_section(self, section: SectionName | None) -> float:
        return self.sections.get(section, 1)

    def of_publisher(self, publisher: str | None) -> float:
        return self.publishers.get(publisher.casefold(), 1) if publisher else 1

    def most_interest(self) -> float:
        """No topic weighs more."""
        return max([1, *self.sections.values()]) * max([1, *self.publishers.values()])
