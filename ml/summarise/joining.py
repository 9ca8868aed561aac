"""Joins the clauses of one theme into sentences, in order of time.

Code does this, because a small model that reads several posts at once runs them together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ml.summarise.aspects import READING_ORDER, Aspect
from ml.summarise.clauses import Clause
from ml.summarise.people import opens_with_a_name
from ml.summarise.summary import Origin, Sentence
from ml.timeline import shares

CLAUSES_PER_SENTENCE = 3
LATER_DAYS = 14
CONTRAST = 0.6  # in mood, across neutral


def join(clauses: Sequence[Clause]) -> list[tuple[Aspect, Sentence]]:
    """In the order in which they are read."""
    themes: dict[str, list[Clause]] = defaultdict(list)
    for clause in sorted(clauses, key=lambda c: (c.evidence.post.posted_at, c.evidence.span)):
        themes[clause.aspect.theme or clause.aspect.name].append(clause)
    sentences = [pair for theme in themes.values() for pair in _sentences(theme)]
    return sorted(sentences, key=lambda pair: READING_ORDER.index(pair[0]))


def _sentences(theme: Sequence[Clause]) -> Iterator[tuple[Aspect, Sentence]]:
    for some in shares(theme, -(-len(theme) // CLAUSES_PER_SENTENCE)):
        if any(clause.text for clause in some):
            strongest = sorted(some, key=lambda clause: -clause.pick.passage.worth)
            [(aspect, _)] = Counter(clause.aspect for clause in strongest).most_common(1)
            evidence = [clause.evidence for clause in strongest]
            yield aspect, Sentence(_text(some), Origin.GENERATED, evidence, aspect.name)
        else:
            yield from ((c.aspect, Sentence.quoting(c.evidence, c.aspect.name)) for c in some)


def _text(clauses: Sequence[Clause]) -> str:
    text, later = _in_mid_sentence(clauses[0]), "later "
    for before, clause in pairwise(clauses):
        earlier, now = before.pick.passage, clause.pick.passage
        days = (now.post.day - earlier.post.day).days
        contrast = earlier.mood * now.mood < 0 and abs(earlier.mood - now.mood) >= CONTRAST
        link = ""
        if days >= LATER_DAYS or (contrast and days):
            link, later = f"{'but ' if contrast else ''}{later}", "then "
        text += f"; {link}{_in_mid_sentence(clause)}"
    return f"{text[0].upper()}{text[1:]}."


def _in_mid_sentence(clause: Clause) -> str:
    """A clause keeps its capital only if it opens with a name or an abbreviation."""
    if not (text := clause.text):
        return f"wrote “{' '.join(clause.evidence.quote.split()).removesuffix('.')}”"
    name = opens_with_a_name(text, clause.evidence.post.text, clause.pick.passage.person)
    return text if name or text[1:2].isupper() else text[0].lower() + text[1:]
