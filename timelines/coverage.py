"""The days on which having no posts really means that the client did not post."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from ml.analysis.gaps import find_gaps
from ml.timeline import Period

DAY = timedelta(1)
Days = tuple[date, date]  # both included


@dataclass(frozen=True)
class Coverage:
    """Each mapping is by source. One that was never imported is left out of both."""

    consented: Mapping[int, Sequence[Period]]
    imported: Mapping[int, Sequence[Period]]

    def knows(self, day: date) -> bool:
        """Some source is consented on that day, and every one that is has been imported."""
        sources = [key for key, windows in self.consented.items() if _holds(windows, day)]
        return bool(sources) and all(_holds(self.imported[key], day) for key in sources)

    def known(self, first: date, last: date) -> list[Days]:
        return [days for days in self._stretches(first, last) if self.knows(days[0])]

    def unknown(self, first: date, last: date) -> list[Days]:
        return [days for days in self._stretches(first, last) if not self.knows(days[0])]

    def silences(self, written: Sequence[date], first: date, last: date) -> list[Days]:
        """Those that touch these days, given the ordered days of all the client's posts."""
        gaps = find_gaps(written, self.known_until)
        touching = [(start, end) for start, end in gaps if start <= last and end >= first]
        return [days for gap in touching for days in self.known(*gap)]

    @property
    def known_until(self) -> date | None:
        ends = [period.last for periods in self.imported.values() for period in periods]
        known = self.known(date.min, max(filter(None, ends), default=date.min))
        return known[-1][1] if known else None

    def _stretches(self, first: date, last: date) -> list[Days]:
        """Divide the days wherever `knows` changes its answer."""
        turns = [turn for turn in self._turns if first < turn <= last]
        return [(a, b - DAY) for a, b in pairwise([first, *turns, last + DAY])]

    @cached_property
    def _turns(self) -> list[date]:
        periods = [p for each in (*self.consented.values(), *self.imported.values()) for p in each]
        edges = {p.first for p in periods if p.first} | {p.last + DAY for p in periods if p.last}
        return sorted(edge for edge in edges if self.knows(edge) != self.knows(edge - DAY))


def _holds(periods: Sequence[Period], day: date) -> bool:
    return any(day in period for period in periods)
