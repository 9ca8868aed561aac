"""Search by meaning within one client's posts.

The vectors are compared here rather than by pgvector, whose build in the embedded database
crashes the server on processors without AVX-512.
"""

import heapq
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ml.timeline import Span
from timelines.installed_models import installed_models
from timelines.models import Post
from timelines.models.posts import PostQuerySet
from timelines.record import CareRecord

MOST_HITS = 20
LEAST_SIMILARITY = 0.25
POSTS_AT_ONCE = 2000


def search(record: CareRecord, posts: PostQuerySet, words: str) -> list[tuple[Post, Span]]:
    """Posts with the very words, newest first, then those closest in meaning.

    The encoder knows little of names and drugs, and reads only English.
    """
    posts = posts.select_related("source", "analysis")
    exact = re.compile(rf"(?<!\w){re.escape(words)}", re.IGNORECASE)
    containing = posts.filter(text__icontains=words).in_order().reverse().iterator(100)
    matches = ((post, exact.search(post.text)) for post in containing)
    hits = dict(islice(((post, Span(*at.span())) for post, at in matches if at), MOST_HITS))

    closest = heapq.nlargest(MOST_HITS, _similar_sentences(record, posts, words))
    by_id = posts.in_bulk([post_id for _, post_id, _ in closest])
    for _, post_id, span in closest:
        if post_id in by_id:
            hits.setdefault(by_id[post_id], Span(*span))
    return list(hits.items())


def _similar_sentences(
    record: CareRecord, posts: PostQuerySet, words: str
) -> Iterator[tuple[float, int, list[int]]]:
    """The similarity, post and span of each post's closest sentence."""
    models = installed_models()
    if not (sentences := models.reader.read(words)):
        return
    query = np.sum([sentence.meaning for sentence in sentences], axis=0)
    query /= np.linalg.norm(query)
    # Vectors from another bundle lie in another space, until their posts are read again.
    comparable = posts.filter(analysis__version__startswith=models.bundle.version)
    rows = record.meanings.filter(post__in=comparable).values_list("post", "spans", "vectors")
    for post_id, spans, vectors in rows.iterator(POSTS_AT_ONCE):
        similarity = np.frombuffer(vectors, np.float16).reshape(len(spans), -1) @ query
        if similarity[best := similarity.argmax()] >= LEAST_SIMILARITY:
            yield float(similarity[best]), post_id, spans[best]
