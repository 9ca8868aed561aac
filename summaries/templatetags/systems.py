from django import template

from ml.summarise.systems import VARIANTS

register = template.Library()


@register.filter
def system(name: str) -> str:
    return VARIANTS[name].title
