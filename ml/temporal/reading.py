"""Both temporal stages for one post."""

from dataclasses import dataclass
from datetime import date

from ml.temporal.events import EventFinder, Mention
from ml.temporal.times import DateOrder, TimeExpression, find_times
from ml.timeline import Post


@dataclass(frozen=True, slots=True)
class Dates:
    times: list[TimeExpression]
    mentions: list[Mention]


def read_dates(
    post: Post, finder: EventFinder, birth_date: date | None, date_order: DateOrder
) -> Dates:
    times = find_times(post.text, post.day, birth_date=birth_date, date_order=date_order)
    return Dates(times, finder.mentions(post, times))
