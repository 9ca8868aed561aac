"""Finds evidence for the sentences of a raw summary, and withholds those that have none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.analysis.sentences import split_sentences
from ml.models import Models
from ml.summarise.aspects import LEAST_TO_GUESS, affinities
from ml.summarise.checking import are_supported
from ml.summarise.passages import PASSAGE_LENGTH, may_be_reworded, widened
from ml.summarise.summary import (
    SECTIONS,
    AnalysedPost,
    Evidence,
    Origin,
    RawSummary,
    Sentence,
    Summary,
)
from ml.timeline import Span
from ml.wording import counted

MOST_EVIDENCE = 3
CLIENT = "the (?:client|individual|writer|author|person)"
SUBJECT = re.compile(rf"^(?:\w+, )?(?:{CLIENT}|they) ", re.IGNORECASE)
POSSESSIVE = re.compile(rf"{CLIENT}['’]s", re.IGNORECASE)
OF_CHANGE = re.compile(r"over time|fluctuat|improv|worsen|deteriorat|\bswings?\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Index:
    places: Sequence[tuple[AnalysedPost, Span]]
    meanings: np.ndarray  # a row for each place

    def nearest(self, meaning: np.ndarray) -> list[Evidence]:
        found: dict[str, Evidence] = {}
        for row in np.argsort(-self.meanings @ meaning)[: 3 * MOST_EVIDENCE]:
            post, span = self.places[row]
            found.setdefault(post.id, Evidence(post, widened(post, span, PASSAGE_LENGTH)))
        return list(found.values())[:MOST_EVIDENCE]


def align(system: str, raw: RawSummary, posts: Sequence[AnalysedPost], models: Models) -> Summary:
    first, second = _sentences(raw.high_level), _sentences(raw.timeline)
    index = _index(posts, models)
    sections: dict[str, list[Sentence]] = {key: [] for key in SECTIONS}
    for sentence in _supported(first, index, models, own_voice=False):
        sections[_section(sentence.text, models)].append(sentence)
    quoted = {text: quote for text in second if (quote := _as_quote(text, posts))}
    reworded = _supported([t for t in second if t not in quoted], index, models, own_voice=True)
    passed = quoted | {sentence.text: sentence for sentence in reworded}
    timeline = [passed[text] for text in second if text in passed]

    total = len(first) + len(second)
    withheld = total - len(timeline) - sum(map(len, sections.values()))
    note = (
        f"{withheld:,} of {counted(total, 'sentence')} withheld, because no passage was found "
        "to bear them out or they spoke of suicide or self-harm, which are only ever quoted. "
        "No check restores what this system left out."
    )
    return Summary(system, sections, timeline, [note], raw, withheld=withheld)


def _sentences(text: str) -> list[str]:
    found = (span.of(text) for span in split_sentences(text))
    return list(dict.fromkeys(sentence for sentence in found if any(map(str.isalpha, sentence))))


def _index(posts: Sequence[AnalysedPost], models: Models) -> _Index:
    readings = models.reader.read_all(post.text for post in posts)
    rows = [
        (post, sentence.span, sentence.meaning)
        for post, sentences in zip(posts, readings, strict=True)
        for sentence in sentences
        if may_be_reworded(post, sentence.span)
    ]
    return _Index([row[:2] for row in rows], np.array([row[2] for row in rows]))


def _supported(
    texts: Sequence[str], index: _Index, models: Models, *, own_voice: bool
) -> list[Sentence]:
    """Each is tried against its nearest passage, and then against the nearest few together."""
    readings = zip(texts, models.reader.read_all(texts), strict=True) if index.places else ()
    nearest = {text: index.nearest(read[0].meaning) for text, read in readings if read}
    found: dict[str, list[Evidence]] = {}
    for count in (1, MOST_EVIDENCE):
        tried = {text: links[:count] for text, links in nearest.items() if text not in found}
        claims = [
            ([link.quote for link in links], _as_clause(text)) for text, links in tried.items()
        ]
        verdicts = are_supported(claims, models.nli, own_voice=own_voice)
        found |= {text: tried[text] for text, passed in zip(tried, verdicts, strict=True) if passed}
    return [Sentence(text, Origin.GENERATED, found[text]) for text in texts if text in found]


def _as_clause(text: str) -> str:
    """The checker takes the client to be the unspoken subject."""
    clause = POSSESSIVE.sub("their", SUBJECT.sub("", text))
    return clause[:1].upper() + clause[1:]


def _as_quote(text: str, posts: Sequence[AnalysedPost]) -> Sentence | None:
    """Only a whole sentence is a quote, since part of one may say the opposite."""
    words = text.removesuffix(".")
    for post in (post for post in posts if words in post.text):
        for span in split_sentences(post.text):
            if span.of(post.text) in (words, text):
                return Sentence.quoting(Evidence(post, span))
    return None


def _section(text: str, models: Models) -> str:
    if OF_CHANGE.search(text):
        return "change"
    chances = {a: c for a, c in affinities(models.reader.read(text)).items() if a.topics}
    best = max(chances, key=lambda aspect: chances[aspect])
    return best.section if chances[best] >= LEAST_TO_GUESS else "presenting"
