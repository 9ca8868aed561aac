from summaries.brief import Brief
from summaries.scope import Scope
from timelines.views.base import ClientPage


def scope_of(page: ClientPage) -> Scope:
    return Scope.new_in(page.record) if page.since_review else Scope(page.period)


def brief_of(page: ClientPage) -> Brief:
    return Brief(page.record, scope_of(page))
