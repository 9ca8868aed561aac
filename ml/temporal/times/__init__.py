"""Find the time expressions in a post and resolve them to ranges of days.

Recognition knows words and no calendar: `tokens` cuts the text up, and the rules in `grammar`
turn runs of tokens into `meanings`. Resolution knows the calendar and no words: `resolution`
turns each meaning into a period. `tagger` joins the two.
"""

from ml.temporal.times.expression import DateOrder, Kind, Role, TimeExpression
from ml.temporal.times.periods import Precision
from ml.temporal.times.tagger import find_times
from ml.temporal.times.wording import describe_range

__all__ = [
    "DateOrder",
    "Kind",
    "Precision",
    "Role",
    "TimeExpression",
    "describe_range",
    "find_times",
]
