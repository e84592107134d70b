"""A list of texts, and what the methods derive from it. Each part is worked out once, when first needed."""

from collections.abc import Iterable
from functools import cached_property

from monitor.errors import MonitorError
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms
from monitor.themes.arrays import Vectors
from monitor.themes.hierarchy import choose_k
from monitor.themes.keywords import Keywords
from monitor.themes.settings import MAX_K
from monitor.themes.vectors import vectorise


class Corpus:
    """Without `k` the number of clusters is chosen, with a leaning toward `usual_k`."""

    def __init__(
        self,
        texts: Iterable[str],
        k: int | None = None,
        settings: TextSettings | None = None,
        usual_k: int | None = None,
    ) -> None:
        if isinstance(texts, str):
            raise MonitorError("Pass a list of texts, not one text.")
        self.texts = list(texts)
        if not self.texts:
            raise MonitorError("There are no texts to cluster.")
        for place, text in enumerate(self.texts):
            if not isinstance(text, str):
                raise MonitorError(f"Text {place} is {text!r:.40}, not a string.")
        if k is not None and not 1 <= k <= MAX_K:
            raise MonitorError(f"k must be from 1 to {MAX_K:,}, not {k:,}.")
        if k is not None and k > len(self):
            raise MonitorError(f"k is {k:,}, but the number of texts is only {len(self):,}.")
        self.asked_k = k
        self._usual_k = usual_k
        self._analyser = Analyser(settings or TextSettings())

    def __len__(self) -> int:
        return len(self.texts)

    def prepare(self) -> None:
        """Do the work that the methods share, so that it counts toward no one method's time."""
        _ = self.k

    @cached_property
    def vectors(self) -> Vectors:
        return vectorise(self.texts, self._analyser, self.asked_k)

    @cached_property
    def k(self) -> int:
        """Never more than the number of texts that can be told apart."""
        distinct = len({hash(vector.tobytes()) for vector in self.vectors})
        return min(self.asked_k or choose_k(self.vectors, self._usual_k), distinct)

    @cached_property
    def documents(self) -> list[Terms]:
        """Each text's terms, for the samplers, which take its first line as its title."""
        parts = (text.lstrip().partition("\n") for text in self.texts)
        return [self._analyser.terms(title, summary) for title, _, summary in parts]

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self.texts, self._analyser)
