"""What the tagger returns."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from ml.temporal.times.periods import Length, Period, Precision

DateOrder = Literal["dmy", "mdy"]
Kind = Literal["absolute", "underspecified", "relative", "user_specific"]
Role = Literal["at", "since", "until", "elapsed", "duration", "offset", "time_of_day"]


@dataclass(frozen=True, slots=True)
class TimeExpression:
    """The words `text[start:end]`, and the range of days that they point to.

    The range includes both ends and is centred on the best guess. It is None where the post
    does not say enough, as with an age and no birth date. `role` says what the range is of:

    - `at`: something that happened then ("in May", "3 weeks ago");
    - `since`, `until`: the start or the end of a state ("since May", "until May");
    - `elapsed`: the start of a state that lasts up to the post ("for 3 months", "day 4 of",
      "2 years since");
    - `duration`: nothing, for a length with neither end given ("I was there for 3 weeks");
    - `offset`: a time counted from another event ("3 weeks after surgery"), for which
      see `counted_from`;
    - `time_of_day`: a time that names no day ("9pm", "at night"), and so takes that of a
      neighbouring date or of the post. It is weak evidence for the date of an event.

    `length` is the stated length of an `elapsed`, `duration` or `offset`, negative if backwards.
    `anchor` holds the offsets of the words that name the event counted from, if there are any.
    """

    start: int
    end: int
    kind: Kind
    earliest: date | None
    latest: date | None
    precision: Precision | None
    role: Role = "at"
    length: Length | None = None
    anchor: tuple[int, int] | None = None

    def counted_from(self, earliest: date, latest: date) -> "TimeExpression":
        """Date an `offset`, given when its anchor happened. Other roles come back unchanged."""
        if self.role != "offset" or self.length is None:
            return self
        period = Period(earliest, latest).shifted(self.length)
        return replace(self, earliest=period.first, latest=period.last, precision=period.precision)
