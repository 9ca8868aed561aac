"""The gold summaries and highlights that a file in our own format may carry."""

from typing import Any

from ml.gold import Gold, Highlight
from timelines.importers.export import UNSTORABLE, BadFileError, Export
from timelines.importers.own_json import span_within


def read_gold(export: Export) -> Gold:
    texts = {post.id: post.text for post in export.posts}
    try:
        gold = export.gold or {}
        summaries = [s["text"] if isinstance(s, dict) else s for s in _list(gold, "summaries")]
        highlights = [
            Highlight(
                _storable(str(found.get("annotator", place if isinstance(entry, list) else ""))),
                str(found["post"]),
                span_within(found, texts[str(found["post"])]),
            )
            for place, entry in enumerate(_list(gold, "highlights"), 1)
            for found in (entry if isinstance(entry, list) else [entry])
        ]
        return Gold(list(map(_storable, summaries)), highlights)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise BadFileError(
            '"gold" must hold "summaries", a list of texts, and "highlights", a list of '
            '{"post", "start", "end", "annotator"} within the posts of this file.'
        ) from None


def _list(gold: Any, key: str) -> list[Any]:
    if not isinstance(found := gold.get(key) or [], list):
        raise TypeError
    return found


def _storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)
