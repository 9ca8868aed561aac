"""Picks the few words of a sentence that a clinician would highlight."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ml.analysis.reader import SentenceReading
from ml.analysis.topics import RELATING, SAFETY_TOPICS, TOPICS
from ml.timeline import Span

# Less is asked of a word where the sentence is about safety or about belonging.
LIKELY_KEY_WORD, LIKELY_WHERE_IT_MATTERS = 0.6, 0.15
MATTERS_MOST = [
    column for column, topic in enumerate(TOPICS) if topic in (*SAFETY_TOPICS, *RELATING, "loss")
]
EMPTY_WORDS = frozenset(  # which make no phrase by themselves
    """a an the i i'm im me my you he she it we they this that these those of to in on at for with
    from by and but or so as is am are was were be been have has had do did will would""".split()
)
WORD = re.compile(r"\w+(?:['’-]\w+)*")


def key_phrases(sentence: SentenceReading, text: str) -> Iterator[Span]:
    """Runs of whole words, so that each phrase is a verbatim span of the post."""
    offset = sentence.span.start
    chance = np.zeros(sentence.span.end - offset)
    for (start, end), token_chance in zip(sentence.token_offsets, sentence.key_tokens, strict=True):
        chance[start:end] = token_chance
    matters = sentence.topics[MATTERS_MOST].max()
    likely = LIKELY_KEY_WORD + matters * (LIKELY_WHERE_IT_MATTERS - LIKELY_KEY_WORD)
    words = WORD.finditer(sentence.span.of(text))
    for is_key, run in groupby(words, lambda w: chance[slice(*w.span())].max() >= likely):
        phrase = list(run)
        if is_key and not EMPTY_WORDS.issuperset(word[0].lower() for word in phrase):
            yield Span(offset + phrase[0].start(), offset + phrase[-1].end())
