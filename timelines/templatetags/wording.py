from datetime import date

from django import template

from ml import wording
from ml.timeline import Period
from timelines.presenters.intervals import Interval
from timelines.presenters.mood_plot import mood_in_words
from timelines.presenters.posts import STATUS_NAMES
from timelines.views.base import period_query

register = template.Library()
register.filter("counted", wording.counted)
register.filter("day", wording.day_in_words)
register.filter("mood", mood_in_words)


@register.filter
def days(ends: tuple[date, date]) -> str:
    return wording.days_in_words(*ends)


@register.filter
def status(value: str) -> str:
    return STATUS_NAMES[value]


@register.filter
def as_query(interval: Interval) -> str:
    return period_query(Period(interval.first, interval.last))
