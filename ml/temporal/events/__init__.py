"""Find the illness and life events that happened to a writer, and when (Wen et al., 2013).

There are two stages. An `EventFinder` reads each post once: `keywords` finds the phrases that
the `packs` list, `clauses` and `links` stand in for a parser, and two classifiers turn their
`features` into `Mention`s. Then `assemble_events` joins the mentions of any set of posts into
events, choosing each date by the `joint` model. `training` fits and evaluates the classifiers.
"""

from ml.temporal.events.assembly import Event, assemble_events
from ml.temporal.events.finder import SHIPPED, EventFinder
from ml.temporal.events.mention import Mention

__all__ = ["SHIPPED", "Event", "EventFinder", "Mention", "assemble_events"]
