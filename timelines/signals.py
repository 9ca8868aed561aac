"""How news travels to the apps above this one."""

from django.dispatch import Signal

# Sent with `client` once all its consented posts have an up-to-date analysis: after an import,
# and after any change to its consent or details.
analysed = Signal()

# Sent with `client` when a review is recorded or undone, so that other posts are the new ones.
reviewed = Signal()
