from timelines.models.clients import Client, Consent, Corpus, Purpose, Source
from timelines.models.events import EventRuling
from timelines.models.findings import Analysis, Finding, Meanings
from timelines.models.labels import Label
from timelines.models.posts import Import, Post, Timeline
from timelines.models.reviews import Review, ReviewedPost

__all__ = [
    "Analysis",
    "Client",
    "Consent",
    "Corpus",
    "EventRuling",
    "Finding",
    "Import",
    "Label",
    "Meanings",
    "Post",
    "Purpose",
    "Review",
    "ReviewedPost",
    "Source",
    "Timeline",
]
