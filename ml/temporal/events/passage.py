"""A post with its tokens, tags, sentences and time expressions lined up."""

from bisect import bisect_right
from collections.abc import Sequence

from ml.analysis.sentences import split_sentences
from ml.temporal.events.tokens import Tokens
from ml.temporal.events.word_classes import Tag, tag_tokens
from ml.temporal.times import TimeExpression
from ml.timeline import Post, Span


class Passage:
    """Every position here is the index of a token."""

    def __init__(self, post: Post, tokens: Tokens, times: Sequence[TimeExpression]) -> None:
        self.day = post.day
        self.words = tokens.words
        self.tags = tag_tokens(post.text, tokens)
        self.times = [(at, time) for time in times if (at := tokens.within(time.start, time.end))]
        for at, _ in self.times:
            for index in at:
                # "When I was 19" has a subject and a verb, but begins no clause that matters.
                self.tags[index] = Tag.TIME
        self.dated = {index for at, time in self.times if time.earliest for index in at}
        self._tokens = tokens
        spans = split_sentences(post.text)
        self._sentences = [at for span in spans if (at := tokens.within(span.start, span.end))]

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else "."

    def tag(self, index: int) -> Tag:
        return self.tags[index] if 0 <= index < len(self.tags) else Tag.STOP

    def sentence_number(self, index: int) -> int:
        return max(bisect_right(self._sentences, index, key=lambda at: at.start) - 1, 0)

    def sentence(self, index: int) -> range:
        return self._sentences[self.sentence_number(index)]

    def quotable(self, at: range) -> Span:
        """The offsets of the whole sentence, or sentences, in which some tokens lie."""
        return self._tokens.span(range(self.sentence(at[0]).start, self.sentence(at[-1]).stop))
