"""What both models read."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Segment:
    """Consecutive posts with the same Moment of Change label (§3.3.1)."""

    text: str  # the posts, with a line break between them
    key_phrases: Sequence[str]  # verbatim spans of the text; any other phrase is ignored


Timeline = Sequence[Segment]
